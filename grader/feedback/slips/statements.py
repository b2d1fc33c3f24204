"""Slips that make a statement do nothing, or something else than it seems to."""

import ast
import builtins

from grader.feedback.cause import IN_PLACE_METHODS, Clue
from grader.feedback.clues.scene import Scene, bare_name
from grader.feedback.slips.expressions import METHODS_THAT_GIVE
from grader.judge.outline import Function, gives_value, names_in, place_of

_GIVE_NEW_VALUE = (
    *("abs", "float", "int", "len", "list", "max", "min", "reversed", "round", "set", "sorted"),
    *("str", "sum", "tuple"),
)
_ONLY_ACT = ("print", "exit", "quit", "close")


def swapped_signs(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `total =+ 1`. `x=-1` is a number, and `x =- 1` a slip."""
    match node:
        case ast.Assign([target], value) if target.lineno == value.lineno:
            after = scene.text_of(node).removeprefix(scene.text_of(target)).strip()
            if after.startswith(("=+", "=- ")):
                return scene.slip("swapped-signs", node, sign=after[1])
    return None


def comparison_for_assignment(node: ast.AST, scene: Scene) -> Clue | None:
    match node:
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            is_assignable = isinstance(left, ast.Name | ast.Attribute | ast.Subscript)
            if is_assignable and scene.text_of(left) != scene.text_of(right):
                return scene.slip("compares", node)
    return None


def function_not_called(node: ast.AST, scene: Scene) -> Clue | None:
    """A bare variable does no harm: in a notebook, it shows its value."""
    if not isinstance(node, ast.Expr) or not (name := bare_name(node.value)):
        return None
    is_method = isinstance(node.value, ast.Attribute) and name in (*dir(list), *dir(dict))
    if is_method or name in scene.function_names or name in _ONLY_ACT:
        return scene.slip("not-called", node, name=name)
    return None


def result_thrown_away(node: ast.AST, scene: Scene) -> Clue | None:
    if not isinstance(node, ast.Expr):
        return None
    # In a `try`, the call may be there only to see whether it raises.
    if isinstance(scene.code.parent(node), ast.Try) or not _uses_variables(node.value):
        return None
    match node.value:
        case ast.Call(ast.Name(name)) if name in scene.facts.outline.definitions:
            function = scene.facts.outline.definitions[name]
            is_lost = isinstance(function, Function) and _only_computes(function)
        case ast.Call(ast.Name(name)):
            is_lost = name in _GIVE_NEW_VALUE
        case ast.Call(ast.Attribute(_, name)):
            is_lost = name in METHODS_THAT_GIVE and name not in scene.function_names
        case ast.Compare(left, _, [right, *_]):
            is_lost = scene.text_of(left) != scene.text_of(right)
        case _:
            is_lost = isinstance(node.value, ast.BinOp)
    return scene.slip("thrown-away", node) if is_lost else None


def error_not_raised(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `ValueError("too few")` on a line of its own."""
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            kind = getattr(builtins, name, None)
            is_built_in = isinstance(kind, type) and issubclass(kind, BaseException)
            bases = names_in(getattr(scene.facts.outline.definitions.get(name), "bases", ()))
            if is_built_in or any(base.endswith(("Error", "Exception")) for base in bases):
                return scene.slip("not-raised", node)
    return None


def none_assigned(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `dice = dice.sort()`."""
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(_, name))) if name in IN_PLACE_METHODS:
            rows = (row for row in scene.rows if row.place == place_of(node))
            if any("None" in row.values.values() for row in rows):
                return scene.slip("none-assigned", node, name=name)
    return None


def loop_of_one_round(node: ast.AST, scene: Scene) -> Clue | None:
    if not isinstance(node, ast.For | ast.While):
        return None
    goes_on = any(isinstance(inner, ast.Continue) for inner in ast.walk(node))
    if goes_on or isinstance(getattr(node, "test", None), ast.Constant):
        return None
    if not (leaving := _certain_exit(node)):
        return None
    ran = {row.place for row in scene.rows}
    exits = (inner for inner in ast.walk(node) if isinstance(inner, ast.Return | ast.Break))
    if place_of(leaving) not in ran and ran & set(map(place_of, exits)):
        return None  # Another way out gave this answer.
    word = type(leaving).__name__.lower()
    return scene.slip("one-round", leaving, word=word)._replace(needs=place_of(node))


def left_empty(node: ast.AST, scene: Scene) -> Clue | None:
    """A loop or a branch with nothing in it, where no other branch has the work."""
    if not isinstance(node, ast.For | ast.While | ast.If) or node.orelse or scene.seen.stopped:
        return None
    is_last_of_several = getattr(scene.code.parent(node), "orelse", None) == [node]
    if len(node.body) == 1 and isinstance(node.body[0], ast.Pass) and not is_last_of_several:
        return scene.slip("left-empty", node.body[0])
    return None


def _certain_exit(loop: ast.For | ast.While) -> ast.stmt | None:
    """The last way out of a loop's block, if nothing gets past that block."""
    exits: dict[ast.AST, ast.stmt | None] = {}

    def exit_of(block: list[ast.stmt]) -> ast.stmt | None:
        return next(filter(None, map(exits.get, block)), None)

    for node in reversed(list(ast.walk(loop))):  # From the inside out.
        if isinstance(node, ast.Return | ast.Break):
            exits[node] = node
        elif isinstance(node, ast.If) and exit_of(node.body):
            exits[node] = exit_of(node.orelse)
    return exit_of(loop.body)


def _uses_variables(node: ast.expr) -> bool:
    """A call with only literals is the student's own test."""
    called = node.func if isinstance(node, ast.Call) else None
    return any(isinstance(part, ast.Name) and part is not called for part in ast.walk(node))


def _only_computes(function: Function) -> bool:
    """Whether its answer is all that a call of it gives."""

    def acts(node: ast.AST) -> bool:
        if isinstance(node, ast.Expr):
            callee = getattr(getattr(node.value, "func", None), "id", None)
            return not isinstance(node.value, ast.Constant) and callee != function.name
        is_stored = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        lasts = isinstance(node, ast.Attribute | ast.Subscript) and is_stored
        return lasts or isinstance(node, ast.Global | ast.Nonlocal | ast.Raise)

    asks = "input" in names_in([function])
    return gives_value(function) and not asks and not any(map(acts, ast.walk(function)))
