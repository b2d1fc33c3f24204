"""The probe that follows a program line by line, with the values that change."""

import ast
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from types import FrameType
from typing import Any

from grader.script.observations import Place
from grader.script.trace import ROW, shape_of
from grader.script.values.objects import without_addresses
from grader.worker.console import Console, OutputStream
from grader.worker.probes.coverage import OverBudget
from grader.worker.probes.variables import text_of, variables_of
from grader.worker.probes.watcher import Watcher
from grader.worker.program import Program

_MAX_TEXT = 2000
_HAS_OWN_VARIABLES = 1  # `inspect.CO_OPTIMIZED`: it is no module, and no class's body.
_SIGNALS = (StopIteration, StopAsyncIteration, GeneratorExit, SystemExit, OverBudget)
_ONLY_READING = (ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Subscript)

_RowFields = dict[str, Any]


class _FollowedCall:
    """A frame that is being followed."""

    def __init__(self, frame: FrameType, number: int) -> None:
        self.frame, self.number = frame, number
        self.variables = variables_of(frame)
        self.row: _RowFields | None = None
        self.is_raising = False

    def note_changes(self) -> None:
        before, self.variables = self.variables, variables_of(self.frame)
        changed = [pair for pair in self.variables.items() if before.get(pair[0]) != pair[1]]
        if self.row is not None and changed:
            self.row["values"] = changed


class Tracing(Watcher):
    """Gives what `read_trace` reads. The one subject is a budget of lines, which ends the step."""

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        super().__init__(program, subjects)
        self._budget = int(subjects[0])
        self._statements: dict[str, dict[int, ast.stmt | ast.ExceptHandler]] = {}
        """For each file, the one that each line belongs to."""
        self._rows: list[_RowFields] = []
        self._calls: list[_FollowedCall] = []
        self._count = self._calls_made = self._rows_made = 0
        self._last_error: BaseException | None = None

    def start(self) -> None:
        self._rows, self._count = [], 0
        sys.settrace(self._enter)

    def stop(self, value: object) -> object:
        went_on = sys.gettrace() is None
        sys.settrace(None)
        is_cut = went_on or bool(self._calls)
        self._calls, self._last_error, self._program.row = [], None, None
        return {"rows": self._rows, "is_cut": is_cut}

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code is OutputStream.write.__code__ and frame.f_locals["self"].fileno() == 1:
            self._note_text(frame.f_locals["data"])
        if code is Console.next_line.__code__:
            return self._follow_keyboard
        if not self._program.owns(frame):
            return None
        is_function = code.co_flags & _HAS_OWN_VARIABLES
        # A comprehension is part of its line, as it is from Python 3.12 on.
        if code.co_name != "<module>" and (code.co_name.startswith("<") or not is_function):
            return self._count_only
        self._calls_made += 1
        self._calls.append(call := _FollowedCall(frame, self._calls_made))
        if is_function:
            names = code.co_varnames[: code.co_argcount]
            found = frame.f_locals
            arguments = {name: found[name] for name in names if name in found and name != "self"}
            row = self._new_row(call, self._place(frame))
            row["values"] = [(name, text_of(value)) for name, value in arguments.items()]
            if len(self._calls) > 1 and (caller := self._calls[-2].row):
                row["after"] = len(caller.get("printed", ""))
            row["shapes"] = [(name, shape_of(value)) for name, value in arguments.items()]
        return self._follow

    def _count_only(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._count += event == "line"
        if self._count > self._budget:
            raise OverBudget
        return self._count_only

    def _follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self._calls or (call := self._calls[-1]).frame is not frame:
            return None
        if event == "line":
            self._count_only(frame, event, argument)
            call.is_raising = False
            place = self._place(frame)
            if call.row is None or call.row["place"] != place:
                call.note_changes()
                call.row = self._new_row(call, place)
        elif event == "exception":
            self._note_exception(call, argument[1])
        elif event == "return":
            call.note_changes()
            if self._has_skipped_its_return(call):
                call.row = self._new_row(call, self._place(frame))
            self._calls.pop()
            if call.row is not None and call.row["function"] and not call.is_raising:
                call.row["returned"] = text_of(argument)
        return self._follow

    def _has_skipped_its_return(self, call: _FollowedCall) -> bool:
        """Python 3.14 reports no line for a `return` that follows a `for` with a `break`."""
        place = self._place(call.frame)
        is_return = isinstance(self._statements[place.file].get(place.line), ast.Return)
        is_later = call.row is not None and place.line > call.row["place"].line
        return is_return and is_later and not call.is_raising

    def _follow_keyboard(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return" and isinstance(argument, bytes):
            self._note_text(argument)
            if self._calls and (row := self._calls[-1].row) is not None:
                row["asks"] = True
        return self._follow_keyboard

    def _note_text(self, data: Any) -> None:
        if self._calls and (row := self._calls[-1].row) is not None:
            text = row.get("printed", "") + bytes(data).decode("utf-8", "surrogateescape")
            row["printed"] = text[:_MAX_TEXT]

    def _note_exception(self, call: _FollowedCall, error: BaseException) -> None:
        call.is_raising = True
        if isinstance(error, _SIGNALS) or error is self._last_error or call.row is None:
            return
        self._last_error = error
        is_built_in = type(error).__module__ == "builtins"
        words = without_addresses(str(error)[:_MAX_TEXT]) if is_built_in else ""
        call.row["raised"] = ": ".join(filter(None, (type(error).__name__, words)))
        if isinstance(error, IndexError) and (lookup := self._lookup(call.frame)):
            call.row["lookup"] = lookup

    def _new_row(self, call: _FollowedCall, place: Place) -> _RowFields:
        name = call.frame.f_code.co_qualname.replace("<locals>.", "").replace("<module>", "")
        depth = sum(outer.frame.f_code.co_name != "<module>" for outer in self._calls[:50])
        row = {"place": place, "call": call.number, "depth": depth, "function": name}
        self._rows.append(row)
        self._rows_made += 1
        self._program.row = Place(self._rows_made, ROW)
        return row

    def _place(self, frame: FrameType) -> Place:
        """Of the start of the statement, which may take several lines."""
        line, file = self._program.place_above(frame) or Place(1)
        if file not in self._statements:
            self._statements[file] = {
                inner: node
                for node in self._nodes_of(file)
                if isinstance(node, ast.stmt | ast.ExceptHandler)
                for inner in range(node.lineno, _end_of_own_lines(node) + 1)
            }
        statement = self._statements[file].get(line)
        return Place(statement.lineno if statement else line, file)

    def _nodes_of(self, file: str) -> Iterator[ast.AST]:
        return ast.walk(self._program.tree_of(file or self._program.entry))

    def _lookup(self, frame: FrameType) -> list[object] | None:
        """The sequence and the index that the frame is at, where reading them again is harmless."""
        span = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None), None)
        for node in self._nodes_of(self._place(frame).file):
            if not isinstance(node, ast.Subscript) or not _only_reads(node):
                continue
            if span == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset):
                names = {**frame.f_globals, **frame.f_locals}
                try:
                    owner, index = (eval(ast.unparse(a), names) for a in (node.value, node.slice))
                    return [ast.unparse(node.value), text_of(index), len(owner)]
                except Exception:
                    return None
        return None


def _end_of_own_lines(node: ast.stmt | ast.ExceptHandler) -> int:
    """Without the block under it."""
    parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
    if hasattr(node, "body") or isinstance(node, ast.Match):
        return max((part.end_lineno or 0 for part in parts), default=node.lineno)
    return node.end_lineno or node.lineno


def _only_reads(node: ast.AST) -> bool:
    return all(
        isinstance(part, _ONLY_READING)
        or (isinstance(part, ast.Call) and ast.unparse(part.func) == "len")
        for part in ast.walk(node)
        if isinstance(part, ast.expr)
    )
