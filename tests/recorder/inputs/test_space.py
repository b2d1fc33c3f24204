"""Drawn inputs keep what all examples share, and vary the rest. No reference is run here."""

import datetime
import random
import re

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from inferring import space_of

from grader.recorder.inputs.space.chance import Chance

ROMAN = "M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"
PROSE = "Write a function that does what these examples show."


def draw(examples, *arguments, **options):
    space, source, found = (
        space_of(examples, *arguments, **options),
        random.Random(0),
        list(examples),
    )
    free = space.with_tighter([guess.name for guess in space.guesses if not guess.is_likely])
    for turn in range(400):
        chance = Chance(source)
        chance.free = free
        values = space.drawn(chance) if turn % 2 else space.varied(chance.pick(found), chance)
        if space.keeps_all_but(values := space.mended(values, chance), free):
            found.append(values)
    return list({repr(values): values for values in found}.values())


def reachable(graph, node):
    found = set(graph[node])
    for _ in graph:
        found = found.union(*(graph[other] for other in found))
    return found


CONDITIONS = {
    "sorted": ([([1, 4, 4],), ([2, 9],)], lambda a: a == sorted(a)),
    "falling": ([([7, 4, 4],), ([9, 2],)], lambda a: a == sorted(a, reverse=True)),
    "distinct": ([([5, 1, 8],), ([2, 9],)], lambda a: len(set(a)) == len(a)),
    "positive": ([(3, [7, 7, 1])], lambda a, b: min(a, *b) > 0),
    "not empty": ([("ab", [7], {"x": 1})], lambda a, b, c: a and b and c),
    "equal lengths": ([([1, 9], [4, 2]), ([5, 5, 8], [8, 0, 7])], lambda a, b: len(a) == len(b)),
    "a count": ([([1, 9], 2), ([5, 5, 8], 3)], lambda a, b: len(a) == b),
    "an index": ([([7, 9], 0), ([5, 5, 8], 2)], lambda a, b: 0 <= b < len(a)),
    "a member": ([([17, 9], 9), ([5, 5, 8], 8)], lambda a, b: b in a),
    "in order": ([(2, 9), (5, 5)], lambda a, b: a <= b),
    "decimals": ([(1.25,), (30.5,)], lambda a: round(a, 2) == a and type(a) is float),
    "one missing": ([([1, 2, 4],), ([3, 1],)], lambda a: max(a) <= len(set(a)) + 1),
    "intervals": ([([(1, 3), (7, 9), (2, 6)],)], lambda a: all(x < y for x, y in a)),
    "a rectangle": ([([[1, 2, 2], [9, 0, 1]],), ([[7], [4], [1]],)], lambda a: len(set(map(len, a))) == 1),
    "bits": ([([[1, 0, 1], [0, 0, 1]],)], lambda a: {cell for row in a for cell in row} <= {0, 1}),
    "no cycles": ([({1: [3, 2], 2: [3], 3: []},)], lambda a: not any(node in reachable(a, node) for node in a)),
    "nodes below n": ([(4, [(0, 1), (3, 1)]), (3, [(2, 0)])], lambda a, b: max(map(max, b)) < a),
    "dates": ([("2021-03-14",), ("1999-12-01",)], datetime.date.fromisoformat),
    "times": ([("09:30",), ("17:05",)], datetime.time.fromisoformat),
    "a date": ([(datetime.date(2009, 5, 17),)], lambda a: 2000 < a.year < 2015),
    "Roman numerals": ([("XIV",), ("XXIX",)], re.compile(ROMAN).fullmatch),
    "balanced": ([("(())()",), ("()",)], lambda a: a.count("(") == a.count(")") and a[0] == "("),
    "single spaces": ([("to be or not",), ("hello you",)], re.compile("[a-z]+( [a-z]+)*").fullmatch),
    "a code": ([("1234-AB",), ("9711-LM",)], re.compile("[1-9][0-9]{3}-[A-Z]{2}").fullmatch),
    "an address": ([("ann@uni.be",), ("bo.b@mail.org",)], re.compile(r"[a-z.]+@[a-z.]+").fullmatch),
    "an alphabet": ([("GATTACA",), ("CG",)], re.compile("[ACGT]+").fullmatch),
    "binary": ([("101",), ("1100",)], re.compile("[01]+").fullmatch),
    "fields": ([([{"name": "Ann", "age": 20}],)], lambda a: all(list(row) == ["name", "age"] for row in a)),
    "one family": ([([3, 8],), (["An", "Bo"],)], lambda a: len(set(map(type, a))) == 1),
}  # fmt: skip


@pytest.mark.parametrize("name", CONDITIONS)
def test_what_all_examples_share_holds_of_every_input(name):
    examples, condition = CONDITIONS[name]

    found = draw(examples)

    assert len(found) > 10
    assert [values for values in found if not condition(*values)] == []


@pytest.mark.parametrize(
    ("examples", "breaks"),
    [
        ([([1, 4],), ([9, 2, 5],)], lambda a: a != sorted(a)),
        ([([1, 4],), ([9, 2, 2],)], lambda a: len(a) - len(set(a)) > 2),
        ([([1, 4],), ([-9, 2, 5],)], lambda a: 0 in a),
        ([([1, 4],), ([],)], lambda a: not a),
        ([([1, 4],), ((2, 5, 7),)], lambda a: type(a) is tuple),
        ([("level",), ("python",)], lambda a: a == a[::-1] and len(a) > 3 and a != "level"),
    ],
)
def test_one_example_lifts_a_guess(examples, breaks):
    assert any(breaks(*values) for values in draw(examples))


@pytest.mark.parametrize(
    ("statement", "examples", "expected"),
    [
        ("The number of points lies between 3 and 7.", [4, 6], range(3, 8)),
        ("Het bedrag is een veelvoud van 5, van 5 tot 40.", [15, 35], range(5, 41, 5)),
        ("It gets an odd number, which is at most 9.", [3, 7], range(1, 10, 2)),
        ("Je gooit met een dobbelsteen en telt de ogen.", [2, 5], range(1, 7)),
        (PROSE, [3, 7], range(1, 11)),
    ],
)
def test_the_statement_sets_limits(statement, examples, expected):
    found = draw([(number,) for number in examples], statement=statement)

    assert sorted(number for (number,) in found) == list(expected)


def test_a_name_sets_a_limit():
    assert sorted(draw([(3,), (7,)], "month")) == [(month,) for month in range(1, 13)]


def test_three_names_make_a_date():
    found = draw([(2021, 3, 15), (1999, 12, 31)], "year month day")

    assert all(datetime.date(*values) for values in found)


def test_words_that_are_listed_together_can_each_occur():
    assert ("stone",) in draw([("paper",)], code="a in ('paper', 'stone')")
    assert ("V",) in draw([("M",)], statement="It gets the sex of a pupil, `M` or `V`.")


def test_what_neither_statement_nor_reference_could_lean_on_is_not_kept():
    found = [items for (items,) in draw([([1, 2, 3, 4],)], code="sum(a)", statement=PROSE)]

    assert any(items != sorted(items) for items in found)
    assert any(len(set(items)) < len(items) for items in found)


def test_a_list_in_a_list_goes_deeper_for_a_reference_that_recurses():
    found = draw([([1, [2, 3], 4],)], code="def f(a): return f(a)")

    assert any("[[[" in repr(items) for (items,) in found)


def test_an_annotation_refines_the_examples():
    assert {type(a) for (a,) in draw([(3,), (7,)], annotation=float) if a not in (3, 7)} >= {float}
    assert {type(item) for (a,) in draw([([],)], annotation=list[str]) for item in a} == {str}
    assert (None,) in draw([(3,)], annotation=int | None)


LEAVES = st.one_of(
    st.integers(-5, 12),
    st.integers(),
    st.floats(),
    st.text("ab1 -(X:é", max_size=7),
    st.text(max_size=5),
    st.sampled_from([None, True, "12:30", "2024-02-29", "XIV", b"x", datetime.date(2020, 1, 31)]),
)
KINDS = st.recursive(
    st.sampled_from([*LEAVES.original_strategies, LEAVES]),
    lambda inner: st.one_of(
        inner.map(lambda kind: st.lists(kind, max_size=4)),
        inner.map(lambda kind: st.dictionaries(st.integers(0, 3) | st.text("ab", max_size=2), kind, max_size=3)),
        st.tuples(inner, inner).map(lambda kinds: st.tuples(*kinds)),
        st.tuples(inner, inner).map(lambda kinds: st.one_of(*kinds)),
        st.just(st.sets(st.integers(0, 9), max_size=3)),
    ),
    max_leaves=4,
)  # fmt: skip
EXAMPLES = st.lists(KINDS, min_size=1, max_size=3).flatmap(
    lambda kinds: st.lists(st.tuples(*kinds), min_size=1, max_size=3)
)


@settings(phases=[Phase.generate], suppress_health_check=list(HealthCheck))  # fmt: skip
@given(EXAMPLES, st.sampled_from(["", "def f(a): return sorted(f(a))"]), st.sampled_from(["", "At least 2 even, odd or square items may occur."]))  # fmt: skip
def test_whatever_the_examples_hold_they_keep_their_guesses_and_can_be_drawn_from(examples, code, statement):  # fmt: skip
    space, source = space_of(examples, "day month c", code, statement), random.Random(0)

    assert [space.broken_by(values) for values in examples] == [set()] * len(examples)
    for turn in range(12):
        chance = Chance(source)
        chance.free = {guess.name for guess in space.guesses if turn % 3 and chance.one_in(2)}
        values = space.drawn(chance) if turn % 2 else space.varied(chance.pick(examples), chance)
        values = space.mended(values, chance)
        smaller = [space.mended(own, chance) for own in list(space.smaller(values))[:6]]
        for own in (values, *smaller):
            assert space.broken_by(own) <= {guess.name for guess in space.guesses}
            assert set(space.limits_for(own)) <= {
                f"{guess.name.rpartition('.')[0]}.{end}"
                for guess in space.guesses
                for end in ("at-most", "at-least")
            }
