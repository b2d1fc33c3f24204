"""Says why a recorded answer cannot be compared in full, and what to write instead."""

from collections.abc import Iterator

from grader.script.case import Case
from grader.script.expectations import Expectation
from grader.script.values import Instance, Unknown, parts_of
from grader.words import Phrase


def obstacle_in(expectation: Expectation) -> Phrase | None:
    """What the reference does that cannot be compared, and what to do about it."""
    for part in _compared_parts(expectation):
        if isinstance(part, Unknown):
            advice = Phrase(f"fair.advice.{_sort_of(part)}")
            return Phrase("fair.unknown", text=part.text, advice=advice)
    for name, text in expectation.shows.files:
        if text is None:
            return Phrase("fair.large-file", name=name)
    return None


def classes_compared(case: Case) -> set[str]:
    parts = (part for item in case.expectations for part in _compared_parts(item))
    return {part.kind for part in parts if isinstance(part, Instance)}


def _compared_parts(expectation: Expectation) -> Iterator[object]:
    _, how, shows = expectation
    yield from parts_of(shows.value) if how.value else ()
    yield from parts_of(list(shows.figures))
    yield from parts_of(shows.changed) if how.arguments else ()


def _sort_of(value: Unknown) -> str:
    if "too large" in value.text or "look alike" in value.text:
        return "large"
    if value.kind in ("function", "method", "partial"):
        return "function"
    is_lazy = "iterator" in value.kind or value.kind in ("generator", "map", "filter", "zip")
    return "iterator" if is_lazy else "object"
