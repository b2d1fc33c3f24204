"""What a message shows besides steps and answers: the day of a case, and a complaint's exhibits."""

from collections.abc import Iterator
from itertools import zip_longest

from grader.course.visible import clipped, visible
from grader.feedback.blocks import Block, Paragraph, Snippet
from grader.judge.failure import Exhibit, Failure
from grader.script.steps import Today
from grader.words import Words
from grader.words.days import day_in_words

_MAX_CELL, _BETWEEN = 160, "   "


def blocks(failure: Failure, words: Words) -> Iterator[Block]:
    for step in failure.steps:
        if isinstance(step, Today):
            yield Paragraph(words("clock.today", moment=day_in_words(step.moment)))
    for exhibit in failure.complaint.exhibits if failure.complaint else ():
        heading = visible(words.show(exhibit.heading), keep="")
        yield Snippet(heading, _lines(exhibit, words)) if exhibit.rows else Paragraph(heading)


def without_day(failure: Failure) -> Failure:
    """That step is nothing that a student can type."""
    kept = [at for at, step in enumerate(failure.steps) if not isinstance(step, Today)]
    if len(kept) == len(failure.steps):
        return failure
    expected = failure.expected and [failure.expected[at] for at in kept]
    steps, observed = [failure.steps[at] for at in kept], [failure.observed[at] for at in kept]
    return failure._replace(steps=steps, expected=expected, observed=observed)


def _lines(exhibit: Exhibit, words: Words) -> tuple[str, ...]:
    rows = [
        [clipped(visible(words.show(cell).expandtabs(4), keep=""), _MAX_CELL) for cell in row]
        for row in exhibit.rows
    ]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    if len(widths) == 1:
        return tuple(line for (line,) in rows)
    return tuple(_BETWEEN.join(map(str.rjust, row, widths)).rstrip() for row in rows)
