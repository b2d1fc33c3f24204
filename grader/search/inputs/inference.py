"""From one target's examples and the reference to fair inputs."""

import ast
import math
import random
import re
from collections.abc import Collection, Sequence

from grader.course.model import MAIN, Check, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.judge.outline import Function, Outline, names_in
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.requests import Probe, Request
from grader.script.steps import Seed
from grader.search.inputs.chance import Below
from grader.search.inputs.directions import Directions
from grader.search.inputs.forms.base import CannotInferError, InputForm, Move, Observe
from grader.search.inputs.forms.call_examples import NeedsObjectsError
from grader.search.inputs.forms.calls import read_calls
from grader.search.inputs.forms.dialogues import read_dialogues
from grader.search.inputs.forms.stories import STATEMENTS, read_stories
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.screening import Candidate, Screen, Tried
from grader.search.inputs.space import Space
from grader.search.inputs.ties import NO_TIES, Ties

_BATCH = 150
_TRIES_PER_INPUT = 12
# Drawing ends where a batch has fewer new inputs than this, but not in the first few batches.
_FEW_NEW, _LEAST_BATCHES = 3, 3
_MOST_LINES = 1_500_000
_SEEDS, _SHOWN_SEED_ONE_IN = 10_000, 3
_REFUSED_ONE_IN = 4
_SIGN_OR_ORDER = re.compile(r" is (0 or more|positive|above|below|at least|at most `)")


class Inference:
    """From the examples in `suite`. `runner` has the reference.

    Raises CannotInferError, CourseError for a mistake in `checks.py`, and WorkerError.
    """

    def __init__(
        self, target: str, suite: Suite, reference: Submission, runner: Runner, request: Request
    ) -> None:
        self._outline = outline = Outline.of(reference)
        self._target, self._runner, self.request = target, runner, request
        self.directions = Directions(target, suite.declarations, outline)
        cases = _examples_for(target, suite)
        landmarks = Landmarks(_code_for(target, outline), suite.file_names)
        self.form = form = self._read(cases, reference, landmarks)
        self._space = Space(form, landmarks)
        self._screen = Screen(form, cases, outline, runner, request)
        self._screen.allow_raising(self.directions.raises)
        if _may_give_none(target, outline):
            self._screen.allow_none()
        self._is_seeded = any(seen.draws for case in cases for seen in case.shown)
        steps = (step for case in cases for step in case.steps)
        self._seeds = [step.number for step in steps if isinstance(step, Seed)]
        self.examples = self._tried_examples()
        """The examples' own inputs, as drawn ones are run."""
        prints = any(one.shown[-1].printed for one in self.examples)
        how = Standard(silence=prints, arguments=target in outline.procedures() and not prints)
        may_tie = landmarks.ranks and not self._is_seeded
        self._ties = Ties(form, self._screen, self.examples if may_tie else (), how)

    @property
    def takes_input(self) -> bool:
        return self._is_seeded or bool(self.form.positions)

    @property
    def tries_refusals(self) -> bool:
        """Whether 0 and negative numbers are drawn too, to be refused as an example shows."""
        return bool(self._screen.refusals) and not self.form.is_story

    def shared(self, statement: str) -> list[str]:
        """The words of the assumptions that the examples and the statement bear out."""
        found = [
            one.words
            for one in self._space.assumptions
            if re.search(one.witness, statement, re.IGNORECASE)
            if STATEMENTS not in one.words
        ]
        if self._ties.are_absent_from_examples:
            found.append(NO_TIES)
        return list(dict.fromkeys(found))

    @property
    def spellings(self) -> Collection[str]:
        """The assumptions that say what a text is, such as a month or a date."""
        return self._space.spellings

    def without(self, assumptions: Sequence[str], dropped: Collection[str]) -> list[str]:
        """With "0 or more" goes "positive"."""
        tighter = {one.words for one in self._space.assumptions if one.weaker in dropped}
        return [one for one in assumptions if one not in dropped and one not in tighter]

    def strongest(self, assumptions: Sequence[str]) -> list[str]:
        """Those that no other among them implies."""
        implied = {one.weaker for one in self._space.assumptions if one.words in assumptions}
        return [one for one in assumptions if one not in implied]

    def kept_by(self, check: Check) -> Collection[str]:
        """A recording of version 1 does not say, and gets all."""
        return self.shared("") if check.assumptions is None else check.assumptions

    def candidate(self, below: Below, kept: Collection[str]) -> Candidate | None:
        """One try at an input. Raises CourseError for a mistake in the author's condition."""
        if self.tries_refusals and below(_REFUSED_ONE_IN) == 1:
            kept = [one for one in kept if not _SIGN_OR_ORDER.search(one)]
        values = self._space.draw(below, kept)
        if values is None or not self.form.fits(values):
            return None
        if not self.directions.allow(values, self.form):
            return None
        moves = self.form.moves(values)
        if self._is_seeded:
            is_shown = self._seeds and below(_SHOWN_SEED_ONE_IN) == 0
            seed = self._seeds[below(len(self._seeds))] if is_shown else below(_SEEDS)
            moves.insert(0, Move(Seed(seed), "seed"))
        return Candidate(values, moves)

    def screened(self, candidates: Sequence[Candidate], kept: Collection[str]) -> list[Tried]:
        """Those that are fair, with the reference's answers."""
        tried = list(self._screen.passed(candidates))
        if self.tries_refusals:
            tried = [
                one for one in tried if self._is_refused(one) or self._space.keeps(one.values, kept)
            ]
        return self._ties.without(tried) if NO_TIES in kept else tried

    def draw(
        self, seed: int, count: int, kept: Collection[str], breaking: str | None = None
    ) -> list[Tried]:
        """Up to about `count` different inputs, each of which breaks `breaking` if that is given.

        Only `random.random` promises the same numbers for a seed in every Python.
        """
        with self._screen.hurrying():
            return self._draw(random.Random(seed), count, kept, breaking)

    def _draw(
        self, chance: random.Random, count: int, kept: Collection[str], breaking: str | None
    ) -> list[Tried]:
        def below(limit: int) -> int:
            return min(int(chance.random() * limit), limit - 1)

        known: set[str] = set()
        found: dict[str, Tried] = {}
        most_lines = self._screen.lines_run + _MOST_LINES
        for batches in range(math.ceil(count * _TRIES_PER_INPUT / _BATCH)):
            batch = []
            for _ in range(_BATCH):
                candidate = self.candidate(below, kept)
                if not candidate or (script := _script_of(candidate)) in known:
                    continue
                known.add(script)
                # Only the reference can tell whether an input has a tie.
                if breaking and breaking != NO_TIES:
                    if self._space.keeps(candidate.values, [breaking]):
                        continue
                batch.append(candidate)
            tried = self.screened(batch, kept)
            if breaking == NO_TIES:
                steady = set(map(id, self._ties.without(tried)))
                tried = [one for one in tried if id(one) not in steady]
            found |= {repr(one.steps): one for one in tried}
            is_dry = len(batch) < _FEW_NEW and batches >= _LEAST_BATCHES
            is_costly = self._screen.is_spent or self._screen.lines_run > most_lines
            if len(found) >= count or is_dry or is_costly:
                break
        return list(found.values())

    def _is_refused(self, tried: Tried) -> bool:
        raised = tried.shown[-1].raised
        return bool(raised and raised.place in self._screen.refusals)

    def _tried_examples(self) -> list[Tried]:
        seed = self._seeds[0] if self._seeds else 0
        opening = [Move(Seed(seed), "seed")] if self._is_seeded else []
        candidates = [Candidate(one, opening + self.form.moves(one)) for one in self.form.examples]
        tried = list(self._screen.passed(candidates))
        if not tried:
            raise CannotInferError("its examples do not work on their own")
        return tried

    def _read(
        self, examples: Sequence[Case], reference: Submission, landmarks: Landmarks
    ) -> InputForm:
        if self._target == MAIN:
            return read_dialogues(
                examples, reference, landmarks, self._observer(Probe("questions"))
            )
        definition = self._outline.definitions.get(self._target)
        if isinstance(definition, Function):
            try:
                return read_calls(definition, examples, self._outline, self._observer())
            except NeedsObjectsError:
                pass  # It is then drawn as a class is.
        elif definition is None:
            raise CannotInferError("it is no function or class")
        return read_stories(examples, self._outline)

    def _observer(self, *probes: Probe) -> Observe:
        request = self.request._replace(probes=probes)
        return lambda steps: self._runner.observe(steps, request)[-1]


def _script_of(candidate: Candidate) -> str:
    return repr([move.step for move in candidate.moves])


def _examples_for(target: str, suite: Suite) -> list[Case]:
    stated = [one for one in suite.checks if one.form is Form.EXAMPLES and not one.hidden]
    # Dodona groups its tests by tab, whatever they call.
    own = [one for one in stated if one.target == target] or stated
    return [case for check in own for case in check.cases]


def _may_give_none(target: str, outline: Outline) -> bool:
    """By its annotation."""
    function = outline.definitions.get(target)
    returns = function.returns if isinstance(function, Function) else None
    return bool(returns and re.search(r"\b(None|Optional)\b", ast.unparse(returns)))


def _code_for(target: str, outline: Outline) -> list[ast.stmt]:
    """With the constants at the top of the file that it uses."""
    code = outline.code_of(target)
    named = names_in(code)
    tables = (one for one in outline.main_program() if isinstance(one, ast.Assign | ast.AnnAssign))
    return code + [one for one in tables if one not in code and names_in([one]) & named]
