"""Clues in what a program printed and asked."""

import ast
from itertools import accumulate

from grader.course.visible import visible
from grader.feedback.cause import Clue
from grader.feedback.clues.scene import Scene
from grader.feedback.messages.difference import first_difference
from grader.judge.failure import Mismatch
from grader.judge.outline import names_in, nodes_in
from grader.script.texts import unmarked
from grader.script.trace import Row


def wrong_text(scene: Scene) -> Clue | None:
    if not (row := first_wrong_row(scene)) or not scene.failure.lines:
        return None
    wanted, found = (line or "" for line in scene.failure.lines)
    if "\x1b[" in found and "\x1b[" not in wanted:
        return Clue("colour-codes", row.place, at_fault=True)
    if row.asks and (typed := _typed_in_question(wanted, found, scene)):
        return Clue("typed-in-question", row.place, {"typed": visible(typed)}, at_fault=True)
    if _is_space_of_a_comma(wanted, found, scene.code.statement_at(row.place)):
        is_double = found.count("  ") > wanted.count("  ")
        return Clue("space-twice" if is_double else "space-of-comma", row.place, at_fault=True)
    if _is_extra(row, scene):
        around = scene.code.around(scene.code.statement_at(row.place))
        tests = (holder.test for holder in around if isinstance(holder, ast.If))
        if any("__name__" not in names_in([test]) for test in tests):
            return Clue("extra-print-here", row.place)  # Other input may need it.
        key = "extra-print-in-function" if row.function in scene.right_functions else "extra-print"
        return Clue(key, row.place, {"name": row.function}, at_fault=True)
    return Clue("asked-here" if row.asks else "printed-here", row.place)


def first_wrong_row(scene: Scene) -> Row | None:
    """The row that put the first wrong character on the screen."""
    failure = scene.failure
    if failure.mismatch not in (Mismatch.OUTPUT, Mismatch.PROMPT) or not failure.lines:
        return None
    wanted, found = failure.lines
    if found is None:
        return None
    rows = [row for row in scene.last.rows if row.printed]
    screen = "".join(row.printed for row in rows)
    alike = first_difference(screen, unmarked(scene.expected.screen))
    # What comes before may differ in a way that does not count, such as a space at a line's end.
    start = screen.find(found or "\n", screen.rfind("\n", 0, alike) + 1)
    if start < 0:
        return None
    at = start + first_difference(wanted or "", found)
    ends = accumulate(len(row.printed) for row in rows)
    last_character = min(at, len(screen) - 1)
    return next(row for row, end in zip(rows, ends, strict=True) if last_character < end)


def _typed_in_question(wanted: str, found: str, scene: Scene) -> str | None:
    """What an example types, where the program has copied that into its question."""
    added = found.removeprefix(wanted.rstrip()).strip()
    questions = (asked for case in scene.check.cases for seen in case.shown for asked in seen.asked)
    return added if added and any(asked.typed == added for asked in questions) else None


def _is_space_of_a_comma(wanted: str, found: str, statement: ast.AST | None) -> bool:
    """Whether the first wrong character is the space that `print` puts between two values."""
    at = first_difference(wanted, found)
    if found[at : at + 1] != " " or found[at + 1 : at + 2] != wanted[at : at + 1]:
        return False
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [_, _, *_] as values, keywords)):
            texts = [node.value for node in nodes_in(values) if isinstance(node, ast.Constant)]
            around = found[max(at - 1, 0) : at + 2]
            is_written = any(isinstance(text, str) and around in text for text in texts)
            return not is_written and all(keyword.arg != "sep" for keyword in keywords)
    return False


def _is_extra(row: Row, scene: Scene) -> bool:
    """Whether the screen is right without all that this line printed."""
    rest = "".join(other.printed for other in scene.last.rows if other.place != row.place)
    is_print = isinstance(scene.code.statement_at(row.place), ast.Expr)
    return is_print and not row.asks and rest.split() == scene.expected.screen.split()
