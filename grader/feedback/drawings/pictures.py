"""Drawings as blocks: the one that is asked for, a program's own, and the two side by side."""

from collections.abc import Iterator, Sequence

from grader.course.model import Form, Suite
from grader.course.visible import clipped, visible
from grader.feedback.blocks import Drawings, Picture, Source
from grader.feedback.drawings import svg
from grader.judge.failure import Failure, Mismatch
from grader.script.drawings.comparing import Overlay
from grader.script.drawings.model import Box, Drawing, drawing_in
from grader.script.drawings.raster import joined
from grader.script.observations import Observation
from grader.script.steps import Run, Seed, Step, source_of
from grader.words import Words

_MOST_EXAMPLES, _MAX_HEADING = 4, 90


def examples_in(suite: Suite, words: Words) -> Iterator[tuple[str, Drawing]]:
    """What the first examples draw, each after the words that say which example it is."""
    public = (check for check in suite.checks if check.form is Form.EXAMPLES and not check.hidden)
    found: dict[Drawing, str] = {}
    for case in (case for check in public for case in check.cases):
        drawing = drawing_in(case.shown[-1])
        if drawing and not drawing.is_blank and len(found) < _MOST_EXAMPLES:
            chance = words("drawing.by-chance") if case.sample else ""
            found.setdefault(drawing, f"{_example(case.steps, words)} {chance}".strip())
    return ((heading, drawing) for drawing, heading in found.items())


def asked_for(suite: Suite, language: str) -> list[Drawings]:
    words = Words(language)
    blocks = [
        Drawings(heading, (_picture("expected", drawing, svg.view_of([drawing]), words),))
        for heading, drawing in examples_in(suite, words)
    ]
    first = [
        block._replace(heading=f"{words('drawing.start')} {block.heading}".strip())
        for block in blocks[:1]
    ]
    return first + blocks[1:]


def drawn_in(seen: Observation, language: str) -> Drawings | None:
    """Where it waits for a key or a click, with what can be typed for that."""
    if not (drawing := drawing_in(seen)):
        return None
    words, waits = Words(language), seen.ran_out_of_input and not seen.asked[-1].prompt
    events = ["click 10 20" if event == "click" else event for event in drawing.events if waits]
    heading = words("drawing.type-an-event", events=visible(", ".join(events))) if events else ""
    picture = _picture("actual", drawing, svg.view_of([drawing]), words)
    return Drawings(heading, (picture,)) if events or not drawing.is_blank else None


def both_drawings(failure: Failure, words: Words) -> list[Drawings]:
    """With the difference marked, where that is why it fails."""
    expected = drawing_in(failure.expected[-1])
    actual = drawing_in(failure.observed[-1]) or Drawing()
    if not expected or (expected.is_blank and actual.is_blank):
        return []
    view, missing, extra = svg.view_of([expected, actual]), [], []
    if failure.mismatch is Mismatch.FIGURE and actual.marks:
        contrast = Overlay(expected, actual)
        missing, extra = (
            [svg.around_pixels(joined(stray.rows for stray in strays), contrast.grid, view)]
            for strays in (contrast.missing(), contrast.extra())
        )
        missing += (svg.around_mark(text, view) for text in contrast.missing_texts)
        extra += (
            svg.around_mark(mark, view) for mark in contrast.extra_texts + contrast.far_marks[:1]
        )
    pictures = (
        _picture("expected", expected, view, words, missing),
        _picture("actual", actual, view, words, extra),
    )
    marked = words("drawing.marked") if any(missing + extra) else ""
    return [Drawings(f"{marked} {words('drawing.start')}".strip(), pictures)]


def _picture(
    source: Source, drawing: Drawing, view: Box, words: Words, outlines: Sequence[str] = ()
) -> Picture:
    label = words(f"drawing.label.{source}")
    return Picture(source, label, svg.image(drawing, view, label, outlines))


def _example(steps: Sequence[Step], words: Words) -> str:
    if isinstance(run := steps[-1], Run):
        typed = ", ".join(run.typed.splitlines())
        text = words("drawing.with-input", typed=typed) if typed else ""
    else:
        text = "; ".join(source_of(step) for step in steps if not isinstance(step, Seed))
    return clipped(visible(text, keep=""), _MAX_HEADING)
