"""A property or test that passes any answer gives no points in silence."""

import textwrap

import pytest
from harness import make_course

from grader import pipeline
from grader.course import locate
from grader.execution.workers import Workers
from grader.judge.outline import Outline
from grader.recorder.assertions import AuthorsCode

HELPERS = """
def outer(x): inner(x)
def inner(x):
    if x: raise ValueError
def loops(x): loops(x)
def guard():
    yield
    assert calls
"""
DOUBLE = "def double(n):\n    return 2 * n\n"
PROPERTY = """
exercise = Exercise()

@exercise.property(st.integers(1, 9), cases=5)
def doubles(student, n):
    {}student.double(n) == 2 * n
"""
TESTS = """\
import unittest
import pytest
from task import double

@pytest.mark.parametrize("n", [1, 2])
def test_bare(n):
    double(n) == 2 * n

def test_sound():
    assert double(3) == 6

class Doubling(unittest.TestCase):
    def test_prints(self):
        print(double(2))
"""


def lapse(body, parameters=""):
    text = f"def test({parameters}):\n{textwrap.indent(body, '    ')}\n"
    outlines = {"test.py": Outline(text), "conftest.py": Outline(HELPERS)}
    return AuthorsCode(outlines).lapse_in("test.py", "test", 1)


def doubts(course):
    exercise = locate.find_exercise(locate.find_course(course), "1")
    with Workers() as workers:
        return [doubt.text for doubt in pipeline.private_suite(exercise, workers).doubts]


@pytest.mark.parametrize(
    ("body", "line", "problem"),
    [
        ("f(2)", 1, "has no"),
        ("return f(2) == 4", 1, "has no"),
        ("loops(f(2))", 1, "has no"),
        ("with self.subTest():\n    f(2) == 4", 1, "has no"),
        ("assert f(1)\nf(2) == 4", 3, "compares without"),
        ("for n in ns:\n    f(n) in ns, 'words'", 3, "compares without"),
        ("with open(p):\n    assert (f(2) == 4, 'words')", 3, "tuple"),
        ("self.assertTrue(f(2), 4)", 2, "assertTrue"),
    ],
)
def test_a_lapse_is_found_with_its_line(body, line, problem):
    found = lapse(body)
    assert found.line == line
    assert problem in found.problem


@pytest.mark.parametrize(
    ("body", "parameters"),
    [
        ("assert (f(2), f(3)) == (4, 6)", ""),
        ("f(2)\nassert True", ""),
        ("self.assertTrue(f(2), 'words')", "self"),
        ("np.testing.assert_allclose(f(2), 4)", ""),
        ("with pytest.raises(TypeError):\n    f(2) < 'a'", ""),
        ("try:\n    f(2) < 'a'\nexcept TypeError:\n    return\npytest.fail()", ""),
        ("outer(f(2))", ""),
        ("helpers.outer(f(2))", ""),
        ("f(2)", "guard"),
        ("compare(f(2), 4)", "compare"),
    ],
)
def test_each_way_to_reject_an_answer_counts(body, parameters):
    assert lapse(body, parameters) is None


def test_a_public_and_a_hidden_property_are_each_named(tmp_path):
    head = "from hypothesis import strategies as st\nfrom grader import Exercise\n"
    hidden = {"solutions/01_task/hidden.py": head + PROPERTY.format("")}
    course = make_course(tmp_path, DOUBLE, checks=PROPERTY.format(""), files=hidden)
    problem = "doubles compares without `assert`, so a wrong answer may pass"
    assert doubts(course) == [f"checks.py:7: {problem}", f"hidden.py:8: {problem}"]


@pytest.mark.parametrize(
    "checks", [PROPERTY.format("assert "), PROPERTY.format("").replace("property", "scenario")]
)
def test_a_sound_property_and_a_scenario_raise_no_doubt(tmp_path, checks):
    assert doubts(make_course(tmp_path, DOUBLE, checks=checks)) == []


def test_a_test_is_named_once_for_all_its_parameters(tmp_path):
    files = {
        "oefeningen/course.toml": 'version = 2\nlanguage = "en"\n',
        "oefeningen/01_task/test_task.py": TESTS,
    }
    assert doubts(make_course(tmp_path, DOUBLE, files=files)) == [
        "test_task.py:7: test_bare compares without `assert`, so a wrong answer may pass",
        "test_task.py:13: test_prints has no `assert`, so a wrong answer may pass",
    ]
