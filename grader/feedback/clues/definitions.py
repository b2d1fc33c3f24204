"""Clues in what a name stands for: defined twice, hidden by something else, or not reached."""

import ast
import builtins
import re

from grader.course.model import MAIN
from grader.feedback.cause import Clue
from grader.feedback.clues.scene import Scene, bare_name
from grader.judge.outline import Definition, Function, is_blank, place_of


def defined_twice(scene: Scene) -> Clue | None:
    """A later definition replaces the one that has the work in it."""
    used = {scene.check.target, *(row.function.rpartition(".")[2] for row in scene.rows)}
    classes = (node for node in scene.code.nodes if isinstance(node, ast.ClassDef))
    blocks = [tree.body for tree in scene.facts.outline.trees.values()]
    blocks += [owner.body for owner in classes]
    for block in blocks:
        earlier: dict[str, Definition] = {}
        for node in block:
            if not isinstance(node, Definition) or node.decorator_list:
                continue
            first = earlier.setdefault(node.name, node)
            if first is not node and node.name in used and _size(node) <= _size(first):
                return Clue("", place_of(node), {"name": node.name}, at_fault=True)
    return None


def still_empty(scene: Scene) -> Clue | None:
    """The first function that ran and has nothing in it yet."""
    for row in scene.rows:
        node = scene.code.statement_at(row.place)
        if row.starts_call and isinstance(node, Function) and is_blank(node):
            if node.name not in ("__init__", MAIN):
                return Clue("", row.place, {"name": node.name}, at_fault=True)
    return None


def shared_state(scene: Scene) -> Clue | None:
    """For a case that fails only after others: what is made once, and changed by the calls."""
    rows = (row for row in scene.rows if row.function and not row.starts_call)
    changed = {name.removeprefix("self.") for row in rows for name in row.values}
    for node in scene.code.nodes if scene.failure.after_earlier_calls else ():
        if isinstance(node, ast.Assign) and not scene.code.function_around(node):
            is_container = isinstance(node.value, ast.List | ast.Dict | ast.Set | ast.Call)
            name = getattr(node.targets[0], "id", "")
            if is_container and name in changed and not _is_set_anew(name, scene):
                return Clue("shared", place_of(node), {"name": name}, at_fault=True)
    return None


def _is_set_anew(name: str, scene: Scene) -> bool:
    """Whether some function assigns to it."""
    return any(
        scene.code.function_around(binder) and isinstance(scene.code.parent(binder), ast.Assign)
        for binder in scene.code.binders(name)
    )


def unreached_name(scene: Scene) -> Clue | None:
    """For an exception whose cause is on another line, or in a name's missing half."""
    if not (raised := scene.seen.raised):
        return None
    node = scene.code.statement_at(scene.raising_row and scene.raising_row.place)
    unknown = re.search(r"(?:name|variable) '(\w+)'", raised.message)
    if "NameError" in raised.kinds and unknown and (owner := scene.code.class_around(node)):
        members = {member.name for member in owner.body if isinstance(member, Function)}
        members |= {bare_name(part) for part in ast.walk(owner) if _is_stored_in_self(part)}
        if unknown[1] in members:
            return Clue("needs-self", raised.place, {"name": unknown[1]}, at_fault=True)
    if "is not callable" in raised.message:
        return _hidden_function(scene)
    return _star_import(scene) if raised.kind in ("NameError", "AttributeError") else None


def hidden_built_in(scene: Scene) -> Clue | None:
    """A variable took the name of what the raising line calls, as in `sum = 0`."""
    raised, row = scene.seen.raised, scene.raising_row
    if not raised or not row:
        return None
    holders = [None, *scene.code.around(scene.code.statement_at(row.place))]
    for callee in scene.code.called_at(row.place):
        name = getattr(callee, "id", "")
        is_blamed = "not callable" in raised.message or f"'{name}'" in raised.message
        for node in scene.code.binders(name) if is_blamed and hasattr(builtins, name) else ():
            if not isinstance(node, ast.Attribute) and scene.code.function_around(node) in holders:
                return scene.slip("hides-built-in", node, name=name)
    return None


def _hidden_function(scene: Scene) -> Clue | None:
    """A variable took the name of a function or a method."""
    called = scene.function_names
    if row := scene.raising_row:
        called &= set(map(bare_name, scene.code.called_at(row.place)))
    for earlier in scene.rows:
        for variable in () if earlier.starts_call else earlier.values:
            name = variable.removeprefix("self.")
            if name in called:
                key = "hides-function" if name == variable else "hides-method"
                return Clue(key, earlier.place, {"name": name}, at_fault=True)
    return None


def _star_import(scene: Scene) -> Clue | None:
    """`from random import *`, and then `random.randint`."""
    parts = scene.code.own_parts(scene.raising_row and scene.raising_row.place)
    owners = {getattr(part.value, "id", None) for part in parts if isinstance(part, ast.Attribute)}
    message = scene.seen.raised.message if scene.seen.raised else ""
    for node in scene.code.nodes:
        if isinstance(node, ast.ImportFrom) and node.module in owners:
            if f"name '{node.module}'" in message or re.match(r"'\w*function\w*' object", message):
                return Clue("from-import", place_of(node), {"name": node.module}, at_fault=True)
    return None


def _is_stored_in_self(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name("self"), _, ast.Store()):
            return True
    return False


def _size(definition: Definition) -> int:
    """A second one that is larger is the student's real work, and the first the stub."""
    return sum(isinstance(node, ast.stmt) for node in ast.walk(definition))
