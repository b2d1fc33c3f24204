"""Holds what a script showed against what it should show."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from grader.course.model import Comparison
from grader.judge.observation import UNPLACED, Observation, Step
from grader.judge.values import Gap, gap


class Mismatch(Enum):
    UNREADABLE = auto()
    NOT_STARTED = auto()
    SYNTAX = auto()
    FORBIDDEN = auto()
    STOPPED = auto()
    RAISED = auto()
    NOT_RAISED = auto()
    EXITED = auto()
    TYPE = auto()
    VALUE = auto()
    ORDER = auto()
    ARGUMENTS = auto()
    PROMPT = auto()
    OUTPUT = auto()
    ERROR_OUTPUT = auto()
    EXIT_STATUS = auto()
    FILE = auto()
    REJECTED = auto()
    """By a teacher's custom check."""
    LAW = auto()
    NO_CALL = auto()
    CONSTRUCT = auto()


class Failure(NamedTuple):
    """A script up to and including the step that went wrong."""

    mismatch: Mismatch
    steps: Sequence[Step] = ()
    expected: Sequence[Observation] = ()
    observed: Sequence[Observation] = ()
    note: str = ""
    """A law's or custom check's message, or the name of the rule's subject or the wrong file."""
    line: int | None = None
    after_earlier_calls: bool = False
    """The step is right on its own, and wrong after other calls."""
    lines: tuple[str | None, str | None] | None = None
    """The first lines that differ, where the format has its own idea of a difference."""
    seed: int | None = None
    """As in the case that failed."""
    on_import: bool = False
    """It went wrong while the file was imported, before any call."""


GAPS = {Gap.TYPE: Mismatch.TYPE, Gap.VALUE: Mismatch.VALUE, Gap.ORDER: Mismatch.ORDER}


def first_failure(
    steps: Sequence[Step],
    expected: Sequence[Observation],
    observed: Sequence[Observation],
    how: Comparison,
) -> Failure | None:
    if observed[-1].stopped and observed[-1].stopped.reason in UNPLACED:
        return Failure(Mismatch.STOPPED, steps, expected, observed[-1:])
    for end, (step, wanted, seen) in enumerate(zip(steps, expected, observed, strict=False), 1):
        if mismatch := compare_step(step, wanted, seen, how):
            note = _wrong_file(wanted, seen) if mismatch is Mismatch.FILE else None
            return Failure(mismatch, steps[:end], expected[:end], observed[:end], note or "")
    return None


def compare_step(
    step: Step, expected: Observation, seen: Observation, how: Comparison
) -> Mismatch | None:
    whole_program = step[0] == "run"
    if seen.forbidden:
        return Mismatch.FORBIDDEN
    if seen.stopped:
        return Mismatch.STOPPED
    if seen.raised and not _raised_as_expected(expected, seen, how):
        return Mismatch.RAISED
    if seen.exit and not expected.exit and not whole_program:
        return Mismatch.EXITED
    if (expected.raised and not seen.raised) or (
        expected.exit and not seen.exit and not whole_program
    ):
        return Mismatch.NOT_RAISED
    if how.value and (found := gap(expected.value, seen.value, how)):
        return GAPS[found]
    if how.arguments and step[0] == "call":
        if gap(expected.changed or step[2], seen.changed or step[2], how):
            return Mismatch.ARGUMENTS
    if whole_program or how.silence or expected.printed:
        if mismatch := _compare_dialogue(expected, seen):
            return mismatch
    return Mismatch.FILE if _wrong_file(expected, seen) else None


def _wrong_file(expected: Observation, seen: Observation) -> str | None:
    written = dict(seen.files)
    for name, text in expected.files:
        if name not in written or trimmed(written[name]) != trimmed(text):
            return name
    return None


def trimmed(text: str) -> str:
    """Without what nobody sees: spaces at a line's end, and newlines at the very end."""
    return "\n".join(line.rstrip(" \t\r") for line in text.split("\n")).rstrip("\n")


def turns(seen: Observation) -> list[str]:
    """What was on the screen before each typed line, and after the last."""
    found = [""]
    for one in seen.asked:
        found[-1] += one.printed + one.prompt
        if one.typed is not None:
            found.append("")
    found[-1] += seen.out
    return list(map(trimmed, found))


def _raised_as_expected(expected: Observation, seen: Observation, how: Comparison) -> bool:
    if not expected.raised or not seen.raised or expected.raised.kinds[0] not in seen.raised.kinds:
        return False
    # A missing name or parameter is not the exception that the exercise asks for.
    if seen.raised.line is None and expected.raised.line is not None:
        return False
    wanted = expected.raised.message
    return not (how.messages and wanted) or wanted == seen.raised.message


def _compare_dialogue(expected: Observation, seen: Observation) -> Mismatch | None:
    if not any(one.prompt for one in expected.asked):
        # Without questions it cannot matter whether a program reads all of its input first.
        if trimmed(expected.printed) == trimmed(seen.printed):
            return None
    wanted, found = turns(expected), turns(seen)
    if wanted == found:
        return None
    for one, other in zip(wanted[:-1], found[:-1], strict=False):
        if one != other:
            same_question = one.rpartition("\n")[2] == other.rpartition("\n")[2]
            return Mismatch.OUTPUT if same_question else Mismatch.PROMPT
    return Mismatch.OUTPUT
