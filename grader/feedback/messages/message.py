"""Writes each finding as a message: cause, advice, place and evidence."""

from collections.abc import Mapping, Sequence

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN, Check, Form, handle_of, in_language
from grader.course.visible import clipped, visible
from grader.feedback import places
from grader.feedback.cause import Cause, Facts
from grader.feedback.causes import names
from grader.feedback.messages import evidence, tests
from grader.feedback.messages.block import Block
from grader.feedback.messages.difference import width_of
from grader.feedback.ranking import Finding
from grader.feedback.result import CheckResult, Result
from grader.judge.failure import Failure
from grader.judge.outline import Function
from grader.script.observations import Place
from grader.script.requests import SyntaxProblem
from grader.script.steps import Test
from grader.script.texts import CUT
from grader.words import say

_CODE_WIDTH = 64


def worded(result: Result, findings: Sequence[Finding], facts: Facts) -> Result:
    """With a message for each failed check that is no mere consequence."""
    own = {one.check.name: one for one in findings if not one.is_only_a_consequence}
    checks = (
        _with_message(check, own[check.name], facts) if check.name in own else check
        for check in result.checks
    )
    return result._replace(checks=tuple(checks))


def _with_message(scored: CheckResult, finding: Finding, facts: Facts) -> CheckResult:
    check, failure, cause, language = finding.check, finding.failure, finding.cause, facts.language
    function = _suspect(failure, cause, check, facts)
    of_main = "subject.whole-file" if check.form is Form.REQUIRES else "subject.main"
    subject = say(language, of_main) if check.target == MAIN else check.target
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
    summary, _, advice = _said(cause.key, values, language).partition("\n")
    place, clue = cause.place, cause.clue
    if clue:
        words = _said(f"clue.{clue.key}", clue.values, language) if clue.key else ""
        place = clue.place
        advice = words if clue.at_fault else f"{advice}\n{words}"
    found = place and facts.verdict.submission.locate(place)
    parts = [
        Block(summary),
        *_unreadable_file(facts),
        *map(Block, advice.split("\n")),
        *_place(place, cause.syntax, facts),
        *_evidence(finding, language),
        *_hints(check, cause, facts),
    ]
    return scored._replace(
        summary=summary,
        message="\n\n".join(filter(None, map(Block.laid_out, parts))),
        case=evidence.case_of(failure.steps),
        line=found.line if found else None,
        file=found.file if found and found.file else None,
        cell=found.cell if found else None,
        trace=finding.trace,
    )


def _said(key: str, values: Mapping[str, object], language: str) -> str:
    safe = {name: clipped(visible(str(value), keep=""), 300) for name, value in values.items()}
    return say(language, key, **safe)


def _evidence(finding: Finding, language: str) -> list[Block]:
    failure = finding.failure
    if finding.cause.syntax:
        return []
    if failure.steps and isinstance(failure.steps[-1], Test):
        if finding.check.form.is_rule:
            return []
        printed = evidence.debug_prints(failure, language)
        return tests.blocks(failure, finding.check, language) + printed
    return evidence.blocks(failure, language)


def _unreadable_file(facts: Facts) -> list[Block]:
    if not (file := facts.verdict.submission.unreadable_file):
        return []
    path = visible(places.path_beside(facts.file, file), keep="")
    return [Block(say(facts.language, "evidence.file", file=path))]


def _suspect(failure: Failure, cause: Cause, check: Check, facts: Facts) -> Function | None:
    """The function to point at: where an object looks wrong, the one that last acted on it."""
    indirect = cause.key == "value.state" or cause.diagnosis is Diagnosis.WRONG_RANDOM_USE
    steps = names.acting_steps(failure) if indirect else failure.steps
    return names.callee(steps[-1], check.target, facts.outline) if steps else None


def _place(place: Place | None, syntax: SyntaxProblem | None, facts: Facts) -> list[Block]:
    """The line, with a caret under a syntax error. A long one is cut so that the caret shows."""
    said = [clipped(visible(f"{syntax.kind}: {syntax.message}", keep=""), 200)] if syntax else []
    if not (location := facts.locate(place)):
        return [Block("", said)]
    text = location.text
    start = len(text) - len(text.lstrip(" \t"))
    column = syntax.column - 1 if syntax and syntax.column else None
    dots = ""
    if column is not None and column - start > _CODE_WIDTH - 10:
        start, dots = column - _CODE_WIDTH // 2, CUT
    shown = [clipped(dots + visible(text[start:].rstrip(" \t")), _CODE_WIDTH + 8)]
    if column is not None:
        shown.append(" " * width_of(dots + visible(text[start : max(start, column)])) + "^")
    return [Block(places.in_words(location, facts.language) + ":", shown + said)]


def _hints(check: Check, cause: Cause, facts: Facts) -> list[Block]:
    language = facts.language
    return [
        Block(say(language, "evidence.hint", hint=visible(in_language(one.hint, language))))
        for one in facts.verdict.mistakes
        if one.target == check.target and one.diagnosis in (None, cause.diagnosis)
    ]
