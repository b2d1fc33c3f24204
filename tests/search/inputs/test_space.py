"""Drawn inputs keep what all examples share, and vary the rest. No reference is run here."""

import ast
import datetime
import random
import re

import pytest

from grader.search.inputs.forms.base import InputForm
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.positions import Position
from grader.search.inputs.space import Space

ROMAN = "M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"


def draw(examples, names="a b c", code="", statement="", annotation=None):
    positions = [
        Position.labelled((at,), f"`{name}`", name, annotation)
        for at, name in enumerate(names.split()[: len(examples[0])])
    ]
    space = Space(InputForm(examples, positions, {}, list, None), Landmarks(ast.parse(code).body))
    kept = {one.words for one in space.assumptions if re.search(one.witness, statement)}
    assert all(space.keeps(one, kept) for one in examples)
    chance = random.Random(0)
    found = (space.draw(chance.randrange, kept) for _ in range(300))
    return list({repr(one): one for one in found if one}.values())


def reachable(graph, node):
    found = set(graph[node])
    for _ in graph:
        found = found.union(*(graph[one] for one in found))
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
    "one missing": ([([1, 2, 4],), ([3, 1],)], lambda a: max(a) <= len(a) + 1),
    "pairs and one more": ([([4, 1, 2, 1, 2],), ([7, 7, 3],)], lambda a: sorted(map(a.count, set(a)))[:2] in ([1], [1, 2])),
    "a palindrome": ([([1, 4, 1],), ([9, 2, 2, 9],)], lambda a: a == a[::-1]),
    "intervals": ([([(1, 3), (7, 9), (2, 6)],)], lambda a: all(x < y for x, y in a)),
    "a rectangle": ([([[1, 2, 2], [9, 0, 1]],), ([[7], [4], [1]],)], lambda a: len(set(map(len, a))) == 1),
    "bits": ([([[1, 0, 1], [0, 0, 1]],)], lambda a: set(sum(a, [])) <= {0, 1}),  # noqa: RUF017
    "no cycles": ([({1: [3, 2], 2: [3], 3: []},)], lambda a: not any(one in reachable(a, one) for one in a)),
    "both ways": ([({"a": ["b"], "b": ["a", "c"], "c": ["b"]},)], lambda a: all(x in a[y] for x in a for y in a[x])),
    "nodes below n": ([(4, [(0, 1), (3, 1)]), (3, [(2, 0)])], lambda a, b: max(map(max, b)) < a),
    "postfix": ([([3, 4, "+"],), ([1, 2, 3, "*", "-"],)], lambda a: 2 * sum(type(one) is str for one in a) + 1 == len(a)),
    "dates": ([("2021-03-14",), ("1999-12-01",)], datetime.date.fromisoformat),
    "times": ([("09:30",), ("17:05",)], datetime.time.fromisoformat),
    "Roman numerals": ([("XIV",), ("MC",)], re.compile(ROMAN).fullmatch),
    "balanced": ([("(())()",), ("()",)], lambda a: a.count("(") == a.count(")") and a[0] == "("),
    "single spaces": ([("to be or not",), ("hello you",)], re.compile("[a-z]+( [a-z]+)*").fullmatch),
    "a code": ([("1234-AB",), ("9711-LM",)], re.compile("[1-9][0-9]{3}-[A-Z]{2}").fullmatch),
    "an address": ([("ann@uni.be",), ("bo.b@mail.org",)], re.compile(r"[a-z.]+@[a-z.]+").fullmatch),
    "an alphabet": ([("GATTACA",), ("CG",)], re.compile("[ACGT]+").fullmatch),
    "binary": ([("101",), ("1100",)], re.compile("[01]+").fullmatch),
    "fields": ([([{"name": "Ann", "age": 20}],)], lambda a: all(list(one) == ["name", "age"] for one in a)),
}  # fmt: skip


@pytest.mark.parametrize("name", CONDITIONS)
def test_what_all_examples_share_holds_of_every_input(name):
    examples, condition = CONDITIONS[name]

    found = draw(examples)

    assert len(found) > 10
    assert [one for one in found if not condition(*one)] == []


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
def test_one_example_lifts_an_assumption(examples, breaks):
    assert any(breaks(*one) for one in draw(examples))


def test_a_name_sets_a_limit():
    assert sorted(draw([(2,), (7,)], "month")) == [(month,) for month in range(1, 13)]


def test_three_names_make_a_date():
    assert all(
        datetime.date(*one) for one in draw([(2021, 3, 15), (1999, 12, 31)], "year month day")
    )


def test_the_references_constants_say_where_to_look():
    assert {(64,), (65,)} <= set(draw([(5,), (12,)], "age", "age >= 65"))
    assert ("stone",) in draw([("paper",)], code="a in ('paper', 'stone')")


def test_what_is_easily_shared_by_chance_needs_the_statement_too():
    assert {a % 2 for (a,) in draw([(3,), (7,)])} == {0, 1}
    assert {a % 2 for (a,) in draw([(3,), (7,)], statement="an odd number")} == {1}


def test_an_annotation_refines_the_examples():
    assert {type(a) for (a,) in draw([(3,), (7,)], annotation=float) if a not in (3, 7)} >= {float}
    assert {type(one) for (a,) in draw([([],)], annotation=list[str]) for one in a} == {str}
    assert (None,) in draw([(3,)], annotation=int | None)
