"""The mutants of one target, and the inputs on which each answers otherwise than the reference."""

from collections.abc import Iterator, Sequence

from grader.course.model import MAIN, Exercise
from grader.execution.runner import Runner
from grader.recorder.inputs.reading.sites import Sites
from grader.recorder.inputs.trying.trials import Trial, answer_in
from grader.recorder.mutants import equivalents
from grader.recorder.mutants.changes import Change, all_changes
from grader.recorder.mutants.mutants import Mutant, fused, mutants_in
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.observations import Place
from grader.script.requests import Request
from grader.script.steps import Edit

_MOST_SLIPS = 100
_PORTIONS = (6, 30, 120, 250)
_ROUNDS_FOR_A_MUTANT, _LINES_A_ROUND = 20_000, 10
_SECONDS = 0.5


class Rivals:
    """`runner` has the reference, and is edited into one mutant after another."""

    def __init__(
        self,
        target: str,
        exercise: Exercise,
        reference: Reference,
        sites: Sites,
        runner: Runner,
        request: Request,
    ) -> None:
        self._runner, self._request, self._sites = runner, request, sites
        self._entry, self._loads = reference.submission.entry, target != MAIN
        self._sources = reference.submission.sources
        self.compares_arguments = False
        self._scopes = {target, *reference.outline.uses(target)}
        self._reference = reference.submission
        self._accepted = equivalents.read(exercise.reference.parent / equivalents.FILENAME)
        self._passed: dict[Mutant, set[bytes]] = {}
        self._edited = ""
        found = mutants_in(self._reference, all_changes, self._scopes)
        # What the author has accepted is no evidence, and needs no case. A tie stays a tie.
        found = [
            mutant
            for mutant in found
            if mutant.change is Change.TIE
            or not any(mark.covers(mutant) for mark in self._accepted)
        ]
        slips = [mutant for mutant in found if mutant.change is Change.SLIP]
        self.all = [mutant for mutant in found if mutant.change is not Change.SLIP]
        self.all += slips[:: len(slips) // _MOST_SLIPS + 1]

    def first_telling(self, mutant: Mutant, trials: Sequence[Trial]) -> Trial | None:
        """Among the first few hundred that run the changed line."""
        passed = self._passed.setdefault(mutant, set())
        left: list[Trial] = []
        rounds = 0
        for trial in self._reaching(mutant, trials):
            if (
                trial.script not in passed
                and (rounds := rounds + trial.rounds) > _ROUNDS_FOR_A_MUTANT
                and left
            ):
                break
            left += [] if trial.script in passed else [trial]
        for size in _PORTIONS:
            portion, left = left[:size], left[size:]
            if found := self.telling(mutant, portion):
                return found[0]
            passed.update(trial.script for trial in portion)
        return None

    def telling(self, mutant: Mutant, trials: Sequence[Trial]) -> list[Trial]:
        if not trials:
            return []
        file = mutant.file or self._entry
        edits = [Edit(file, mutant.source, self._loads)]
        if self._edited not in ("", file):
            edits.insert(0, Edit(self._edited, self._sources[self._edited], False))
        self._edited = file
        lines = _LINES_A_ROUND * max(trial.rounds for trial in trials)
        request = fused(self._request, lines)._replace(seconds=_SECONDS)
        scripts = [wire.write_script(edits), *(trial.script for trial in trials)]
        _, *replies = self._runner.run(scripts, request)
        found = [
            trial
            for trial, reply in zip(trials, replies, strict=False)
            if answer_in(wire.read_reply(reply), self.compares_arguments) != trial.answer
        ]
        if not replies or self._runner.load_problems:
            self._runner.retire()  # The next request would load this mutant again.
        return found if replies else list(trials)

    def _reaching(self, mutant: Mutant, trials: Sequence[Trial]) -> Iterator[Trial]:
        block = self._sites.block_at(Place(mutant.line, mutant.file))
        return (trial for trial in trials if block is None or block in trial.blocks)
