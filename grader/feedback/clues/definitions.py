"""Clues in what a name stands for: defined twice, hidden by something else, or not reached."""

import ast
import builtins
import re

from grader.course.model import MAIN
from grader.feedback.cause import Clue
from grader.feedback.clues.scene import Scene, bare_name, variable_name
from grader.judge.outline import Definition, Function, children_of, is_blank, place_of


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
        if isinstance(node, ast.Assign) and not scene.code.innermost(Function, node):
            is_container = isinstance(node.value, ast.List | ast.Dict | ast.Set | ast.Call)
            name = getattr(node.targets[0], "id", "")
            if is_container and name in changed and not _is_set_anew(name, scene):
                return Clue("shared", place_of(node), {"name": name}, at_fault=True)
    return None


def _is_set_anew(name: str, scene: Scene) -> bool:
    """Whether some function assigns to it."""
    return any(
        scene.code.innermost(Function, binder) and isinstance(scene.code.parent(binder), ast.Assign)
        for binder in scene.code.binders(name)
    )


def unreached_name(scene: Scene) -> Clue | None:
    """For an exception whose cause is on another line, or in a name's missing half."""
    if not (raised := scene.seen.raised):
        return None
    node = scene.code.statement_at(scene.raising_row and scene.raising_row.place)
    unknown = re.search(r"(?:name|variable) '(\w+)'", raised.message)
    if (
        "NameError" in raised.kinds
        and unknown
        and (owner := scene.code.innermost(ast.ClassDef, node))
    ):
        members = {member.name for member in children_of(owner) if isinstance(member, Function)}
        stored = map(variable_name, scene.code.binders(unknown[1]))
        if unknown[1] in members or f"self.{unknown[1]}" in stored:
            return Clue("needs-self", raised.place, {"name": unknown[1]}, at_fault=True)
    return _star_import(scene) if raised.kind in ("NameError", "AttributeError") else None


def hidden_function(scene: Scene) -> Clue | None:
    """A variable took the name of what the failing line calls, as in `sum = 0`."""
    raised, row = scene.seen.raised, scene.raising_row
    if not raised:
        return None
    # Without a row, it is the step itself that makes the call.
    called = map(bare_name, scene.code.called_at(row.place)) if row else scene.function_names
    holders = [None, *scene.code.around(scene.code.statement_at(row and row.place))]
    for name in sorted(called):
        is_blamed = "is not callable" in raised.message or f"variable '{name}'" in raised.message
        for node in scene.code.binders(name) if is_blamed else ():
            if isinstance(node, ast.Attribute):
                if name in scene.function_names:
                    return scene.slip("hides-method", node, name=name)
            elif scene.code.innermost(Function, node) in holders:
                if name in scene.function_names:
                    return scene.slip("hides-function", node, name=name)
                if hasattr(builtins, name):
                    return scene.slip("hides-built-in", node, name=name)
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


def _size(definition: Definition) -> int:
    """A second one that is larger is the student's real work, and the first the stub."""
    return sum(isinstance(node, ast.stmt) for node in ast.walk(definition))
