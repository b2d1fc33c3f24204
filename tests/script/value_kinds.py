"""A strategy for each type of value, and one that changes a single leaf at any depth."""

import array
import collections
import dataclasses
import enum
import pathlib
import queue
import types
import typing

import numpy
import pandas
from hypothesis import strategies as st
from matplotlib.figure import Figure

from grader.script.values import ListOrTuple, View, Yielded

Colour = enum.Enum("Colour", "RED GREEN BLUE")
Level = enum.IntEnum("Level", "LOW HIGH")
Mood = enum.StrEnum("Mood", "GLAD SAD")


class Pair(typing.NamedTuple):
    left: object
    right: object


@dataclasses.dataclass
class Box:
    content: object
    label: str = "box"


class Cup:
    """Known by the attribute that its view names."""

    def __init__(self, content):
        self.content, self.own_business = content, object()


VIEWS = (View("Cup", ("content",)),)
_floats = st.integers(-(10**6), 10**6).map(lambda n: n / 8)
LEAVES = {
    "constant": st.booleans() | st.none(),
    "int": st.integers() | st.integers(-(10**30), 10**30),
    "float": _floats | st.sampled_from([float("inf"), float("-inf")]),
    "str": st.text('aA1 \n\0\\"é\u2028\ud800🎲', max_size=5),
    "complex": st.builds(complex, _floats, _floats),
    "decimal": st.decimals(allow_nan=False, places=2, allow_infinity=False),
    "bytes": st.binary(max_size=5),
    "bytearray": st.binary(max_size=5).map(bytearray),
    "date": st.dates(),
    "time": st.times(),
    "datetime": st.datetimes(),
    "range": st.integers(0, 9).map(range),
    "fraction": st.fractions(),
    "timedelta": st.timedeltas(),
    "numpy": st.integers(-99, 99).map(numpy.int32),
    "pandas": st.integers(0, 10**15).map(pandas.Timestamp),
    "mixed": st.sampled_from(Level) | st.sampled_from(Mood),
    "single": st.integers(-99, 99).map(lambda n: numpy.float32(n / 3)),
    "member": st.sampled_from(Colour),
    "object": st.text("ab", max_size=4).map(pathlib.PurePosixPath),
}


def _cells(items):
    cells = numpy.empty(len(items), dtype=object)
    for at, item in enumerate(items):
        cells[at] = item
    return cells


def _queue(item):
    made = queue.Queue()
    made.put(item)
    return made


WRAPPERS = {
    "list": lambda part: [0, part],
    "tuple": lambda part: (part, "a"),
    "named": lambda part: Pair(1, part),
    "dict": lambda part: {"a": 1, "b": part},
    "iterator": lambda part: Yielded([part]),
    "sequence": lambda part: ListOrTuple([part]),
    "array": lambda part: _cells([0, 1, 2, part]).reshape(2, 2),
    "table": lambda part: pandas.DataFrame({"a": [1, 2], "b": pandas.Series(_cells([0, [part]]))}),
    "table series": lambda part: pandas.Series(_cells([0, [part]]), index=["x", "y"]),
    "items": lambda part: collections.deque([1, part]),
    "items of a dict": lambda part: {"a": part}.items(),
    "items values": lambda part: {"a": part}.values(),
    "items chain": lambda part: collections.ChainMap({"a": 1}, {"b": part}),
    "items proxy": lambda part: types.MappingProxyType({"a": part}),
    "items user list": lambda part: collections.UserList([part]),
    "items queue": _queue,
    "instance": Box,
    "instance by view": Cup,
    "instance namespace": lambda part: types.SimpleNamespace(a=part),
}


def _plotted(number):
    (axes := Figure().subplots()).plot([0, number])
    return axes.figure


# These take only a number as it is.
NUMBER_WRAPPERS = {
    "set": lambda part: {part, "a"},
    "frozenset": lambda part: frozenset([(part, 1), None]),
    "dict key": lambda part: {part: 1},
    "array of numbers": lambda part: numpy.array([[0, 1], [2, part]]),
    "items array": lambda part: array.array("i", [1, part]),
    "items index": lambda part: pandas.Index([1, part]),
    "figure": _plotted,
    "table labels": lambda part: pandas.Series([1], index=[part]),
}
# A list or a tuple will do for `ListOrTuple`, which no program gives.
_nestings = st.lists(st.sampled_from(sorted(WRAPPERS.keys() - {"sequence"})), max_size=3)


def _two(leaves):
    return st.tuples(leaves, leaves).filter(lambda pair: pair[0] != pair[1])


@st.composite
def twins(draw, kind):
    """Two values with something of this kind in them, that differ in one leaf."""
    if kind in LEAVES:
        pair = draw(_two(LEAVES[kind]))
    elif kind in NUMBER_WRAPPERS:
        pair = tuple(map(NUMBER_WRAPPERS[kind], draw(_two(st.integers(-99, 99)))))
    else:
        inner = draw(st.sampled_from(sorted(LEAVES)).flatmap(twins))
        pair = tuple(map(WRAPPERS[kind], inner))
    for name in draw(_nestings):
        pair = tuple(map(WRAPPERS[name], pair))
    return pair


KINDS = [*LEAVES, *NUMBER_WRAPPERS, *sorted(WRAPPERS.keys() - {"sequence"})]
