"""Slips inside an expression."""

import ast
import re

from grader.feedback.cause import IN_PLACE_METHODS, Clue
from grader.feedback.clues.scene import Code, Scene, bare_name, variable_name
from grader.judge.outline import Function, names_in

METHODS_THAT_GIVE = (
    *("capitalize", "copy", "count", "difference", "format", "intersection", "items", "join"),
    *("keys", "lower", "lstrip", "replace", "rstrip", "split", "strip", "title", "union", "upper"),
    *("values", "isalpha", "isdigit", "islower", "isnumeric", "isspace", "isupper"),
)
_TAKE_DATA = ("print", "len", "str", "int", "list", "set", "sum", "sorted", "max", "min")
_FIELD = re.compile(r"\{\s*([^\W\d]\w*)[^{}]*\}")


def value_as_condition(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `2 and 3 in counts`, and `answer == "y" or "Y"`."""
    if not isinstance(node, ast.BoolOp):
        return None
    is_test = getattr(scene.code.parent(node), "test", None) is node
    compares = [isinstance(part, ast.Compare) for part in node.values]
    for at, part in enumerate(node.values):
        if _is_literal(part) and getattr(part, "elts", True):
            after_or = isinstance(node.op, ast.Or) and any(compares[:at])
            if any(compares[at:]) or after_or or (is_test and any(compares)):
                word = type(node.op).__name__.lower()
                return scene.slip("value-as-condition", node, value=scene.text_of(part), word=word)
    return None


def fixed_condition(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `if True:`, and `if (a > 1, b > 1):`."""
    tests = node.ifs if isinstance(node, ast.comprehension) else []
    for test in [node.test] if isinstance(node, ast.If | ast.IfExp) else tests:
        if isinstance(test, ast.Constant):
            return scene.slip("fixed-condition", test, value=bool(test.value))
        if isinstance(test, ast.Tuple) and test.elts:
            return scene.slip("tuple-condition", test)
    return None


def two_signs(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `++count`."""
    match node:
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, ast.UnaryOp(inner)):
            return scene.slip("two-signs", node) if type(inner) is type(sign) else None
    return None


def is_with_literal(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `dice is [2, 2]`."""
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
            if _is_literal(left) or _is_literal(right):
                return scene.slip("is-literal", node)
    return None


def compared_with_itself(node: ast.AST, scene: Scene) -> Clue | None:
    match node:
        case ast.Compare(left, _, [right, *_]) if name := variable_name(left):
            if name == variable_name(right) and not isinstance(scene.code.parent(node), ast.Expr):
                return scene.slip("compared-with-itself", node)
    return None


def missing_f(node: ast.AST, scene: Scene) -> Clue | None:
    """A text names a variable between braces, and the program showed those braces."""
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        return None
    if isinstance(scene.code.parent(node), ast.JoinedStr | ast.Attribute | ast.Expr):
        return None
    for field in _FIELD.finditer(node.value):
        seen, expected = (f"{it.screen}{it.value}{it.files}" for it in (scene.seen, scene.expected))
        if field[0] in seen and field[0] not in expected:
            return scene.slip("missing-f", node, field=field[0])
    return None


def function_as_value(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `print(total)`, where that is a function, and in `if text.isdigit:`."""
    if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
        return None
    name, outline = bare_name(node), scene.facts.outline
    if isinstance(node, ast.Name):
        is_function = isinstance(outline.definitions.get(name), Function)
    elif name in scene.function_names:
        own = (method for method in outline.functions() if not method.decorator_list)
        is_function = any(
            method.name == name and scene.code.innermost(ast.ClassDef, method) for method in own
        )
    else:  # A table's `values` is no method.
        is_function = name in (*METHODS_THAT_GIVE, *IN_PLACE_METHODS)
        is_function = is_function and not any(map(outline.imports, ("numpy", "pandas")))
    if is_function and _is_used_as_data(node, scene.code) and not scene.code.binders(name):
        return scene.slip("not-called", node, name=name)
    return None


def _is_literal(node: ast.expr) -> bool:
    is_plain = isinstance(node, ast.Constant) and type(node.value) in (int, float, str)
    return is_plain or isinstance(node, ast.List | ast.Tuple)


def _is_used_as_data(node: ast.expr, code: Code) -> bool:
    match code.parent(node):
        case ast.Call(ast.Name(name), arguments):
            return node in arguments and name in _TAKE_DATA
        case ast.Assign([ast.Name(alias)]):
            called = (call.func for call in code.nodes if isinstance(call, ast.Call))
            return isinstance(node, ast.Attribute) and alias not in names_in(called)
        case ast.For() | ast.comprehension() | ast.Subscript() | ast.FormattedValue():
            return True
        case ast.If() | ast.While() | ast.BoolOp() | ast.UnaryOp() | ast.Compare() | ast.BinOp():
            return True
    return False
