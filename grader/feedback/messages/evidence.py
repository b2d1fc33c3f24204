"""What a student is shown of a failure: the case, what was expected, and what came."""

import textwrap
from collections.abc import Sequence

from grader.course.model import in_language
from grader.course.visible import clipped, visible
from grader.feedback.messages import answers, dialogue, difference
from grader.feedback.messages.block import Block
from grader.judge.failure import Failure, Mismatch
from grader.script.observations import NUMPY, Observation
from grader.script.steps import Call, Evaluate, Execute, Run, Seed, Step, source_of
from grader.script.texts import CUT, unmarked
from grader.script.values.objects import without_addresses
from grader.words import say

_MAX_STEP = 1000
_MAX_PRINTED = 5
_TEXTUAL = (Mismatch.OUTPUT, Mismatch.PROMPT)
_NOT_ABOUT_THE_ANSWER = (Mismatch.FILE, Mismatch.FIGURE, Mismatch.NO_CALL, Mismatch.FORBIDDEN)


def case_of(steps: Sequence[Step]) -> str:
    """The failing calls, or for a program its input."""
    lines: list[str] = []
    for step in steps:
        lines += step.typed.splitlines() if isinstance(step, Run) else source_of(step).split("\n")
    return "\n".join(clipped(visible(line), _MAX_STEP) for line in lines)


def blocks(failure: Failure, language: str) -> list[Block]:
    if not failure.steps or failure.mismatch is Mismatch.NO_CONSTRUCT:
        return []
    failure = _with_numpys_seed(failure)
    step = failure.steps[-1]
    expected = failure.expected[-1] if failure.expected else None
    if isinstance(step, Run):
        found = _run(failure, step, expected, language)
    else:
        found = _calls(failure, expected, language)
    if failure.on_import:
        return found
    lines, words = _different_text(failure, expected, language)
    found += [Block(say(language, "evidence.difference") if lines else "", lines), Block(words)]
    found += _in_contents(failure, language)
    note = in_language(dict(failure.words), language) or failure.note
    if note and failure.mismatch not in (Mismatch.FILE, Mismatch.NO_CALL):
        found = [*map(Block, visible(clipped(note, 1000)).split("\n")), *found]
    return found if isinstance(step, Run) else found + debug_prints(failure, language)


def _with_numpys_seed(failure: Failure) -> Failure:
    """A case seeds both generators. The one that is used is the one to show."""
    ways = {way for seen in (*failure.expected, *failure.observed) for way, _ in seen.draws}
    if NUMPY not in ways:
        return failure

    def as_used(seed: Seed) -> Step:
        numpys = f"import numpy; numpy.random.seed({seed.number})"
        return Execute(numpys if ways == {NUMPY} else f"{source_of(seed)}; {numpys}")

    steps = [as_used(one) if isinstance(one, Seed) else one for one in failure.steps]
    return failure._replace(steps=steps)


def _in_contents(failure: Failure, language: str) -> list[Block]:
    """Where a figure differs, or a file that counts by its content."""
    found = failure.difference
    if found and failure.mismatch is Mismatch.FIGURE:
        if len(failure.expected[-1].figures) != len(failure.observed[-1].figures):
            return []
        number = found.path[0] if len(failure.expected[-1].figures) > 1 else ""
        found = found._replace(path=(f"figure{number}", *found.path[1:]))
    is_content = failure.mismatch in (Mismatch.FIGURE, Mismatch.FILE)
    return answers.at_place(found, language) if found and is_content else []


def _run(failure: Failure, step: Run, expected: Observation | None, language: str) -> list[Block]:
    """For a run of the program: what was typed, and the screen."""
    seen = failure.observed[-1]
    before = case_of(failure.steps[:-1]).splitlines()
    found = [Block(say(language, "evidence.prepared"), before)] if before else []
    if step.arguments:
        arguments = visible(" ".join(step.arguments), keep="")
        found.append(Block(say(language, "evidence.arguments"), [arguments]))
    if expected and failure.mismatch is Mismatch.PROMPT:
        found.append(Block(say(language, "evidence.should"), dialogue.rows(expected, language)))
    if seen.asked or seen.printed.strip():
        ending = _error(seen) if seen.raised and not seen.ran_out_of_input else []
        rows = dialogue.rows(seen, language, to_the_end=expected is None)
        return [*found, Block(say(language, "evidence.run"), rows + ending)]
    typed = [visible(line) for line in step.typed.splitlines()[:20]]
    if typed and (seen.raised or seen.stopped or not expected or not expected.asked):
        found.append(Block(say(language, "evidence.input"), typed))
    if seen.raised or seen.stopped or expected is None or not expected.screen:
        return [*found, Block("", _error(seen))] if seen.raised else found
    return [*found, Block(say(language, "evidence.should"), dialogue.rows(expected, language))]


def _calls(failure: Failure, expected: Observation | None, language: str) -> list[Block]:
    """For calls and statements: the steps, and how the last one ended."""
    step, seen = failure.steps[-1], failure.observed[-1]
    intro = say(language, "evidence.call" if len(failure.steps) == 1 else "evidence.steps")
    if failure.mismatch in (Mismatch.PROPERTY, Mismatch.REJECTED):
        return [Block(intro, list(map(_with_answer, failure.steps, failure.observed)))]
    found = [Block(intro, case_of(failure.steps).split("\n"))]
    if failure.lines or failure.mismatch in (*_TEXTUAL, *_NOT_ABOUT_THE_ANSWER):
        return found
    if seen.stopped or expected is None:
        return [*found, Block("", _error(seen))] if seen.raised else found
    if failure.mismatch is Mismatch.ARGUMENTS and isinstance(step, Call):
        wanted, got = (one.changed or list(step.arguments) for one in (expected, seen))
        first, *rest = answers.two_values(wanted, got, failure.difference, language, brackets=False)
        afterwards = f"{say(language, 'evidence.afterwards')} {first.prose}"
        return [*found, first._replace(prose=afterwards), *rest]
    return found + _endings(failure, expected, seen, language)


def _endings(
    failure: Failure, expected: Observation, seen: Observation, language: str
) -> list[Block]:
    """What the last step should give or raise, beside what it did."""
    if seen.raised and not expected.raised:
        if expected.value is None:
            return [Block("", _error(seen))]
        wanted = clipped(visible(_answer(expected), keep=""), difference.WIDTH)
        first, *rest = _error(seen)
        rows = [
            *difference.labelled(wanted, first, language),
            *(difference.beside("", row) for row in rest),
        ]
        return [Block("", rows)]
    standard = failure.case and failure.case.standard
    if expected.raised and standard and not standard.messages:
        expected = expected._replace(raised=expected.raised._replace(message=""))
    if any(one.raised or one.exit for one in (expected, seen)):
        return answers.compared(_answer(expected), _answer(seen), language)
    return answers.two_values(expected.value, seen.value, failure.difference, language)


def _answer(seen: Observation) -> str:
    if seen.raised:
        return ": ".join(filter(None, (seen.raised.kind, unmarked(seen.raised.message))))
    return "exit()" if seen.exit else answers.shown(seen.value)


def _error(seen: Observation) -> list[str]:
    return textwrap.wrap(_in_short(seen), difference.WIDTH) or [""]


def _in_short(seen: Observation) -> str:
    return clipped(visible(_answer(seen), keep=""), 300)


def _with_answer(step: Step, seen: Observation) -> str:
    """The step, with what it gave as a comment."""
    code = clipped(visible(source_of(step)), _MAX_STEP)
    answered = seen.value is not None or seen.raised or isinstance(step, Call | Evaluate)
    return f"{code}  # {_in_short(seen)}" if answered else code


def _different_text(
    failure: Failure, expected: Observation | None, language: str
) -> tuple[list[str], str]:
    """The first lines that differ, and the difference in words."""
    seen = failure.observed[-1]
    is_idle = isinstance(failure.steps[-1], Run) and not seen.asked and not seen.printed
    if is_idle and failure.mismatch in _TEXTUAL:
        return [], ""
    if failure.lines:
        return dialogue.two_lines(*failure.lines, language)
    if expected and failure.mismatch in _TEXTUAL:
        counts = {"wanted": len(expected.turns) - 1, "found": len(seen.turns) - 1}
        return [], say(language, "difference.questions", **counts)
    return [], ""


def debug_prints(failure: Failure, language: str) -> list[Block]:
    """What the code printed where nothing was asked of it."""
    wanted = [bool(one.printed) for one in failure.expected] + [False] * len(failure.observed)
    if failure.mismatch in _TEXTUAL:
        wanted[len(failure.observed) - 1] = True
    text = "".join(
        ("" if graded else seen.printed) + seen.err
        for seen, graded in zip(failure.observed, wanted, strict=False)
    )
    lines = text.rstrip("\n").split("\n") if text.strip() else []
    shown = [clipped(visible(without_addresses(line)), 70) for line in lines[:_MAX_PRINTED]]
    more = [CUT] if len(lines) > _MAX_PRINTED else []
    return [Block(say(language, "evidence.printed"), shown + more)] if lines else []
