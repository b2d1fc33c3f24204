"""What a full score becomes in a column: a number, or a label of a scale. It is never guessed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from grader.batch.errors import StopError
from grader.batch.tables.numbers import read_number
from grader.report.folding import key_of

NUMBER = r"\d+(?:[.,]\d+)*"


@dataclass(frozen=True)
class Scale:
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
    # Moodle compares a label letter by letter, with any space that the teacher typed before it.
    labels = [line for line in cell.split("\n") if line.strip()]
    example = ",".join(f"{one.strip()}={100 * n // len(labels)}" for n, one in enumerate(labels))
    steps = []
    for part in option.split(",") if option else ():
        name, _, percent = part.rpartition("=")
        found = [one for one in labels if one.strip() == name.strip()]
        found = found or [one for one in labels if key_of(one) == key_of(name)]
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
