"""Results as text, for a terminal or a feedback file."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from grader.course.model import MAIN, Kind, handle_of
from grader.course.visible import visible
from grader.feedback.blocks import Block, Paragraph, Source, as_text
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.style import Style
from grader.words import Words, say

WIDTH = 78
_WIDEST_NAME, _WIDEST_TITLE = 46, 60
_LOOKS = {"expected": "green", "actual": "red", "error": "red"}


def render_all(results: Sequence[Result], language: str, style: Style) -> str:
    """One result in full. Of several, an overview and those that need work."""
    if not results:
        return say(language, "result.none-started")
    if len(results) == 1:
        return render(results[0], language, style)
    unsolved = [result for result in results if result.status is not Status.PASSED]
    begun = [result for result in unsolved if not result.not_started]
    shown = [render(result, language, style) for result in begun or unsolved[:1]]
    return "\n\n".join([*shown, overview(results, language, style)])


def render(result: Result, language: str, style: Style, table: bool = True) -> str:
    """The name, the table of checks, the messages, the remarks and the score."""
    parts = [style.paint(visible(result.exercise), "bold")]
    if result.not_started:
        return "\n\n".join([*parts, result.causes[0].message.replace("\n\n", "\n")])
    ran = any(check.status is not Status.SKIPPED for check in result.checks[1:])
    if table and (ran or result.score):
        parts.append("\n".join(_table(result, language, style)))
    messages = list(dict.fromkeys(check.blocks for check in result.causes if check.blocks))
    if result.message and not messages:
        messages = [tuple(map(Paragraph, filter(None, visible(result.message).split("\n"))))]
    parts += [failure(blocks, result.status, style) for blocks in messages]
    remarks = (say(language, "result.remark", remark=remark) for remark in result.remarks)
    parts += [as_text([Paragraph(remark)]) for remark in remarks]
    # Its message says what is missing: something may have been handed in.
    if result.status is not Status.MISSING:
        parts.append(_conclusion(result, language, style))
    return "\n\n".join(parts)


def failure(blocks: Sequence[Block], status: Status, style: Style) -> str:
    """A message behind its mark, with the first paragraph in bold."""

    def paint(label: str, source: Source) -> str:
        return style.paint(label, _LOOKS.get(source, "dim"))

    parts = (style.paint(as_text(blocks[:1]), "bold"), as_text(blocks[1:], paint))
    first, *lines = "\n\n".join(filter(None, parts)).split("\n")
    mark = style.mark(Status.ERROR if status is Status.ERROR else Status.FAILED)
    return "\n".join([f"{mark} {first}", *(f"  {line}".rstrip() for line in lines)])


def fitted(result: Result, language: str, style: Style, height: int) -> str:
    """At most `height` lines, so that the cause does not scroll away."""
    for table in (True, False):
        lines = render(result, language, style, table).split("\n")
        if len(lines) <= height:
            return "\n".join(lines)
    *kept, score = filter(None, lines)
    if len(kept) >= height:
        kept[height - 2 :] = [say(language, "result.cut", exercise=handle_of(result.exercise))]
    return "\n".join([*kept, score])


def overview(results: Sequence[Result], language: str, style: Style) -> str:
    rows = overview_rows(results, language, style)
    return "\n".join([*rows, "", total(results, language)]).lstrip()


def overview_rows(results: Sequence[Result], language: str, style: Style) -> list[str]:
    """One for each result."""
    names = [visible(result.exercise) for result in results]
    width = max(map(len, names), default=0)
    rows = []
    for name, result in zip(names, results, strict=True):
        mark, status = marked_status(result, language, style)
        score = fraction(result.score, result.max_score, language)
        if width > _WIDEST_NAME:
            rows.append(f"{mark} {score:>5}  {status:<17}  {name}")
        else:
            rows.append(f"{mark} {name:<{width}}  {score:>7}  {status}")
    return rows


def total(results: Sequence[Result], language: str) -> str:
    passed = sum(result.status is Status.PASSED for result in results)
    return say(language, "result.total", passed=passed, count=len(results))


def marked_status(result: Result, language: str, style: Style) -> tuple[str, str]:
    """Its mark and its words. Work that is not started has not failed."""
    if result.not_started:
        return style.mark(Status.SKIPPED), say(language, "status.not-started")
    return style.mark(result.status), say(language, f"status.{result.status}")


def _table(result: Result, language: str, style: Style) -> list[str]:
    targets = {check.name: check.target for check in result.checks}
    width = min(max(len(check.title) for check in result.checks), _WIDEST_TITLE)
    lines = []
    for target, group in groupby(result.checks, lambda check: check.target):
        checks = list(group)
        causes = [targets[check.explained_by] for check in checks if check.explained_by]
        note = ""
        if others := [cause for cause in causes if cause != target]:
            first = target_name(others[0], result.checks, language)
            words = say(language, "result.follows", target=first)
            note = "  " + style.paint(f"({words})", "dim")
        lines.append(f"  {target_name(target, result.checks, language)}{note}")
        for check in checks:
            score = fraction(check.score, check.max_score, language)
            lines.append(f"    {style.mark(check.status)} {check.title:<{width}}  {score}")
    return lines


def target_name(target: str, checks: Iterable[CheckResult], language: str) -> str:
    """`checks` are those of the exercise. A rule without a target goes with the main program."""
    if target != MAIN:
        return visible(target)
    has_main = any(check.target == MAIN and check.kind != Kind.RULE for check in checks)
    return say(language, "result.title.main" if has_main else "result.title.whole-file")


def _conclusion(result: Result, language: str, style: Style) -> str:
    if result.status is Status.ERROR:
        return say(language, f"status.{result.status}").capitalize() + "."
    points = {"score": result.score, "most": result.max_score}
    if result.status is Status.PASSED:
        return style.paint(say(language, "result.passed", **points), "green")
    return style.paint(say(language, "result.score", **points), "bold")


def fraction(score: float, most: float, language: str) -> str:
    return "/".join(map(Words(language).show, (score, most)))
