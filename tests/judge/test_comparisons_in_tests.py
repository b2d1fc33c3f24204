"""An object that says yes to every comparison passes no test, and an honest one loses none."""

import pytest
from harness import check, make_course

REFERENCE = """
def mean(numbers):
    return sum(numbers) / len(numbers)
def spread(numbers):
    return {"ends": [(min(numbers), max(numbers))]}
def tell(numbers, listener):
    listener(mean(numbers))
class Joker:
    def __eq__(self, other):
        return True
"""
TESTS = """
# pytest puts its imports below this line.

import unittest
from unittest import mock
import pytest
from task import Joker, mean, spread, tell

class Positive:
    def __eq__(self, other):
        return not isinstance(other, float) or other > 0

def test_equal(): assert mean([1, 2]) == 1.5
def test_turned(): assert 1.5 == mean([1, 2]) == Positive()
def test_approx(): assert mean([0.1, 0.2]) == pytest.approx(0.15)
def test_difference(): assert abs(mean([1, 2]) - 1.5) < 1e-9
def test_between(): assert all(1 < mean([1, n]) <= n for n in (2, 3))
def test_among(): assert mean([1, 2]) in (1.5, 3)
def test_nested(): assert spread([1, 2]) == {"ends": [(1, 2)]}
def test_holds(): assert "ends" in spread([1, 2]) and spread([1])["ends"] == [(1, mock.ANY)]
def test_unequal():
    if mean([1, 2]) != 1.5:
        pytest.fail("no")
def test_told():
    tell([1, 2], listener := mock.Mock())
    listener.assert_called_once_with(1.5)
def test_joker(): assert Joker() == 7

class Tests(unittest.TestCase):
    def test_same(self): self.assertEqual(mean([1, 2]), 1.5)
    def test_almost(self): self.assertAlmostEqual(mean([1, 2]), 1.5)
    def test_less(self): self.assertLess(mean([1, 2]), 2)
    def test_items(self): self.assertCountEqual(spread([1, 2])["ends"], [(1, 2)])
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {"oefeningen/01_task/test_task.py": TESTS}
    return make_course(tmp_path_factory.mktemp("compared"), REFERENCE, files=files)


def answering(definitions, mean="Answer()", spread="{'ends': [(Answer(), Answer())]}"):
    return f"{REFERENCE}\n{definitions}\nmean = lambda numbers: {mean}\nspread = lambda numbers: {spread}"


def passed(result):
    return [outcome.title for outcome in result.checks if outcome.status == "passed"]


YES = """
class Answer{}:
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __sub__ = lambda self, other: 0
    __getitem__ = lambda self, key: self
    __iter__ = lambda self: iter([self])
"""


@pytest.mark.parametrize(
    "source",
    [
        answering(YES.format("")),
        answering(YES.format("(float)"), spread="Answer()"),
        answering("from unittest.mock import ANY", "ANY", "{'ends': [(0, ANY)]}"),
        answering("class Answer:\n    __eq__ = lambda self, other: type(other) in (int, float)"),
        answering("class Answer:\n    __lt__ = __le__ = __gt__ = lambda self, other: True"),
    ],
    ids=["all", "float", "mock", "numbers", "order"],
)
def test_it_passes_only_where_the_reference_has_such_an_object_too(course, source):
    result = check(source, course=course)

    assert passed(result) == ["test_joker"]
    assert any("says yes to every comparison" in cause.summary for cause in result.causes)


def test_an_honest_class_passes_though_it_cannot_cope_with_strangers(course):
    definitions = """
from fractions import Fraction
class Pair(tuple):
    def __eq__(self, other):
        print("comparing")
        return self[0] == other[0] and self[1] == other[1]
    __hash__ = tuple.__hash__
"""
    mean = "sum(map(Fraction, numbers)) / len(numbers)"
    source = answering(definitions, mean, "{'ends': [Pair((min(numbers), max(numbers)))]}")

    assert check(source, course=course).status == "passed"
