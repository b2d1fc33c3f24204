"""What a full score becomes in a column: a number, or a label of a scale. It is never guessed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.batch.tables.cells import read_number
from grader.report.folding import key_of

NUMBER = r"\d+(?:[.,]\d+)*"
_PHP_SPACES = " \t\r\n\0\v"


class Scale(NamedTuple):
    steps: tuple[tuple[float, str], ...]
    """The lowest percentage for each label, from low to high."""

    def label_for(self, share: float) -> str:
        return [label for least, label in self.steps if least <= round(100 * share, 6)][-1]


def stated_maximum(cells: Iterable[str], column: str) -> float | None:
    """The one number that these cells hold; None if they are empty."""
    try:
        numbers = {read_number(cell) for cell in cells if cell}
    except StopError as error:
        raise StopError("unclear-maximum", column=column, problem=error) from error
    if len(numbers) > 1 or any(number <= 0 for number in numbers):
        found = ", ".join(f"{number:g}" for number in sorted(numbers))
        raise StopError("unclear-maximum", column=column, problem=found)
    return numbers.pop() if numbers else None


def read_scale(cell: str, option: str | None) -> Scale:
    """`cell` has Moodle's labels, one on each line, and `option` is as in `Fail=0,Pass=50`."""
    # The worksheet has the spaces that the teacher typed, and the import compares without them.
    labels = [line.strip(_PHP_SPACES) for line in cell.split("\n") if line.strip()]
    example = ",".join(f"{label}={100 * n // len(labels)}" for n, label in enumerate(labels))
    steps = []
    for part in option.split(",") if option else ():
        name, _, percent = part.rpartition("=")
        found = [label for label in labels if label.strip() == name.strip()]
        found = found or [label for label in labels if key_of(label) == key_of(name)]
        if len(found) != 1 or not re.fullmatch(r"\d+(\.\d+)?%?", percent.strip()):
            raise StopError("bad-scale", part=part, example=example)
        steps.append((float(percent.strip(" %")), found[0]))
    if not steps:
        raise StopError("needs-scale", example=example)
    steps.sort()
    percents = [percent for percent, _ in steps]
    if percents[0] != 0 or percents[-1] > 100 or len(set(percents)) < len(percents):
        raise StopError("bad-scale", part=option, example=example)
    return Scale(tuple(steps))
