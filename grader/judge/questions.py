"""Tells a program's questions from its output, so that their words can be left free."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from grader.script.observations import Asked, Observation

_ASKING = (":", "?", ">")


def question_of(asked: Asked) -> str:
    """The last line of the prompt; without a prompt, a printed line that ends as a question."""
    if asked.prompt.strip():
        return _last_line(asked.prompt)
    line = _last_line(asked.printed + asked.prompt)
    return line if line.rstrip().endswith(_ASKING) else asked.prompt


def wording_of(text: str) -> str:
    """What `Die 1:` and `Die 2:` have in common."""
    return re.sub(r"\d+", "#", text.strip())


def readings(
    shows: Observation, seen: Observation, counted: Collection[str] | None
) -> Iterator[tuple[Observation, Observation]]:
    """The expected and the actual step without their free questions, in each way to read them.

    `counted` has the wordings that are not free; None stands for all that are expected.
    """
    free = [_is_free(asked, counted) for asked in shows.asked]
    if any(free):
        wanted = _without(shows, free, question_of)
        yield wanted, _without(seen, free, question_of)
        yield wanted, _without(seen, free, lambda asked: asked.prompt)
        # A program that prints a line before it first reads may ask in that way each time.
        if seen.asked and seen.asked[0].printed.strip():
            yield wanted, _without(seen, free, lambda asked: _last_line(_text_of(asked)))
    yield shows, seen


def without_free_questions(seen: Observation, counted: Collection[str] | None) -> Observation:
    """For a step that has no expected one beside it."""
    return _without(seen, [_is_free(asked, counted) for asked in seen.asked], question_of)


def _is_free(asked: Asked, counted: Collection[str] | None) -> bool:
    wording = wording_of(question_of(asked))
    return not wording or (counted is not None and wording not in counted)


def _without(
    seen: Observation, free: Sequence[bool], question: Callable[[Asked], str]
) -> Observation:
    """A read beyond the end of `free` goes as the last one does."""
    asked = (
        Asked(_text_of(asked).removesuffix(question(asked)), "", asked.typed)
        if free[min(at, len(free) - 1)]
        else asked
        for at, asked in enumerate(seen.asked)
    )
    return seen._replace(asked=tuple(asked))


def _text_of(asked: Asked) -> str:
    return asked.printed + asked.prompt


def _last_line(text: str) -> str:
    """With the whitespace after it."""
    return text[text.rstrip().rfind("\n") + 1 :]
