"""A graded submission in words and numbers: all that reporters get, and what is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grader.course.diagnosis import Diagnosis
from grader.feedback.blocks import Block, as_text, from_fields, to_fields
from grader.judge.verdict import Status

VERSION = 1
_BEFORE_ANY_HINT = (Diagnosis.UNREADABLE_FILE, Diagnosis.SYNTAX_ERROR, Diagnosis.WRONG_SIGNATURE)


class TraceLine(NamedTuple):
    """A row of the table that follows a failing case. One without code stands for rows left out."""

    code: str = ""
    values: Mapping[str, str] = {}
    """The variables that this line changed."""
    note: str = ""
    """What else it did, in words."""
    depth: int = 0
    """How many calls deep it ran."""
    line: int | None = None
    file: str | None = None
    cell: int | None = None

    @property
    def where(self) -> str:
        parts = (self.file, self.cell and f"[{self.cell}]", self.line)
        return " ".join(str(part) for part in parts if part)

    @property
    def effects(self) -> list[str]:
        changes = [f"{name} = {value}" for name, value in self.values.items()]
        return [*changes, self.note] if self.note else changes


class CheckResult(NamedTuple):
    name: str
    kind: str
    target: str
    title: str
    status: Status
    score: float
    max_score: float
    diagnosis: Diagnosis | None = None
    summary: str = ""
    """The cause in one line, free of this student's values, so that a class can be grouped."""
    blocks: tuple[Block, ...] = ()
    """The whole explanation. It opens with the summary."""
    case: str = ""
    """The smallest failing call, steps or input."""
    line: int | None = None
    explained_by: str | None = None
    """The check whose message to show in place of this one's."""
    hidden: bool = False
    file: str | None = None
    """The file that `line` is in, from the entry point's folder; None for the entry point."""
    cell: int | None = None
    """In a notebook: the cell that `line` is in."""
    trace: tuple[TraceLine, ...] = ()

    @property
    def message(self) -> str:
        """The blocks as plain text."""
        return as_text(self.blocks)


class Result(NamedTuple):
    student: str | None
    exercise: str
    status: Status
    score: float
    max_score: float
    checks: tuple[CheckResult, ...] = ()
    file: str | None = None
    remarks: tuple[str, ...] = ()
    """Worth knowing, and of no effect on the score."""
    message: str = ""
    """Why the status is `error` or `missing`."""

    @property
    def causes(self) -> list[CheckResult]:
        """The failures to show: those that no other explains."""
        failed = (Status.FAILED, Status.ERROR)
        return [check for check in self.checks if check.status in failed and not check.explained_by]

    @property
    def not_started(self) -> bool:
        blank = [cause.diagnosis is Diagnosis.NOT_STARTED for cause in self.causes]
        return bool(blank) and all(blank) and not self.score

    @property
    def is_ready_for_hints(self) -> bool:
        """Whether the file can be read and called."""
        return not any(cause.diagnosis in _BEFORE_ANY_HINT for cause in self.causes[:1])


def to_json(result: Result) -> dict[str, Any]:
    return {**result._asdict(), "checks": list(map(_check_to_json, result.checks))}


def _check_to_json(check: CheckResult) -> dict[str, Any]:
    return {
        **check._asdict(),
        "message": check.message,
        "blocks": list(map(to_fields, check.blocks)),
        "trace": [line._asdict() for line in check.trace],
    }


def from_json(fields: dict[str, Any]) -> Result:
    """Fields that are no part of a result are left out."""
    checks = (_check_from_json(check) for check in fields["checks"])
    known = {name: fields[name] for name in Result._fields if name in fields}
    return Result(**known)._replace(
        status=Status(fields["status"]), checks=tuple(checks), remarks=tuple(fields["remarks"])
    )


def _check_from_json(fields: dict[str, Any]) -> CheckResult:
    known = {name: fields[name] for name in CheckResult._fields if name in fields}
    return CheckResult(**known)._replace(
        status=Status(fields["status"]),
        diagnosis=Diagnosis(fields["diagnosis"]) if fields["diagnosis"] else None,
        blocks=tuple(map(from_fields, fields["blocks"])),
        trace=tuple(TraceLine(**line) for line in fields["trace"]),
    )
