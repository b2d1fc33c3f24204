"""`--format github`: annotations, a readable log, and a job summary for GitHub Actions."""

import contextlib
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.visible import clipped, visible
from grader.feedback.places import path_beside
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report import terminal
from grader.report.formats.per_check import label
from grader.report.style import Style
from grader.words import say

# GitHub's own limits: of each level in one step, of one message, and of one step's summary.
_MAX_ANNOTATIONS = 10
_MAX_MESSAGE = 4096
_MAX_SUMMARY_BYTES = 1_000_000


def render(results: Sequence[Result], language: str) -> str:
    """The log. The summary is added to the file that GitHub names for it, if it names one."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with contextlib.suppress(OSError), open(path, "ab") as file:
            file.write(summary(results, language).encode())
    text = terminal.render_all(results, language, Style(symbols=False))
    token = secrets.token_hex(16)
    errors = [line for result in results for line in _errors(result, language)]
    notices = [
        _annotation("notice", result.file, None, result.exercise, remark)
        for result in results
        for remark in result.remarks
    ]
    return "\n".join(
        [
            f"::stop-commands::{token}",
            *map(inert, text.split("\n")),
            f"::{token}::",
            *errors[:_MAX_ANNOTATIONS],
            *notices[:_MAX_ANNOTATIONS],
        ]
    )


def inert(line: str) -> str:
    """One line that no terminal acts on, nor a runner: `::` at its start, or `##[` anywhere."""
    line = visible(line, keep="")
    return re.sub(r"^(\s*):(?=:)", r"\1:\\", line).replace("##[", "##\\[")


def summary(results: Sequence[Result], language: str) -> str:
    """Markdown, with all that a student wrote inside a fence."""
    heads = (say(language, f"result.head.{name}") for name in ("exercise", "points", "status"))
    rows = [f"| {' | '.join(heads)} |", "|---|--:|---|"]
    for result in results:
        mark, status = terminal.marked_status(result, language, Style())
        points = terminal.fraction(result.score, result.max_score, language)
        rows.append(f"| {_escaped(result.exercise)} | {points} | {mark} {status} |")
    parts = ["\n".join(rows), terminal.total(results, language)]
    room = _MAX_SUMMARY_BYTES - sum(len(part.encode()) for part in parts)
    for result in results:
        if result.status is not Status.PASSED and not result.not_started:
            block = fenced(terminal.render(result, language, Style()))
            if (size := len(block.encode()) + 2) <= room:
                parts.append(block)
                room -= size
    return "\n\n".join(parts) + "\n"


def _errors(result: Result, language: str) -> Iterator[str]:
    causes: dict[str, CheckResult] = {}
    for cause in result.causes:
        if cause.message:
            causes.setdefault(cause.message, cause)
    for cause in causes.values():
        title = f"{result.exercise}: {label(cause, result, language)}"
        file = result.file and path_beside(result.file, cause.file or "")
        # A notebook's lines are those of its JSON, so its cell is named in the message only.
        yield _annotation("error", file, None if cause.cell else cause.line, title, cause.message)
    if not causes and result.status is not Status.PASSED:
        yield _annotation("error", result.file, None, result.exercise or "grader", result.message)


def _annotation(level: str, file: str | None, line: int | None, title: str, message: str) -> str:
    place = {"file": _in_repository(file), "line": str(line or 1)} if file else {}
    properties = ",".join(
        f"{name}={_encoded(value).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in {**place, "title": title}.items()
    )
    return f"::{level} {properties}::{_encoded(clipped(message, _MAX_MESSAGE))}"


def _encoded(text: str) -> str:
    return visible(text).replace("##[", "##\\[").replace("%", "%25").replace("\n", "%0A")


def _in_repository(file: str) -> str:
    """GitHub finds a file by its path from the checkout, whichever folder the step runs in."""
    path, checkout = Path(file).resolve(), Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    return (path.relative_to(checkout) if path.is_relative_to(checkout) else Path(file)).as_posix()


def _escaped(text: str) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", visible(text, keep=""))


def fenced(text: str) -> str:
    """As a block of Markdown in which it stays text."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{visible(text)}\n{fence}"
