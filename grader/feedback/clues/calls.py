"""Clues in the calls of a run: what went in, what came out, and what was changed on the way."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from grader.course.model import MAIN
from grader.feedback.cause import Clue
from grader.feedback.causes.names import variables_in
from grader.feedback.clues.scene import Scene, bare_name
from grader.feedback.clues.texts import first_wrong_row
from grader.judge.outline import Function, place_of
from grader.script.effects import OPERATORS
from grader.script.steps import Call
from grader.script.trace import Row, shape_of
from grader.words import say

_CASES_LOOKED_AT = 200
_DRAWS = re.compile(r"rand\w+|choices?|shuffle|sample|uniform")
_ALIKE = {"float": "int", "bool": "int", "tuple": "list"}


def wrong_argument(scene: Scene) -> Clue | None:
    """A function that passes its checks is given a kind of value that those never give it."""
    for start, caller in _calls_of_right_functions(scene):
        known = _known_shapes(start.function, scene)
        for at, (name, shape) in enumerate((start.shapes or {}).items()):
            usual = known[at] if at < len(known) else set()
            if usual and not any(_fits(shape, seen) for seen in usual):
                wanted = max(sorted(usual), key=len)
                values = {
                    "call": _written(start),
                    "name": start.function,
                    "line": caller.place.line,
                    "wanted": wanted,
                    "found": shape,
                    "advice": _advice(shape, wanted, scene),
                }
                place = _source_of(start.values[name], caller, scene).place
                return Clue("wrong-argument", place, values, at_fault=True)
    return None


def digits_apart(scene: Scene) -> Clue | None:
    """Typed numbers were taken apart character by character."""
    typed = [
        asked.typed for asked in scene.seen.asked if asked.typed and re.search(r"\d\d", asked.typed)
    ]
    for start, caller in _calls_of_right_functions(scene):
        for text in start.values.values():
            numbers = re.findall(r"\d+", text)
            if text.startswith("[") and any(numbers == re.findall(r"\d", line) for line in typed):
                place = _source_of(text, caller, scene).place
                return Clue("digits-apart", place, {"call": _written(start)}, at_fault=True)
    return None


def changed_argument(scene: Scene) -> Clue | None:
    """A function changes what it is given, and its caller goes on to use that."""
    symptom = first_wrong_row(scene)
    changers = {
        outcome.check.target
        for outcome in scene.facts.verdict.outcomes
        if outcome.changed_arguments
    }
    for start, caller in _calls_of_right_functions(scene):
        row = _changing_row(start, scene) if start.function in changers else None
        if row and symptom and _is_used_for(symptom, caller, row, scene):
            values = {"name": row.function, "line": symptom.place.line}
            return Clue("spoils-argument", row.place, values, at_fault=True)
    return None


def _is_used_for(symptom: Row, caller: Row, changing: Row, scene: Scene) -> bool:
    """Whether the caller reads what was changed, between the call and the wrong text."""
    changed = {name for name, text in caller.values.items() if text in changing.values.values()}
    later = takewhile(lambda row: row is not caller, [symptom, *scene.before(symptom)])
    rows = [caller] if symptom is caller else [row for row in later if row.call == caller.call]
    return any(changed & set(scene.code.names_read(row.place)) for row in rows)


def where_changed(scene: Scene) -> Clue | None:
    """For a function that must leave its arguments as they are."""
    rows = scene.last.rows
    row = _changing_row(rows[0], scene) if rows and scene.expected.changed is None else None
    return row and Clue("changed-here", row.place)


def answer_given(scene: Scene) -> Clue | None:
    """The `return` that gave the answer, unless it only passes on what was worked out before."""
    rows = scene.last.rows
    ends = [row for row in rows if row.returned is not None and row.call == rows[0].call]
    if len(ends) != 1 or sum(row.starts_call and row.depth == 1 for row in rows) != 1:
        return None
    statement = scene.code.statement_at(ends[0].place)
    inner = (
        [node for node in ast.walk(statement) if isinstance(node, ast.Return)] if statement else []
    )
    function = scene.code.innermost(Function, statement)
    if not isinstance(statement, ast.Return) and not (inner and ends[0].returned != "None"):
        return Clue("ends-here", ends[0].place)
    returns = sum(isinstance(node, ast.Return) for node in ast.walk(function or inner[0]))
    loop = scene.code.innermost(ast.For | ast.While, statement)
    if returns == 1 and isinstance(inner[0].value, ast.Name) and not loop:
        return _last_assignment(inner[0].value.id, ends[0], scene)
    return Clue("returned-here", ends[0].place)


def last_called(scene: Scene) -> Clue | None:
    """For a test, which may make many calls: the function that it turned to last."""
    called = [row.place for row in scene.last.rows if row.starts_call and row.depth == 1]
    target = place_of(scene.facts.outline.definitions.get(scene.check.target))
    place = called[-1] if called and not scene.last.is_cut else target
    return Clue("", place) if place else None


def _last_assignment(name: str, row: Row, scene: Scene) -> Clue | None:
    """Where the variable was made anew from others. What a loop builds up has no one line."""
    origin = scene.origin(name, row)
    statement = scene.code.statement_at(origin and origin.place)
    loop = scene.code.innermost(ast.For | ast.While, statement)
    if not origin or not isinstance(statement, ast.Assign) or loop:
        return None
    return Clue("set-here", origin.place) if scene.code.names_read(origin.place) else None


def endless_recursion(scene: Scene) -> Clue | None:
    rows = scene.last.rows
    if not scene.seen.raised or scene.seen.raised.kind != "RecursionError":
        return None
    calls = [(caller, row) for caller, row in pairwise(rows) if row.starts_call]
    if not calls:
        return None
    place, _ = Counter(caller.place for caller, _ in calls).most_common(1)[0]
    made = [_written(row) for caller, row in calls if caller.place == place]
    return Clue("recursion", place, {"calls": ", ".join(made[:3])})


def other_than_self(scene: Scene) -> Clue | None:
    """A method for `-=` or the like gave back something else, and that took the object's place."""
    for row in scene.rows:
        owner, _, name = row.function.rpartition(".")
        operator = OPERATORS.get(name.removeprefix("__i").removesuffix("__"))
        if operator and name.startswith("__i") and row.returned not in (None, "None"):
            if not str(row.returned).startswith((f"{owner}(", f"<{owner}", "<NotImplemented")):
                values = {"name": name, "sign": operator[0]}
                return Clue("returns-other", row.place, values, at_fault=True)
    return None


def random_use(scene: Scene) -> Clue | None:
    """The one line that ran and seeds; or if none does, the one that draws."""
    ran = dict.fromkeys(row.place for row in scene.rows if not row.starts_call)
    called = {place: list(map(bare_name, scene.code.called_at(place))) for place in ran}
    seeding = [place for place in ran if "seed" in called[place]]
    places = seeding or [place for place in ran if any(map(_DRAWS.fullmatch, called[place]))]
    return Clue("", places[0]) if len(places) == 1 else None


def _calls_of_right_functions(scene: Scene) -> Iterator[tuple[Row, Row]]:
    """The start of each one that comes from other code, with the row that makes it."""
    for row in scene.last.rows:
        if row.starts_call and row.function in scene.right_functions:
            caller = scene.caller(row)
            if caller and caller.function not in scene.right_functions.keys() - {MAIN}:
                yield row, caller


def _known_shapes(function: str, scene: Scene) -> list[set[str]]:
    """For each parameter. Only drawn cases say enough about what it takes."""
    checks = [check for check in scene.right_functions[function] if check.drawn]
    cases = [case for check in checks for case in check.cases[:_CASES_LOOKED_AT]]
    steps = (step for case in cases for step in case.steps)
    calls = [step.arguments for step in steps if isinstance(step, Call) and step.name == function]
    return [set(map(shape_of, values)) for values in zip(*calls, strict=False)]


def _advice(shape: str, wanted: str, scene: Scene) -> str:
    """On how to turn what was typed into what the function takes."""
    is_unsplit = "[" in wanted and shape in ("int", "float", "str")
    if not scene.seen.asked or not (is_unsplit or "str" in shape):
        return ""
    return " " + say(scene.facts.language, "clue.split" if is_unsplit else "clue.convert")


def _fits(shape: str, usual: str) -> bool:
    """An empty or mixed list fits any list, and a list of something only its own kind."""
    found, wanted = (
        [_ALIKE.get(kind, kind) for kind in re.findall(r"\w+", text)] for text in (shape, usual)
    )
    return found == wanted[: len(found)]


def _source_of(text: str, caller: Row, scene: Scene) -> Row:
    """The row that made this value: the call itself, unless that only names a variable."""
    for name in scene.code.names_read(caller.place):
        origin = scene.origin(name, caller)
        is_assigned = origin and isinstance(scene.code.statement_at(origin.place), ast.Assign)
        if origin and is_assigned and origin.values[name] == text and not origin.asks:
            return origin
    return caller


def _changing_row(start: Row, scene: Scene) -> Row | None:
    """The first row, in this call or under it, that changes an argument in place."""
    rows = scene.last.rows[scene.position(start) :]
    arguments: dict[int, set[str]] = {}  # By call: the variables that still hold an argument.
    found = None
    for row in rows:
        if row.depth < start.depth or (found and row.depth <= found.depth):
            break
        if row.starts_call:
            given = start.values.values()
            arguments[row.call] = {name for name, text in row.values.items() if text in given}
            continue
        statement = scene.code.statement_at(row.place)
        binds_nothing = isinstance(statement, ast.AugAssign | Function)
        bound = set() if binds_nothing else variables_in(scene.code.own_parts(row.place))
        held = arguments.get(row.call, set())
        found = row if (held - bound) & row.values.keys() else found
        held -= bound
    return found


def _written(start: Row) -> str:
    return f"{start.function}({', '.join(start.values.values())})"
