"""The reference in a worker, held to being a usable source of answers."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

from grader.course.declarations import CASES, Declaration
from grader.course.errors import CourseError
from grader.course.model import MAIN, Form, Module, Suite, request_for
from grader.course.visible import clipped
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.fairness import DisturbedReference, Fairness
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline, names_in, place_of, words_in
from grader.recorder.views import Classes
from grader.script import wire
from grader.script.case import Case
from grader.script.drawings.model import drawing_in
from grader.script.effects import effects_of
from grader.script.expectations import Standard
from grader.script.observations import Observation, Place
from grader.script.requests import Probe, Request, SyntaxProblem
from grader.script.steps import Run, Step, source_of
from grader.search.days import first_stated
from grader.words import Phrase

# A reference may take this many times the course's limit. Students then get more time.
_PATIENCE = 5
_COST_OF_A_FIGURE = 15
_DISTURBED_SLOWDOWN, _LEAST_DISTURBED_SECONDS = 200, 1
_DRAWING_NAMES = frozenset(("random", "sample", "rvs"))
_SEED = r"\bseed ?(\(\w|= ?\d)"
_ALL_LINES = Probe("budget", (str(1 << 60),))
_COUNTING_SLOWDOWN = 50
# From 3.12 on, Python's own makes up for rounding errors, which would give another recording.
_PLAIN_SUM = """
from functools import reduce as _reduce
from operator import add as _add
def sum(items, /, start=0): return _reduce(_add, items, start)
"""
_TO_THE_LETTER = Standard(0, ordered=True, silence=True, arguments=True, floats_in_text=False)
_TOLD_STOPS = ("slow", "memory", "output", "input", "disk", "drawing")


class UnsteadyError(CourseError):
    """The reference answers one input in two ways."""


class Reference:
    """`public_text` gives all that students are told: the statement and the stub."""

    def __init__(
        self,
        workers: Workers,
        suite: Suite,
        path: Path,
        submission: Submission,
        public_text: Callable[[], str],
    ) -> None:
        self.path, self.suite = str(path), suite._replace(total_seconds=None)
        self.submission, self.public_text = submission, public_text
        for cell, broken in submission.broken_cells():
            if not cell.magic:
                raise self.error_at(broken.place, _named(broken))
        patient = self.suite.with_seconds(_PATIENCE * suite.limits.seconds)
        self.outline, given = Outline.of(submission), Outline(suite.given)
        if "sum" in names_in([self.outline.tree]) - {*given.names(), *self.outline.names()}:
            patient = patient._replace(given=suite.given + _PLAIN_SUM)
        self.runner = open_runner(patient, self.submission, workers)
        if syntax := self.runner.syntax:
            self.runner.retire()
            raise self.error_at(syntax.place, _named(syntax))
        self._disturbed = DisturbedReference(patient, submission, workers)
        self.may_draw = any(map(_may_draw, (self.outline, given)))
        self.classes = Classes((given, self.outline), public_text)
        self.note_examples(
            case for check in suite.checks if check.form is Form.EXAMPLES for case in check.cases
        )

    def __enter__(self) -> "Reference":
        return self

    def __exit__(self, *_: object) -> None:
        self._disturbed.close()
        self.runner.retire()

    @cached_property
    def shows_seed(self) -> bool:
        """Whether students are told of a seed, which asks for the reference's way of drawing."""
        declared = self.suite.declarations.text if self.suite.declarations else ""
        told = self.public_text() + declared
        seeds_itself = any(
            isinstance(node, ast.Call) and node.args and "seed" in words_in([node.func])
            for node in ast.walk(self.outline.tree)
        )
        return bool(re.search(r"\bseed\b" if seeds_itself else _SEED, told))

    def note_examples(self, cases: Iterable[Case]) -> None:
        """They show what the statement specifies of each class."""
        self._examples = list(cases)
        self._views = self.classes.views(self._examples)

    def day_for(self, target: str | None) -> date | None:
        """Of the examples that state one. A target whose own examples state none gets none."""
        scripts = [case.steps for case in self._examples]
        own = [steps for steps in scripts if target in _named_in(steps)]
        return first_stated(step for steps in own or scripts for step in steps)

    def request(self, target: str, form: Form) -> Request:
        views = self.classes.views_in_examples() if form is Form.EXAMPLES else self._views
        return request_for(target, form, views)

    def fairness(self, request: Request, slowest: float = 0) -> Fairness:
        """`slowest` is the time of the slowest case: a disturbed reference may never finish."""
        seconds = max(_DISTURBED_SLOWDOWN * slowest, _LEAST_DISTURBED_SECONDS)
        return Fairness(self._disturbed, request._replace(seconds=seconds))

    def require_moment(self, steps: Sequence[Step], request: Request, path: str, line: int) -> None:
        """Of an example whose answer hangs on the clock. The CourseError shows what to add."""
        case = Case(wire.write_script(steps), wire.EMPTY)
        if self.fairness(request._replace(probes=())).hanging_on_clock([case]):
            fence, day = "console" if isinstance(steps[-1], Run) else "pycon", first_stated(steps)
            key = "clock.no-time" if day else "clock.no-day"
            problem = Phrase(key, fence=fence, day=f"{day or date.today():%Y-%m-%d}")
            raise CourseError(path, line, problem)

    def only_reorders(self, written: str, given: str, case: Case, request: Request) -> bool:
        """Whether an example differs from what the reference gives by a set's order alone."""
        is_alike = sorted(written.strip()) == sorted(given.strip())
        return is_alike and bool(self.fairness(request).by_set_order([case]))

    def cases_for(self, declaration: Declaration) -> int:
        return declaration.cases or self.affordable(declaration.target, CASES)

    def affordable(self, target: str | None, count: int) -> int:
        """Of this many cases, where the author has named no number: a figure is slow to make."""
        outline = self.outline
        code = outline.code_of(target) if target else outline.tree.body
        plotting = {"plot", *outline.imported_from("matplotlib", "seaborn")}
        drawn = (drawing_in(case.shown[-1]) for case in self._examples)
        draws = plotting & words_in(code) or outline.imports("turtle") or any(drawn)
        return count // _COST_OF_A_FIGURE if draws else count

    def lines_run(self, scripts: Sequence[bytes], request: Request) -> list[int]:
        seconds = _COUNTING_SLOWDOWN * self.suite.limits.seconds
        replies = self.runner.run(scripts, request._replace(probes=(_ALL_LINES,), seconds=seconds))
        shown = map(wire.read_reply, replies)
        return [sum(seen.probed.get(_ALL_LINES.name, 0) for seen in steps) for steps in shown]

    def answers(self, scripts: Sequence[bytes], request: Request) -> list[bytes]:
        """A reply for each script. Raises CourseError for one that stops or is refused."""
        replies = list(self.runner.run(scripts, request))
        for script, reply in zip(scripts, replies, strict=False):
            observed = wire.read_reply(reply)
            if any(seen.stopped or seen.forbidden for seen in observed):
                self.refuse_ending(wire.read_script(script), observed)
        return replies

    def repeatable_answers(self, scripts: Sequence[bytes], request: Request) -> list[bytes]:
        """Also asks in reverse, in a new worker: no answer may hang on time or an earlier call."""
        replies = self.answers(scripts, request)
        self.runner.retire()
        again = self.answers(scripts[::-1], request)[::-1]
        for script, first, second in zip(scripts, replies, again, strict=True):
            if first != second and _differ(script, first, second):
                if self.runner.isolates:
                    fault = self.fault(Phrase("reference.unsteady"), wire.read_script(script))
                    raise UnsteadyError(fault.path, fault.line, fault.problem)
                self.runner.isolates = True  # One run of a program may have spoilt the next.
                return self.repeatable_answers(scripts, request)
        return replies

    def refuse_ending(self, steps: Sequence[Step], observed: Sequence[Observation]) -> None:
        """Raises CourseError if a step was stopped or did something forbidden."""
        for end, seen in enumerate(observed, 1):
            if seen.forbidden:
                action, subject, place = seen.forbidden
                problem = Phrase("reference.forbidden", action=f"{action} {subject}".strip())
                raise self.fault(problem, steps[:end], place)
            if stopped := seen.stopped:
                other = "time" if stopped.reason.is_timeout else "exit"
                key = stopped.reason if stopped.reason in _TOLD_STOPS else other
                taken = steps if stopped.from_outside else steps[:end]
                raise self.fault(Phrase(f"reference.stop.{key}"), taken, stopped.place)

    def refuse_failed_load(self) -> None:
        """Raises CourseError if a top-level statement, such as an import, went wrong."""
        for seen in self.runner.load_problems:
            if seen.raised:
                raise self.raised((), seen)

    def raised(
        self, steps: Sequence[Step], seen: Observation, advice: Phrase | str = ""
    ) -> CourseError:
        """The error to raise for an exception of the reference's."""
        assert seen.raised
        kind, (_, message, place) = seen.raised.kind, seen.raised
        if steps and (place is None or kind == "NameError"):
            self.refuse_failed_load()
        if missing := self.missing_package(seen):
            return missing
        if kind == "FileNotFoundError":
            advice = Phrase("reference.advice.file")
        problem = Phrase(
            "reference.raises", kind=kind, message=clipped(message, 120), advice=advice
        )
        return self.fault(problem, steps, place)

    def missing_package(self, seen: Observation) -> CourseError | None:
        """The error for an import that failed, which no input is to blame for."""
        if not (seen.raised and seen.raised.place and seen.raised.kind == "ModuleNotFoundError"):
            return None
        if not (found := re.fullmatch(r"No module named '(\w+)'", seen.raised.message)):
            return None
        return self.error_at(seen.raised.place, Phrase("reference.package", name=found[1]))

    def fault(
        self, problem: Phrase, steps: Sequence[Step], place: Place | None = None
    ) -> CourseError:
        """About what the reference does `{on}` these steps. By default at what they call."""
        shown = (repr(step.typed) if isinstance(step, Run) else source_of(step) for step in steps)
        key = "reference.on-input" if steps and isinstance(steps[0], Run) else "reference.on"
        on = Phrase(key, steps=clipped("; ".join(shown), 300)) if steps else ""
        if place is None and steps:
            called = (callee.name for callee in effects_of(steps[-1]).calls)
            target = next((name for name in called if name in self.outline.definitions), MAIN)
            place = self.place_of(target)
        return self.error_at(place, Phrase(problem.key, on=on, **problem.values))

    def error_at(self, place: Place | None, problem: Phrase) -> CourseError:
        found = place and self.submission.locate(place)
        if not found:
            return CourseError(self.path, None, problem)
        path = Path(self.path).parent / found.file if found.file else self.path
        if found.cell:
            problem = Phrase("reference.cell", cell=found.cell, line=found.line, problem=problem)
        return CourseError(path, None if found.cell else found.line, problem)

    def place_of(self, target: str) -> Place:
        outline = self.outline
        node = outline.definitions.get(target) or next(iter(outline.main_program()), None)
        return place_of(node) or Place(1)

    def line_of(self, target: str) -> int:
        """Of the entry point; its first for a target that is elsewhere."""
        place = self.place_of(target)
        return 1 if place.file or self.submission.notebooks else place.line


def modules_in(submission: Submission, files: Iterable[str]) -> tuple[Module, ...]:
    """These files of a reference, each with what it defines."""
    taken, modules = set(Outline(submission.source).names()), []
    for file in files:
        names = [name for name in Outline(submission.sources[file]).names() if name not in taken]
        modules.append(Module(file, tuple(name for name in names if not name.startswith("_"))))
        taken.update(names)
    return tuple(modules)


def _named_in(steps: Sequence[Step]) -> set[str]:
    if isinstance(steps[-1], Run):
        return {MAIN}
    return {name for step in steps for name in effects_of(step).reads}


def _may_draw(outline: Outline) -> bool:
    if outline.imports("random"):
        return True
    has_library = outline.imported_from("numpy", "pandas", "scipy")
    return bool(has_library and _DRAWING_NAMES & words_in([outline.tree]))


def _named(problem: SyntaxProblem) -> Phrase:
    return Phrase("course.exception", kind=problem.kind, message=problem.message)


def _differ(script: bytes, first: bytes, second: bytes) -> bool:
    """Whether either reply fails where the other is the expected one."""
    pairs = ((first, second), (second, first))
    return any(examine(Case(script, expected, _TO_THE_LETTER), got) for expected, got in pairs)
