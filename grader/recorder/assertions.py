"""Tells whether a test or property asserts anything, by the lines that it runs."""

import ast
import contextlib
import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from grader.course.errors import CourseError
from grader.course.model import SourceFile
from grader.judge.outline import Function, Outline, first_line
from grader.words import Phrase
from grader.worker.libraries.authors_files import lines_run

_ASSERTING_NAME = re.compile("assert|raises|warns|deprecated_call|^fail(if|unless)", re.IGNORECASE)
_SWALLOWING = {"", "AssertionError", "Exception", "BaseException"}

Line = tuple[str, int]
"""A file's name, and a number in it."""


class Assertions:
    """Of an author's Python files, by their names below `folder`."""

    def __init__(self, folder: Path, outlines: Mapping[str, Outline]) -> None:
        self._folder, self._outlines = folder, outlines
        # What a helper asserts shows in its own lines, whatever it is called.
        self._helpers = {node.name for outline in outlines.values() for node in outline.functions()}
        self.lines = {
            (file, line)
            for file, outline in outlines.items()
            for line in self._asserting(outline.tree)
        }
        """Each at which a wrong answer may be rejected."""

    def refuse_idle(self, lines: Iterable[Line]) -> None:
        """Raises CourseError at one that is meant to assert something, and always holds."""
        ran = set(lines)
        for file, outline in self._outlines.items():
            for line, key in _idle_statements(outline.tree):
                if (file, line) in ran:
                    raise CourseError(self._folder / file, line, Phrase(f"assertion.{key}"))

    def _asserting(self, root: ast.AST) -> Iterator[int]:
        for node in _heard(root):
            if isinstance(node, Function) and any(map(_rejects, _heard(node))):
                yield from _lines_of(node)[1:] or _lines_of(node)
            elif isinstance(node, ast.Assert) or self._is_assertion(_name_of(node)):
                yield from _lines_of(node)

    def _is_assertion(self, name: str) -> bool:
        return bool(_ASSERTING_NAME.search(name)) and name not in self._helpers


@contextlib.contextmanager
def asserting(function: Callable[..., object], source: SourceFile) -> Iterator[None]:
    """Raises CourseError unless this property asserts something while it is run in the block."""
    path, code = Path(source.path), inspect.unwrap(function).__code__
    outline = Outline(source.text)
    assertions = Assertions(path.parent, {path.name: outline})
    for node in outline.functions():
        if first_line(node) == code.co_firstlineno:
            assertions.refuse_idle((path.name, line) for line in _lines_of(node))
    wanted = {line for _, line in assertions.lines}
    with lines_run([code.co_filename], until=wanted) as ran:
        yield
    if wanted.isdisjoint(line for _, line in ran):
        raise CourseError(path, code.co_firstlineno, Phrase("assertion.none", name=code.co_name))


def _heard(parent: ast.AST) -> Iterator[ast.AST]:
    """The nodes below, but for those in a `try` that would hush a failed assertion."""
    children = list(ast.iter_child_nodes(parent))
    if isinstance(parent, ast.ExceptHandler):
        children = list(parent.body)
    elif isinstance(parent, ast.Try) and any(map(_swallows, parent.handlers)):
        children = children[len(parent.body) :]
    for node in children:
        yield node
        yield from _heard(node)


def _swallows(handler: ast.ExceptHandler) -> bool:
    kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return not _SWALLOWING.isdisjoint(map(_name_of, kinds))


def _rejects(node: ast.AST) -> bool:
    """Such a line runs for a wrong answer only, so entering its function is what counts."""
    match node:
        case ast.Raise() | ast.Assert(ast.Constant(False | 0 | None)):
            return True
        case ast.Call(called, arguments):
            is_false = [ast.unparse(argument) for argument in arguments[:1]] == ["False"]
            return _name_of(called) == "fail" or (_name_of(called) == "assertTrue" and is_false)
    return False


def _idle_statements(parent: ast.AST, may_raise: bool = False) -> Iterator[tuple[int, str]]:
    """Where an exception is looked for, a comparison may be there for the one that it raises."""
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.Expr(ast.Compare() | ast.Tuple([ast.Compare(), *_])) if not may_raise:
                yield node.lineno, "comparison"
            case ast.Expr(ast.Attribute(_, name)) if name.startswith("assert"):
                yield node.lineno, "not-called"
            case ast.Assert(ast.Tuple([_, *_]) | ast.List([_, *_]) | ast.GeneratorExp()):
                yield node.lineno, "container"
            case ast.Call(ast.Attribute(_, "assertTrue"), [_, ast.Constant(int() | float())]):
                yield node.lineno, "assert-true"
        opened = (part for item in getattr(node, "items", ()) for part in ast.walk(item))
        expects = any(_ASSERTING_NAME.search(_name_of(part)) for part in opened)
        yield from _idle_statements(node, may_raise or expects or isinstance(node, ast.Try))


def _name_of(node: ast.AST | None) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _lines_of(node: ast.AST) -> range:
    return range(node.lineno, node.end_lineno + 1)  # type: ignore[attr-defined]
