"""All that a clue is drawn from: one failure, the lines that ran, and the program's text."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property
from types import UnionType

from grader.course.model import Check
from grader.feedback.cause import Clue, Facts
from grader.judge.failure import Failure
from grader.judge.outline import children_of, nodes_in, place_of
from grader.judge.verdict import Status
from grader.script.observations import Observation, Place
from grader.script.trace import Row, Trace


class Code:
    """A program's syntax tree, to be walked upward too."""

    def __init__(self, tree: ast.Module) -> None:
        self.nodes = nodes_in([tree])
        self._parents = {child: node for node in self.nodes for child in children_of(node)}
        self._names_read: dict[Place | None, list[str]] = {}
        statements = (node for node in self.nodes if isinstance(node, ast.stmt | ast.ExceptHandler))
        self._statements: dict[Place | None, ast.AST] = {}
        for statement in statements:
            self._statements.setdefault(place_of(statement), statement)

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self._parents.get(node)

    def around(self, node: ast.AST | None) -> Iterator[ast.AST]:
        """The node, and all that holds it, from the inside out."""
        while node is not None:
            yield node
            node = self._parents.get(node)

    def statement_at(self, place: Place | None) -> ast.AST | None:
        """The outermost one that starts on this line."""
        return self._statements.get(place)

    def innermost(self, kind: type | UnionType, node: ast.AST | None) -> ast.AST | None:
        """The node itself if it is of this kind, or else the nearest that holds it."""
        return next((holder for holder in self.around(node) if isinstance(holder, kind)), None)

    def own_parts(self, place: Place | None) -> list[ast.AST]:
        """The nodes of the statement at this place, without the block under it."""
        statement = self.statement_at(place)
        parts = ast.iter_child_nodes(statement) if statement else ()
        own = (part for part in parts if not isinstance(part, ast.stmt | ast.ExceptHandler))
        return [node for part in own for node in ast.walk(part)]

    def called_at(self, place: Place | None) -> list[ast.expr]:
        """What the statement at this place calls."""
        return [node.func for node in self.own_parts(place) if isinstance(node, ast.Call)]

    def binders(self, name: str) -> list[ast.AST]:
        """The parameters, variables and attributes with this name, where they get a value."""
        return [
            node
            for node in self.nodes
            if (getattr(node, "arg", None) == name and isinstance(node, ast.arg))
            or (isinstance(getattr(node, "ctx", None), ast.Store) and bare_name(node) == name)
        ]

    def names_read(self, place: Place | None) -> list[str]:
        """As a trace calls them, so `self.x` is one."""
        if place not in self._names_read:
            names = (variable_name(node) for node in self.own_parts(place) if _is_read(node))
            self._names_read[place] = list(
                dict.fromkeys(name for name in names if name and name != "self")
            )
        return self._names_read[place]


class Scene:
    def __init__(
        self, check: Check, failure: Failure, traces: Sequence[Trace], facts: Facts
    ) -> None:
        self.check, self.failure, self.facts = check, failure, facts
        self.traces = traces
        self.code = Code(facts.outline.tree)
        self.rows = [row for trace in traces for row in trace.rows]
        """Of all steps."""
        self.last = traces[-1] if traces else Trace()
        """Of the step that went wrong."""

    @property
    def seen(self) -> Observation:
        return self.failure.observed[-1] if self.failure.observed else Observation()

    @property
    def expected(self) -> Observation:
        return self.failure.expected[-1] if self.failure.expected else Observation()

    @cached_property
    def function_names(self) -> frozenset[str]:
        """Of all the program's functions and methods."""
        return frozenset(function.name for function in self.facts.outline.functions())

    @cached_property
    def right_functions(self) -> dict[str, list[Check]]:
        """Those that pass all of their own checks, with these checks."""
        found: dict[str, list[Check]] = {}
        for outcome in self.facts.verdict.outcomes:
            found.setdefault(outcome.check.target, []).append(outcome.check)
        for outcome in self.facts.verdict.outcomes:
            if outcome.status is not Status.PASSED:
                found.pop(outcome.check.target, None)
        return found

    @cached_property
    def raising_row(self) -> Row | None:
        """Where the exception that ended the step came up."""
        raising = [row for row in self.last.rows if row.raised]
        return raising[-1] if raising and self.seen.raised and not self.last.is_cut else None

    def slip(self, key: str, node: ast.AST, **values: object) -> Clue:
        """A clue that blames the statement which holds this node."""
        return Clue(key, place_of(self.code.innermost(ast.stmt, node)), values, at_fault=True)

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        """As it was typed, up to the end of its first line."""
        line = (place := place_of(node)) and self.facts.text_at(place)
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return (line or "").encode()[node.col_offset : end].decode(errors="replace")

    def position(self, row: Row) -> int:
        """In the last step. Rows of a loop may be equal, so this is not `index`."""
        return next(at for at, other in enumerate(self.last.rows) if other is row)

    def before(self, row: Row) -> list[Row]:
        """The earlier rows of the last step, the latest first."""
        return list(reversed(self.last.rows[: self.position(row)]))

    def origin(self, name: str, row: Row) -> Row | None:
        """The row that gave a variable the value that it has when `row` begins."""
        earlier = (other for other in self.before(row) if other.call == row.call)
        return next((other for other in earlier if name in other.values), None)

    def caller(self, start: Row) -> Row | None:
        """The row that made the call which begins at `start`."""
        return next((other for other in self.before(start) if other.depth < start.depth), None)


def bare_name(node: ast.AST) -> str:
    """`x` for both `x` and `a.x`; empty for any other node."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def variable_name(node: ast.AST) -> str | None:
    """As a trace calls it: `x` or `self.x`."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name("self"), name):
            return f"self.{name}"
    return None


def _is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)
