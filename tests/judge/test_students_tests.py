"""A student's tests must pass on a given module, and fail on each faulty version of it."""

import subprocess
import sys

import pytest
from harness import check, make_course, results_of, run_grader, write_files

from grader.course.errors import CourseError

LEAP = "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
YEARS = "[(2024, True), (2023, False), (1900, False), (2000, True)]"
TESTS = f"import leap\ndef test_it():\n    for y, is_so in {YEARS}: assert leap.is_leap(y) is is_so"
CHECKS = "exercise = Exercise()\nexercise.tests_find_faults('leap')"


def course(root, reference=TESTS, files=None):
    statement = "Test `is_leap`.\n```pycon\n>>> is_leap(2024)\nTrue\n```"
    files = {"oefeningen/01_task/leap.py": LEAP, **(files or {})}
    return make_course(root, reference, statement, CHECKS, files=files)


@pytest.fixture(scope="module")
def leap(tmp_path_factory):
    return course(tmp_path_factory.mktemp("leap"))


@pytest.mark.parametrize(
    "tests",
    [
        f"""
        # pytest, with its fixtures
        import leap, pytest
        @pytest.fixture(scope="session")
        def is_leap(): return leap.is_leap
        @pytest.mark.parametrize(("year", "is_so"), {YEARS})
        def test_it(year, is_so, is_leap, tmp_path, capsys):
            (tmp_path / "out").write_text("x")
            assert is_leap(year) == is_so
        """,
        f"""
        import unittest
        from leap import *
        class Years(unittest.TestCase):
            def test_all(self):
                for year, is_so in {YEARS}:
                    with self.subTest(year): self.assertEqual(is_leap(year), is_so)
        unittest.main()
        """,
        f"'''\n>>> from leap import is_leap\n>>> [(y, is_leap(y)) for y, _ in {YEARS}]\n{YEARS}\n'''",
        f"import leap\nif __name__ == '__main__':\n    assert all(leap.is_leap(y) == is_so for y, is_so in {YEARS})",
    ],
    ids=["pytest", "unittest", "doctest", "plain asserts"],
)
def test_tests_in_any_style_pass(leap, tests):
    assert check(tests, course=leap).status == "passed"


def test_the_message_shows_one_fault_and_no_input(leap):
    (cause,) = check(TESTS.replace(", (2000, True)", ""), course=leap).causes
    assert cause.diagnosis == "missed-fault" and "2000" not in cause.message
    before, after = (block.lines[0] for block in cause.blocks[-2:])
    assert before in LEAP and after not in LEAP


@pytest.mark.parametrize(
    ("body", "diagnosis", "words"),
    [
        ("leap.is_leap(2024)", "missed-fault", "none of the faults"),
        ("assert leap.is_leap(2023)", "wrong-test", "no fault in leap.py"),
        ("assert '400' in inspect.getsource(leap)", "wrong-test", "reads the code"),
        ("exec(open('leap.py').read())", "wrong-test", "reads the code"),
        ("assert 400 in leap.is_leap.__code__.co_consts", "wrong-test", "reads the code"),
        ("sys.turn = getattr(sys, 'turn', 0) + 1; assert sys.turn < 3", "wrong-test", "the next"),
        (
            "f = vars(sys).setdefault('f', leap.is_leap); assert all(f(y) == leap.is_leap(y) for y in range(401))",
            "wrong-test",
            "no fault in leap.py",
        ),
        ("while True: pass", "timeout", "loop"),
    ],
)
def test_tests_that_check_no_answer_earn_nothing(leap, body, diagnosis, words):
    (cause,) = check(f"import inspect, sys, leap\ndef test_it():\n    {body}", course=leap).causes
    assert cause.diagnosis == diagnosis and words in cause.message
    assert cause.line == (None if diagnosis == "missed-fault" else 3)


def test_a_file_without_tests_is_told_what_a_test_is(leap):
    (cause,) = check(TESTS.replace("test_it", "try_it"), course=leap).causes
    assert "begins with test_" in cause.message


def test_a_doctest_that_fails_has_its_line(leap):
    (cause,) = check('"""\n>>> import leap\n>>> leap.is_leap(1900)\nTrue\n"""', course=leap).causes
    assert (cause.diagnosis, cause.line) == ("wrong-test", 3)


def test_an_authors_fault_is_described_and_makes_the_recording_stale(tmp_path):
    course(tmp_path, TESTS.replace("2024", "2024, True), (0"))
    faulty = "# fault: the first year is wrong\n" + LEAP.replace("return", "return year != 0 and")
    write_files(tmp_path, {"solutions/01_task/faulty/zero.py": faulty})
    assert "the first year is wrong" in check(TESTS, course=tmp_path).causes[0].message
    (tmp_path / "solutions/01_task/faulty/zero.py").unlink()
    assert check(TESTS, course=tmp_path).status == "passed"


def test_the_other_end_of_a_stack_is_a_fault(tmp_path):
    stack = "def top_of(*items):\n    return [*items].pop()"
    tests = "import leap\ndef test_it(): assert leap.top_of({}) == 2".format
    course(tmp_path, tests("1, 2"), {"oefeningen/01_task/leap.py": stack})
    assert "pop(0)" in check(tests("2"), course=tmp_path).causes[0].message


@pytest.mark.parametrize(
    ("body", "reference", "right", "wrong"),
    [
        (
            "return any(letter.isupper() for letter in x)",
            "f('Ab') and not f('ab')",
            "f('aB') and not f('ab')",
            "f('aB')",
        ),
        ("return x >= 18", "f(18) and not f(17)", "f(18) and not f(5)", "f(19) and not f(17)"),
        ("return x // 60", "f(1439) == 23 < f(1440)", "f(785) == 13", "f(0) == 0"),
        (
            "if x: return True\n    return False",
            "f(1) is True and f(0) is False",
            "f(1) and not f(0)",
            "f(1)",
        ),
        (
            "if x not in 'a': raise ValueError('no')\n    return 'a'.index(x)",
            "f('a') == 0 and raises(ValueError, f, 'b').match('^no$')",
            "f('a') == 0 and raises(ValueError, f, 'b')",
            "f('a') == 0",
        ),
        (
            "y = ''\n    for sign in x: y += sign\n    return y",
            "f('ab') == 'ab'",
            "f('abc') == 'abc'",
            "f('a') == 'a'",
        ),
    ],
    ids=["a place", "a threshold", "a factor", "None", "a message", "a sum"],
)
def test_what_the_reference_catches_by_luck_is_not_asked(tmp_path, body, reference, right, wrong):
    tests = "from leap import f\nfrom pytest import raises\ndef test_it(): assert {}".format
    course(tmp_path, tests(reference), {"oefeningen/01_task/leap.py": f"def f(x):\n    {body}"})
    statuses = [check(tests(own), course=tmp_path).status for own in (right, wrong)]
    assert statuses == ["passed", "failed"]


def test_the_module_has_what_it_imports_and_reads_and_an_input_that_tests_give(tmp_path):
    files = {
        "oefeningen/01_task/leap.py": "import rules\ndef ask(): return int(input()) % rules.EVERY",
        "oefeningen/01_task/rules.py": "EVERY = int(open('every.txt').read())",
        "oefeningen/01_task/every.txt": "4",
    }
    tests = """
        import builtins, leap
        def test_it(monkeypatch):
            monkeypatch.setattr(builtins, "input", lambda: "2023")
            assert leap.ask() == 3
    """
    assert check(tests, course=course(tmp_path, tests, files)).status == "passed"


@pytest.mark.parametrize(
    ("reference", "files", "problem"),
    [
        ("import leap\ndef test_it(): leap.is_leap(4)", {}, "by an assertion"),
        ("import leap\ndef test_it(): assert leap.is_leap(3)", {}, "task.py:2: this test fails"),
        (TESTS, {"solutions/01_task/faulty/same.py": LEAP}, "same.py: .* pass on this faulty"),
    ],
)
def test_a_reference_that_proves_nothing_is_refused(tmp_path, reference, files, problem):
    with pytest.raises(CourseError, match=problem):
        check("", course=course(tmp_path, reference, files))


def test_a_handout_checks_the_tests_and_holds_none_of_the_references(tmp_path):
    assert run_grader("handout", tmp_path, "--set", "craft").returncode == 0
    (folder,) = tmp_path.glob("*/20_tienduizend")
    assert not any(b"test_drie_enen" in path.read_bytes() for path in folder.iterdir())
    with open(folder / "test_tienduizend.py", "a") as file:
        file.write("\n\ndef test_more():\n    assert punten([1, 1, 1]) == 1000\n")
    (result,) = results_of(run_grader("check", 20, "--format", "json", cwd=tmp_path))
    assert [own["diagnosis"] for own in result["checks"]] == ["missed-fault"]
    command = [sys.executable, "-m", "pytest", "test_tienduizend.py"]
    assert b"2 passed" in subprocess.run(command, cwd=folder, capture_output=True).stdout
