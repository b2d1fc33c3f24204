"""Where no small edit mends a program: the condition in which one comes nearest to that.

A condition that forgets a case needs more than a small edit. It shows all the same, since some edit
of it turns every failing case and spoils hardly any other.
"""

import ast
from collections.abc import Iterable, Sequence
from typing import TypeVar

from grader.course.model import Check
from grader.feedback.repair.edits import Edited
from grader.feedback.repair.sieve import Sieve
from grader.judge.outline import nodes_in, place_of
from grader.script.observations import Place

_CASES_SORTED, _FAILING_TRIED, _PASSING_TRIED, _EDITS_TRIED = 120, 8, 16, 120
_LEAST_PASSING, _SHARE_KEPT = 4, 0.8
_T = TypeVar("_T")


def in_conditions(edits: Iterable[Edited], tree: ast.Module) -> list[Edited]:
    branching = (ast.If, ast.While, ast.IfExp)
    places = {place_of(node.test) for node in nodes_in([tree]) if isinstance(node, branching)}
    return [edited for edited in edits if edited.place in places]


def nearest_line(
    sieve: Sieve, check: Check, unedited: Edited, edits: Sequence[Edited]
) -> Place | None:
    """None unless one line stands out."""
    cases = _some([case for case in check.cases if not case.sample], _CASES_SORTED)
    rights = sieve.rights([unedited], check, cases).get(unedited, [])
    failing, passing = (
        [case for case, is_right in zip(cases, rights, strict=False) if is_right is wanted]
        for wanted in (False, True)
    )
    if not failing or len(passing) < _LEAST_PASSING:
        return None
    turning = sieve.passing(_some(edits, _EDITS_TRIED), check, _some(failing, _FAILING_TRIED))
    tried = sieve.rights(turning, check, _some(passing, _PASSING_TRIED))
    kept = {edited: sum(own) / len(own) for edited, own in tried.items()}
    most = max([_SHARE_KEPT, *kept.values()])
    places = {edited.place for edited in kept if kept[edited] == most}
    return places.pop() if len(places) == 1 else None


def _some(items: Sequence[_T], most: int) -> Sequence[_T]:
    return items[:: len(items) // most + 1]
