"""The ways to change one node of a reference, and what it means if that changes no answer."""

import ast
import copy
import textwrap
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from grader.judge.outline import names_in
from grader.search.mutations import changed, conditions, format_specifications, replacements

_STRICTER = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_ADJUSTING_FUNCTIONS = ("abs", "set", "sorted")
_CASE_METHODS = ("lower", "upper", "casefold")
_ADJUSTING_METHODS = (*_CASE_METHODS, "capitalize", "title", "replace")
_OTHER_ORDERS = ("list({x})[::-1]", "sorted({x}, key=repr)", "sorted({x}, key=repr)[::-1]")
_FIRST_PART = "lambda item: item[0] if type(item) is tuple else item"
_STRIPPING = ("strip", "lstrip", "rstrip")


class Change(Enum):
    SLIP = auto()
    """A mistake that a programmer makes."""
    CALL = auto()
    """A call or an operation is left out."""
    ROUNDS = auto()
    """A loop takes only one of its items."""
    CONDITION = auto()
    """A part of a condition is left out."""
    TIE = auto()
    """The other of two equals is chosen, which may be just as right."""


Changes = Iterator[tuple[Change, ast.AST]]


def slips(node: ast.AST, above: Sequence[ast.AST]) -> Changes:
    """What a check must catch. `above` are the nodes around this one, the nearest last."""
    parent = above[-1]
    is_format = len(above) > 1 and getattr(above[-2], "format_spec", None) is parent
    if is_format and isinstance(node, ast.Constant):
        found = list(format_specifications(node))
    else:
        found = list(replacements(node))
    decides = isinstance(parent, ast.If | ast.IfExp) and node is parent.test
    if decides or node in getattr(parent, "ifs", ()):
        found += conditions()
    return ((Change.SLIP, other) for other in found)


def all_changes(node: ast.AST, above: Sequence[ast.AST]) -> Changes:
    """For the search for inputs. Of two with the same meaning, the first counts."""
    yield from ((Change.TIE, other) for other in _other_equals(node, above))
    yield from ((Change.CALL, other) for other in _without_call(node))
    yield from ((Change.CALL, other) for other in _without_each_call(node))
    if isinstance(node, ast.Name | ast.Subscript) and node is getattr(above[-1], "iter", None):
        for end in (":1", "-1:"):
            yield Change.ROUNDS, _expression(f"list({{x}})[{end}]", x=node)
    if not _is_bound_of_a_rung(node, above):
        yield from ((Change.CONDITION, other) for other in _without_part(node))
    yield from slips(node, above)


def _expression(text: str, **parts: ast.AST) -> ast.expr:
    spelled = {name: f"({ast.unparse(part)})" for name, part in parts.items()}
    return ast.parse(text.format(**spelled), mode="eval").body


def _without_call(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Call(ast.Name("min" | "max"), [first, second], []):
            yield from (first, second)
        case ast.Call(ast.Name("min" | "max"), [ast.Name() as items], []):
            yield from (_expression(f"list({{x}})[{end}]", x=items) for end in (0, -1))
        case ast.Call(ast.Name("float"), [text]):
            yield _expression("float(int({x}))", x=text)
        case ast.Call(ast.Name("int"), [ast.Subscript(_, ast.Slice()) as digits]):
            yield _expression("int({x}[:1])", x=digits)
        case ast.Call(ast.Name("len"), [ast.Subscript(table, ast.Constant())]):
            yield changed(node, args=[table])
        case ast.Call(ast.Name("sorted"), [ast.Call(ast.Name("set"), [items])], []):
            yield _expression("list(dict.fromkeys({x}))", x=items)
        case ast.Call(ast.Name(name), [first, *_]) if name in _ADJUSTING_FUNCTIONS:
            is_reversed = any(keyword.arg == "reverse" for keyword in node.keywords)
            yield first if name == "abs" else _expression("list({x})", x=first)
            yield from [_expression("list({x})[::-1]", x=first)] * is_reversed
        case ast.Call(ast.Attribute(owner, name), [ast.Constant(str(signs))]) if name in _STRIPPING:
            for sign in signs:
                yield changed(node, args=[ast.Constant(signs.replace(sign, ""))])
        case ast.Attribute(_, "fullmatch"):
            yield changed(node, attr="match")
        case ast.Call(ast.Attribute(owner, name)) if name in _ADJUSTING_METHODS:
            yield owner
        case ast.Call(ast.Attribute(owner, "get"), [key, *_]):
            yield ast.Subscript(owner, key, ast.Load())
        case ast.Expr(ast.Call(ast.Attribute(_, "sort"))):
            yield ast.Pass()
        case ast.BinOp(left, ast.Mod()) if not isinstance(left, ast.Constant):
            yield left
        case ast.BinOp(left, ast.BitXor() | ast.BitAnd() | ast.BitOr() as sign, right):  # Of sets.
            for kept, other in ((left, right), (right, left)):
                yield ast.BinOp(kept, ast.Sub(), other) if isinstance(sign, ast.BitXor) else kept
        case ast.AugAssign(op=ast.Mod()):
            yield ast.Pass()
        case ast.Subscript(items, ast.UnaryOp(ast.USub(), ast.Constant(1))) if _is_split(items):
            yield _expression("{x}[:2][-1]", x=items)


def _is_split(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "split"


def _without_each_call(node: ast.AST) -> Iterator[ast.AST]:
    """Of two calls of `lower` or `int`, either has work to do as long as the other is there."""

    def converted_in(tree: ast.AST, name: str) -> dict[int, ast.expr]:
        found = ((part, _converted(part, name)) for part in ast.walk(tree))
        return {id(call): value for call, value in found if value}

    for name in (*_CASE_METHODS, "int") if isinstance(node, ast.stmt | ast.expr) else ():
        calls = converted_in(node, name)
        inner = (len(converted_in(child, name)) for child in ast.iter_child_nodes(node))
        if len(calls) > 1 and len(calls) not in inner and id(node) not in calls:
            yield copy.deepcopy(node, calls)


def _converted(node: ast.AST, name: str) -> ast.expr | None:
    """What this node is given, if it applies the function or method with that name."""
    match node:
        case ast.Call(ast.Attribute(value, own)) | ast.Call(ast.Name(own), [value]) if own == name:
            return value
        case ast.Call(ast.Name("map"), [ast.Name(own), value]) if own == name:
            return value
    return None


def _without_part(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BoolOp(_, parts):
            for at in range(len(parts)):
                rest = parts[:at] + parts[at + 1 :]
                yield changed(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.Compare(left, [first, second], [middle, right]):
            yield from (
                ast.Compare(left, [first], [middle]),
                ast.Compare(middle, [second], [right]),
            )


def _is_bound_of_a_rung(node: ast.AST, above: Sequence[ast.AST]) -> bool:
    """In a series of `elif`s, authors spell out what the rungs above have already settled."""
    statement = next((part for part in reversed(above) if isinstance(part, ast.stmt)), None)
    if not isinstance(statement, ast.If) or isinstance(getattr(node, "op", None), ast.Or):
        return False
    outer = above[above.index(statement) - 1]
    is_elif = isinstance(outer, ast.If) and outer.orelse == [statement]
    return is_elif or (len(statement.orelse) == 1 and isinstance(statement.orelse[0], ast.If))


def _other_equals(node: ast.AST, above: Sequence[ast.AST]) -> Iterator[ast.AST]:
    match node:
        case ast.Call(ast.Name("min" | "max" | "sorted"), [items], keywords):
            if any(keyword.arg == "key" for keyword in keywords):
                for order in _OTHER_ORDERS:
                    yield changed(node, args=[_expression(order, x=items)])
            elif _makes_pairs(above[0]):  # They are ranked by their first part, and then by chance.
                key = ast.keyword("key", _expression(_FIRST_PART))
                for order in _OTHER_ORDERS[1:]:
                    yield changed(
                        node, args=[_expression(order, x=items)], keywords=[*keywords, key]
                    )
        case ast.Expr(ast.Call(ast.Attribute(items, "sort"), [], keywords) as call):
            if any(keyword.arg == "key" for keyword in keywords):
                yield ast.Expr(_expression("{x}.reverse() or {sort}", x=items, sort=call))
        case ast.Call(ast.Attribute(items, "index"), [best]) if _is_the_best(best, above):
            yield _expression("len({x}) - 1 - {x}[::-1].index({best})", x=items, best=best)
        case ast.Return(
            ast.Subscript(ast.Name() as left) | ast.Call(ast.Attribute(left, "pop"), [])
        ):
            if ast.unparse(node).endswith(("[0]", "[-1]", "()")):  # Perhaps only one is to be left.
                yield ast.Return(_expression("{x}[0] if len({x}) == 1 else ...", x=left))
        case ast.Attribute(counts, "most_common"):
            yield changed(
                node, value=_expression("type({x})(dict(reversed({x}.items())))", x=counts)
            )
        case ast.Compare(left, [sign], [right]) if type(sign) in _STRICTER:
            if _keeps_the_best(left, right, above):
                yield changed(node, ops=[_STRICTER[type(sign)]()])
        case ast.For() if _gives_the_first_match(node):
            yield _giving_the_last_match(node)


def _makes_pairs(tree: ast.AST) -> bool:
    made = (
        part
        for node in ast.walk(tree)
        if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.Call)
        for part in (node.args if isinstance(node, ast.Call) else [node.elt])
    )
    return any(isinstance(part, ast.Tuple) for part in made) or "zip" in names_in([tree])


def _gives_the_first_match(loop: ast.For) -> bool:
    """Whether it returns one of several that it could find. A count goes in order."""
    inside = [part for statement in loop.body for part in ast.walk(statement)]
    answers = [part.value for part in inside if isinstance(part, ast.Return) and part.value]
    if any(isinstance(answer, ast.List | ast.Tuple) for answer in answers):
        return True
    is_ordered = any(type(part) in _STRICTER for part in inside) or "range" in names_in([loop.iter])
    return not is_ordered and bool(names_in(answers) & names_in([loop.target]))


def _giving_the_last_match(loop: ast.For) -> ast.stmt:
    class Noting(ast.NodeTransformer):
        def visit_Return(self, node: ast.Return) -> ast.stmt:
            return ast.Expr(_expression("_found.append({x})", x=node.value or ast.Constant(None)))

    body = textwrap.indent(ast.unparse(Noting().visit(copy.deepcopy(loop))), " ")
    return ast.parse(f"if not (_found := []):\n{body}\n if _found: return _found[-1]").body[0]


def _is_the_best(value: ast.expr, above: Sequence[ast.AST]) -> bool:
    """Whether it is a maximum or a minimum, on the spot or in a variable."""
    assignments = (part for part in ast.walk(above[0]) if isinstance(part, ast.Assign))
    sources = [part.value for part in assignments if names_in(part.targets) & names_in([value])]
    return bool(names_in([value, *sources]) & {"min", "max"})


def _keeps_the_best(left: ast.expr, right: ast.expr, above: Sequence[ast.AST]) -> bool:
    """Whether, in a loop, the branch puts something else in the place of what it compared."""
    statement = next((part for part in reversed(above) if isinstance(part, ast.stmt)), None)
    if not isinstance(statement, ast.If) or not (names_in([left]) and names_in([right])):
        return False
    replaces = any(
        names_in(part.targets) & names_in([old]) and names_in([part.value]) & names_in([new])
        for part in statement.body
        if isinstance(part, ast.Assign)
        for old, new in ((left, right), (right, left))
    )
    counts = any(isinstance(part, ast.AugAssign) for part in statement.body)
    return replaces and not counts and any(isinstance(part, ast.For | ast.While) for part in above)
