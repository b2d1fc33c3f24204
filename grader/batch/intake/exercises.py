"""Which of the course's exercises a name or a piece of code points at. No suite is prepared."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from grader.course.decoding import read_bytes
from grader.course.filenames import is_test_file
from grader.course.model import MAIN, Exercise
from grader.course.native.folders import module_files
from grader.course.work.project import imported_by
from grader.course.work.submission import read_submission
from grader.judge.outline import Outline
from grader.report.folding import key_of, words_of

_EXERCISE_WORDS = "oef oefening opg opgave opdr opdracht vraag taak ex exercise question q task"
_NUMBERED = re.compile(rf"(?:^|\b(?:{'|'.join(_EXERCISE_WORDS.split())}) )0*(\d{{1,4}})\b(?! \d)")
_BETWEEN = re.compile(r"[,&+]|\b(?:en|and)\b")
_RANGE = re.compile(
    r"(?<!\d)(\d\d?)(?:[-–]| *(?:t/m|t\.?e\.?m\.?|tot en met|tot|to|through) *)(\d\d?)\b"
)
_PLURAL = re.compile(
    r"\b(?:oefeningen|opgaven|opdrachten|vragen|taken|(?:exercise|question|task)s)"
)
_NUMBER = re.compile(r" *(\d{1,4})(?!\d| *(?:%|punt|point|pt))")
# Not the parser: a file with a syntax error defines its names too.
_DEFINITION = re.compile(r"^(?:async +)?(?:def|class)[ \t]+(\w+)", re.MULTILINE)
_MAX_WORDS, _MAX_TITLE_WORDS = 40, 8


class Exercises:
    """Every method answers with the names of exercises."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self.by_name = {exercise.name: exercise for exercise in exercises}
        stems = [exercise.stub.stem for exercise in exercises]
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self._by_number: dict[int, set[str]] = defaultdict(set)
        for (name, exercise), stem in zip(self.by_name.items(), stems, strict=True):
            own_stem = [stem] if stems.count(stem) == 1 else []
            for title in (name, name.rpartition("/")[2], *exercise.titles, *own_stem):
                self._by_key[key_of(title)].add(name)
            if exercise.number is not None:
                self._by_number[exercise.number].add(name)
        self._by_key.pop("", None)
        tests = (exercise for exercise in exercises if is_test_file(exercise.filename))
        self._tested = {test.name: test.filename.removeprefix("test_") for test in tests}

    def called(self, *titles: str) -> set[str]:
        """By name, file name, title or the slug of a title."""
        return set().union(*(self._by_key.get(key_of(title), ()) for title in titles))

    def mentioned_in(self, text: str) -> set[str]:
        """As in `Lotte kleine straat (1)`. Of `som` and `som van rijen`, the longer counts."""
        words = words_of(text)[:_MAX_WORDS]
        for length in range(min(len(words), _MAX_TITLE_WORDS), 0, -1):
            runs = ("".join(words[at : at + length]) for at in range(len(words) - length + 1))
            if found := self.called(*(run for run in runs if not run.isdecimal())):
                return found
        return set()

    def numbered_in(self, text: str) -> set[str]:
        """As in `Lotte oef2` or `02`."""
        numbers = _NUMBERED.findall(" ".join(words_of(text)))
        return set().union(*(self._by_number.get(int(number), ()) for number in numbers))

    def numbered(self, text: str) -> set[str]:
        """As `numbered_in`, but of `oef 1 en 2` it does not pass over the rest."""
        found = _NUMBERED.fullmatch(" ".join(words_of(text)))
        return set(self._by_number.get(int(found[1]), ())) if found else set()

    def meant_by(self, *titles: str) -> set[str]:
        """By the surest of the three ways that gives an answer."""
        for find in (self.called, self.mentioned_in, self.numbered_in):
            if found := set().union(*map(find, titles)):
                return found
        return set()

    def listed_in(self, title: str) -> list[set[str]]:
        """Each item of a list such as `Opdracht 1 en 2` or `Oef 1-3`. Empty for another title."""
        text = _RANGE.sub(_spelled_out, _PLURAL.sub("exercise", title.casefold()))
        items: list[set[str]] = []
        for part in _BETWEEN.split(text):
            if items and (number := _NUMBER.match(part)):
                items.append(self.numbered(number[1]))
            elif found := self.meant_by(part):
                items.append(found)
        is_list = any(item != items[0] for item in items) and not self.called(title)
        return items if is_list else []

    def defined_in(self, data: bytes) -> list[set[str]]:
        """Exercises of which the code defines half or more, grouped where it fits them alike."""
        defined = _definitions(code_in(data))
        groups: dict[frozenset[str], dict[str, float]] = defaultdict(dict)
        for name, asked in self.asked.items():
            if (hits := asked & defined) and 2 * len(hits) >= len(asked):
                groups[hits][name] = len(hits) / len(asked)
        found = [
            {name for name, share in shares.items() if share == max(shares.values())}
            for hits, shares in groups.items()
            if not any(hits < other for other in groups)
        ]
        return found or self._tested_by(data)

    def _tested_by(self, data: bytes) -> list[set[str]]:
        """Where students write tests, those are known by the module that they import."""
        imported = imported_by("", data) if self._tested else ()
        found = {name for name, module in self._tested.items() if module in imported}
        return [found] if found else []

    def is_stub(self, name: str, data: bytes) -> bool:
        """Whether this is the exercise's file as it was handed out."""
        return code_in(data).split() == self._stubs[name]

    @cached_property
    def modules(self) -> dict[str, list[str]]:
        """For each exercise, the files that it asks for beside its entry point."""
        return {name: module_files(exercise) for name, exercise in self.by_name.items()}

    @cached_property
    def programs(self) -> set[str]:
        """Those that ask for a main program, as far as their files show."""
        return {
            name
            for name, exercise in self.by_name.items()
            if has_main_program(_code_at(exercise.reference)) or not self.asked[name]
        }

    @cached_property
    def asked(self) -> dict[str, frozenset[str]]:
        """For each exercise, the functions and classes that a student is to define."""
        return {
            name: _definitions(_code_at(exercise.stub))
            or _definitions(_code_at(exercise.reference))
            for name, exercise in self.by_name.items()
        }

    @cached_property
    def _stubs(self) -> dict[str, list[str]]:
        return {name: _code_at(exercise.stub).split() for name, exercise in self.by_name.items()}


def code_in(data: bytes) -> str:
    """The text that the judge would see; empty for what is no Python."""
    return read_submission({"": data}, "").source


def has_main_program(source: str) -> bool:
    """Whether it calls anything when it is run."""
    nodes = (node for statement in Outline(source).main_program() for node in ast.walk(statement))
    return any(isinstance(node, ast.Call) for node in nodes)


def _code_at(path: Path) -> str:
    return code_in(read_bytes(path)) if path.is_file() else ""


def _definitions(source: str) -> frozenset[str]:
    return frozenset(_DEFINITION.findall(source)) - {MAIN}


def _spelled_out(ends: re.Match[str]) -> str:
    return ", ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or ends[0]
