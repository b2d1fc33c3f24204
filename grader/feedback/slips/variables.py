"""Slips in which variable gets a value, or is changed."""

import ast

from grader.feedback.cause import Clue, look_alike
from grader.feedback.clues.scene import Code, Scene, variable_name
from grader.judge.outline import Function, names_in


def local_for_attribute(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `dice = []` or `name = name`, for `self.dice` and `self.name`."""
    if not (name := _set_in_vain(node, scene.code)) or not (
        owner := scene.code.innermost(ast.ClassDef, node)
    ):
        return None
    is_attribute = any(getattr(part, "attr", None) == name for part in ast.walk(owner))
    is_missed = scene.seen.raised and f"attribute '{name}'" in scene.seen.raised.message
    return scene.slip("not-in-self", node, name=name) if is_attribute or is_missed else None


def misspelled(node: ast.AST, scene: Scene) -> Clue | None:
    """A variable that nothing reads is nearly another."""
    if len(name := _set_in_vain(node, scene.code)) <= 3:
        return None
    other = look_alike(name, names_in([scene.code.innermost(Function, node) or node]))
    if other and _stem(name) != _stem(other) and abs(len(name) - len(other)) < 2:
        return scene.slip("other-name", node, name=name, other=other)
    return None


def loop_variable_assigned(node: ast.AST, scene: Scene) -> Clue | None:
    """It is harmless where the rest of the round uses the new value."""
    if not isinstance(node, ast.Assign | ast.AugAssign):
        return None
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    for loop in scene.code.around(node) if isinstance(target, ast.Name) else ():
        name = variable_name(target)
        if isinstance(loop, ast.For) and name in names_in([loop.target]):
            uses = (part for part in ast.walk(loop) if isinstance(part, ast.Name))
            if any(use.id == name and use.lineno > (node.end_lineno or 0) for use in uses):
                return None
            if isinstance(node.value, ast.Name):
                return scene.slip("loop-variable-left", node, name=name, other=node.value.id)
            return scene.slip("loop-variable", node, name=name)
    return None


def removed_while_looping(node: ast.AST, scene: Scene) -> Clue | None:
    """From the list that a `for` goes through. Adding to one is how some searches work."""
    match node:
        case ast.Call(ast.Attribute(items, "remove" | "pop")) | ast.Delete([ast.Subscript(items)]):
            name, holders = variable_name(items), list(scene.code.around(node))
        case _:
            return None
    for holder in holders if name else ():
        if isinstance(holder, ast.For) and name == _gone_through(holder):
            return scene.slip("changed-in-loop", node)
        blocks = (getattr(scene.code.parent(holder), part, None) for part in ("body", "orelse"))
        ends = (block[-1] for block in blocks if isinstance(block, list) and holder in block)
        if isinstance(next(ends, None), ast.Break | ast.Return | ast.Raise):
            return None  # No round follows.
    return None


def shared_default(node: ast.AST, scene: Scene) -> Clue | None:
    """As in `def add(item, items=[])`."""
    if isinstance(node, Function) and scene.failure.after_earlier_calls:
        for default in (*node.args.defaults, *node.args.kw_defaults):
            if isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
                return scene.slip("shared-default", node)
    return None


def _set_in_vain(node: ast.AST, code: Code) -> str:
    """The local variable that gets a value here which changes nothing; else empty."""
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            if not value or not (function := code.innermost(Function, node)):
                return ""
            is_used = any(_uses(part, name) for part in ast.walk(function))
            return name if not is_used or variable_name(value) == name else ""
    return ""


def _uses(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(used, ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(used)):
            return used == name
        case ast.Global(names) | ast.Nonlocal(names):
            return name in names
    return False


def _stem(name: str) -> str:
    """`die` and `die2`, or `date` and `dates`, are two variables on purpose."""
    return name.rstrip("0123456789").removesuffix("s").removesuffix("en")


def _gone_through(loop: ast.For) -> str | None:
    match loop.iter:
        case ast.Call(ast.Name("enumerate"), [items, *_]):
            return variable_name(items)
    return variable_name(loop.iter)
