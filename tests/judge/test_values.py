import copy
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain_values import values

from grader.course.model import Comparison
from grader.judge.values import Gap, gap

USUAL = Comparison()


@given(values)
def test_a_value_matches_its_copy(value):
    assert gap(value, copy.deepcopy(value), Comparison(0, ordered=True)) is Gap.NONE


@given(values, values)
def test_without_tolerance_only_equal_values_match(one, other):
    matches = gap(one, other, Comparison(0)) is Gap.NONE
    assert matches == (gap(other, one, Comparison(0)) is Gap.NONE)
    assert one == other or not matches


@given(st.dictionaries(st.integers(), st.integers() | st.text(), min_size=2, max_size=4))
def test_a_dicts_order_counts_only_when_asked(value):
    backwards = dict(reversed(value.items()))
    assert gap(value, backwards, USUAL) is Gap.NONE
    assert gap(value, backwards, Comparison(ordered=True)) is Gap.ORDER


@pytest.mark.parametrize(
    ("expected", "actual", "found"),
    [
        (True, 1, Gap.TYPE),
        (1, 1.0, Gap.TYPE),
        ([1], (1,), Gap.TYPE),
        ({1: 2}, {"1": 2}, Gap.TYPE),
        ({1: 2}, {True: 2}, Gap.TYPE),
        ({1}, {1.0}, Gap.TYPE),
        ([1, 2], [2, 1], Gap.ORDER),
        ([1, 2], [1, 2, 3], Gap.VALUE),
        ({(5, None), (5, 1)}, {(5, 1), (5, None)}, Gap.NONE),
        (math.nan, math.nan, Gap.NONE),
        (math.inf, 1e308, Gap.VALUE),
    ],
)
def test_type_content_and_order_are_told_apart(expected, actual, found):
    assert gap(expected, actual, USUAL) is found


def test_under_a_tolerance_zero_is_a_number_and_nan_is_not():
    loose = Comparison(tolerance=0.01)
    assert gap(0.0, 0.001, loose) is Gap.NONE
    assert gap(0.0, 0.5, loose) is Gap.VALUE
    assert gap(2.5, math.nan, loose) is Gap.VALUE
