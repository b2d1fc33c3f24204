"""Picks the slip that can be why a case fails."""

import ast
from collections.abc import Callable, Sequence

from grader.feedback.cause import Clue
from grader.feedback.clues.scene import Scene
from grader.feedback.slips import expressions, statements, variables
from grader.judge.failure import Mismatch
from grader.script.observations import Place
from grader.script.trace import Row

_SlipRule = Callable[[ast.AST, Scene], Clue | None]

_CHANGE_A_PROMPT = (
    expressions.missing_f,
    expressions.value_as_condition,
    statements.loop_of_one_round,
    statements.comparison_for_assignment,
)
_LOSE_A_NAME = (
    statements.comparison_for_assignment,
    statements.none_assigned,
    variables.local_for_attribute,
    variables.misspelled,
)
_NAME_A_FUNCTION = (expressions.function_as_value, statements.function_not_called)
# Of two on one line, the earlier is told.
_ALL = (
    *_CHANGE_A_PROMPT,
    *_LOSE_A_NAME,
    *_NAME_A_FUNCTION,
    expressions.fixed_condition,
    expressions.two_signs,
    expressions.is_with_literal,
    expressions.compared_with_itself,
    statements.swapped_signs,
    statements.result_thrown_away,
    statements.error_not_raised,
    statements.left_empty,
    variables.loop_variable_assigned,
    variables.removed_while_looping,
    variables.shared_default,
)


def last_slip(scene: Scene, suspects: Sequence[Row]) -> Clue | None:
    """Of those that ran and bear on this failure, the one that ran last."""
    ran: dict[Place | None, int] = {row.place: at for at, row in enumerate(suspects)}
    found = (rule(node, scene) for rule in _rules_for(scene) for node in scene.code.nodes)
    reached = [slip for slip in found if slip and (slip.needs or slip.place) in ran]
    return max(reached, key=lambda slip: ran[slip.needs or slip.place], default=None)


def _rules_for(scene: Scene) -> Sequence[_SlipRule]:
    raised = scene.seen.raised
    if scene.failure.mismatch is Mismatch.PROMPT:
        return _CHANGE_A_PROMPT
    if raised and {"NameError", "AttributeError", "ImportError"} & set(raised.kinds):
        return (*_LOSE_A_NAME, *_NAME_A_FUNCTION) if "function" in raised.message else _LOSE_A_NAME
    return _ALL
