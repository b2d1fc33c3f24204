from xml.etree import ElementTree

from harness import check, make_course, run_grader

from grader.report.formats import junit

HISTOGRAM_RAISES = 'def histogram(stenen):\n    raise ValueError("\\x1b[31m\\0 ]]> <b> ✓ \\ud800")'


def test_each_check_is_a_case_and_the_feedback_is_its_text():
    result = check(HISTOGRAM_RAISES, 3)

    text = junit.render([result], "en")

    root = ElementTree.fromstring(text.encode("ascii"))
    assert len(root.findall("testsuite/testcase")) == int(root.get("tests")) == len(result.checks)
    failure = root.find(".//failure")
    assert "]]> <b> ✓" in failure.text
    assert failure.text.startswith(failure.get("message")[:30])
    assert root.find(".//testcase").get("file") == "full_house.py"


def test_a_check_that_another_explains_is_skipped_with_that_cause():
    root = ElementTree.fromstring(junit.render([check("", 3, language="nl")], "nl"))

    assert (root.get("failures"), root.get("skipped")) == ("1", "6")
    assert root.find(".//skipped").text == "histogram: voorbeelden: Nog niet begonnen."


def test_checks_with_one_title_get_names_of_their_own():
    result = check("", 3)
    twins = result._replace(checks=result.checks[:1] * 2)

    root = ElementTree.fromstring(junit.render([twins, twins._replace(exercise="other")], "en"))

    assert len({case.get("name") for case in root.iter("testcase")}) == 4


def test_a_broken_course_is_an_error_in_a_valid_report(tmp_path):
    make_course(tmp_path, "", checks="1 / 0")

    run = run_grader("check", "--format", "junit", cwd=tmp_path)

    assert run.returncode == 2
    assert "checks.py:3" in ElementTree.fromstring(run.stdout).find(".//error").text
