"""Slips that the text alone shows, and for which Ruff has no rule."""

import ast
from collections.abc import Iterator

from grader.feedback.cause import IN_PLACE_METHODS, Clue
from grader.feedback.clues.scene import Code, Scene, bare_name
from grader.judge.outline import Function, gives_value, names_in, place_of

_GIVE_NEW_VALUE = (
    *("abs", "float", "int", "len", "list", "max", "min", "reversed", "round", "set", "sorted"),
    *("str", "sum", "tuple"),
)
_METHODS_THAT_GIVE = (
    *("capitalize", "copy", "count", "difference", "format", "intersection", "items", "join"),
    *("keys", "lower", "lstrip", "replace", "rstrip", "split", "strip", "title", "union", "upper"),
    *("values", "isalpha", "isdigit", "islower", "isnumeric", "isspace", "isupper"),
)
_TAKE_DATA = ("print", "len", "str", "int", "list", "set", "sum", "sorted", "max", "min")


def slips_in(scene: Scene) -> Iterator[Clue]:
    for node in scene.code.nodes:
        for rule in _RULES:
            if found := rule(node, scene):
                yield found


def slip(key: str, node: ast.AST, code: Code, **values: object) -> Clue:
    return Clue(key, code.start_of(node), values, at_fault=True)


def _swapped_signs(node: ast.AST, scene: Scene) -> Clue | None:
    match node:
        case ast.Assign([target], value):
            text = scene.facts.text_at(place) if (place := place_of(node)) else None
            after = (text or "").encode()[target.end_col_offset :].decode(errors="replace").strip()
            # `x=-1` is a number, and `x =- 1` a slip.
            if after.startswith(("=+", "=- ")) and target.lineno == value.lineno:
                return slip("swapped-signs", node, scene.code, sign=after[1])
    return None


def _value_as_condition(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `2 and 3 in counts`, and `answer == "y" or "Y"`."""
    if not isinstance(node, ast.BoolOp):
        return None
    is_test = getattr(scene.code.parent(node), "test", None) is node
    compares = [isinstance(one, ast.Compare) for one in node.values]
    for at, one in enumerate(node.values):
        is_literal = isinstance(one, ast.Constant) and type(one.value) in (int, float, str)
        if is_literal or (isinstance(one, ast.List | ast.Tuple) and one.elts):
            after_or = isinstance(node.op, ast.Or) and any(compares[:at])
            if any(compares[at:]) or after_or or (is_test and any(compares)):
                value, word = ast.unparse(one), type(node.op).__name__.lower()
                return slip("value-as-condition", node, scene.code, value=value, word=word)
    return None


def _fixed_condition(node: ast.AST, scene: Scene) -> Clue | None:
    tests = node.ifs if isinstance(node, ast.comprehension) else []
    tests = [node.test] if isinstance(node, ast.If | ast.IfExp) else tests
    fixed = next((one for one in tests if isinstance(one, ast.Constant)), None)
    return slip("fixed-condition", fixed, scene.code, value=bool(fixed.value)) if fixed else None


def _loop_of_one_round(node: ast.AST, scene: Scene) -> Clue | None:
    if not isinstance(node, ast.For | ast.While):
        return None
    goes_on = any(isinstance(one, ast.Continue) for one in ast.walk(node))
    if goes_on or isinstance(getattr(node, "test", None), ast.Constant):
        return None
    leaving = _certain_exit(node.body)
    if leaving is None:
        return None
    ran = {row.place for row in scene.rows}
    exits = (one for one in ast.walk(node) if isinstance(one, ast.Return | ast.Break))
    if place_of(leaving) not in ran and ran & set(map(place_of, exits)):
        return None  # Another way out gave this answer.
    word = type(leaving).__name__.lower()
    return slip("one-round", leaving, scene.code, word=word)._replace(needs=place_of(node))


def _certain_exit(block: list[ast.stmt]) -> ast.stmt | None:
    """The last way out of a block that nothing gets past."""
    for statement in block:
        if isinstance(statement, ast.Return | ast.Break):
            return statement
        if isinstance(statement, ast.If) and _certain_exit(statement.body):
            if found := _certain_exit(statement.orelse):
                return found
    return None


def _result_thrown_away(node: ast.AST, scene: Scene) -> Clue | None:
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
            is_lost = name in _METHODS_THAT_GIVE and name not in scene.function_names
        case _:
            is_lost = isinstance(node.value, ast.BinOp)
    return slip("thrown-away", node, scene.code) if is_lost else None


def _uses_variables(node: ast.expr) -> bool:
    """A call with only literals is the student's own test."""
    called = node.func if isinstance(node, ast.Call) else None
    return any(isinstance(one, ast.Name) and one is not called for one in ast.walk(node))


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


def _none_assigned(node: ast.AST, scene: Scene) -> Clue | None:
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(_, name))) if name in IN_PLACE_METHODS:
            rows = (row for row in scene.rows if row.place == place_of(node))
            if any("None" in row.values.values() for row in rows):
                return slip("none-assigned", node, scene.code, name=name)
    return None


def _not_called(node: ast.AST, scene: Scene) -> Clue | None:
    """A function or a method stands where a value should."""
    if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
        return None
    if not _is_used_as_data(node, scene.code):
        return None
    name = node.id if isinstance(node, ast.Name) else node.attr
    if isinstance(node, ast.Name):
        is_function = isinstance(scene.facts.outline.definitions.get(name), Function)
    else:
        own = (one for one in scene.facts.outline.functions() if not one.decorator_list)
        is_function = name in {one.name for one in own if scene.code.class_around(one)}
        # A table's `values` is no method.
        has_tables = any(map(scene.facts.outline.imports, ("numpy", "pandas")))
        is_function |= name in (*_METHODS_THAT_GIVE, *IN_PLACE_METHODS) and not has_tables
    if is_function and name not in _assigned_names(scene):
        return slip("not-called", node, scene.code, name=name)
    return None


def _is_used_as_data(node: ast.expr, code: Code) -> bool:
    match code.parent(node):
        case ast.Call(ast.Name(name), arguments):
            return node in arguments and name in _TAKE_DATA
        case ast.Assign([ast.Name(alias)]):
            called = (one.func for one in code.nodes if isinstance(one, ast.Call))
            return isinstance(node, ast.Attribute) and alias not in names_in(called)
        case ast.For() | ast.comprehension() | ast.Subscript() | ast.FormattedValue():
            return True
        case ast.If() | ast.While() | ast.BoolOp() | ast.UnaryOp() | ast.Compare() | ast.BinOp():
            return True
    return False


def _assigned_names(scene: Scene) -> set[str]:
    names = set(map(bare_name, scene.code.stored()))
    return names | {one.arg for one in scene.code.nodes if isinstance(one, ast.arg)}


def _left_empty(node: ast.AST, scene: Scene) -> Clue | None:
    """A loop or a branch with nothing in it, where no other branch has the work."""
    if not isinstance(node, ast.For | ast.While | ast.If) or node.orelse or scene.seen.stopped:
        return None
    is_last_of_several = getattr(scene.code.parent(node), "orelse", None) == [node]
    if len(node.body) == 1 and isinstance(node.body[0], ast.Pass) and not is_last_of_several:
        return slip("left-empty", node.body[0], scene.code)
    return None


_RULES = (
    _swapped_signs,
    _value_as_condition,
    _fixed_condition,
    _loop_of_one_round,
    _result_thrown_away,
    _none_assigned,
    _not_called,
    _left_empty,
)
