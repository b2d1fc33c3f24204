"""`calibration.toml`: for each target, which kinds of input the teacher says may occur."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import tomli_w

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.model import LANGUAGES, Exercise
from grader.course.native.toml import parse_toml
from grader.recorder.inputs.space.guesses import Guess
from grader.words import Phrase, say

VERSION = 2
_TABLES_OF_VERSION_1 = {"dropped": "yes", "kept": "no"}


class Answers(NamedTuple):
    """Of one target: each guess, with the input that was asked about, which only people read."""

    yes: dict[str, str]
    no: dict[str, str]

    def named(self, may_occur: bool, guesses: Iterable[Guess]) -> set[str]:
        """An answer may be about a guess that is no longer made."""
        known = list(guesses)
        return {
            name for text in (self.yes if may_occur else self.no) for name in names_for(text, known)
        }


def names_for(text: str, guesses: Iterable[Guess]) -> list[str]:
    """A guess goes by its name, or by its words. Its limit may have moved since they were typed."""
    return [
        guess.name
        for guess in guesses
        if text == guess.name or _bare(text) in map(_bare, map(guess.words.worded, LANGUAGES))
    ]


def read(exercise: Exercise) -> dict[str, Answers]:
    """By target. Raises CourseError."""
    if not (path := exercise.calibration).exists():
        return {}
    fields = parse_toml(read_text(path), path)
    if type(version := fields.pop("version", None)) is not int or version < 1:
        raise CourseError(path, 1, Phrase("inputs.answers-version", version=VERSION))
    if version > VERSION:
        raise CourseError(path, 1, Phrase("inputs.answers-newer"))
    targets = fields.pop("target", {})
    if fields or not _is_table_of_tables(targets):
        raise CourseError(path, None, Phrase("inputs.answers-tables", target="NAME"))
    found = {}
    for target, tables in targets.items():
        if version == 1:
            tables = {_TABLES_OF_VERSION_1.get(name, name): table for name, table in tables.items()}
        if not _is_table_of_tables(tables) or not set(tables) <= set(Answers._fields):
            raise CourseError(path, None, Phrase("inputs.answers-tables", target=target))
        found[target] = answers = Answers(tables.get("yes", {}), tables.get("no", {}))
        if twice := sorted(set(map(_bare, answers.yes)) & set(map(_bare, answers.no))):
            raise CourseError(
                path, None, Phrase("inputs.answers-twice", target=target, guess=twice[0])
            )
    return found


def store(exercise: Exercise, target: str, guess: str, may_occur: bool, note: str = "") -> None:
    targets = read(exercise)
    yes, no = targets.setdefault(target, Answers({}, {}))
    (no if may_occur else yes).pop(guess, None)
    (yes if may_occur else no)[guess] = note
    tables = {
        target: {
            name: dict(sorted(table.items())) for name, table in answers._asdict().items() if table
        }
        for target, answers in targets.items()
    }
    text = say(exercise.course.language, "inputs.answers-head")
    text += tomli_w.dumps({"version": VERSION, "target": tables})
    exercise.calibration.write_text(text, encoding="utf-8", newline="\n")


def _is_table_of_tables(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(part, dict) for part in value.values())


def _bare(words: str) -> str:
    return re.sub(r"(?<=most |tens )[\d.]+$", "", " ".join(words.replace("`", "").split()))
