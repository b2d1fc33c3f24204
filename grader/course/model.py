"""Courses, exercises and the suites of checks that readers make of them."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.sets import Term
from grader.script.case import Case
from grader.script.expectations import Comparison, Standard
from grader.script.requests import Job, Request, Start
from grader.script.values import View

LANGUAGES = ("nl", "en")
MAIN = "main"
"""The target that stands for the program as a whole."""

Text = dict[str, str]
"""An author's words by language; the key "" holds words that have no translation."""


def in_language(text: Text, language: str) -> str:
    return text.get(language) or next(iter(text.values()), "")


class Limits(NamedTuple):
    seconds: float = 2.0
    memory_mb: int = 512
    output_kb: int = 256


class Course(NamedTuple):
    root: Path
    folder: Path
    titles: Text
    language: str
    limits: Limits
    is_imported: bool = False
    """Whether its tests come with it, as from Dodona, and nothing is written into it."""
    term: Term = Term()
    is_exam: bool = False
    """Whether it is the students' copy for an exam: the examples alone, and no help."""
    targets: tuple[tuple[str, frozenset[str]], ...] | None = None
    """Of each exercise, by its name, where its files are not at hand: in a browser."""


class Exercise(NamedTuple):
    """Where one exercise's files are. The reference need not exist: students have none."""

    course: Course
    name: str
    folder: Path
    stub: Path
    reference: Path
    titles: tuple[str, ...] = ()
    """What Dodona calls it, in each language."""

    @property
    def calibration(self) -> Path:
        """Beside the reference, since it tells which bugs the checks look for."""
        return self.reference.with_name("calibration.toml")

    @property
    def number(self) -> int | None:
        return _number_of(self.name)

    @property
    def filename(self) -> str:
        """Of the entry point as Python: the stub may be a notebook."""
        return self.stub.with_suffix(".py").name

    @property
    def handle(self) -> str:
        return handle_of(self.name)


def handle_of(exercise: str) -> str:
    """The shortest thing to type for the exercise with this name."""
    if (number := _number_of(exercise)) is not None:
        return str(number)
    return exercise if re.fullmatch(r"[\w/.-]*", exercise) else f'"{exercise}"'


def _number_of(exercise: str) -> int | None:
    digits = exercise.partition("_")[0]
    return int(digits) if digits.isdecimal() and "/" not in exercise else None


class Kind(StrEnum):
    EXAMPLE = "example"
    SEEDED = "seeded"
    TRANSCRIPT = "transcript"
    PROPERTY = "property"
    RULE = "rule"
    TEST = "test"
    GROWTH = "growth"
    FAULTS = "faults"


class Form(StrEnum):
    """How a check was written, which says how it is decided."""

    EXAMPLES = "examples"
    REFERENCE = "reference"
    SCENARIO = "scenario"
    PROPERTY = "property"
    TEST = "test"
    CALLS = "calls"
    FORBIDS = "forbids"
    REQUIRES = "requires"
    GROWTH = "growth"
    FAULTS = "faults"

    @property
    def is_rule(self) -> bool:
        """Whether it is about how a program is written."""
        return self in (Form.CALLS, Form.FORBIDS, Form.REQUIRES)

    @property
    def is_planned(self) -> bool:
        """Whether it has a plan in place of cases.

        Its module in `recorder.planned` makes the plan, and that in `judge.planned` follows it.
        """
        return self in (Form.GROWTH, Form.FAULTS)


class Check(NamedTuple):
    name: str
    form: Form
    kind: Kind
    target: str
    points: float
    title: Text
    cases: tuple[Case, ...] = ()
    request: Request = Request()
    """How a worker is to run the cases."""
    names: tuple[str, ...] = ()
    """For a rule: the function to call, or what is forbidden or required."""
    declaration: int | None = None
    """For a generated check: its position in `checks.py` or `hidden.py`."""
    hidden: bool = False
    settled: tuple[str, ...] | None = None
    """For a check whose inputs are inferred: what the search has settled about them."""
    plan: str = ""
    """For a planned check: as `grader.course.plans` packs it."""

    @property
    def drawn(self) -> bool:
        return any(case.seed is not None for case in self.cases)

    @property
    def is_inferred(self) -> bool:
        return self.settled is not None

    @property
    def standard(self) -> Standard | None:
        return self.cases[0].standard if self.cases else None

    def with_standard(self, **options: Any) -> "Check":
        assert self.standard
        standard = self.standard._replace(**options)
        return self._replace(cases=tuple(case._replace(how=standard) for case in self.cases))


def request_for(target: str, form: Form, views: tuple[View, ...] | None) -> Request:
    """For a recorded check. A scenario or property may use functions beside the main program."""
    only_runs = target == MAIN and form not in (Form.SCENARIO, Form.PROPERTY)
    return Request(Start.NOTHING if only_runs else Start.DEFINITIONS, views)


def test_case(script: bytes) -> Case:
    """A test has no answer: it passes where nothing is raised."""
    return Case(script, b"[{}]", (Comparison(),))


class Variant(NamedTuple):
    """A Dodona exercise's checks in one language, and the words that point to that language."""

    cues: tuple[str, ...]
    checks: tuple[Check, ...]
    language: str = ""
    """Empty for the tests as they are written."""


def cues_in(text: str) -> set[str]:
    """The words of a translation or a program, as a variant is recognised by them."""
    return set(re.findall(r"[^\W\d_]+", text))


class KnownMistake(NamedTuple):
    """A hint for when `target` fails with `diagnosis`, or answers as `case` does."""

    target: str
    hint: Text
    diagnosis: str | None
    case: Case | None


class SourceFile(NamedTuple):
    path: str
    text: str


class Module(NamedTuple):
    """A file that students write beside the entry point."""

    file: str
    names: tuple[str, ...]
    """What it defines, and no file before it does. A step looks for these here."""


class Docstring(NamedTuple):
    """Of a stub, with examples in it."""

    file: str
    line: int
    text: str


class Suite(NamedTuple):
    """All that it takes to grade one exercise, with nothing left to read from disk."""

    exercise: str
    filename: str
    limits: Limits
    checks: tuple[Check, ...]
    files: tuple[tuple[str, bytes], ...] = ()
    given: str = ""
    hints: tuple[Text, ...] = ()
    mistakes: tuple[KnownMistake, ...] = ()
    stub_digest: str = ""
    declarations: SourceFile | None = None
    hidden_declarations: SourceFile | None = None
    variants: tuple[Variant, ...] = ()
    resources: tuple[tuple[str, bytes], ...] = ()
    """The files that a teacher's custom checks may read, and student code may not."""
    total_seconds: float | None = None
    """CPU time for a whole submission, where the format sets that."""
    modules: tuple[Module, ...] = ()
    docstrings: tuple[Docstring, ...] = ()
    stub_code: str = ""
    """A fingerprint of the stubs without their docstrings."""

    @property
    def test_files(self) -> tuple[tuple[str, bytes], ...]:
        """The public ones, with what they need."""
        tests = (check for check in self.checks if check.form is Form.TEST and not check.hidden)
        return next((check.request.files for check in tests), ())

    @property
    def file_names(self) -> list[str]:
        return [name for name, _ in self.files]

    @property
    def module_files(self) -> list[str]:
        return [module.file for module in self.modules]

    @property
    def max_score(self) -> float:
        return tidy(sum(check.points for check in self.checks))

    def with_seconds(self, seconds: float) -> "Suite":
        """With at least this much time for a case."""
        return self._replace(limits=self.limits._replace(seconds=max(seconds, self.limits.seconds)))

    def job_for(self, sources: dict[str, str], entry: str) -> Job:
        seconds, memory_mb, output_kb = self.limits
        memory, output = int(memory_mb) << 20, int(output_kb) << 10
        job = Job(sources, entry, self.given, self.files, seconds, memory, output)
        return job._replace(total_seconds=self.total_seconds, modules=self.modules)


def tidy(points: float) -> float:
    """Points without float noise, and whole where they are whole."""
    points = round(points, 6)
    return int(points) if points == int(points) else points
