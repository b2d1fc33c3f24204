"""`equivalent.txt`: the mutants that an author accepts, as the diffs that `verify` shows."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.recorder.mutants.mutants import Mutant
from grader.words import Phrase

FILENAME = "equivalent.txt"
VERSION = 1


class Equivalent(NamedTuple):
    """One diff of the file. `line` is where it stands there."""

    line: int
    scope: str
    before: list[str]
    after: list[str]
    """Empty where every change to these lines is accepted."""

    def covers(self, mutant: Mutant) -> bool:
        same_place = self.scope == mutant.scope and _bare(self.before) == _bare(mutant.before)
        return same_place and (not self.after or _bare(self.after) == _bare(mutant.after))


def read(path: Path) -> list[Equivalent]:
    """A diff's line number is not read, so that a mark holds when the code above it changes."""
    marks: list[Equivalent] = []
    for number, written in enumerate(read_text(path).split("\n") if path.exists() else (), 1):
        line = written.strip()
        if version := re.fullmatch(r"version\s*=?\s*(\d+)", line):
            if version[1] != str(VERSION):
                raise CourseError(path, number, Phrase("verify.marks-version", version=VERSION))
        elif header := re.match(r"@@\s*([\w.]+)", line):
            marks.append(Equivalent(number, header[1], [], []))
        elif marks and line.startswith(("-", "+")):
            (marks[-1].before if line[0] == "-" else marks[-1].after).append(line[1:])
        elif line and not line.startswith("#"):
            problem = Phrase("verify.marks-line")
            raise CourseError(path, number, problem)
    for mark in marks:
        if not mark.before:
            raise CourseError(path, mark.line, Phrase("verify.marks-no-line"))
    return marks


def _bare(lines: list[str] | tuple[str, ...]) -> str:
    """Without what a formatter, or another Python's way of writing a mutant, may change."""
    return re.sub(r"\s", "", "".join(lines)).replace("'", '"')
