"""Rewrites a reference so that it reports its branches and comparisons to the probe "measure".

It also counts its own rounds and calls, which unlike Python's line events are the same in every
version.
"""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from grader.course.work.submission import Submission
from grader.judge.outline import Function, names_in, parse
from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.reading.signs import Sign, is_ladder, sign_of, words_in
from grader.script.observations import Place
from grader.worker.probes.measuring import HOOK, Threshold

_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_RUNGS_THAT_SPEAK = 3


class CodeBlock(NamedTuple):
    """A branch, or the body of a function or a loop."""

    sign: Sign
    place: Place | None = None
    """Of its first statement, if that has a line of its own."""
    end: int = 0
    words: str = ""
    """What it says, if that is not in the statement."""


class Fork(NamedTuple):
    sign: Sign
    """Of a side of its threshold that no input reaches."""
    is_order: bool
    goes_on: bool = False
    """Whether values well past the threshold are meant too."""
    divides: bool = False


class Sites:
    def __init__(self, reference: Submission, prose: Prose) -> None:
        self.blocks: list[CodeBlock] = []
        self.comparisons: list[Fork] = []
        sources = {}
        for file, source in reference.sources.items():
            tree = parse(source)
            rewriter = _Instrumenter(self, "" if file == reference.entry else file, tree, prose)
            sources[file] = ast.unparse(ast.fix_missing_locations(rewriter.visit(tree))) + "\n"
        self.measured = reference._replace(sources=sources)

    def block_at(self, place: Place) -> int | None:
        """The innermost that holds this line of the reference."""
        around = [
            (block.place.line, number)
            for number, block in enumerate(self.blocks)
            if block.place and block.place.file == place.file
            if block.place.line <= place.line <= block.end
        ]
        return max(around)[1] if around else None


def _hook(name: str, *arguments: ast.expr | int) -> ast.Call:
    nodes = [ast.Constant(int(part)) if isinstance(part, int) else part for part in arguments]
    return ast.Call(ast.Attribute(ast.Name(HOOK, ast.Load()), name, ast.Load()), nodes, [])


class _Instrumenter(ast.NodeTransformer):
    def __init__(self, sites: Sites, file: str, tree: ast.Module, prose: Prose) -> None:
        self._sites, self._file, self._prose = sites, file, prose
        self._fixed = _fixed_names(tree)
        self._border_signs: dict[ast.AST, Sign] = {}
        self._loop_tests: set[ast.AST] = set()
        self._rungs: dict[ast.If, int] = {}
        """For each `elif`, how many tests stand above it."""

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        number = self._block(Sign.NONE, node.body, node)
        node.body = [self.visit(statement) for statement in node.body]
        node.body.insert(ast.get_docstring(node) is not None, ast.Expr(_hook("enter", number)))
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        if isinstance(node, ast.While):
            self._loop_tests.update(ast.walk(node.test))
        return self._entered(node, Sign.NONE, node)

    visit_While = visit_For

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        return self._entered(node, sign_of(node.body, self._prose), node)

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        number = self._block(sign_of(node.body, self._prose), node.body, node.pattern)
        node.body = [ast.Expr(_hook("enter", number)), *map(self.visit, node.body)]
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        if "__name__" in names_in([node.test]):
            node.body = [self.visit(statement) for statement in node.body]
            return node
        above, goes_on = self._rungs.get(node, 0), is_ladder(node)
        taken, other = sign_of(node.body, self._prose), sign_of(node.orelse, self._prose)
        if goes_on:
            assert isinstance(node.orelse[0], ast.If)
            self._rungs[node.orelse[0]] = above + 1
        if goes_on or (above and not node.orelse and not self._is_a_draw(node.test)):
            other = Sign.NONE
        if taken is Sign.UNSTATED and (above >= _RUNGS_THAT_SPEAK or (above and goes_on)):
            taken = Sign.WORK  # One of a series, such as the days of the week.
        border = Sign.STATED if Sign.STATED in (taken, other) else Sign.BORDER
        self._note_borders(node.test, border, is_rung=goes_on or bool(above))
        number = self._block(taken, node.body, node)
        self._block(other, node.orelse, None)
        self.generic_visit(node)
        node.test = _hook("test", number, node.test)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        number = self._block(sign_of([node.body], self._prose), [node.body], None)
        is_rung = isinstance(node.orelse, ast.IfExp)
        self._block(
            Sign.NONE if is_rung else sign_of([node.orelse], self._prose), [node.orelse], None
        )
        self._note_borders(node.test, Sign.BORDER, is_rung)
        self.generic_visit(node)
        node.test = _hook("test", number, node.test)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        tests: list[ast.expr] = [_hook("enter", self._block(Sign.NONE, [], None))]
        for test in node.ifs:
            tests.append(_hook("test", self._block(Sign.WORK, [], None), test))
            self._block(Sign.PASSING, [], None)
        node.ifs = tests
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        sign = self._border_signs.get(node, Sign.BORDER)
        kinds = [
            Fork(sign, is_order, is_order and node not in self._loop_tests)
            if isinstance(operator, _ORDERINGS | ast.Eq | ast.NotEq)
            else None
            for operator in node.ops
            for is_order in [isinstance(operator, _ORDERINGS)]
        ]
        node.left, *node.comparators = self._tapped([node.left, *node.comparators], kinds)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Mod | ast.FloorDiv) and self._is_fixed(node.right):
            divides = isinstance(node.op, ast.FloorDiv)
            kind = Fork(Sign.BORDER, True, divides, divides)
            node.left, node.right = self._tapped([node.left, node.right], [kind])
            return node
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(
                ast.Name("min" | "max" | "divmod" | "range" as name), [first, second], []
            ):
                if not any(isinstance(part, ast.Starred) for part in node.args):
                    kind = Fork(Sign.BORDER, True, name != "range", name == "divmod")
                    node.args = self._tapped([first, second], [kind])
                    return node
        return self.generic_visit(node)

    def _entered(
        self, node: ast.For | ast.While | ast.ExceptHandler, sign: Sign, head: ast.AST
    ) -> ast.AST:
        number = self._block(sign, node.body, head)
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_hook("enter", number)))
        return node

    def _block(self, sign: Sign, body: Sequence[ast.stmt | ast.expr], head: ast.AST | None) -> int:
        words = words_in(body)[0] if sign is Sign.UNSTATED else ""
        block = CodeBlock(sign, words=words)
        if body and isinstance(body[0], ast.stmt) and body[0].lineno > getattr(head, "lineno", 0):
            place = Place(body[0].lineno, self._file)
            block = block._replace(place=place, end=body[-1].end_lineno or 0)
        self._sites.blocks.append(block)
        return len(self._sites.blocks) - 1

    def _note_borders(self, test: ast.expr, sign: Sign, is_rung: bool) -> None:
        """Both bounds of a rung are often written out, also the one that no input passes."""
        for part in test.values if isinstance(test, ast.BoolOp) else [test]:
            is_bound = is_rung and (
                isinstance(getattr(test, "op", None), ast.And) or len(getattr(part, "ops", ())) > 1
            )
            self._border_signs[part] = Sign.NONE if is_bound else sign

    def _tapped(self, operands: list[ast.expr], kinds: Sequence[Fork | None]) -> list[ast.expr]:
        """Each operand passes through the probe, and is still evaluated once and in its turn."""
        fixed = list(map(self._is_fixed, operands))
        operands = list(map(self.visit, operands))
        for at, kind in enumerate(kinds):
            if kind is None or (fixed[at] and fixed[at + 1]):
                continue
            threshold = Threshold.LEFT if fixed[at] else Threshold.NONE
            threshold = Threshold.RIGHT if fixed[at + 1] else threshold
            number = len(self._sites.comparisons)
            self._sites.comparisons.append(kind)
            operands[at] = _hook("left", number, operands[at])
            operands[at + 1] = _hook("right", number, threshold, operands[at + 1])
        return operands

    def _is_a_draw(self, test: ast.expr) -> bool:
        """After `a > b`, a test `a == b` is only needed because there is a third way."""
        match test:
            case ast.Compare(left, [ast.Eq()], [right]):
                return not (self._is_fixed(left) or self._is_fixed(right))
        return False

    def _is_fixed(self, node: ast.expr) -> bool:
        return names_in([node]) <= self._fixed


def _fixed_names(tree: ast.Module) -> set[str]:
    """Those that only ever hold a constant, or run through a table of constants."""
    nodes = list(ast.walk(tree))
    stores = [
        node.arg if isinstance(node, ast.arg) else node.id
        for node in nodes
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load))
    ]
    fixed: set[str] = set()
    for node in sorted(nodes, key=lambda node: isinstance(node, ast.For | ast.comprehension)):
        match node:
            case ast.Assign([target], ast.List([]) | ast.Dict([])):
                pass
            case ast.Assign([ast.Name() as target], value) if not names_in([value]):
                fixed |= {target.id} if stores.count(target.id) == 1 else set()
            case ast.For(target, value) | ast.comprehension(target, value):
                fixed |= names_in([target]) if names_in([value]) <= {*fixed, "range"} else set()
    return fixed
