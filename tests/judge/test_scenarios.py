"""What a scenario or property can say: functions, classes and iterators."""

import re

import pytest
from harness import check, make_course

from grader.course.errors import CourseError

REFERENCE = """
from itertools import count

def twice(f):
    return lambda x: f(f(x))

def apply(f, xs):
    return [f(x) for x in xs]

class Overdrawn(ValueError):
    pass

class Shape:
    pass

class Square(Shape):
    def __init__(self, side):
        if side < 0:
            raise Overdrawn
        self.side = side

    def __iter__(self):
        return count(self.side)

def towers():
    n = 2
    while True:
        yield n
        n = n * n

def evens(n):
    return list(range(0, n, 2))

def remembering(f):
    known = {}
    return lambda x: known[x] if x in known else known.setdefault(x, f(x))

def multipliers(n):
    return [lambda x, by=by: x * by for by in range(n)]

def first(items):
    return next(items)
"""
CHECKS = """
import math, operator
from collections.abc import Iterator
from functools import partial
from itertools import count, islice

exercise = Exercise()
small = st.integers(1, 4)
functions = st.sampled_from([abs, str, math.sqrt, operator.neg, partial(pow, 2), lambda x: x + 1, lambda x: 2])
exercise.agrees_with_reference("apply", functions, st.lists(small, min_size=1, max_size=2), cases=12)

@exercise.scenario(small, cases=4)
def composed(student, step):
    def halve(x, by=step):
        return math.floor(x / by)

    student.twice(lambda x: x + step)(1)
    student.twice(student.twice(halve))(1000)

@exercise.property(small, cases=2, target="Square")
def inherits(student, side):
    square = student.Square(side)
    assert isinstance(square, student.Shape) and not isinstance(square, (int, Iterator))
    assert issubclass(student.Square, student.Shape) and type(square) == student.Square

@exercise.scenario(target="Overdrawn")
def own_error(student):
    issubclass(student.Overdrawn, ValueError)

@exercise.scenario(small, cases=2)
def counting(student, side):
    for number in student.Square(side):
        if number > 5:
            break

@exercise.scenario(small, cases=4)
def stepping(student, n):
    numbers = student.towers()
    next(numbers)
    list(islice(numbers, n))

@exercise.scenario(small, cases=4)
def listed(student, n):
    list(student.evens(n))

@exercise.scenario(small, cases=2)
def listed_while_stepping(student, n):
    list(student.evens(n))
    next(student.towers())

@exercise.property(small, cases=2)
def remembers(student, n):
    calls, count = [], 0

    def noting(x):
        nonlocal count
        count += 1
        calls.append(x)

    f = student.remembering(noting)
    f(n), f(n), f(0)
    assert (calls, count) == ([n, 0], 2)

@exercise.scenario(small, cases=3)
def each(student, n):
    for f in student.multipliers(n):
        f(7)
        student.remembering(f)(1)

@exercise.scenario()
def given_iterators(student):
    student.first(count(5))
    student.first(x for x in "ab")

@exercise.property(cases=1)
def refuses(student):
    try:
        student.Square(-1)
    except student.Overdrawn:
        assert True
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("said"), REFERENCE, checks=CHECKS, seconds=0.5)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return lambda x: f(f(x))", "def both(x):\n        return f(f(x))\n    return both"),
        ("return list(range(0, n, 2))", "yield from range(0, n, 2)"),
        (
            "n = 2\n    while True:\n        yield n\n        n = n * n",
            "return (2**2**i for i in count())",
        ),
        ("return count(self.side)", "yield from count(self.side)"),
        ("class Square(Shape)", "class Four(Shape): pass\nclass Square(Four)"),
    ],
)
def test_another_way_passes(course, old, new):
    assert old in REFERENCE
    assert check(REFERENCE.replace(old, new), course=course).status == "passed"


@pytest.mark.parametrize(
    ("old", "new", "target", "shown"),
    [
        ("f(f(x))", "f(x)", "twice", "twice(lambda x: x + 1)"),
        ("[f(x) for", "[x for", "apply", "apply("),
        ("class Square(Shape)", "class Square", "Square", "isinstance(square1, Shape)  # False"),
        (
            "Overdrawn(ValueError)",
            "Overdrawn(Exception)",
            "Overdrawn",
            "issubclass(Overdrawn, ValueError)",
        ),
        ("count(self.side)", "count(self.side, 2)", "Square", "next("),
        ("n * n", "n + n", "towers", "next("),
        ("known[x] if x in known else ", "", "remembering", "calls  # [1, 1]"),
        (", by=by", "", "multipliers", "items1[0]"),
        ("next(items)", "items[0]", "first", "first(itertools.count(5))"),
        ("raise Overdrawn", "raise ValueError", "Square", "Square(-1)"),
        ("range(0, n, 2)", "range(n)", "evens", "list(evens(2))"),
    ],
)
def test_a_wrong_one_is_shown_its_steps_without_a_name_of_ours(course, old, new, target, shown):
    (cause,) = check(REFERENCE.replace(old, new), course=course).causes

    assert (cause.target, shown in cause.message) == (target, True)
    assert not re.search(r"Yielded|Opaque|Unknown|Described|Remote|Instance", cause.message)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("student.towers_up_to(9).send_all()", "'iterator' object has no attribute"),
        ("student.shapes()[0] + 1", "for +: 'object' and 'int'"),
        ("student.twice(abs)", "call it, in an example or a `scenario`"),
    ],
)
def test_an_authors_mistake_is_told_in_plain_names(tmp_path, body, words):
    more = "def towers_up_to(n):\n    yield n\ndef shapes():\n    return [Shape()]\n"
    checks = f"exercise = Exercise()\n@exercise.scenario()\ndef f(student):\n    {body}\n"

    with pytest.raises(CourseError, match=re.escape(words)):
        check("", course=make_course(tmp_path, REFERENCE + more, checks=checks))
