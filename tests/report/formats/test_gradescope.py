import json

from harness import PROJECT, check, make_course, run_grader

from grader.report.formats import gradescope


def test_scores_add_up_and_all_is_plain_text():
    wrong = (PROJECT / "solutions/03_full_house/wrong/any_two_values.py").read_bytes()
    results = [check(wrong, 3), check("", 2)]

    report = json.loads(gradescope.render(results, "en"))

    tests = report["tests"]
    assert report["score"] == sum(test["score"] for test in tests) == 5
    assert sum(test["max_score"] for test in tests) == 20
    assert all(bool(test["output"]) == (test["status"] == "failed") for test in tests)
    assert {value for key, value in report.items() if key.endswith("format")} == {"text"}


def test_a_hidden_check_waits_and_one_without_points_still_fails():
    result = check("", 3)
    hidden = result.checks[0]._replace(hidden=True, max_score=0)

    (test,) = json.loads(gradescope.render([result._replace(checks=(hidden,))], "en"))["tests"]

    assert (test["visibility"], test["status"]) == ("after_published", "failed")


def test_a_visible_test_does_not_name_the_hidden_check_that_explains_it():
    result = check("", 3)
    hidden = result.checks[0]._replace(name="h", hidden=True, title="secret", summary="secret")
    skipped = hidden._replace(name="v", hidden=False, title="", blocks=(), explained_by="h")

    report = json.loads(gradescope.render([result._replace(checks=(hidden, skipped))], "en"))

    assert ["secret" in json.dumps(test) for test in report["tests"]] == [False, True]
    assert report["tests"][0]["number"] == "1.1"


def test_a_broken_course_gives_valid_results_that_say_whose_fault_it_is(tmp_path):
    make_course(tmp_path, "", checks="1 / 0")

    report = json.loads(run_grader("check", "--format", "gradescope", cwd=tmp_path).stdout)

    assert (report["score"], "not your code" in report["output"]) == (0, True)
