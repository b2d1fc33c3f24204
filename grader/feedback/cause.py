"""A failure's cause, before it is put into a language."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.course.diagnosis import Diagnosis
from grader.judge.outline import Outline
from grader.judge.verdict import Verdict


class Cause(NamedTuple):
    diagnosis: Diagnosis
    key: str
    """Of a catalogue entry whose first line is the summary, and whose rest is advice."""
    values: Mapping[str, object] = {}
    line: int | None = None
    """The line that is at fault, where one is."""


class Facts(NamedTuple):
    """What is known of a submission besides one failure."""

    verdict: Verdict
    outline: Outline
    exercise: str
    file: str
    language: str


def look_alike(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that could be a misspelling of `name`."""
    from difflib import get_close_matches

    def bare(text: str) -> str:
        return text.replace("_", "").casefold()

    by_bare = {bare(one): one for one in sorted(candidates) if one != name}
    close = get_close_matches(bare(name), by_bare, n=1, cutoff=0.72)
    return by_bare[close[0]] if close else None
