"""A property or test that would pass any answer earns nothing, and Gradescope's marks count."""

import textwrap
from pathlib import Path

import pytest
from harness import check, make_course

from grader.course.errors import CourseError
from grader.course.model import SourceFile
from grader.recorder.assertions import asserting

DOUBLE = "def double(n):\n    return 2 * n\n"
HELPERS = """
import pytest, unittest
case, f = unittest.TestCase(), lambda n: 2 * n
def assert_nothing(x): print(x)
def outer(x): inner(x)
def inner(x):
    if not x: raise ValueError
"""


def run_watched(body):
    text = f"def test():\n{textwrap.indent(body, '    ')}\n{HELPERS}"
    exec(compile(text, "checks.py", "exec"), names := {})
    with asserting(names["test"], SourceFile("checks.py", text)):
        names["test"]()


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("f(2)", 1, "asserts nothing"),
        ("return f(2) == 4", 1, "asserts nothing"),
        ("for n in range(2, 2):\n    assert f(n)", 1, "asserts nothing"),
        ("def never():\n    assert f(2)", 1, "asserts nothing"),
        ("assert_nothing(f(2))", 1, "asserts nothing"),
        (
            "try:\n    assert f(2) == 4\nexcept AssertionError:\n    print('no')",
            1,
            "asserts nothing",
        ),
        ("try:\n    f(None)\n    case.fail()\nexcept Exception:\n    pass", 1, "asserts nothing"),
        ("assert f(1)\nf(2) == 4", 3, "compares without"),
        ("with case.subTest():\n    f(2) in [4], 'words'", 3, "compares without"),
        ("assert (f(n) == 4 for n in [2])", 2, "generator"),
        ("case.assertTrue(f(2), 4)", 2, "assertEqual"),
        ("case.assertTrue", 2, "never called"),
    ],
)
def test_what_passes_any_answer_is_refused_with_its_line(body, line, words):
    with pytest.raises(CourseError, match=words) as refusal:
        run_watched(body)

    assert (refusal.value.path, refusal.value.line) == (Path("checks.py"), line)


@pytest.mark.parametrize(
    "body",
    [
        "assert (f(2), f(3)) == (4, 6)",
        "f(2)\nassert True",
        "same = case.assertEqual\nsame(f(2), 4)",
        "with pytest.raises(TypeError):\n    f(2) < 'a'",
        "try:\n    f(2) < 'a'\nexcept TypeError:\n    return\npytest.fail()",
        "try:\n    f(None)\n    assert False\nexcept TypeError:\n    pass",
        "try:\n    assert f(2)\nexcept Exception:\n    raise",
        "outer(f(2))",
    ],
)
def test_each_way_to_reject_an_answer_counts(body):
    run_watched(body)  # It would raise CourseError.


def test_a_property_that_asserts_nothing_is_refused(tmp_path):
    checks = """
        exercise = Exercise()

        @exercise.property(st.integers(1, 9), cases=5)
        def doubles(student, n):
            if student.double(n) < 0:
                assert n < 0
        """
    with pytest.raises(CourseError, match=r"checks.py:5: doubles asserts nothing"):
        check(DOUBLE, course=make_course(tmp_path, DOUBLE, checks=checks))


DECORATORS = """
from functools import wraps

def mark(name):
    return lambda *values: lambda test: setattr(test, f"__{name}__", values if name == "tags" else values[0]) or test

weight, number, visibility, hide_errors, tags = map(mark, "weight number visibility hide_errors tags".split())
leaderboard = mark("leaderboard_column")

def partial_credit(most):
    def decorate(test):
        def set_score(score):
            wrapper.__score__ = score
        wrapper = wraps(weight(most)(test))(lambda **options: test(set_score=set_score))
        return wrapper
    return decorate
"""
"""They leave the marks that those of gradescope-utils 0.5 do."""


def course_with(root, tests):
    head = "from decorators import *\nfrom task import double\n"
    files = {"decorators.py": DECORATORS, "test_task.py": head + textwrap.dedent(tests).lstrip()}
    return make_course(
        root, DOUBLE, files={f"oefeningen/01_task/{name}": text for name, text in files.items()}
    )


def test_marks_are_honoured_and_a_test_without_an_assertion_earns_nothing(tmp_path):
    tests = """
        def test_runs(): double(1)

        @number("1.10")
        @weight(3)
        @tags("easy", "sums")
        @visibility("visible")
        def test_two(): assert double(2) == 4

        @number("1.9")
        @hide_errors("Think of larger numbers")
        def test_large(): assert double(500) == 1000

        @leaderboard("speed")
        def test_speed(): double(1)
        """
    result = check("def double(n):\n    return 4", course=course_with(tmp_path, tests))

    assert [(outcome.title, outcome.score, outcome.max_score) for outcome in result.checks] == [
        ("test_runs", 0, 0),
        ("1.9) test_large", 0, 1),
        ("1.10) test_two [easy, sums]", 3, 3),
    ]
    (cause,) = result.causes
    assert ("Think of larger" in cause.message, "1000" in cause.message) == (True, False)


@pytest.mark.parametrize(
    ("tests", "words"),
    [
        ("def test_a():\n    print(double(2))", "3: test_a asserts nothing"),
        ("def test_a():\n    assert double(1)\n    double(2) == 4", "5: this line compares"),
        ("@weight(2)\ndef test_a(): double(2)\ndef test_b(): assert double(2)", "3: test_a asserts nothing"),
        ("@partial_credit(2)\ndef test_a(**given):\n    given['set_score'](2)", "3: test_a has @partial_credit"),
        ("from absent_utils.decorators import weight", "3: .* 'absent_utils'; if that is a package, install it"),
        ("from unittest.mock import patch\n@patch('os.getcwd', str)\n@partial_credit(2)\ndef test_a(**given):\n    assert double(2)", "4: test_a has @partial_credit"),
        ("@visibility('after_due_date')\ndef test_a():\n    assert double(2)", "3: .* students get this file"),
    ],
)  # fmt: skip
def test_what_cannot_be_honoured_stops_the_build(tmp_path, tests, words):
    with pytest.raises(CourseError, match=rf"test_task.py:{words}"):
        check(DOUBLE, course=course_with(tmp_path, tests))
