"""A failure's cause, before it is put into a language."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple

from grader.course.diagnosis import Diagnosis
from grader.course.model import Module
from grader.course.work.submission import Location
from grader.feedback.places import path_beside
from grader.judge.outline import Outline
from grader.judge.verdict import Verdict
from grader.script.observations import Place
from grader.script.requests import SyntaxProblem

IN_PLACE_METHODS = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update")
"""They give None, where a beginner expects the changed list."""


class Clue(NamedTuple):
    """What the program's text or its run says about one line."""

    key: str
    """Of a catalogue entry under `clue.`; empty where the line speaks for itself."""
    place: Place | None
    values: Mapping[str, object] = {}
    at_fault: bool = False
    """If not, it is only where the fault showed."""
    needs: Place | None = None
    """The statement that must have run for it to matter, where that is another."""


class About(Enum):
    """What a cause is about, where that matters and its diagnosis leaves it open."""

    WHOLE_FUNCTION = auto()
    """Its place is a `def`, and no more than where to begin."""
    TRUTH_VALUE = auto()
    """A number or a text stands for True or False."""
    STATE = auto()
    """An object shows the wrong thing, through the fault of an earlier step."""
    EARLIER_CALLS = auto()
    LOOP = auto()
    """A case used all of its time."""


class Cause(NamedTuple):
    diagnosis: Diagnosis
    key: str
    """Of a catalogue entry whose first line is the summary, and whose rest is advice.

    It picks the words, and decides nothing.
    """
    values: Mapping[str, object] = {}
    place: Place | None = None
    """The line that is at fault, where one is."""
    syntax: SyntaxProblem | None = None
    clue: Clue | None = None
    about: About | None = None
    is_final: bool = False
    """Whether it says all that there is to say, so that no clue or repair is looked for."""
    module: str = ""
    """The student's file that is missing, or that lacks a name."""


class Facts(NamedTuple):
    """What is known of a submission besides one failure."""

    verdict: Verdict
    outline: Outline
    exercise: str
    file: str
    """What messages call the entry point."""
    language: str
    modules: tuple[Module, ...]

    def locate(self, place: Place | None) -> Location | None:
        """With the file as messages call it. None where the submission has no such line."""
        found = place and self.verdict.submission.locate(place)
        return found._replace(file=path_beside(self.file, found.file)) if found else None

    def text_at(self, place: Place) -> str | None:
        found = self.locate(place)
        return found.text if found else None


def look_alike(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that could be a misspelling of `name`."""

    def bare(text: str) -> str:
        return text.replace("_", "").casefold()

    by_bare = {bare(candidate): candidate for candidate in sorted(candidates) if candidate != name}
    close = get_close_matches(bare(name), by_bare, n=1, cutoff=0.72)
    return by_bare[close[0]] if close else None
