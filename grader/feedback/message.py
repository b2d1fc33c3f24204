"""Writes one failure as a message: cause, place, evidence, advice, and how to try it."""

import textwrap

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN, Check, handle_of, in_language
from grader.course.visible import clipped, visible
from grader.feedback import evidence, names
from grader.feedback.catalogue import say
from grader.feedback.cause import Cause, Facts
from grader.feedback.difference import width_of
from grader.feedback.evidence import Block
from grader.feedback.result import CheckResult
from grader.judge.compare import Failure
from grader.judge.outline import Function

_WIDTH = 76
_CODE_WIDTH = 64
_NOTHING_TO_TRY = (
    Diagnosis.MISSING_NAME,
    Diagnosis.WRONG_SIGNATURE,
    Diagnosis.NO_MAIN_PROGRAM,
    Diagnosis.MISSING_CALL,
    Diagnosis.FORBIDDEN_ACTION,
    Diagnosis.OUT_OF_MEMORY,
)


def worded(
    scored: CheckResult, check: Check, failure: Failure, cause: Cause, facts: Facts
) -> CheckResult:
    language = facts.language
    function = _suspect(failure, cause, check, facts)
    subject = say(language, "subject.main") if check.target == MAIN else check.target
    values = {
        "target": subject,
        "function": function.name if function else subject,
        "title": scored.title,
        "file": facts.file,
        "exercise": handle_of(facts.exercise),
        **cause.values,
    }
    safe = {key: clipped(visible(str(value), keep=""), 300) for key, value in values.items()}
    summary, _, advice = say(language, cause.key, **safe).partition("\n")
    definition = function or facts.outline.definitions.get(check.target)
    line = cause.line or (definition.lineno if definition else None)
    parts = [
        Block(summary),
        *map(Block, advice.split("\n")),
        *_place(cause, facts),
        *evidence.blocks(failure, language),
        *_hints(check, cause, facts),
        *_trying(failure, cause, line, facts),
    ]
    return scored._replace(
        diagnosis=cause.diagnosis,
        summary=summary,
        message="\n\n".join(filter(None, map(_laid_out, parts))),
        case=evidence.case_of(failure),
        line=line,
    )


def _suspect(failure: Failure, cause: Cause, check: Check, facts: Facts) -> Function | None:
    """The function to point at: where an object looks wrong, the one that last acted on it."""
    indirect = cause.key == "value.state" or cause.diagnosis is Diagnosis.WRONG_RANDOM_USE
    steps = names.acting_steps(failure) if indirect else failure.steps
    return names.callee(steps[-1], check.target, facts.outline) if steps else None


def _laid_out(block: Block) -> str:
    prose = textwrap.wrap(block.prose, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*prose, *(f"    {line}".rstrip() for line in block.lines)])


def _place(cause: Cause, facts: Facts) -> list[Block]:
    lines = facts.verdict.submission.source.split("\n")
    syntax = facts.verdict.syntax if cause.diagnosis is Diagnosis.SYNTAX_ERROR else None
    said = [clipped(visible(f"{syntax.kind}: {syntax.message}", keep=""), 200)] if syntax else []
    if not cause.line or not 0 < cause.line <= len(lines):
        return [Block("", said)]
    text = lines[cause.line - 1]
    start = len(text) - len(text.lstrip(" \t"))
    column = syntax.column - 1 if syntax and syntax.column else None
    dots = ""
    if column is not None and column - start > _CODE_WIDTH - 10:
        start, dots = column - _CODE_WIDTH // 2, "..."
    shown = [clipped(dots + visible(text[start:].rstrip(" \t")), _CODE_WIDTH + 8)]
    if column is not None:
        shown.append(" " * width_of(dots + visible(text[start : max(start, column)])) + "^")
    where = say(facts.language, "evidence.place", file=visible(facts.file), line=cause.line)
    return [Block(where, shown + said)]


def _hints(check: Check, cause: Cause, facts: Facts) -> list[Block]:
    language = facts.language
    return [
        Block(say(language, "evidence.hint", hint=visible(in_language(one.hint, language))))
        for one in facts.verdict.mistakes
        if one.target == check.target and one.diagnosis in (None, cause.diagnosis)
    ]


def _trying(failure: Failure, cause: Cause, line: int | None, facts: Facts) -> list[Block]:
    file = visible(facts.file, keep="")
    found = []
    if line and not cause.line and failure.steps:
        found.append(say(facts.language, "evidence.defined", file=file, line=line))
    if not failure.steps or cause.diagnosis in _NOTHING_TO_TRY:
        return list(map(Block, found))
    quoted = file if all(one.isalnum() or one in "_-./\\:" for one in file) else f'"{file}"'
    step = failure.steps[-1]
    if step[0] == "run":
        key, command = "try.run" if step[1] else "try.run-only", f"python {quoted}"
    else:
        key = "try.call" if len(failure.steps) == 1 else "try.steps"
        command = f"python -i {quoted}"
    return [*map(Block, found), Block(say(facts.language, key), [command])]
