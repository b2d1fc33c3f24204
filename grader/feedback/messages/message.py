"""Writes each finding as a message: cause, advice, place and evidence."""

from collections.abc import Iterator, Mapping, Sequence

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN, Check, Form, handle_of, in_language
from grader.course.visible import clipped, visible
from grader.feedback import places
from grader.feedback.blocks import Block, Paragraph, Snippet
from grader.feedback.cause import About, Cause, Facts
from grader.feedback.causes import names
from grader.feedback.messages import evidence
from grader.feedback.ranking import Finding
from grader.feedback.result import CheckResult, Result
from grader.judge.failure import Failure
from grader.judge.outline import Function
from grader.script.observations import Place
from grader.script.requests import SyntaxProblem
from grader.script.texts import CUT
from grader.words import Words

_CODE_WIDTH, _MAX_VALUE = 64, 300


def worded(result: Result, findings: Sequence[Finding], facts: Facts) -> Result:
    """With a message for each failed check that is no mere consequence."""
    own = {found.check.name: found for found in findings if not found.is_only_a_consequence}
    checks = (
        _with_message(check, own[check.name], facts) if check.name in own else check
        for check in result.checks
    )
    return result._replace(checks=tuple(checks))


def _with_message(scored: CheckResult, finding: Finding, facts: Facts) -> CheckResult:
    check, failure, cause = finding.check, finding.failure, finding.cause
    words = Words(facts.language)
    function = _suspect(failure, cause, check, facts)
    of_main = "whole-file" if check.form is Form.REQUIRES else "main"
    subject = words(f"evidence.subject.{of_main}") if check.target == MAIN else check.target
    values = {
        "target": subject,
        "function": function.name if function else subject,
        "step": subject,
        "title": scored.title,
        "file": facts.file,
        "files": ", ".join([facts.file, *(module.file for module in facts.modules)]),
        "exercise": handle_of(facts.exercise),
        **cause.values,
    }
    summary, _, advice = _said(cause.key, values, words).partition("\n")
    place, clue = cause.place, cause.clue
    if clue:
        remark = _said(f"clue.{clue.key}", clue.values, words) if clue.key else ""
        place = clue.place
        advice = remark if clue.at_fault else f"{advice}\n{remark}"
    found = place and facts.verdict.submission.locate(place)
    blocks = (
        Paragraph(summary),
        *_unreadable_file(facts, words),
        *map(Paragraph, filter(None, advice.split("\n"))),
        *_place(place, cause.syntax, facts),
        *(() if cause.syntax else evidence.blocks(failure, check, words)),
        *_hints(check, cause, facts, words),
    )
    return scored._replace(
        summary=summary,
        blocks=blocks,
        case=evidence.case_of(failure.steps),
        line=found.line if found else None,
        file=found.file if found and found.file else None,
        cell=found.cell if found else None,
        trace=finding.trace,
    )


def _said(key: str, values: Mapping[str, object], words: Words) -> str:
    def safe(value: object) -> object:
        if isinstance(value, int | float):
            return value
        return clipped(visible(words.show(value), keep=""), _MAX_VALUE)

    return words(key, **{name: safe(value) for name, value in values.items()})


def _unreadable_file(facts: Facts, words: Words) -> Iterator[Block]:
    if file := facts.verdict.submission.unreadable_file:
        path = visible(places.path_beside(facts.file, file), keep="")
        yield Paragraph(words("evidence.file", file=path))


def _suspect(failure: Failure, cause: Cause, check: Check, facts: Facts) -> Function | None:
    """The function to point at: where an object looks wrong, the one that last acted on it."""
    indirect = cause.about is About.STATE or cause.diagnosis is Diagnosis.WRONG_RANDOM_USE
    steps = names.acting_steps(failure) if indirect else failure.steps
    return names.callee(steps[-1], check.target, facts.outline) if steps else None


def _place(place: Place | None, syntax: SyntaxProblem | None, facts: Facts) -> list[Block]:
    """The line, with a mark at a syntax error. A long one is cut so that the mark shows."""
    said = (clipped(visible(f"{syntax.kind}: {syntax.message}", keep=""), 200),) if syntax else ()
    if not (location := facts.locate(place)):
        return [Snippet("", said)] if said else []
    text = location.text
    start = len(text) - len(text.lstrip(" \t"))
    column = syntax.column - 1 if syntax and syntax.column else None
    dots = ""
    if column is not None and column - start > _CODE_WIDTH - 10:
        start, dots = column - _CODE_WIDTH // 2, CUT
    code = clipped(dots + visible(text[start:].rstrip(" \t")), _CODE_WIDTH + 8)
    mark = None if column is None else len(dots + visible(text[start : max(start, column)]))
    return [Snippet(places.in_words(location, facts.language) + ":", (code, *said), mark)]


def _hints(check: Check, cause: Cause, facts: Facts, words: Words) -> Iterator[Block]:
    for mistake in facts.verdict.mistakes:
        if mistake.target == check.target and mistake.diagnosis in (None, cause.diagnosis):
            hint = " ".join(in_language(mistake.hint, words.language).split())
            yield Paragraph(words("evidence.hint", hint=visible(hint)))
