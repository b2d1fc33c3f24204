"""How a reference reads one typed line, going by the code around the call that asks for it."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.course.work.submission import Submission
from grader.judge.outline import Function, gives_value, names_in, parse

_NUMBER = r"-?(0|[1-9][0-9]{0,18})(\.[0-9]{1,6})?"
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Prompt(NamedTuple):
    """A place where the reference asks for a line."""

    identity: str
    """The same for a first read and the one in its loop."""
    key: str
    """By which the probe knows it."""
    variables: tuple[str, ...]
    """Several where the line is unpacked."""
    converter: str
    separator: str | None
    """None where the line is not split."""
    loop: type[ast.AST] | None
    words: str


def as_number(text: str) -> Any:
    """The text itself unless it spells one."""
    return (float if "." in text else int)(text) if re.fullmatch(_NUMBER, text) else text


class AskingCode:
    """Of a reference as it is measured, in which each statement has a line of its own."""

    def __init__(self, reference: Submission) -> None:
        self._parents: dict[ast.AST, ast.AST] = {}
        self._by_key: dict[str, ast.AST] = {}
        for file, source in reference.sources.items():
            name = "" if file == reference.entry else file
            for node in ast.walk(parse(source)):
                self._parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
                if isinstance(node, ast.Call):
                    self._by_key[f"{name}:{node.lineno}:{node.end_col_offset}"] = node
                elif isinstance(node, ast.stmt):
                    self._by_key.setdefault(f"{name}:{node.lineno}", node)
        loops = (node for node in self._parents if isinstance(node, ast.While))
        asking = {"input", *(node.name for node in self._parents if isinstance(node, Function))}
        self._deciding = {
            name
            for loop in loops
            for node in ast.walk(loop)
            if isinstance(node, ast.Assign | ast.NamedExpr) and names_in([node.value]) & asking
            for name in names_in([loop.test]).intersection(_variables(node))
        }
        """The variables on which a loop goes on, and that are asked for again in it."""

    def of_each_input(self) -> Iterator[Prompt]:
        for key, node in self._by_key.items():
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "input":
                yield self.at([key])

    def at(self, keys: Sequence[str]) -> Prompt:
        """`keys` are the calls that lead to the question, the innermost first."""
        found = (self._by_key.get(key) or self._by_key[key.rpartition(":")[0]] for key in keys)
        every = [list(self._around(node)) for node in found]
        # A helper that gives the line back asks another question for each of its callers.
        helpers = (
            any(isinstance(node, Function) and gives_value(node) for node in path) for path in every
        )
        depth = next((at for at, is_helper in enumerate(helpers) if not is_helper), len(keys) - 1)
        code = [node for path in every[: depth + 1] for node in _within_statement(path)]
        variables = next(filter(None, map(_variables, reversed(code))), ())
        if len(variables) == 1:
            code += self._uses_of(variables[0])
        is_deciding = len(variables) == 1 and variables[0] in self._deciding
        texts = (part.value for part in ast.walk(every[depth][0]) if isinstance(part, ast.Constant))
        return Prompt(
            variables[0] if is_deciding else " ".join(keys[: depth + 1]),
            " ".join(keys) if depth else keys[0],
            variables,
            _converter(code, any(isinstance(node, ast.Try) for node in every[0])),
            next((sign for sign in map(_separator, code) if sign), None),
            next(
                (loop for path in every for loop in _loops(path)),
                ast.While if is_deciding else None,
            ),
            " ".join(text for text in texts if type(text) is str),
        )

    def _around(self, node: ast.AST | None) -> Iterator[ast.AST]:
        while node:
            yield node
            node = self._parents.get(node)

    def _uses_of(self, variable: str) -> Iterator[ast.AST]:
        """The calls that convert, split or test it further on."""
        for node in self._parents:
            match node:
                case ast.Call(ast.Name("int" | "float"), [ast.Name(name)]) if name == variable:
                    yield node
                case ast.Call(ast.Attribute(ast.Name(name))) if name == variable:
                    yield node


def _within_statement(path: Sequence[ast.AST]) -> Sequence[ast.AST]:
    end = next(at for at, node in enumerate(path) if isinstance(node, ast.stmt))
    return path[: end + 1]


def _variables(node: ast.AST) -> tuple[str, ...]:
    match node:
        case ast.Assign([ast.Tuple(targets) | ast.List(targets)], value):
            if not isinstance(value, ast.Tuple) and all(type(part) is ast.Name for part in targets):
                return tuple(map(ast.unparse, targets))
        case ast.Assign([ast.Name(name), *_]) | ast.NamedExpr(ast.Name(name)):
            return (name,)
        case ast.Call(ast.Attribute(ast.Name(name), "append")):
            return (name,)
    return ()


def _converter(code: Sequence[ast.AST], is_tried: bool) -> str:
    """Not that of another line which the same statement reads."""
    names = set()
    for node in code:
        match node:
            case ast.Call(ast.Name("map"), [ast.Name(name), *_]) | ast.Call(ast.Name(name)):
                names.add(name)
            case ast.Call(ast.Attribute(_, name)) | ast.ListComp(ast.Call(ast.Name(name))):
                names.add(name)
    if names & {"isdigit", "isnumeric", "isdecimal"} or (is_tried and names & {"int", "float"}):
        return "tried"
    return next((name for name in ("int", "float", "split") if name in names), "text")


def _separator(node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Attribute(_, "split"), [ast.Constant(str(sign)), *_]):
            return sign
        case ast.Call(ast.Attribute(_, "split"), []):
            return " "
    return None


def _loops(path: Sequence[ast.AST]) -> Iterator[type[ast.AST]]:
    """Around a node, the innermost first. What a loop runs through is read once."""
    for at, node in enumerate(path):
        first = node.generators[0] if isinstance(node, _COMPREHENSIONS) else node
        if isinstance(first, ast.For | ast.comprehension) and first.iter not in path[:at]:
            yield ast.For
        elif isinstance(node, ast.While):
            yield ast.While
