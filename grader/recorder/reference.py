"""The reference in a worker, held to being a usable source of answers."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeGuard

from grader.course.declarations import CASES, Declaration
from grader.course.errors import CourseError
from grader.course.model import MAIN, Form, Module, Suite, request_for
from grader.course.visible import clipped
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.fairness import Fairness
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline, place_of
from grader.recorder.views import Classes
from grader.script import wire
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.expectations import Standard
from grader.script.observations import Observation, Place, StopReason
from grader.script.requests import Request
from grader.script.steps import Run, Step, source_of

NOT_DETERMINISTIC = "is not deterministic: it answers in two ways"
_FOR_LINGERING_STATE = (
    "; if it counts or keeps something between calls, show that in one block of examples, "
    "or let a `property` assert the differences"
)
# A reference may take this many times the course's limit. Students then get more time.
_PATIENCE = 5
_COST_OF_A_FIGURE = 15
_DISTURBED_SLOWDOWN, _LEAST_DISTURBED_SECONDS = 100, 0.5
_DRAWS_WITH_NUMPY = (r"\b(numpy|pandas|scipy)\b", r"\b(random|sample|rvs)\b")
_TO_THE_LETTER = Standard(0, ordered=True, silence=True, arguments=True, floats_in_text=False)
_STOPS = {
    **{reason: "does not finish in time" for reason in StopReason if reason.is_timeout},
    StopReason.SLOW: "is too slow for this many cases",
    StopReason.MEMORY: "runs out of memory",
    StopReason.OUTPUT: "prints too much",
    StopReason.INPUT: "keeps asking for input",
    StopReason.DISK: "writes too much",
}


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
        for _, broken in submission.broken_cells():
            raise self.error_at(broken.place, f"{broken.kind}: {broken.message}")
        patient = self.suite.with_seconds(_PATIENCE * suite.limits.seconds)
        self.runner = open_runner(patient, self.submission, workers)
        if syntax := self.runner.syntax:
            self.runner.retire()
            raise self.error_at(syntax.place, f"{syntax.kind}: {syntax.message}")
        self.outline, given = Outline.of(submission), Outline(suite.given)
        self.may_draw = self.outline.imports("random") or given.imports("random")
        code = "\n".join((*submission.sources.values(), suite.given))
        self.may_draw |= all(re.search(words, code) for words in _DRAWS_WITH_NUMPY)
        self.classes = Classes((given, self.outline), public_text)
        self.note_examples(
            case for check in suite.checks if check.form is Form.EXAMPLES for case in check.cases
        )

    def __enter__(self) -> "Reference":
        return self

    def __exit__(self, *_: object) -> None:
        self.runner.retire()

    def note_examples(self, cases: Iterable[Case]) -> None:
        """They show what the statement specifies of each class."""
        self._views = self.classes.views(cases)

    def request(self, target: str, form: Form) -> Request:
        views = self.classes.views_in_examples() if form is Form.EXAMPLES else self._views
        return request_for(target, form, views)

    def fairness(self, request: Request, slowest: float = 0) -> Fairness:
        """`slowest` is the time of the slowest case: a disturbed reference may never finish."""
        seconds = max(_DISTURBED_SLOWDOWN * slowest, _LEAST_DISTURBED_SECONDS)
        suite = self.suite._replace(limits=self.suite.limits._replace(seconds=seconds))
        return Fairness(suite, self.submission, self.runner.workers, request)

    def cases_for(self, declaration: Declaration) -> int:
        return declaration.cases or self.affordable(declaration.target, CASES)

    def affordable(self, target: str | None, count: int) -> int:
        """Of this many cases, where the author has named no number: a figure is slow to make."""
        code = self.outline.code_of(target) if target else self.outline.tree.body
        text = "\n".join(map(ast.unparse, code))
        imports = (one for one in ast.walk(self.outline.tree) if _imports_plotting(one))
        names = [alias.asname or alias.name for one in imports for alias in one.names]
        draws = any(re.search(rf"\b{re.escape(name)}\b", text) for name in names)
        return count // _COST_OF_A_FIGURE if draws or re.search(r"\.plot[.(]", text) else count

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
            case = Case(script, first, _TO_THE_LETTER)
            if first != second and (examine(case, second) or _swapped(case, second)):
                if self.runner.isolates:
                    raise self.fault(NOT_DETERMINISTIC, case.steps, None, _FOR_LINGERING_STATE)
                self.runner.isolates = True  # One run of a program may have spoilt the next.
                return self.repeatable_answers(scripts, request)
        return replies

    def refuse_ending(self, steps: Sequence[Step], observed: Sequence[Observation]) -> None:
        """Raises CourseError if a step was stopped or did something forbidden."""
        for end, seen in enumerate(observed, 1):
            if seen.forbidden:
                action, subject, place = seen.forbidden
                problem = f"does what no solution may ({action} {subject})".replace(" )", ")")
                raise self.fault(problem, steps[:end], place)
            if stopped := seen.stopped:
                problem = _STOPS.get(stopped.reason, "ends its process")
                raise self.fault(
                    problem, steps if stopped.from_outside else steps[:end], stopped.place
                )

    def refuse_failed_load(self) -> None:
        """Raises CourseError if a top-level statement, such as an import, went wrong."""
        for seen in self.runner.load_problems:
            if seen.raised:
                raise self.raised((), seen)

    def raised(self, steps: Sequence[Step], seen: Observation, advice: str = "") -> CourseError:
        """The error to raise for an exception of the reference's."""
        assert seen.raised
        kind, (_, message, place) = seen.raised.kind, seen.raised
        if steps and (place is None or kind == "NameError"):
            self.refuse_failed_load()
        if missing := self.missing_package(seen):
            return missing
        if kind == "FileNotFoundError":
            advice = "; put the file in the exercise's folder, and name it in the statement"
        return self.fault(f"raises {kind} ({clipped(message, 120)})", steps, place, advice)

    def missing_package(self, seen: Observation) -> CourseError | None:
        """The error for an import that failed, which no input is to blame for."""
        if not (seen.raised and seen.raised.place and seen.raised.kind == "ModuleNotFoundError"):
            return None
        if not (found := re.fullmatch(r"No module named '(\w+)'", seen.raised.message)):
            return None
        problem = f"the reference imports {found[1]}, which is not installed"
        advice = "install its package, and add that to requirements.txt"
        return self.error_at(seen.raised.place, f"{problem}; {advice}")

    def fault(
        self, problem: str, steps: Sequence[Step], place: Place | None = None, advice: str = ""
    ) -> CourseError:
        """An error about what the reference does on `steps`. By default at what they call."""
        shown = "; ".join(
            f"the input {step.typed!r}" if isinstance(step, Run) else source_of(step)
            for step in steps
        )
        on = f" on {clipped(shown, 300)}" if shown else ""
        if place is None and steps:
            called = (one.name for one in effects_of(steps[-1]).calls)
            target = next((one for one in called if one in self.outline.definitions), MAIN)
            place = self.place_of(target)
        return self.error_at(place, f"the reference {problem}{on}{advice}")

    def error_at(self, place: Place | None, problem: str) -> CourseError:
        found = place and self.submission.locate(place)
        if not found:
            return CourseError(self.path, None, problem)
        path = Path(self.path).parent / found.file if found.file else self.path
        if found.cell:
            return CourseError(path, None, f"cell {found.cell}, line {found.line}: {problem}")
        return CourseError(path, found.line, problem)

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
        names = [one for one in Outline(submission.sources[file]).names() if one not in taken]
        modules.append(Module(file, tuple(one for one in names if not one.startswith("_"))))
        taken.update(names)
    return tuple(modules)


def _imports_plotting(node: ast.AST) -> TypeGuard[ast.Import | ast.ImportFrom]:
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return is_import and bool(re.search(r"\b(matplotlib|seaborn)\b", ast.unparse(node)))


def _swapped(case: Case, reply: bytes) -> bool:
    """Whether the recorded answers fail where `reply` is the expected one."""
    return bool(examine(case._replace(answers=reply), case.answers))
