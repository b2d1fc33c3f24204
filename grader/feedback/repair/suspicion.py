"""Where no small edit mends a program: the line that is far likelier at fault than the others.

Such a fault shows all the same: edits of its line turn failing cases in many different ways, and
some of them spoil few others. The weights are fitted to real programs with a known fault.
"""

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeVar

from grader.course.model import Check
from grader.feedback.clues.scene import Code
from grader.feedback.repair.edits import Edited
from grader.feedback.repair.sieve import Fate, Sieve
from grader.judge.outline import Definition, is_blank, names_in, words_in
from grader.script.observations import Place

_CASES_SORTED, _FAILING_TRIED, _PASSING_TRIED, _EDITS_TRIED = 320, 8, 12, 240
_IF_AN_EDIT_HELPS, _POWER_OF_VARIETY, _IF_NOTHING_PASSES, _IF_ROUTINE = 3, 1.2, 12, 1 / 10
_SHARE_TO_NAME = 0.75
_MOST_LINES = 16_000_000
"""If each run took all that it may. Few take a third of that."""
_T = TypeVar("_T")


class Effect(NamedTuple):
    """What one edit does to the cases, as shares."""

    place: Place
    turned: float
    """Of those that fail."""
    kept: float
    """Of those that pass."""


class EditEffects(NamedTuple):
    effects: Sequence[Effect]
    passes_nothing: bool


def evidence_from(
    sieve: Sieve, check: Check, unedited: Edited, edits: Sequence[Edited]
) -> EditEffects:
    """`edits` are those that turn the case that is shown."""
    runs = _MOST_LINES // sieve.lines + 1
    cases = _some([case for case in check.cases if not case.sample], min(_CASES_SORTED, runs))
    fates = list(zip(cases, sieve.fates([unedited], check, cases).get(unedited, ()), strict=False))
    failing = _some([case for case, fate in fates if fate is Fate.WRONG], _FAILING_TRIED)
    passing = [case for case, fate in fates if fate is Fate.RIGHT]
    # An edit that spoils only a rare answer must not look harmless.
    by_answer = {repr((case.shown[-1].value, case.shown[-1].out)): case for case in passing}
    passing = [*_some(passing, _PASSING_TRIED), *_some(list(by_answer.values()), _PASSING_TRIED)]
    cases = [*failing, *passing]
    edits = _some(edits, min(_EDITS_TRIED, runs // len(cases) + 1)) if failing else []
    tried = sieve.fates(edits, check, cases)
    effects = [
        Effect(
            edited.place, _share_right(fates[: len(failing)]), _share_right(fates[len(failing) :])
        )
        for edited, fates in tried.items()
    ]
    return EditEffects(effects, bool(failing and not passing))


def likeliest_line(
    code: Code, suspects: Collection[Place], symptom: Place | None, evidence: EditEffects
) -> Place | None:
    """`symptom` is the line where the fault showed."""
    places = {*_that_act(suspects, code), *(effect.place for effect in evidence.effects)}
    weights = {}
    for place in sorted(places):
        own = {effect for effect in evidence.effects if effect.place == place}
        weight = _IF_AN_EDIT_HELPS ** max((turned * kept for _, turned, kept in own), default=0)
        weight *= (1 + len(own)) ** _POWER_OF_VARIETY
        weight *= _IF_NOTHING_PASSES if place == symptom and evidence.passes_nothing else 1
        weights[place] = weight * (_IF_ROUTINE if _is_routine(place, code) else 1)
    least = max(_SHARE_TO_NAME * sum(weights.values()), 1)  # A routine line alone is not enough.
    return next((place for place, weight in weights.items() if weight >= least), None)


def _that_act(places: Collection[Place], code: Code) -> Iterator[Place]:
    for place in places:
        statement = code.statement_at(place)
        if isinstance(statement, ast.stmt) and not isinstance(statement, Definition):
            if not is_blank(statement) and "__name__" not in code.names_read(place):
                yield place


def _is_routine(place: Place, code: Code) -> bool:
    """It reads the input, or gives a fixed answer. Had that been wrong, an edit would mend it."""
    parts = code.own_parts(place)
    gives = isinstance(code.statement_at(place), ast.Expr | ast.Return)
    return bool({"input", "stdin"} & words_in(parts)) or (gives and names_in(parts) <= {"print"})


def _share_right(fates: Sequence[Fate]) -> float:
    return fates.count(Fate.RIGHT) / len(fates) if fates else 1


def _some(items: Sequence[_T], most: int) -> Sequence[_T]:
    return items[:: len(items) // most + 1]
