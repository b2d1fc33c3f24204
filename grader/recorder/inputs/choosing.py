"""Picks the inputs to record from those that were tried."""

from binascii import crc32
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from grader.recorder.inputs.search import Search, notable
from grader.recorder.inputs.trying.rivals import Rivals
from grader.recorder.inputs.trying.trials import Trial
from grader.recorder.mutants.changes import Change

_FEW_ANSWERS = 12


def chosen(search: Search, rivals: Rivals, count: int) -> list[Trial]:
    """The smallest for each mutant, feature and dropped guess; then of every sort in turn."""
    within = sorted(search.within(), key=lambda trial: trial.size)
    breaking = {
        name: trial for trial in reversed(within) for name in sorted(search.broken_by(trial))
    }
    needed = [*notable(within), *breaking.values(), *within[: count // 10]]
    # Most ways through a reference are those of tiny inputs, and many bugs need more.
    sorts = varied(within)
    near = [
        near_example
        for near_example in search.near_examples
        if search.broken_by(near_example) <= search.allowed
    ]
    others = _distinct(_in_turns([sorts[::2], sorts[1::2], within[::-1], _distinct(near)]))
    first = sorted(_distinct([*needed, *others[: count // 3]]), key=lambda trial: trial.size)
    mutants = (mutant for mutant in rivals.all if mutant.change is not Change.TIE)
    telling = (rivals.first_telling(mutant, _distinct([*first, *others])) for mutant in mutants)
    return _distinct([*filter(None, telling), *needed, *others])[:count]


def varied(trials: Sequence[Trial]) -> list[Trial]:
    """Each way through the reference gets its turn, and on each way each of a few answers."""
    has_few = len({trial.answer for trial in trials}) <= _FEW_ANSWERS
    ways: dict[object, dict[str, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for trial in sorted(trials, key=lambda trial: crc32(trial.script)):
        ways[frozenset(trial.blocks)][trial.answer if has_few else ""].append(trial)
    return _in_turns(_in_turns(answers.values()) for answers in ways.values())


def _in_turns(groups: Iterable[list[Trial]]) -> list[Trial]:
    return [trial for turn in zip_longest(*groups) for trial in turn if trial]


def _distinct(trials: Iterable[Trial]) -> list[Trial]:
    return list({trial.script: trial for trial in trials}.values())
