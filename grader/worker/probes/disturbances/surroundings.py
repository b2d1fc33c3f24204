"""Changes what a reference takes from around it: the time, a set's order, an exception's words."""

import ast
from opcode import opmap
from typing import Any

from grader.script.texts import CLOSE, OPEN
from grader.worker.hooks import callee_name
from grader.worker.probes.disturbances.base import Disturber


class Clock(Disturber):
    """It only finds where the clock may be read: the cases themselves set that."""

    family = "clock"
    _READERS = (
        *("today", "now", "utcnow", "time", "time_ns"),
        *("localtime", "gmtime", "ctime", "asctime", "strftime"),
    )

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.sites += node.attr in self._READERS
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        self.sites += node.module == "time"
        return node


class SetOrder(Disturber):
    """A set gives its members in the opposite order."""

    family = "set order"
    _READERS = (
        *("list", "tuple", "iter", "enumerate", "zip", "map", "filter", "sorted", "min", "max"),
        *("join", "extend", "fromkeys", "deque", "Counter", "print", "str", "repr", "format"),
    )

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = self._hooked(node.iter, node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Starred(self, node: ast.Starred | ast.FormattedValue | ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(getattr(node, "ctx", None), ast.Store):
            node.value = self._hooked(node.value, node.value)
        return node

    visit_FormattedValue = visit_YieldFrom = visit_Starred

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if all(isinstance(target, ast.Tuple | ast.List) for target in node.targets):
            node.value = self._hooked(node.value, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if callee_name(node) in self._READERS:
            node.args = [
                argument if isinstance(argument, ast.Starred) else self._hooked(argument, argument)
                for argument in node.args
            ]
        elif isinstance(node.func, ast.Attribute) and node.func.attr == "pop" and not node.args:
            return self._hooked(node, node.func.value, ast.Constant("pop"))
        return node

    def undisturbed(self, *arguments: Any) -> Any:
        value, *popping = arguments
        return value.pop() if popping else value

    def hook(self, *arguments: Any) -> Any:
        value, *popping = arguments
        if type(value) not in (set, frozenset) or len(value) < 2:
            return self.undisturbed(*arguments)
        backwards = list(value)[::-1]
        if not popping:
            return backwards
        value.remove(backwards[0])
        return backwards[0]


class MarkedWords(Disturber):
    """What Python or a library says in an exception is put between marks as it is caught."""

    family = "wording"

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        if node.name:
            marking = self._hooked(node, ast.Name(node.name, ast.Load()))
            node.body.insert(0, ast.copy_location(ast.Expr(marking), node))
        return node

    def hook(self, *arguments: Any) -> Any:
        (error,) = arguments
        trace = error.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        frame = trace.tb_frame
        by_statement = frame.f_code.co_code[trace.tb_lasti] == opmap["RAISE_VARARGS"]
        own = by_statement and frame.f_globals.get("__spec__") is None
        # A KeyError says only the key.
        if own or isinstance(error, KeyError) or OPEN in str(error):
            return
        if isinstance(error, OSError) and error.strerror:
            error.strerror = OPEN + error.strerror + CLOSE
        elif error.args and isinstance(error.args[0], str):
            error.args = (OPEN + error.args[0] + CLOSE, *error.args[1:])
