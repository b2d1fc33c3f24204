"""Has the measured reference answer inputs, within a budget that is the same on every machine."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from grader.execution.runner import Runner
from grader.judge.outline import Function
from grader.recorder.inputs.forms.base import CannotInferError, InputForm, Move, Played
from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.reading.sites import Sites
from grader.recorder.inputs.space.positions import Input
from grader.recorder.inputs.trying.directions import Directions
from grader.recorder.inputs.trying.screening import Screening
from grader.recorder.inputs.trying.trials import Trial, rounds_in, trial_of
from grader.script import wire
from grader.script.requests import Probe, Request

_ROUNDS_FOR_AN_EXAMPLE = 2_000_000
_LEAST_ROUNDS, _TIMES_THE_EXAMPLES = 2500, 10
_LEAST_BYTES, MOST_BYTES, _BYTES_A_STEP = 2000, 20_000, 100
_ROUNDS_IN_ALL, _MOST_STOPS = 700_000, 5
_SECONDS_FOR_A_ROUND, _LEAST_SECONDS = 1e-5, 0.5

_Script = tuple[list[Move], bytes]


def measuring(
    request: Request, columns: Mapping[str, int], rounds: int = _ROUNDS_FOR_AN_EXAMPLE
) -> Request:
    subjects = str(rounds), wire.dumps(list(columns.items())).decode()
    return request._replace(probes=(Probe("measure", subjects),))


class Bench:
    """`runner` has the measured reference. Raises CannotInferError and WorkerError."""

    def __init__(
        self,
        form: InputForm,
        sites: Sites,
        prose: Prose,
        directions: Directions,
        runner: Runner,
        request: Request,
    ) -> None:
        self.form, self._directions, self._runner = form, directions, runner
        self._request = measuring(request, form.columns)
        self._rounds_run = self._stops = 0
        self._tried: dict[bytes, Trial | None] = {}
        self._longest, self._at_once = MOST_BYTES, len(form.examples)
        pending = [(values, self._script_of(values)) for values in form.examples]
        played = [played for _, played in self._played(pending) if not _has_failed_early(played)]
        self.screen = Screening(played, sites.measured, prose, directions.raises)
        self._played_examples = played
        self.compares_arguments = False
        rounds = max((rounds_in(seen) for run in played for seen in run.shown), default=0)
        self._at_once = _ROUNDS_IN_ALL // (rounds + 1) + 1
        rounds = max(_LEAST_ROUNDS, min(_TIMES_THE_EXAMPLES * rounds, _ROUNDS_FOR_AN_EXAMPLE))
        # What hangs between two rounds, as `9 ** 9 ** 9` does, is ended by the clock.
        seconds = min(max(_LEAST_SECONDS, rounds * _SECONDS_FOR_A_ROUND), runner.job.seconds)
        self._request = measuring(request, form.columns, rounds)._replace(seconds=seconds)
        self._rounds_run = 0

    @property
    def is_spent(self) -> bool:
        return self._stops >= _MOST_STOPS or self._rounds_run > _ROUNDS_IN_ALL

    def renew(self) -> None:
        """With half of a budget, for another job."""
        self._rounds_run, self._stops = min(self._rounds_run, _ROUNDS_IN_ALL // 2), 0

    def examples(self) -> list[Trial]:
        usual = filter(None, map(self.screen.usual_part, self._played_examples))
        trials = [trial_of(played, self.compares_arguments) for played in usual]
        if not trials:
            raise CannotInferError("examples-depend")
        longest = max(len(trial.answer) for trial in trials)
        self._longest = min(max(_TIMES_THE_EXAMPLES * longest, _LEAST_BYTES), MOST_BYTES)
        return trials

    def tried(self, inputs: Sequence[Input]) -> list[Trial | None]:
        """None for each that the reference does not answer in a usual way."""
        scripts = list(map(self._script_of, inputs))
        new = {script[1]: (values, script) for values, script in zip(inputs, scripts, strict=True)}
        pending = [pair for script, pair in new.items() if script not in self._tried]
        for script, played in self._played(pending):
            usual = self.screen.usual_part(played)
            trial = None
            if usual and self._directions.allow(usual, self.form):
                trial = trial_of(usual, self.compares_arguments)
                is_short = len(trial.answer) <= self._longest + _BYTES_A_STEP * len(usual.moves)
                is_cut = len(usual.moves) < len(played.moves)
                trial = trial._replace(is_cut=is_cut) if is_short else None
            self._tried[script] = trial
        return [self._tried.get(script) for _, script in scripts]

    def _script_of(self, values: Input) -> _Script:
        moves = self.form.moves(values)
        return moves, wire.write_script(move.step for move in moves)

    def _played(self, pending: list[tuple[Input, _Script]]) -> Iterator[tuple[bytes, Played]]:
        while pending and not self.is_spent:
            scripts = [script for _, (_, script) in pending[: self._at_once]]
            replies = list(self._runner.run(scripts, self._request))
            for (values, (moves, script)), reply in zip(pending, replies, strict=False):
                if reply.startswith(wire.LAST):
                    self._stops += 1
                    continue
                shown = wire.read_reply(reply)
                self._rounds_run += sum(map(rounds_in, shown))
                yield script, self.form.taken(Played(values, moves, shown))
            del pending[: len(replies)]


def may_give_none(definition: ast.AST | None) -> bool:
    """By its annotation."""
    returns = definition.returns if isinstance(definition, Function) else None
    return bool(returns and re.search(r"\b(None|Optional)\b", ast.unparse(returns)))


def _has_failed_early(played: Played) -> bool:
    """As one does that needs what the lines before it have made, or another way of chance."""
    raised = played.shown[-1].raised
    kinds = ("NameError", "EOFError", "FileNotFoundError", "OverBudget")
    return bool(raised and (raised.kind in kinds or not raised.place))
