"""What a program defines and uses, read from its text. Nothing is run."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from grader.course.model import MAIN

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef


def parse(source: str) -> ast.Module:
    """Raises SyntaxError, and nothing else."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError("too complex") from error


class Outline:
    """A program that cannot be parsed has an empty outline."""

    def __init__(self, source: str) -> None:
        self._parsed = True
        try:
            self.tree = parse(source)
        except SyntaxError:
            self.tree = ast.Module([], [])
            self._parsed = False
        self.definitions = {
            node.name: node for node in self.tree.body if isinstance(node, Definition)
        }

    def names(self) -> list[str]:
        """What the top level defines, in order: functions and classes, then constants."""
        assignments = [one for one in self.tree.body if isinstance(one, ast.Assign | ast.AnnAssign)]
        constants = [
            node.id
            for one in assignments
            for node in ast.walk(one)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        return list(dict.fromkeys((*self.definitions, *constants)))

    def methods(self, name: str) -> dict[str, Function]:
        node = self.definitions.get(name)
        body = node.body if isinstance(node, ast.ClassDef) else []
        return {method.name: method for method in body if isinstance(method, Function)}

    def functions(self) -> Iterator[Function]:
        """Every function and method, nested ones too."""
        return (node for node in ast.walk(self.tree) if isinstance(node, Function))

    def main_program(self) -> list[ast.stmt]:
        return [
            node
            for node in self.tree.body
            if not isinstance(node, Definition | ast.Import | ast.ImportFrom)
        ]

    def code_of(self, target: str) -> list[ast.stmt]:
        """The target, with the definitions that it uses."""
        names = self.uses(target)
        own = self.main_program() if target == MAIN else []
        return [
            *own,
            *(node for name, node in self.definitions.items() if name in {target, *names}),
        ]

    def uses(self, target: str) -> set[str]:
        """The definitions that the target names, directly or through others."""
        start = self.definitions.get(target)
        pending: list[ast.stmt] = (
            self.main_program() if target == MAIN else [start] if start else []
        )
        found: set[str] = set()
        while pending:
            new = names_in([pending.pop()]).intersection(self.definitions) - found
            found |= new
            pending += [self.definitions[name] for name in new]
        return found

    def named_by(self, target: str) -> set[str]:
        """Every name in the target and in what it uses, defined or not."""
        return names_in(self.code_of(target))

    def is_blank(self, target: str) -> bool:
        """Whether the target is there, with nothing in it yet."""
        return target in self.definitions and _blank(self.definitions[target])

    def is_all_blank(self) -> bool:
        return self._parsed and all(map(_blank, self.tree.body))

    def procedures(self) -> set[str]:
        """Names of the functions and methods that never give a value back."""
        giving = {node.name for node in self.functions() if gives_value(node)}
        return {node.name for node in self.functions()} - giving

    def imports(self, module: str) -> bool:
        return any(
            module in (getattr(node, "module", None), *(alias.name for alias in node.names))
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Import | ast.ImportFrom)
        )


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {inner.id for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def gives_value(function: Function) -> bool:
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and node.value)
        for node in ast.walk(function)
    )


def _blank(node: ast.stmt) -> bool:
    if isinstance(node, Definition):
        return all(map(_blank, node.body))
    if isinstance(node, ast.If):
        return "__name__" in names_in([node.test]) and all(map(_blank, node.body + node.orelse))
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in names_in([node])
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Return):
        return node.value is None
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom)
