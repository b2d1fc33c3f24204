"""From one target's examples and the reference to fair inputs."""

import ast
import contextlib
from collections.abc import Mapping, Sequence

from grader.course import locate
from grader.course.model import MAIN, Exercise, Form
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.judge.isolation import open_runner
from grader.judge.outline import Function, Outline, names_in
from grader.recorder.drawings import colours_for
from grader.recorder.inputs.evidence import IdleCode
from grader.recorder.inputs.forms.base import CannotInferError, InputForm
from grader.recorder.inputs.forms.call_examples import NeedsObjectsError
from grader.recorder.inputs.forms.calls import read_annotations, read_calls
from grader.recorder.inputs.forms.days import with_days
from grader.recorder.inputs.forms.files import data_files
from grader.recorder.inputs.forms.stories import read_stories
from grader.recorder.inputs.forms.typed import read_typed
from grader.recorder.inputs.reading.landmarks import Landmarks
from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.reading.sites import Sites
from grader.recorder.inputs.search import Search
from grader.recorder.inputs.space.guesses import Reading
from grader.recorder.inputs.space.positions import Role
from grader.recorder.inputs.space.space import Space
from grader.recorder.inputs.trying.bench import Bench, may_give_none, measuring
from grader.recorder.inputs.trying.directions import Directions
from grader.recorder.inputs.trying.marks import Marks
from grader.recorder.inputs.trying.rivals import Rivals
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.script.observations import Observation
from grader.script.steps import Seed, Step
from grader.search.days import first_stated

_SEEDS = (0, 1, 2)


class Inference(contextlib.ExitStack):
    """All that it takes to search one target's inputs. It holds two workers until it is closed.

    Raises CannotInferError, UnclearAnswerError, CourseError for a mistake in `checks.py`, and
    WorkerError.
    """

    def __init__(
        self,
        target: str,
        examples: Sequence[Case],
        exercise: Exercise,
        reference: Reference,
        seed: int,
    ) -> None:
        super().__init__()
        self.target, self._reference = target, reference
        self.request = reference.request(target, Form.REFERENCE)
        self.directions = Directions(target, reference.suite.declarations, reference.outline)
        statement = locate.read_statement(exercise, exercise.course.language)
        told = " ".join([reference.public_text(), *self.directions.raises])
        self.prose = prose = Prose(statement, told)
        self._files = list(data_files(reference.suite.files))
        columns = (column for file in self._files for column in file.columns)
        code = _code_for(target, reference.outline)
        groups = [*prose.enumerations(), *columns, *colours_for(examples, statement)]
        self._landmarks = Landmarks(code, groups, prose.series_of_words)
        self.sites = sites = Sites(reference.submission, prose)
        with contextlib.ExitStack() as opened:
            measured = opened.enter_context(self._runner(sites.measured))
            edited = opened.enter_context(self._runner(reference.submission))
            self.form = self._with_surroundings(self._read(examples, measured), examples)
            self.bench = Bench(self.form, sites, prose, self.directions, measured, self.request)
            if may_give_none(reference.outline.definitions.get(target)):
                self.bench.screen.allow_none()
            self.rivals = Rivals(target, exercise, reference, sites, edited, self.request)
            is_procedure = target in reference.outline.procedures()
            self.bench.compares_arguments = self.rivals.compares_arguments = is_procedure
            marks = Marks(self.bench.examples(), sites, prose, self.rivals)
            self.limits: dict[str, float] = {}
            self.search = Search(self._space(), self.bench, marks, seed)
            self.push(opened.pop_all())

    def evidence(self) -> IdleCode:
        return IdleCode(self.search, self.sites, self.prose, self.rivals)

    def widen(self, limits: Mapping[str, float]) -> None:
        self.limits |= limits
        self.search.use(self._space())

    def _space(self) -> Space:
        form = self.form
        # That an example is run under several seeds makes it no more evidence.
        is_seeded = any(position.role is Role.SEED for position in form.positions)
        examples = {repr(values[:-1] if is_seeded else values): values for values in form.examples}
        reading = Reading(
            list(examples.values()), form.labels, self._landmarks, self.prose, self.limits
        )
        return Space(form.positions, reading)

    def _runner(self, submission: Submission) -> Runner:
        """Its runs share a worker. Whatever is recorded is answered once more, on its own."""
        runner = open_runner(self._reference.suite, submission, self._reference.runner.workers)
        runner.isolates = False
        return runner

    def _read(self, examples: Sequence[Case], measured: Runner) -> InputForm:
        reference, outline = self._reference, self._reference.outline

        def observe(steps: Sequence[Step]) -> Observation:
            return reference.runner.observe(steps, self.request)[-1]

        def listen(steps: Sequence[Step], columns: Mapping[str, int]) -> Observation:
            return measured.observe(steps, measuring(self.request, columns))[-1]

        if self.target == MAIN:
            return read_typed(examples, self.sites.measured, self._landmarks, listen)
        definition = outline.definitions.get(self.target)
        if definition is None:
            raise CannotInferError("no-definition")
        if isinstance(definition, Function):
            with contextlib.suppress(NeedsObjectsError):  # It is then drawn as a class is.
                files = reference.suite.file_names
                form = read_calls(definition, examples, outline, files, observe)
                return form or read_annotations(definition, outline, observe)
        return read_stories(examples, outline)

    def _with_surroundings(self, form: InputForm, examples: Sequence[Case]) -> InputForm:
        """With the data files that it is given, and a seed if it draws.

        A function that knows a file's name by itself may have read it before the call.
        """
        given = [value for example in form.examples for value in example if type(value) is str]
        for file in self._files:
            is_known = file.name in self._landmarks.texts
            if self.target != MAIN and file.name in given and not is_known:
                form = file.passed_to(form)
            elif file.name in given or (self.target == MAIN and is_known):
                form = file.added_to(form)
        stated = (step for case in examples for step in case.steps)
        if day := first_stated(stated) if examples else self._reference.day_for(self.target):
            form = with_days(form, day, examples)
        draws = any(seen.draws for case in examples for seen in case.shown)
        if draws or (not examples and self._reference.may_draw):
            steps = (step for case in examples for step in case.steps)
            shown = [step.number for step in steps if isinstance(step, Seed)]
            form = form.seeded(list(dict.fromkeys(shown)) or _SEEDS)
        return form


def _code_for(target: str, outline: Outline) -> list[ast.stmt]:
    """With the constants at the top of the file that it uses."""
    code = outline.code_of(target)
    named = names_in(code)
    tables = (
        node for node in outline.main_program() if isinstance(node, ast.Assign | ast.AnnAssign)
    )
    return code + [node for node in tables if node not in code and names_in([node]) & named]
