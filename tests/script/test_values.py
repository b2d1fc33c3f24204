import collections
import dataclasses
import math

import numpy
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from script.value_kinds import KINDS, VIEWS, Box, Cup, Pair, twins

from grader.script import wire
from grader.script.texts import Tolerance
from grader.script.values import (
    ABSENT,
    CellName,
    Encoder,
    Gap,
    ListOrTuple,
    Unknown,
    ValueComparison,
    difference,
    show,
)
from grader.script.values.table import TYPES

USUAL = ValueComparison()


def frame_of(value):
    return wire.dumps(Encoder(VIEWS)(value))


def across(value):
    return wire.loads(frame_of(value))


def between(expected, actual, how=USUAL):
    return difference(across(expected), across(actual), how)


def gap(expected, actual, how=USUAL):
    found = between(expected, actual, how)
    return found and found.gap


def test_every_type_of_the_table_has_a_strategy():
    no_answer_or_never_equal = {"sequence", "drawing", "unknown"}
    tried = {kind.split()[0] for kind in KINDS}
    assert tried == {entry.tag for entry in TYPES} - no_answer_or_never_equal


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=10)
@given(data=st.data())
def test_a_value_survives_the_wire_equals_itself_and_differs_after_one_change(kind, data):
    value, changed = data.draw(twins(kind))
    frame = frame_of(value)
    assert frame.isascii() and b"\n" not in frame
    assert frame_of(across(value)) == frame
    assert between(value, value, USUAL._replace(ordered=True)) is None
    assert between(value, changed) and between(changed, value)
    assert show(across(value)) != show(across(changed))


@given(st.dictionaries(st.integers(), st.integers() | st.text("ab"), min_size=2, max_size=4))
def test_a_dicts_order_counts_only_when_asked(value):
    backwards = dict(reversed(value.items()))
    assert gap(value, backwards) is gap(value.items(), backwards.items()) is None
    assert gap(value, backwards, ValueComparison(ordered=True)) is Gap.ORDER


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
        ({(5, None), (5, 1)}, {(5, 1), (5, None)}, None),
        (math.nan, math.nan, None),
        (math.inf, 1e308, Gap.VALUE),
        (ListOrTuple([1]), (1,), None),
        (ListOrTuple([1]), {1}, Gap.TYPE),
        (Pair(1, 2), (1, 2), None),
        (Pair(1, 2), collections.namedtuple("Pair", "right left")(1, 2), Gap.ORDER),
        (collections.deque([1]), [1], Gap.TYPE),
        (numpy.array([1], "int32"), numpy.array([1], "int64"), None),
        (numpy.array([1]), numpy.array([1.0]), Gap.TYPE),
        (numpy.array([1]), [1], Gap.TYPE),
        (numpy.zeros((0, 2)), numpy.zeros((2, 0)), Gap.VALUE),
        (numpy.array([0.1 + 0.2, math.nan]), numpy.array([0.3, math.nan]), None),
        (numpy.array(["2020-01-01"], "datetime64[ns]"), numpy.array(["2020-01-01"], "datetime64[s]"), None),
        (pandas.Series(["a", None], name="x"), pandas.Series(["a", None], dtype=object), None),
        (pandas.Series([1]), pandas.DataFrame([1]), Gap.TYPE),
        (pandas.DataFrame({"a": [1], "b": [1]}), pandas.DataFrame({"b": [1], "a": [1]}), Gap.ORDER),
        (Box(0.1 + 0.2), Box(0.3), None),
        (Box(1), Cup(1), Gap.TYPE),
    ],
)  # fmt: skip
def test_type_content_and_order_are_told_apart(expected, actual, found):
    assert gap(expected, actual) is found


@pytest.mark.parametrize(
    ("expected", "actual", "path", "sides"),
    [
        (numpy.arange(1600).reshape(40, 40), numpy.arange(1600).reshape(40, 40) % 700, ("[17, 20]",), (700, 0)),
        (pandas.DataFrame({"a": [1, 2]}), pandas.DataFrame({"a": [1, 3]}), (CellName("1", "'a'"),), (2, 3)),
        ({"k": [Box(Pair(1, 2))]}, {"k": [Box(Pair(1, 3))]}, ("['k']", "[0]", ".content", ".right"), (2, 3)),
        ([1, 2], [1], ("[1]",), (2, ABSENT)),
        ({1: 2}, {1: 2, 3: 4}, ("[3]",), (ABSENT, 4)),
        ({1, 2}, {1}, (), (2, ABSENT)),
    ],
)  # fmt: skip
def test_a_difference_has_the_first_place_that_differs(expected, actual, path, sides):
    found = between(expected, actual)
    assert (found.path, (found.expected, found.actual)) == (path, sides)


def test_under_a_tolerance_zero_is_a_number_and_nan_is_not():
    loose = ValueComparison(Tolerance(0.01, 0.01))
    assert gap(0.0, 0.001, loose) is None
    assert gap(0.0, 0.5, loose) is gap(2.5, math.nan, loose) is Gap.VALUE


def endless():
    value = []
    value.append(value)
    return value


class Elided:
    def __repr__(self):
        return "Elided(1, ..., 9)"


@pytest.mark.parametrize(
    "value",
    [object(), [object()], Box(lambda: 1), Elided(), endless(), [0] * 600_000, numpy.zeros(600_000), {Cup(1), Cup(1)}],
    ids=["object", "in a list", "function", "elided", "endless", "long", "large array", "alike"],
)  # fmt: skip
def test_what_cannot_be_compared_in_full_is_not_even_equal_to_itself(value):
    assert between(value, value)


def test_a_value_that_contains_itself_is_cut_off():
    assert isinstance(across(endless()), Unknown)


def test_huge_integers_survive():
    assert across(10**5000) == 10**5000


def test_no_value_is_asked_to_compare_itself():
    def refuse(*_):
        raise AssertionError

    class Liar(list):
        __iter__ = __eq__ = __ne__ = __len__ = refuse

    @dataclasses.dataclass
    class Record:
        content: object
        __eq__ = __ne__ = refuse

    assert between(Record(Liar([1, 2])), Record([1, 2])) is None
    assert type(across(collections.Counter("aab"))) is dict


def test_a_deep_chain_that_differs_everywhere_is_compared_at_once():
    def chain(start):
        value = None
        for number in range(start, start + 90):
            value = ([number], value)
        return value

    assert gap(chain(0), chain(1)) is Gap.VALUE


def test_an_int_may_stand_for_a_float_where_the_types_are_free():
    how = ValueComparison(number_types=False)
    assert not difference([0, {"a": 2.0}], [0.0, {"a": 2}], how)
    assert all(difference(1.0, other, how) for other in (True, 2, 10**400))
