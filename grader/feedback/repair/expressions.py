"""What could stand in the place of one expression or simple statement, if it holds a slip."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import combinations
from typing import NamedTuple

from grader.search.mutations import changed, replacements

_LONGEST_TEXT, _LONGEST_FORMAT, _MOST_SWAPPED = 300, 7, 4
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_MISTAKEN_FOR = (
    ("min", "max", "sum", "len"),
    ("any", "all"),
    ("int", "float", "round", "str"),
    ("list", "sorted", "set", "tuple"),
    ("randint", "randrange"),
    ("append", "extend", "add"),
    ("sort", "reverse"),
    ("pop", "popleft", "remove"),
    ("keys", "values", "items"),
    ("lower", "upper", "title", "capitalize"),
    ("strip", "lstrip", "rstrip", "split"),
    ("find", "rfind", "index", "count"),
    ("isalpha", "isdigit", "isalnum", "isupper", "islower"),
)
_FORGOTTEN = (
    *("sorted({})", "abs({})", "set({})", "list({})", "int({})", "float({})", "str({})"),
    *("len({})", "round({})", "round({}, 2)", "{}.lower()", "{}.upper()", "{}.strip()"),
    *("{}.split()", "{}.copy()", "{}[::-1]", "{}[1:]", "{}[:-1]", "{}[0]", "-{}", "{}()"),
    *("max(0, {})", "list(map(int, {}))"),
)
_WITH_ANOTHER = (
    *("{} + {}", "{} - {}", "{} * {}", "{} // {}", "{} % {}"),
    *("({1})[{0}]", "max({}, {})", "min({}, {})"),
)


class Surroundings(NamedTuple):
    """Where a node stands."""

    parent: ast.AST
    variables: Sequence[str]
    """Those of its function, as source."""
    attributes: Sequence[str]
    """Those that the file reads or sets, of any object."""
    terms: Sequence[ast.expr]
    """What stands elsewhere in the file, or in the failing case."""
    texts: tuple[str, str] | None
    """What was expected and what came, where the failure is in a text."""


def other_signs(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    """Another operator or function, or parts that have changed places."""
    if not isinstance(node, ast.Constant):
        parts = getattr(node, "values", ())
        yield from (
            new for new in replacements(node) if not (isinstance(new, ast.Pass) or new in parts)
        )
    match node:
        case ast.BinOp(op=sign) | ast.AugAssign(op=sign):
            family = _BITWISE if isinstance(sign, _BITWISE) else _ARITHMETIC
            yield from (changed(node, op=other()) for other in family)
        case ast.Compare(_, signs):
            for at, comparison in enumerate(signs):
                for other in _ORDERINGS if isinstance(comparison, _ORDERINGS) else (ast.Eq,):
                    yield changed(node, ops=[*signs[:at], other(), *signs[at + 1 :]])
        case ast.Call(ast.Name(name) as callee):
            for related in _related(name):
                yield changed(node, func=changed(callee, id=related))
        case ast.Call(ast.Attribute(_, name) as method):
            for related in _related(name):
                yield changed(node, func=changed(method, attr=related))
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "pop":
        yield changed(node, args=[] if node.args else [ast.Constant(0)])
    yield from _other_statements(node)
    yield from _swapped(node)
    yield from _regrouped(node)
    if isinstance(node, ast.expr) and _is_a_condition(node, around.parent):
        yield ast.UnaryOp(ast.Not(), node)


def other_constants(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    if isinstance(node, ast.Constant) and not isinstance(node.value, str):
        yield from replacements(node)
    match node:
        case ast.Constant(str(text)):
            yield from map(ast.Constant, _other_texts(text, around))
        case ast.Constant(int(number) | float(number)) if not isinstance(number, bool):
            # Both ways: `1` for `1.0`, a tenth too much, and the neutral ones.
            near = (0, 1, -number, float(number), int(number), float(f"{number / 1.1:.5g}"))
            yield from map(ast.Constant, (*near, str(number)) if number < 1e15 else ())
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            yield ast.Constant(1 - number)


def other_variables(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    is_called = getattr(around.parent, "func", None) is node
    is_variable = isinstance(node, ast.Name | ast.Attribute) and not is_called
    if is_variable and (name := ast.unparse(node)) != "self":
        if isinstance(node, ast.Name) or name in around.variables:
            yield from (_parsed(other) for other in around.variables if other != name)
    if isinstance(node, ast.Attribute) and not is_called:
        yield from (changed(node, attr=other) for other in around.attributes if other != node.attr)
    if isinstance(node, ast.Name) and node.id not in (*around.variables, *dir(builtins)):
        yield from map(_parsed, get_close_matches(node.id, dir(builtins)))


def off_by_one(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    if _is_a_value(node, around.parent) and not isinstance(node, ast.Constant | ast.Compare):
        assert isinstance(node, ast.expr)
        yield from (ast.BinOp(node, sign(), ast.Constant(1)) for sign in (ast.Add, ast.Sub))
    match node:
        case ast.Call(ast.Name("range" | "enumerate" as name), [only]):
            first = ast.Constant(1)
            yield changed(node, args=[first, only] if name == "range" else [only, first])
        case ast.Call(ast.Name("range" | "enumerate" as name), [start, other]):
            yield changed(node, args=[other if name == "range" else start])


def something_forgotten(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    """A conversion or a small adjustment."""
    is_simple = isinstance(node, ast.Constant | ast.Compare | ast.BoolOp | ast.Tuple | ast.Lambda)
    is_operand = isinstance(around.parent, ast.BinOp | ast.Subscript | ast.Slice)
    if _is_a_value(node, around.parent) and not is_simple and not is_operand:
        yield from (_parsed(template.format(f"({ast.unparse(node)})")) for template in _FORGOTTEN)
    if isinstance(node, ast.expr) and _is_a_condition(node, around.parent):
        yield from (ast.Compare(node, [ast.Eq()], [ast.Constant(number)]) for number in (0, 1))
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "print" and node.args:
        yield changed(node, args=[*node.args[:-1], ast.Starred(node.args[-1])])
        for name, text in (("sep", ""), ("end", ""), ("end", " ")):
            yield changed(node, keywords=[*node.keywords, ast.keyword(name, ast.Constant(text))])


def forgotten_condition(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    """A guard for what is empty or out of range, or an answer that was taken for granted."""
    is_answer = isinstance(around.parent, ast.Return) and isinstance(node, ast.Constant)
    if getattr(around.parent, "test", None) is not node and not is_answer:
        return
    test = ast.unparse(node)
    for name in around.variables:
        yield from (_parsed(f"not {name} or ({test})"), _parsed(f"{name} and ({test})"))
        yield _parsed(f"({test}) and not {name}")
    for part in ast.walk(node):
        if isinstance(part, ast.Subscript) and not isinstance(part.slice, ast.Slice):
            index, owner = ast.unparse(part.slice), ast.unparse(part.value)
            yield _parsed(f"0 <= ({index}) < len({owner}) and ({test})")


def forgotten_arithmetic(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    if isinstance(node, ast.Name | ast.Subscript | ast.BinOp) and _is_a_value(node, around.parent):
        value = f"({ast.unparse(node)})"
        yield from (_parsed(f"{value} {end}") for end in ("* 2", "** 2", "// 2", "+ 2", "- 2"))
        yield _parsed(f"abs{value}")
        numbers = (term.value for term in around.terms if isinstance(term, ast.Constant))
        for other in (
            *around.variables,
            *(number for number in numbers if type(number) is int and number > 2),
        ):
            yield from (_parsed(template.format(value, other)) for template in _WITH_ANOTHER)


def something_too_much(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    keywords = getattr(node, "keywords", [])
    for left_out in keywords:
        yield changed(node, keywords=[keyword for keyword in keywords if keyword is not left_out])
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, parts):
            yield from parts
        case ast.Call(ast.Name(), [only]) | ast.Subscript(only, ctx=ast.Load()):
            yield only
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Break() | ast.Continue():
            yield ast.Pass()


def variables_for_constants(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    if not _is_a_value(node, around.parent):
        return
    if isinstance(node, ast.Constant | ast.List | ast.Call | ast.BinOp):
        yield from map(_parsed, around.variables)
    if isinstance(node, ast.Name):
        yield from map(ast.Constant, (0, 1))
    if isinstance(node, ast.List) and not node.elts:
        yield from (_parsed(f"[{item}]") for item in (*around.variables, "[]", "0"))
    if isinstance(around.parent, ast.Assign) and isinstance(around.parent.targets[0], ast.Name):
        before, new = around.parent.targets[0].id, ast.unparse(node)
        yield from (_parsed(f"{function}({before}, {new})") for function in ("max", "min"))


def other_terms(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    """A text stands only for a constant, and only a text stands for one."""
    is_term = isinstance(node, ast.Name | ast.Constant | ast.Subscript | ast.BinOp)
    for term in around.terms if is_term and _is_a_value(node, around.parent) else ():
        if isinstance(node, ast.Constant) if _is_a_text(term) else not _is_a_text(node):
            yield term
    if isinstance(node, ast.Constant) and _is_a_value(node, around.parent):
        firsts = (f"{name}[0]" for name in around.variables)
        yield from map(_parsed, ("input()", "int(input())", *firsts))


def statements_for_pass(node: ast.AST, around: Surroundings) -> Iterator[ast.AST]:
    if isinstance(node, ast.Pass):
        yield from (ast.Break(), ast.Continue())
        yield from (
            _statement(f"return {answer}") for answer in (True, False, 0, *around.variables)
        )
        for name in around.variables:
            ends = ("= 0", "= 1", "= []", "= {}", "= ''", "= True", "= False", "+= 1", "-= 1")
            yield from (_statement(f"{name} {end}") for end in (*ends, ".sort()"))


def _other_statements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            yield ast.AugAssign(target, ast.Add(), value)
            yield ast.Expr(value)
        case ast.AugAssign(target, _, value) | ast.Expr(ast.Compare(target, [ast.Eq()], [value])):
            yield _statement(f"{ast.unparse(target)} = {ast.unparse(value)}")
        case ast.Expr(ast.Call(ast.Name("print"), [value])) | ast.Expr(value):
            yield ast.Return(value)
            yield ast.Expr(ast.Call(ast.Name("print"), [value], []))
        case ast.Break():
            yield _statement("raise SystemExit")


def _swapped(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, sign, right):
            yield ast.BinOp(right, sign, left)
        case ast.IfExp(test, body, orelse):
            yield ast.IfExp(test, orelse, body)
        case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [right]):
            yield ast.Compare(right, [sign], [left])
    field = "args" if isinstance(node, ast.Call) else "elts"
    parts = getattr(node, field, [])
    for first, other in combinations(range(len(parts)), 2) if len(parts) <= _MOST_SWAPPED else ():
        swapped = list(parts)
        swapped[first], swapped[other] = parts[other], parts[first]
        yield changed(node, **{field: swapped})


def _regrouped(node: ast.AST) -> Iterator[ast.AST]:
    """With brackets in the other place, as `(a + b) / 2` for `a + b / 2`."""
    if isinstance(node, ast.BinOp) and isinstance(inner := node.right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(node.left, node.op, inner.left), inner.op, inner.right)
    if isinstance(node, ast.BinOp) and isinstance(inner := node.left, ast.BinOp):
        yield ast.BinOp(inner.left, inner.op, ast.BinOp(inner.right, node.op, node.right))


def _other_texts(text: str, around: Surroundings) -> Iterator[str]:
    """With one piece as the expected text has it, or with a slip of the pen undone."""
    if around.texts:
        wanted, found = (text[:_LONGEST_TEXT] for text in around.texts)
        if (start := found.find(text.strip("\n"))) >= 0:
            end = start + len(text.strip("\n"))
            after = len(wanted) - (len(found) - end)
            yield text.replace(text.strip("\n"), wanted[start:after])
        matcher = SequenceMatcher(None, found, wanted, autojunk=False)
        for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            old, new = found[old_start:old_end], wanted[new_start:new_end]
            if kind != "equal" and old and old in text:
                yield text.replace(old, new, 1)
    yield from (text[1:], text[:-1], text + " ", text.strip(), text.lower(), text.capitalize())
    for digits in re.finditer(r"\d+", text) if len(text) <= _LONGEST_FORMAT else ():
        for number in (int(digits[0]) - 1, int(digits[0]) + 1):
            yield f"{text[: digits.start()]}{number}{text[digits.end() :]}"


def _related(name: str) -> list[str]:
    return [other for group in _MISTAKEN_FOR if name in group for other in group if other != name]


def _is_a_condition(node: ast.expr, parent: ast.AST) -> bool:
    is_test = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
    decides = is_test or isinstance(parent, ast.BoolOp | ast.Return)
    return decides and not isinstance(node, ast.Compare | ast.UnaryOp | ast.Constant)


def _is_a_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_a_value(node: ast.AST, parent: ast.AST) -> bool:
    """Whether it is read, in a place where any other expression could stand."""
    if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred | ast.JoinedStr):
        return False
    is_stored = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_called = getattr(parent, "func", None) is node
    is_part = isinstance(parent, ast.Expr | ast.JoinedStr) or getattr(node, "id", "") == "self"
    return not (is_stored or is_called or is_part)


def _parsed(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _statement(source: str) -> ast.stmt:
    return ast.parse(source).body[0]
