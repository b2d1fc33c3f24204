"""What a student is shown of a failure: the case, what was expected, and what came."""

import textwrap
from typing import NamedTuple

from grader.course.visible import clipped, visible
from grader.feedback import dialogue, difference
from grader.feedback.catalogue import say
from grader.judge import scripts
from grader.judge.compare import Failure, Mismatch, wrong_file
from grader.judge.observation import Observation, Step
from grader.worker.wire import without_addresses

_MAX_STEP = 1000
_MAX_PRINTED = 5
_TEXTUAL = (Mismatch.OUTPUT, Mismatch.PROMPT)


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
    step, seen = failure.steps[-1], failure.observed[-1]
    expected = failure.expected[-1] if len(failure.expected) == len(failure.steps) else None
    found = (
        _run(failure, expected, language)
        if step[0] == "run"
        else _calls(failure, expected, language)
    )
    if (
        expected
        and failure.mismatch in _TEXTUAL
        and (seen.asked or seen.printed or step[0] != "run")
    ):
        lines, words = dialogue.first_difference(expected, seen, language)
        found += [Block(say(language, "evidence.difference") if lines else "", lines), Block(words)]
    if expected and failure.mismatch is Mismatch.FILE:
        found += _file(expected, seen, language)
    if failure.mismatch is Mismatch.LAW and failure.note:
        found.append(Block(visible(clipped(failure.note, 500))))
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
    if seen.raised or seen.stopped or expected is None:
        typed = [visible(line) for line in step[1].splitlines()[:20]]
        found += [Block(say(language, "evidence.input"), typed)] if typed else []
        return [*found, Block("", _error(seen))] if seen.raised else found
    return [*found, Block(say(language, "evidence.should"), dialogue.rows(expected, language))]


def _calls(failure: Failure, expected: Observation | None, language: str) -> list[Block]:
    step, seen = failure.steps[-1], failure.observed[-1]
    intro = say(language, "evidence.call" if len(failure.steps) == 1 else "evidence.steps")
    if failure.mismatch is Mismatch.LAW:
        return [Block(intro, list(map(_with_answer, failure.steps, failure.observed)))]
    found = [Block(intro, case_of(failure).split("\n"))]
    if failure.mismatch in (*_TEXTUAL, Mismatch.FILE, Mismatch.NO_CALL, Mismatch.FORBIDDEN):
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


def _file(expected: Observation, seen: Observation, language: str) -> list[Block]:
    name = wrong_file(expected, seen)
    if name is None or name not in dict(seen.files):
        return []
    texts = dict(expected.files)[name], dict(seen.files)[name]
    lines, words = dialogue.first_different_line(*texts, language)
    return [Block(say(language, "evidence.difference"), lines), Block(words)]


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
