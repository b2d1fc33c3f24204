"""What a student is shown of a failure: the case, what was expected, and what came."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from grader.course.model import Check, in_language
from grader.course.visible import clipped, visible
from grader.feedback.blocks import LINE_WIDTH, Block, Captioned, Paragraph, Printout, Snippet
from grader.feedback.messages import dialogue, difference, tests
from grader.judge.failure import Exhibit, Failure, Mismatch
from grader.script.observations import NUMPY, Observation
from grader.script.steps import Call, Evaluate, Execute, Run, Seed, Step, Test, Today, source_of
from grader.script.texts import CUT, normal, unmarked
from grader.script.values.figures import is_drawing
from grader.script.values.objects import without_addresses
from grader.words import Words
from grader.words.days import day_in_words

_MAX_STEP, _MAX_NOTE, _MAX_ANSWER = 1000, 1000, 300
_MAX_PRINTED, _MAX_TYPED, _MAX_CELL = 5, 20, 160
_TEXTUAL = (Mismatch.OUTPUT, Mismatch.PROMPT)
_DRAWN = (Mismatch.FIGURE, Mismatch.CHANCE)
_NOT_ABOUT_THE_ANSWER = (Mismatch.FILE, Mismatch.FIGURE, Mismatch.NO_CALL, Mismatch.FORBIDDEN)


def case_of(steps: Sequence[Step]) -> str:
    """The failing calls, or for a program its input."""
    lines: list[str] = []
    for step in steps:
        lines += step.typed.splitlines() if isinstance(step, Run) else source_of(step).split("\n")
    return "\n".join(clipped(visible(line), _MAX_STEP) for line in lines)


def blocks(failure: Failure, check: Check, words: Words) -> Iterator[Block]:
    if day := next((step for step in failure.steps if isinstance(step, Today)), None):
        yield Paragraph(words("clock.today", moment=day_in_words(day.moment)))
        failure = _without(day, failure)  # A later day stays among the steps.
    for exhibit in failure.complaint.exhibits if failure.complaint else ():
        yield _exhibit(exhibit, words)
    if not failure.steps or failure.mismatch is Mismatch.NO_CONSTRUCT:
        return
    if not isinstance(failure.steps[-1], Test):
        yield from _steps(_with_numpys_seed(failure), words)
    elif not check.form.is_rule:
        yield from tests.blocks(failure, check, words)
        yield from _debug_prints(failure, words)


def _without(step: Step, failure: Failure) -> Failure:
    at = failure.steps.index(step)

    def others(items: Sequence[Any]) -> list[Any]:
        return [*items[:at], *items[at + 1 :]]

    steps, expected, observed = map(others, (failure.steps, failure.expected, failure.observed))
    return failure._replace(steps=steps, expected=expected, observed=observed)


def _exhibit(exhibit: Exhibit, words: Words) -> Block:
    heading = visible(words.show(exhibit.heading), keep="")
    rows = [
        [clipped(visible(words.show(cell).expandtabs(4), keep=""), _MAX_CELL) for cell in row]
        for row in exhibit.rows
    ]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    cells = (row if len(widths) == 1 else map(str.rjust, row, widths) for row in rows)
    lines = tuple("   ".join(row).rstrip() for row in cells)
    return Snippet(heading, lines) if lines else Paragraph(heading)


def _steps(failure: Failure, words: Words) -> Iterator[Block]:
    step = failure.steps[-1]
    expected = failure.expected[-1] if failure.expected else None
    note = in_language(dict(failure.words), words.language) or failure.note
    if failure.mismatch not in (Mismatch.FILE, Mismatch.NO_CALL):
        yield from map(Paragraph, filter(None, visible(clipped(note, _MAX_NOTE)).split("\n")))
    if isinstance(step, Run):
        yield from _run(failure, step, expected, words)
    else:
        yield from _calls(failure, expected, words)
    if not failure.on_import:
        yield from _different_text(failure, expected, words)
        yield from _in_contents(failure, words)
        yield from () if isinstance(step, Run) else _debug_prints(failure, words)


def _debug_prints(failure: Failure, words: Words) -> Iterator[Block]:
    """What the code printed where nothing was asked of it."""
    wanted = [bool(shown.printed) for shown in failure.expected] + [False] * len(failure.observed)
    if failure.mismatch in _TEXTUAL:
        wanted[len(failure.observed) - 1] = True
    text = "".join(
        ("" if graded else seen.printed) + seen.err
        for seen, graded in zip(failure.observed, wanted, strict=False)
    )
    if text.strip():
        lines = text.rstrip("\n").split("\n")
        shown = [clipped(visible(without_addresses(line)), 70) for line in lines[:_MAX_PRINTED]]
        yield _snippet("printed", shown + [CUT] * (len(lines) > _MAX_PRINTED), words)


def _with_numpys_seed(failure: Failure) -> Failure:
    """A case seeds both generators. The one that is used is the one to show."""
    ways = {way for seen in (*failure.expected, *failure.observed) for way, _ in seen.draws}
    if NUMPY not in ways:
        return failure

    def as_used(seed: Seed) -> Step:
        numpys = f"import numpy; numpy.random.seed({seed.number})"
        return Execute(numpys if ways == {NUMPY} else f"{source_of(seed)}; {numpys}")

    steps = [as_used(step) if isinstance(step, Seed) else step for step in failure.steps]
    return failure._replace(steps=steps)


def _run(
    failure: Failure, step: Run, expected: Observation | None, words: Words
) -> Iterator[Block]:
    """For a run of the program: what was typed, and the screen."""
    seen = failure.observed[-1]
    if before := case_of(failure.steps[:-1]).splitlines():
        yield _snippet("prepared", before, words)
    if step.arguments:
        yield _snippet("arguments", [visible(" ".join(step.arguments), keep="")], words)
    has_begun = bool(seen.asked or seen.printed.strip())
    has_broken_down = bool(seen.raised or seen.stopped)
    if step.typed and not has_begun and (has_broken_down or not (expected and expected.asked)):
        yield _snippet("input", map(visible, step.typed.splitlines()[:_MAX_TYPED]), words)
    is_silent = not (has_begun or has_broken_down)
    if expected and (failure.mismatch is Mismatch.PROMPT or (is_silent and expected.screen)):
        yield Printout(words("evidence.should"), dialogue.lines_of(expected, words))
    error = (_error(seen, words),) if seen.raised and not seen.ran_out_of_input else ()
    if has_begun:
        screen = dialogue.lines_of(seen, words, to_the_end=expected is None)
        yield Printout(words("evidence.run"), screen + error)
    elif error:
        yield Printout("", error)


def _calls(failure: Failure, expected: Observation | None, words: Words) -> Iterator[Block]:
    """For calls and statements: the steps, and how the last one ended."""
    step, seen = failure.steps[-1], failure.observed[-1]
    heading = "call" if len(failure.steps) == 1 else "steps"
    if failure.mismatch in (Mismatch.PROPERTY, Mismatch.REJECTED):
        answered = "\n".join(map(_with_answer, failure.steps, failure.observed))
        yield _snippet(heading, answered.split("\n"), words)
        return
    yield _snippet(heading, case_of(failure.steps).split("\n"), words)
    if failure.lines or failure.mismatch in (*_TEXTUAL, *_NOT_ABOUT_THE_ANSWER):
        return
    if seen.stopped or expected is None:
        yield from [Printout("", (_error(seen, words),))] if seen.raised else ()
    elif failure.mismatch is Mismatch.ARGUMENTS and isinstance(step, Call):
        wanted, got = (shown.changed or list(step.arguments) for shown in (expected, seen))
        yield from difference.two_values(wanted, got, failure.difference, words, as_arguments=True)
    else:
        yield from _endings(failure, expected, seen, words)


def _endings(
    failure: Failure, expected: Observation, seen: Observation, words: Words
) -> list[Block]:
    """What the last step should give or raise, beside what it did."""
    if seen.raised and not expected.raised:
        if expected.value is None:
            return [Printout("", (_error(seen, words),))]
        wanted = clipped(visible(_answer(expected), keep=""), LINE_WIDTH)
        return [difference.contrast("", wanted, _in_short(seen), words)]
    standard = failure.case and failure.case.standard
    if expected.raised and standard and not standard.messages:
        expected = expected._replace(raised=expected.raised._replace(message=""))
    if any(shown.raised or shown.exit for shown in (expected, seen)):
        return difference.two_answers("", _answer(expected), _answer(seen), words)
    found = failure.difference
    return difference.two_values(expected.value, seen.value, found, words, as_arguments=False)


def _different_text(failure: Failure, expected: Observation | None, words: Words) -> list[Block]:
    """The first lines that differ, and the difference in words."""
    seen = failure.observed[-1]
    is_idle = isinstance(failure.steps[-1], Run) and not seen.asked and not seen.printed
    if is_idle and failure.mismatch in _TEXTUAL:
        return []
    if failure.lines:
        return [*difference.two_lines(*failure.lines, words), *_lines_right(failure, words)]
    if expected and failure.mismatch in _TEXTUAL:
        counts = {"wanted": len(expected.turns) - 1, "found": len(seen.turns) - 1}
        return [Paragraph(words("evidence.questions", **counts))]
    return []


def _lines_right(failure: Failure, words: Words) -> list[Block]:
    """One wrong line costs as much as all, so say how near it is."""
    standard = failure.case and failure.case.standard
    if failure.mismatch is not Mismatch.OUTPUT or not standard or not failure.expected:
        return []

    def lines_of(seen: Observation) -> Counter[str]:
        text = "".join(asked.printed for asked in seen.asked) + seen.out
        return Counter(filter(None, normal(text, standard.text).split("\n")))

    wanted = lines_of(failure.expected[-1])
    right, count = (wanted & lines_of(failure.observed[-1])).total(), wanted.total()
    said = words("printing.some-right", right=right, count=count)
    return [Paragraph(said)] if 0 < right < count else []


def _in_contents(failure: Failure, words: Words) -> list[Block]:
    """Where a figure differs, or a file that counts by its content."""
    found = failure.difference
    figures = failure.expected[-1].figures if failure.expected else ()
    if failure.mismatch in _DRAWN and any(map(is_drawing, figures)):
        from grader.feedback.drawings.pictures import both_drawings  # Most exercises do without.

        return list(both_drawings(failure, words))
    if found and failure.mismatch is Mismatch.FIGURE:
        if len(failure.expected[-1].figures) != len(failure.observed[-1].figures):
            return []
        number = found.path[0] if len(failure.expected[-1].figures) > 1 else ""
        found = found._replace(path=(f"figure{number}", *found.path[1:]))
    is_content = failure.mismatch in (Mismatch.FIGURE, Mismatch.FILE)
    return difference.at_place(found, words) if found and is_content else []


def _snippet(heading: str, lines: Iterable[str], words: Words) -> Snippet:
    return Snippet(words(f"evidence.{heading}"), tuple(lines))


def _answer(seen: Observation) -> str:
    if seen.raised:
        return ": ".join(filter(None, (seen.raised.kind, unmarked(seen.raised.message))))
    return "exit()" if seen.exit else difference.shown(seen.value)


def _error(seen: Observation, words: Words) -> Captioned:
    return Captioned("error", words("evidence.label.error"), _in_short(seen))


def _in_short(seen: Observation) -> str:
    return clipped(visible(_answer(seen), keep=""), _MAX_ANSWER)


def _with_answer(step: Step, seen: Observation) -> str:
    """The step, with what it gave as a comment."""
    code = clipped(visible(source_of(step)), _MAX_STEP)
    answered = seen.value is not None or seen.raised or isinstance(step, Call | Evaluate)
    return f"{code}  # {_in_short(seen)}" if answered else code
