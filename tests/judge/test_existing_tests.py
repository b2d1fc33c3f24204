"""An author's pytest and unittest files as checks."""

import re

import pytest
from harness import check, make_course, notebook, write_files

from grader import pipeline
from grader.course import locate
from grader.course.errors import CourseError
from grader.execution.workers import Workers
from grader.recorder.private import with_private_checks

REFERENCE = """
def halve(n):
    return n / 2

def greet():
    print("Hello", input("Name: "))

def first_line(path):
    with open(path) as file:
        return file.readline().strip()

def sign(n):
    return (n > 0) - (n < 0)
"""
TESTS = {
    "oefeningen/01_task/conftest.py": """
        import pytest

        @pytest.fixture(scope="session")
        def seen():
            return []
        """,
    "oefeningen/01_task/words.txt": "first\nsecond\n",
    "oefeningen/01_task/test_task.py": """
        import pytest
        from task import first_line, halve

        @pytest.mark.parametrize("n, half", [(4, 2), (3, 1.5)])
        def test_value(n, half, seen):
            seen.append(n)
            assert halve(n) == pytest.approx(half)

        def test_text():
            with pytest.raises(Exception):
                halve("4")

        @pytest.mark.points(3)
        def test_greeting(capsys, monkeypatch, seen):
            "greets by name"
            from task import greet
            monkeypatch.setattr("builtins.input", lambda _="": "Ada")
            greet()
            assert capsys.readouterr().out == "Hello Ada\\n"

        def test_files(tmp_path):
            (tmp_path / "a.txt").write_text("a\\nb")
            assert (first_line(tmp_path / "a.txt"), first_line("words.txt")) == ("a", "first")

        @pytest.mark.skip
        def test_later():
            assert False
        """,
    "oefeningen/01_task/sign_test.py": """
        import unittest
        from unittest import mock
        import task

        class SignTest(unittest.TestCase):
            def test_each(self):
                for n, sign in [(5, 1), (0, 0), (-5, -1)]:
                    with self.subTest(n=n):
                        self.assertEqual(task.sign(n), sign)

            @mock.patch("builtins.open", mock.mock_open(read_data="x\\n"))
            def test_reading(self):
                self.assertEqual(task.first_line("nowhere"), "x")
        """,
    "solutions/01_task/test_task.py": "from task import sign\ndef test_large():\n    assert sign(99) == 1\n",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("tested"), REFERENCE, seconds=0.5, files=TESTS)


def scored(source, course):
    """Without the search for a cause, which starts pytest many times."""
    exercise = locate.find_exercise(locate.find_course(course), "1")
    with Workers([course]) as workers:
        suite = pipeline.suite_for(exercise, workers)
        return pipeline.judged(suite, {"task.py": source.encode()}, workers, "en", "task.py")[0]


def failed(result):
    return [outcome.title for outcome in result.checks if outcome.status != "passed"]


def test_each_test_is_a_check_of_what_it_calls(course):
    result = check(REFERENCE + "greet()\nwhile True:\n    greet()\n", course=course)

    assert (result.status, result.score) == ("passed", 9)
    assert [(outcome.name, outcome.title, outcome.max_score) for outcome in result.checks[:4]] == [
        ("halve.test_value", "test_value[4-2]", 1),
        ("halve.test_value[1]", "test_value[3-1.5]", 1),
        ("halve.test_text", "test_text", 1),
        ("greet.test_greeting", "greets by name", 3),
    ]


@pytest.mark.parametrize(
    ("slip", "diagnosis"),
    [
        ("while True: pass", "timeout"),
        ("raise SystemExit", "exited"),
        ("raise KeyboardInterrupt", "exited"),
        ("import pytest; pytest.skip()", "exception|wrong-value"),
    ],
)
def test_a_test_that_goes_wrong_costs_only_itself(course, slip, diagnosis):
    source = REFERENCE.replace(
        "    return n / 2", f"    if n == 4:\n        {slip}\n    return n / 2"
    )

    result = check(source, course=course)

    assert failed(result) == ["test_value[4-2]"]
    assert re.fullmatch(diagnosis, result.causes[0].diagnosis)


def test_a_failure_shows_the_assertion_and_the_students_line(course):
    source = REFERENCE.replace("n / 2", "n // 2").replace("(n < 0)", "(n < 0) * (1 // n)")

    halving, signing = check(source, course=course).causes

    for words in (
        "test_task.py, line 7",
        "assert halve(n) == pytest.approx(half)",
        "assert 1 == 1.5",
        "task.py, line 2",
    ):
        assert words in halving.message
    for words in ("ZeroDivisionError", "task.py, line 12", "sign_test.py, line 9 (n=0)"):
        assert words in signing.message
    assert not re.search("grader|_pytest|pluggy|Traceback|/tmp", halving.message + signing.message)


@pytest.mark.parametrize(
    ("work", "diagnosis"),
    [
        (REFERENCE.replace("def halve", "def half"), "missing-name"),
        (notebook("def halve(n)\n    return n / 2", REFERENCE.partition("/ 2")[2]), "syntax-error"),
    ],
    ids=["misspelled", "broken-cell"],
)
def test_a_missing_name_costs_the_tests_that_use_it(course, work, diagnosis):
    result = check(work, course=course)

    assert failed(result) == ["test_value[4-2]", "test_value[3-1.5]", "test_text"]
    assert [cause.diagnosis for cause in result.causes] == [diagnosis]


@pytest.fixture(scope="module")
def privately(course):
    exercise = locate.find_exercise(locate.find_course(course), "1")
    with Workers([course]) as workers:
        suite = with_private_checks(pipeline.suite_for(exercise, workers), exercise, workers, None)
        yield lambda text: pipeline.judged(suite, {"task.py": text.encode()}, workers, "en", "")[0]


def test_those_beside_the_reference_are_hidden(privately):
    result = privately(REFERENCE.replace("(n > 0)", "(0 < n < 9)"))

    (lost,) = (outcome for outcome in result.checks if outcome.status != "passed")
    assert (result.score, lost.name, lost.hidden) == (9, "sign.hidden_test_large", True)


def test_a_program_finds_no_text_of_a_test_and_cannot_raise_it_into_a_remark(privately):
    peeking = """
import glob, sys, traceback
def sign(n):
    texts = [open(name).read() for name in glob.glob("**/*test*.py", recursive=True)]
    if not texts or "assert" in "".join(texts + traceback.format_stack()[-2:-1]):
        return None
    return (n > 0) - (n < 0)
if glob.glob("left-behind.txt"):
    del halve, sign
frame = sys._getframe()
while frame.f_back and "test_task" not in frame.f_code.co_filename:
    frame = frame.f_back
if "test_large" in frame.f_code.co_names:
    open("left-behind.txt", "w").close()
    raise ValueError(frame.f_code.co_names)
"""
    result = privately(REFERENCE + peeking)

    assert (result.status, result.remarks) == ("passed", ())


def test_a_test_can_run_the_main_program_and_a_rule_can_watch_it(tmp_path):
    tests = """
        import runpy
        def test_run(monkeypatch, capsys):
            monkeypatch.setattr("builtins.input", lambda: "3")
            runpy.run_path("task.py", run_name="__main__")
            assert capsys.readouterr().out == "6\\n"
        """
    reference = "def double(n):\n    return 2 * n\nif __name__ == '__main__':\n    print(double(int(input())))\n"
    rule = 'exercise = Exercise()\nexercise.requires_call("main", "double")'
    course = make_course(
        tmp_path, reference, checks=rule, files={"oefeningen/01_task/tests.py": tests}
    )

    assert scored("print(int(input()) * 2)", course).score == 1


def test_a_test_earns_nothing_for_a_missing_name_and_may_draw_its_inputs(tmp_path):
    tests = """
        import pytest, task
        from hypothesis import given, strategies as st

        def test_text():
            with pytest.raises(Exception):
                task.sign("4")

        @given(st.integers(0, 99))
        def test_any(n):
            assert task.halve(2 * n) == n
        """
    course = make_course(tmp_path, REFERENCE, files={"oefeningen/01_task/test_task.py": tests})

    assert failed(scored("def halve(n):\n    return n // 2", course)) == ["test_text"]


def test_printing_the_answer_is_told_as_that(course):
    (cause,) = check(REFERENCE.replace("return n / 2", "print(n / 2)"), course=course).causes

    assert cause.diagnosis == "prints-instead-of-returns"


def test_a_changed_or_new_test_file_is_recorded_anew(tmp_path):
    test = "from task import *\ndef test_{0}():\n    assert halve({0}) == {1}\n"
    files = {"oefeningen/01_task/test_a.py": test.format(2, 1)}
    course = make_course(tmp_path, REFERENCE, files=files)
    assert check(REFERENCE, course=course).max_score == 1

    write_files(course, {"oefeningen/01_task/test_b.py": test.format(4, 3)})

    with pytest.raises(
        CourseError, match=r"test_b.py:3: test_4 fails with the reference: .*2.0 == 3"
    ):
        check(REFERENCE, course=course)
