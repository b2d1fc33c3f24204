"""Clues in the exceptions of a run: those that ended it, and those that it hid."""

import ast

from grader.feedback.cause import Clue
from grader.feedback.clues.scene import Scene, bare_name
from grader.feedback.clues.texts import first_wrong_row
from grader.script.observations import StopReason
from grader.script.trace import Row

# Nobody catches these on purpose with a bare `except`.
_BUGS = ("NameError", "UnboundLocalError", "AttributeError", "TypeError")
_MAX_ROWS_TO_HANDLER = 10


def swallowed(scene: Scene) -> Clue | None:
    """An exception that the student's own `except` caught, where that made the case fail."""
    rows = scene.last.rows
    stopped = scene.seen.stopped
    keeps_asking = scene.seen.ran_out_of_input or (stopped and stopped.reason is StopReason.INPUT)
    symptom = first_wrong_row(scene) or (rows[-1] if rows else None)
    symptoms_blocks = set(scene.code.around(scene.code.statement_at(symptom and symptom.place)))
    for at, row in enumerate(rows):
        if not row.raised or row.raised.startswith("EOFError"):
            continue
        if not (handler := _handler(rows[at + 1 :], scene)):
            continue
        catches_all = not handler.type or bare_name(handler.type).endswith("Exception")
        is_bug = catches_all and row.raised.startswith(_BUGS)
        if is_bug or handler in symptoms_blocks or (keeps_asking and _is_every_time(row, rows)):
            values = {"error": row.raised, "line": handler.lineno}
            return Clue("swallowed", row.place, values, at_fault=is_bug)
    return None


def bad_index(scene: Scene) -> Clue | None:
    row = scene.raising_row
    if not row or not row.lookup:
        return None
    name, index, length = row.lookup
    values = {"name": name, "index": index, "length": length, "last": length - 1}
    return Clue("index" if length else "index-empty", row.place, values)


def origin_of_none(scene: Scene) -> Clue | None:
    """The call whose None was used further on."""
    row = scene.raising_row
    if not row or "NoneType" not in (row.raised or ""):
        return None
    for name in scene.code.names_read(row.place):
        origin = scene.origin(name, row)
        if origin and origin.values[name] == "None" and not origin.starts_call:
            if scene.code.called_at(origin.place):
                return Clue("became-none", origin.place, {"name": name, "line": row.place.line})
    return None


def _handler(later: tuple[Row, ...], scene: Scene) -> ast.ExceptHandler | None:
    """The `except` whose block runs next."""
    for row in later[:_MAX_ROWS_TO_HANDLER]:
        statement = scene.code.statement_at(row.place)
        if not isinstance(statement, ast.ExceptHandler | ast.With):
            parent = statement and scene.code.parent(statement)
            return parent if isinstance(parent, ast.ExceptHandler) else None
        if isinstance(statement, ast.ExceptHandler) and statement.body[0].lineno == row.place.line:
            return statement
    return None


def _is_every_time(row: Row, rows: tuple[Row, ...]) -> bool:
    """Then it is no answer to some bad input."""
    return all(other.raised for other in rows if other.place == row.place)
