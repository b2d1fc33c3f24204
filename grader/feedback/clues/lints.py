"""Slips that Ruff finds, as far as they can be why a case fails."""

import ast
from collections.abc import Callable, Iterable, Iterator

from grader.feedback.cause import Clue, look_alike
from grader.feedback.clues.scene import Code, Scene, bare_name
from grader.feedback.clues.slips import slip
from grader.judge.outline import nodes_in, place_of
from grader.search.linting import Lint

Reading = Callable[[ast.AST, Scene], Clue | None]
"""From the node that Ruff points at."""

_REMOVING = ("remove", "pop")


def slips_among(lints: Iterable[Lint], scene: Scene) -> Iterator[Clue]:
    for rule, place, column in lints:
        # Ruff counts characters, and the syntax tree bytes.
        offset = len((scene.facts.text_at(place) or "")[:column].encode())
        here = (one for one in scene.code.nodes if place_of(one) == place)
        nodes = (one for one in here if getattr(one, "col_offset", None) == offset)
        node = next((one for one in nodes if isinstance(one, ast.expr | ast.arg)), None)
        if node and rule in RULES and (found := RULES[rule](node, scene)):
            yield found


def is_worth_linting(scene: Scene) -> bool:
    """Starting Ruff takes longer than grading does, and most code has nothing for `RULES`."""
    return any(_may_be_slip(node, scene) for node in scene.code.nodes)


def _may_be_slip(node: ast.AST, scene: Scene) -> bool:
    """True for all that a rule can point at and make a clue of. Ruff has the last word."""
    match node:
        case ast.Name(ctx=ast.Store()):
            return bool(_hidden_built_in(node, scene)) or _may_be_set_in_vain(node, scene.code)
        case ast.Name():
            return False
        case ast.arg():
            return bool(_hidden_built_in(node, scene))
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
            return name[0].isupper()
        case ast.Call(ast.Attribute(attr=name)) if name in _REMOVING:
            return any(isinstance(one, ast.For) for one in scene.code.around(node))
        case ast.Compare(left, signs, [right, *_]):
            is_identity = any(isinstance(sign, ast.Is | ast.IsNot) for sign in signs)
            return is_identity or _are_alike(left, right)
        case ast.Constant(str(text)):
            return "{" in text
        case ast.arguments(defaults=defaults, kw_defaults=keywords):
            return bool(defaults or keywords) and scene.failure.after_earlier_calls
        case ast.Expr(value):
            return not isinstance(value, ast.Call | ast.Constant)
        case ast.UnaryOp(operand=ast.UnaryOp()) | ast.If(ast.Tuple()):
            return True
    return False


def _may_be_set_in_vain(node: ast.Name, code: Code) -> bool:
    """In a class; or as a loop's own variable; or where nothing reads it."""
    holders = list(code.around(node))
    if any(isinstance(one, ast.ClassDef) for one in holders):
        return True
    for block in holders:
        if isinstance(block, ast.For | ast.With):
            heads = [block.target] if isinstance(block, ast.For) else block.items
            same = (one for one in nodes_in(heads) if getattr(one, "id", None) == node.id)
            if any(one is not node for one in same):
                return True
    function = code.function_around(node)
    namesakes = (one for one in code.nodes if isinstance(one, ast.Name) and one.id == node.id)
    read_in = (code.function_around(one) for one in namesakes if isinstance(one.ctx, ast.Load))
    return bool(function) and function not in read_in


def _are_alike(left: ast.expr, right: ast.expr) -> bool:
    return type(left) is type(right) and ast.dump(left) == ast.dump(right)


def _always(key: str) -> Reading:
    return lambda node, scene: slip(key, node, scene.code)


def _useless_expression(node: ast.AST, scene: Scene) -> Clue | None:
    """A bare variable does no harm: in a notebook, it shows its value."""
    name = bare_name(node)
    is_own = name in scene.function_names
    is_method = isinstance(node, ast.Attribute) and any(hasattr(one, name) for one in (list, dict))
    if is_own or is_method or name in ("print", "exit", "quit", "close"):
        return slip("not-called", node, scene.code, name=name)
    return None


def _useless_comparison(node: ast.AST, scene: Scene) -> Clue | None:
    if not isinstance(node, ast.Compare):
        return slip("thrown-away", node, scene.code)
    if ast.dump(node.left) == ast.dump(node.comparators[0]):
        return None  # `x = x` would do nothing either.
    is_assignable = isinstance(node.left, ast.Name | ast.Attribute | ast.Subscript)
    assigns = is_assignable and isinstance(node.ops[0], ast.Eq)
    return slip("compares" if assigns else "thrown-away", node, scene.code)


def _compared_with_itself(node: ast.AST, scene: Scene) -> Clue | None:
    is_used = not any(isinstance(one, ast.Expr) for one in list(scene.code.around(node))[:3])
    return slip("compared-with-itself", node, scene.code) if is_used else None


def _missing_f(node: ast.AST, scene: Scene) -> Clue | None:
    shown = scene.seen.printed + str(scene.seen.value) + str(scene.seen.files)
    text = str(getattr(node, "value", ""))
    field = text[text.find("{") : text.find("}") + 1]
    return slip("missing-f", node, scene.code, field=field) if field and field in shown else None


def _hidden_built_in(node: ast.AST, scene: Scene) -> Clue | None:
    name = getattr(node, "id", None) or getattr(node, "arg", "")
    raised, row = scene.seen.raised, scene.raising_row
    if not (raised and row and ("not callable" in raised.message or f"'{name}'" in raised.message)):
        return None
    if any(getattr(one, "id", None) == name for one in scene.code.called_at(row.place)):
        return slip("hides-built-in", node, scene.code, name=name)._replace(needs=row.place)
    return None


def _unused_variable(node: ast.AST, scene: Scene) -> Clue | None:
    name, function = getattr(node, "id", ""), scene.code.function_around(node)
    if found := _without_self(node, scene):
        return found
    others = {one.id for one in ast.walk(function or node) if isinstance(one, ast.Name)}
    other = look_alike(name, others) if len(name) > 3 else None
    if other and _stem(name) != _stem(other) and abs(len(name) - len(other)) < 2:
        return slip("other-name", node, scene.code, name=name, other=other)
    return None


def _stem(name: str) -> str:
    """`die` and `die2`, or `date` and `dates`, are two variables on purpose."""
    return name.rstrip("0123456789").removesuffix("s").removesuffix("en")


def _without_self(node: ast.AST, scene: Scene) -> Clue | None:
    owner, name = scene.code.class_around(node), getattr(node, "id", "")
    if not owner or not scene.code.function_around(node):
        return None
    is_attribute = any(getattr(one, "attr", None) == name for one in ast.walk(owner))
    is_missed = bool(scene.seen.raised and f"attribute '{name}'" in scene.seen.raised.message)
    return slip("not-in-self", node, scene.code, name=name) if is_attribute or is_missed else None


def _loop_variable_assigned(node: ast.AST, scene: Scene) -> Clue | None:
    """It is harmless where the rest of the round uses the new value."""
    name, line = getattr(node, "id", ""), getattr(node, "lineno", 0)
    loop = next((one for one in scene.code.around(node) if isinstance(one, ast.For)), None)
    later = (one for one in ast.walk(loop or node) if getattr(one, "lineno", 0) > line)
    if loop and not any(getattr(one, "id", None) == name for one in later):
        value = getattr(scene.code.parent(node), "value", None)
        if isinstance(value, ast.Name):
            return slip("loop-variable-left", node, scene.code, name=name, other=value.id)
        return slip("loop-variable", node, scene.code, name=name)
    return None


def _shared_default(node: ast.AST, scene: Scene) -> Clue | None:
    return slip("shared-default", node, scene.code) if scene.failure.after_earlier_calls else None


def _changed_while_looping(node: ast.AST, scene: Scene) -> Clue | None:
    """Adding to a list that is being walked is how some searches work."""
    removes = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _REMOVING
    return slip("changed-in-loop", node, scene.code) if removes else None


RULES: dict[str, Reading] = {
    "A001": _hidden_built_in,
    "A002": _hidden_built_in,
    "B002": _always("two-signs"),
    "B006": _shared_default,
    "B015": _useless_comparison,
    "B018": _useless_expression,
    "B909": _changed_while_looping,
    "F632": _always("is-literal"),
    "F634": _always("tuple-condition"),
    "F841": _unused_variable,
    "PLR0124": _compared_with_itself,
    "PLW0133": _always("not-raised"),
    "PLW0127": _without_self,
    "PLW2901": _loop_variable_assigned,
    "RUF027": _missing_f,
}
