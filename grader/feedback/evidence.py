"""What a student is shown of a failure: the case, what was expected, and what came."""

import textwrap
from typing import NamedTuple

from grader.course.visible import clipped, visible
from grader.feedback import dialogue, difference
from grader.feedback.catalogue import say
from grader.judge import scripts
from grader.judge.compare import Failure, Mismatch
from grader.judge.observation import Observation, Step
from grader.worker.wire import without_addresses

_MAX_STEP = 1000
_MAX_PRINTED = 5
_TEXTUAL = (Mismatch.OUTPUT, Mismatch.PROMPT)
_NOT_ABOUT_THE_ANSWER = (Mismatch.FILE, Mismatch.NO_CALL, Mismatch.FORBIDDEN)


class Block(NamedTuple):
    """A sentence, which may be wrapped, and lines under it that must stay as they are."""

    prose: str
    lines: tuple[str, ...] | list[str] = ()


def case_of(failure: Failure) -> str:
    """The failing calls, or for a program its input."""
    lines: list[str] = []
    for step in failure.steps:
        is_run = step[0] == "run"
        lines += step[1].splitlines() if is_run else scripts.source(step).split("\n")
    return "\n".join(clipped(visible(line), _MAX_STEP) for line in lines)


def blocks(failure: Failure, language: str) -> list[Block]:
    if not failure.steps:
        return []
    step = failure.steps[-1]
    expected = failure.expected[-1] if len(failure.expected) == len(failure.steps) else None
    found = (
        _run(failure, expected, language)
        if step[0] == "run"
        else _calls(failure, expected, language)
    )
    if failure.on_import:
        return found
    lines, words = _difference(failure, expected, language)
    found += [Block(say(language, "evidence.difference") if lines else "", lines), Block(words)]
    if failure.note and failure.mismatch not in (Mismatch.FILE, Mismatch.NO_CALL):
        found = [*map(Block, visible(clipped(failure.note, 1000)).split("\n")), *found]
    if step[0] != "run":
        found += _debug_prints(failure, language)
    return found


def _run(failure: Failure, expected: Observation | None, language: str) -> list[Block]:
    step, seen = failure.steps[-1], failure.observed[-1]
    before = case_of(failure._replace(steps=failure.steps[:-1])).splitlines()
    found = [Block(say(language, "evidence.prepared"), before)] if before else []
    if step[2]:
        arguments = visible(" ".join(step[2]), keep="")
        found.append(Block(say(language, "evidence.arguments"), [arguments]))
    if expected and failure.mismatch is Mismatch.PROMPT:
        found.append(Block(say(language, "evidence.should"), dialogue.rows(expected, language)))
    if seen.asked or seen.printed.strip():
        ending = _error(seen) if seen.raised and not seen.ran_out_of_input else []
        return [
            *found,
            Block(say(language, "evidence.run"), dialogue.rows(seen, language) + ending),
        ]
    typed = [visible(line) for line in step[1].splitlines()[:20]]
    if typed and (seen.raised or seen.stopped or not expected or not expected.asked):
        found.append(Block(say(language, "evidence.input"), typed))
    if seen.raised or seen.stopped or expected is None or not expected.screen:
        return [*found, Block("", _error(seen))] if seen.raised else found
    return [*found, Block(say(language, "evidence.should"), dialogue.rows(expected, language))]


def _calls(failure: Failure, expected: Observation | None, language: str) -> list[Block]:
    step, seen = failure.steps[-1], failure.observed[-1]
    intro = say(language, "evidence.call" if len(failure.steps) == 1 else "evidence.steps")
    if failure.mismatch in (Mismatch.LAW, Mismatch.REJECTED):
        return [Block(intro, list(map(_with_answer, failure.steps, failure.observed)))]
    found = [Block(intro, case_of(failure).split("\n"))]
    if failure.lines or failure.mismatch in (*_TEXTUAL, *_NOT_ABOUT_THE_ANSWER):
        return found
    if seen.stopped or expected is None:
        return [*found, Block("", _error(seen))] if seen.raised else found
    if failure.mismatch is Mismatch.ARGUMENTS:
        sides = [
            ", ".join(
                map(scripts.literal, one.changed if isinstance(one.changed, list) else step[2])
            )
            for one in (expected, seen)
        ]
        return [
            *found,
            Block(say(language, "evidence.afterwards"), _pair(sides[0], sides[1], language)),
        ]
    if seen.raised and expected.value is None and not expected.raised:
        return [*found, Block("", _error(seen))]
    wanted, got = _answer(expected), _answer(seen)
    if seen.raised and not expected.raised:
        shown = clipped(visible(wanted), difference.WIDTH)
        first, *rest = _error(seen)
        rows = [*difference.labelled(shown, first, language), *(" " * 10 + row for row in rest)]
        return [*found, Block("", rows)]
    if type(expected.value) is type(seen.value) is str:
        words = difference.in_words(wanted, got, language)
        return [*found, Block("", difference.marked(wanted, got, language)), Block(words)]
    return [*found, Block("", _pair(wanted, got, language))]


def _pair(wanted: str, got: str, language: str) -> list[str]:
    if max(len(wanted), len(got)) > difference.WIDTH // 2:
        return difference.marked(wanted, got, language)
    return difference.labelled(visible(wanted, keep=""), visible(got, keep=""), language)


def _answer(seen: Observation) -> str:
    if seen.raised:
        return ": ".join(filter(None, (seen.raised.kinds[0], seen.raised.message)))
    return "exit()" if seen.exit else without_addresses(scripts.literal(seen.value))


def _error(seen: Observation) -> list[str]:
    return textwrap.wrap(_in_short(seen), difference.WIDTH)


def _in_short(seen: Observation) -> str:
    return clipped(visible(_answer(seen), keep=""), 300)


def _with_answer(step: Step, seen: Observation) -> str:
    code = clipped(visible(scripts.source(step)), _MAX_STEP)
    answered = seen.value is not None or seen.raised or step[0] in ("call", "eval")
    return f"{code}  # {_in_short(seen)}" if answered else code


def _difference(
    failure: Failure, expected: Observation | None, language: str
) -> tuple[list[str], str]:
    seen = failure.observed[-1]
    if failure.lines:
        return dialogue.two_lines(*failure.lines, language)
    if expected and failure.mismatch is Mismatch.FILE and failure.note in dict(seen.files):
        texts = dict(expected.files)[failure.note], dict(seen.files)[failure.note]
        return dialogue.first_different_line(*texts, language)
    idle = failure.steps[-1][0] == "run" and not seen.asked and not seen.printed
    if expected and failure.mismatch in _TEXTUAL and not idle:
        return dialogue.first_difference(expected, seen, language)
    return [], ""


def _debug_prints(failure: Failure, language: str) -> list[Block]:
    """What the code printed where nothing was asked of it."""
    wanted = [bool(one.printed) for one in failure.expected] + [False] * len(failure.observed)
    if failure.mismatch in _TEXTUAL:
        wanted[len(failure.observed) - 1] = True
    text = "".join(
        seen.printed * (not graded) + seen.err
        for seen, graded in zip(failure.observed, wanted, strict=False)
    )
    lines = text.rstrip("\n").split("\n") if text.strip() else []
    shown = [clipped(visible(without_addresses(line)), 70) for line in lines[:_MAX_PRINTED]]
    more = ["..."] * (len(lines) > _MAX_PRINTED)
    return [Block(say(language, "evidence.printed"), shown + more)] if lines else []
