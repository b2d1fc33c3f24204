"""`--format github`: annotations, a readable log, and a job summary for GitHub Actions."""

import contextlib
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.visible import clipped, visible
from grader.feedback.catalogue import say
from grader.feedback.places import path_beside
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report import terminal
from grader.report.formats.per_check import label
from grader.report.style import Style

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
        _annotation("notice", result, None, result.exercise, remark)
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
    """A line that no runner takes for a command: `::` at its start, or `##[` anywhere."""
    return re.sub(r"^(\s*):(?=:)", r"\1:\\", line).replace("##[", "##\\[")


def summary(results: Sequence[Result], language: str) -> str:
    """Markdown, with all that a student wrote inside a fence."""
    heads = (say(language, f"result.head.{name}") for name in ("exercise", "points", "status"))
    rows = [f"| {' | '.join(heads)} |", "|---|--:|---|"]
    for result in results:
        status = say(language, f"status.{'not-started' if result.not_started else result.status}")
        points = f"{result.score:g}/{result.max_score:g}"
        points = points.replace(".", ",") if language == "nl" else points
        mark = Style().mark(Status.SKIPPED if result.not_started else result.status)
        rows.append(f"| {_escaped(result.exercise)} | {points} | {mark} {status} |")
    passed = sum(result.status is Status.PASSED for result in results)
    parts = ["\n".join(rows), say(language, "result.total", passed=passed, count=len(results))]
    room = _MAX_SUMMARY_BYTES - sum(len(part.encode()) for part in parts)
    for result in results:
        if result.status is not Status.PASSED and not result.not_started:
            block = _fenced(terminal.render(result, language, Style()))
            if (size := len(block.encode()) + 2) <= room:
                parts.append(block)
                room -= size
    return "\n\n".join(parts) + "\n"


def _errors(result: Result, language: str) -> Iterator[str]:
    causes = {cause.message: cause for cause in reversed(result.causes) if cause.message}
    for cause in reversed(causes.values()):
        title = f"{result.exercise}: {label(cause, language)}"
        # A notebook's lines are those of its JSON, so its cell is named in the message only.
        file, line = result.file and path_beside(result.file, cause.file or ""), cause.line
        located = result._replace(file=file)
        yield _annotation("error", located, None if cause.cell else line, title, cause.message)
    if not causes and result.status is not Status.PASSED:
        yield _annotation("error", result, None, result.exercise or "grader", result.message)


def _annotation(level: str, result: Result, line: int | None, title: str, message: str) -> str:
    place = {"file": _in_repository(result.file), "line": str(line or 1)} if result.file else {}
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


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{visible(text)}\n{fence}"
