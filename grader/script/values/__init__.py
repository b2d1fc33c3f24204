"""Values as they cross the process border, and as they are compared and shown.

`table` lists the types. Encoding never asks a value to compare itself, and decoding builds nothing
but plain data.
"""

from grader.script.values.base import (
    ABSENT,
    CellName,
    Difference,
    Gap,
    ValueComparison,
    View,
    kind_of,
)
from grader.script.values.stand_ins import Described, Instance, ListOrTuple, Unknown, Yielded
from grader.script.values.table import (
    Encoder,
    decode,
    difference,
    encode,
    is_plain,
    parts_of,
    show,
)

__all__ = [
    "ABSENT",
    "CellName",
    "Described",
    "Difference",
    "Encoder",
    "Gap",
    "Instance",
    "ListOrTuple",
    "Unknown",
    "ValueComparison",
    "View",
    "Yielded",
    "decode",
    "difference",
    "encode",
    "is_plain",
    "kind_of",
    "parts_of",
    "show",
]
