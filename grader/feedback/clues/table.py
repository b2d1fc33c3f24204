"""Lays out a trace as a teacher would on the board: a row for each line, with what it changes."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from grader.course.visible import clipped, visible
from grader.feedback.clues.scene import Scene
from grader.feedback.result import TraceLine
from grader.judge.outline import Definition
from grader.script.effects import effects_of
from grader.script.observations import Place
from grader.script.steps import source_of
from grader.script.texts import CUT
from grader.script.trace import Row, Trace
from grader.words import say

_FIRST_ROUNDS, _LAST_ROUNDS = 2, 2
_FIRST_LINES, _LAST_LINES = 35, 25
_STEPS_FOLLOWED = 4
_MAX_TEXT, _MAX_QUESTION = 160, 30
_NOT_SHOWN = (Definition, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal, ast.Try)


def table_of(scene: Scene, fault: Place | None) -> tuple[TraceLine, ...]:
    """`fault` is a line that must not be hidden in a function that passes its checks."""
    language = scene.facts.language
    lines: list[TraceLine] = []
    followed = scene.traces[-_STEPS_FOLLOWED:]
    for step, trace in zip(scene.failure.steps, scene.traces, strict=False):
        if len(scene.traces) > 1 and (source := source_of(step)):
            lines.append(TraceLine(code=">>> " + _text(source)))
        is_last = trace is scene.traces[-1]
        # Of a long script, the last steps matter most. One that only looks shows nothing new.
        if is_last or (trace in followed and not effects_of(step).only_looks):
            lines += _StepTable(trace, scene, fault).lines()
        if is_last and (raised := scene.seen.raised) and not trace.rows and lines:
            lines[-1] = lines[-1]._replace(note=_text(f"{raised.kind}: {raised.message}"))
        if trace.is_cut:
            lines.append(TraceLine(note=say(language, "trace.goes-on")))
    if (extra := len(lines) - _FIRST_LINES - _LAST_LINES) > 1:
        fold = TraceLine(note=say(language, "trace.more-lines", count=extra))
        lines[_FIRST_LINES:-_LAST_LINES] = [fold]
    return tuple(lines) if scene.rows else ()


class _StepTable:
    """The lines for one step."""

    def __init__(self, trace: Trace, scene: Scene, fault: Place | None) -> None:
        self._scene, self._is_cut, self._language = scene, trace.is_cut, scene.facts.language
        self._rows = list(self._worth_showing(trace.rows, fault))
        self._outermost = min((row.depth for row in self._rows), default=0)
        self._following: dict[int, Row] = {}
        """By the `id` of a row: the next one of the same call."""
        by_call = sorted(trace.rows, key=lambda row: row.call)
        for _, rows in groupby(by_call, lambda row: row.call):
            own = list(rows)
            self._following |= dict(zip(map(id, own), own[1:], strict=False))

    def lines(self) -> list[TraceLine]:
        return self._folded(self._rows)

    def _worth_showing(self, rows: Sequence[Row], fault: Place | None) -> Iterator[Row]:
        """A function that passes its checks is not followed, unless it prints or raises."""
        scene = self._scene
        noisy = {row.call for row in rows if row.printed or row.raised}
        clue_in = {row.call for row in rows if row.place == fault}
        hidden_below = None
        for row in rows:
            if hidden_below is not None and row.depth >= hidden_below:
                continue
            hidden_below = None
            is_right = row.starts_call and row.function in scene.right_functions
            if is_right and row.call not in noisy | clue_in and row is not rows[0]:
                hidden_below = row.depth
            elif row.starts_call or row.raised or not self._is_only_setting_up(row):
                yield row

    def _is_only_setting_up(self, row: Row) -> bool:
        statement = self._scene.code.statement_at(row.place)
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        is_guard = "__name__" in self._scene.code.names_read(row.place)
        is_importing = row.place.file and not row.function and not row.printed
        return is_text or is_guard or bool(is_importing) or isinstance(statement, _NOT_SHOWN)

    def _folded(self, rows: Sequence[Row]) -> list[TraceLine]:
        """Without the middle rounds of long loops."""
        lines: list[TraceLine] = []
        at = 0
        while at < len(rows):
            rounds = self._rounds(rows, at)
            if len(rounds) > _FIRST_ROUNDS + _LAST_ROUNDS + 2:
                lines += self._loop(rounds)
                at += sum(map(len, rounds))
            else:
                level = (on for on in range(at + 1, len(rows)) if rows[on].depth <= rows[at].depth)
                end = next(level, len(rows))
                lines += self._with_calls(rows[at], rows[at + 1 : end])
                at = end
        return lines

    def _loop(self, rounds: list[list[Row]]) -> list[TraceLine]:
        """The last entry is only the loop's end, or a round that was cut short."""
        is_endless = self._is_cut and rounds[-1][-1] is self._rows[-1]
        if is_endless:
            return self._in_turn(rounds[: _FIRST_ROUNDS + 1])
        first, last = rounds[:_FIRST_ROUNDS], rounds[-_LAST_ROUNDS - 1 :]
        count = len(rounds) - len(first) - len(last)
        fold = TraceLine(note=say(self._language, "trace.more-rounds", count=count))
        return [*self._in_turn(first), fold, *self._in_turn(last)]

    def _in_turn(self, rounds: list[list[Row]]) -> list[TraceLine]:
        return [line for rows in rounds for line in self._folded(rows)]

    def _rounds(self, rows: Sequence[Row], at: int) -> list[list[Row]]:
        """Of the loop that starts at this row, if one does."""
        head = rows[at]
        loop = self._scene.code.statement_at(head.place)
        if not isinstance(loop, ast.For | ast.While):
            return []
        rounds: list[list[Row]] = []
        for row in rows[at:]:
            is_own = row.call == head.call
            is_inside = loop.lineno <= row.place.line <= (loop.end_lineno or 0)
            if row.depth <= head.depth and not (is_own and is_inside):
                break
            if is_own and row.place == head.place:
                rounds.append([])
            rounds[-1].append(row)
        return rounds

    def _with_calls(self, row: Row, inner: Sequence[Row]) -> list[TraceLine]:
        """What a line changes comes after the calls that it makes."""
        line = self._line(row)
        if not inner:
            return [line]
        after = [line] if line.values or line.note else []
        return [line._replace(values={}, note=""), *self._folded(inner), *after]

    def _line(self, row: Row) -> TraceLine:
        found = self._scene.facts.verdict.submission.locate(row.place)
        changes = {**self._same_item(row), **row.values}
        values = {name: _text(text) for name, text in changes.items()}
        code = _text(found.text.strip()) if found else ""
        line = TraceLine(code, values, "; ".join(self._notes(row)), row.depth - self._outermost)
        if not found:
            return line
        return line._replace(line=found.line, file=found.file or None, cell=found.cell)

    def _same_item(self, row: Row) -> Mapping[str, str]:
        """A `for` gives its variable a value in each round, also the one that it had."""
        loop = self._scene.code.statement_at(row.place)
        if row.values or not isinstance(loop, ast.For) or not self._enters(row, loop):
            return {}
        earlier = takewhile(lambda other: other is not row, self._rows)
        rounds = [
            other
            for other in earlier
            if (other.place, other.call) == (row.place, row.call) and other.values
        ]
        return rounds[-1].values if rounds else {}

    def _enters(self, row: Row, block: ast.If | ast.While | ast.For) -> bool:
        following = self._following.get(id(row))
        body = range(block.body[0].lineno, (block.body[-1].end_lineno or 0) + 1)
        return bool(following and following.place.line in body)

    def _notes(self, row: Row) -> Iterator[str]:
        language = self._language
        if (holds := self._condition(row)) is not None:
            yield str(holds)
        if row.printed:
            key = "trace.asks" if row.asks else "trace.prints"
            text = row.printed.rstrip("\n")
            is_long = row.asks and len(text) > _MAX_QUESTION
            yield say(language, key, text=_text(CUT + text[-_MAX_QUESTION:] if is_long else text))
        if row.returned is not None and (row.returned != "None" or self._wants_answer(row)):
            yield say(language, "trace.returns", value=_text(row.returned))
        if row.raised:
            yield _text(row.raised)

    def _wants_answer(self, row: Row) -> bool:
        is_last = row is next(reversed(self._scene.last.rows), None)
        return is_last and self._scene.expected.value is not None

    def _condition(self, row: Row) -> bool | None:
        """What the test of an `if` or a `while` gave; None for another row, or if unknown."""
        statement = self._scene.code.statement_at(row.place)
        if not isinstance(statement, ast.If | ast.While) or row.starts_call:
            return None
        following = self._following.get(id(row))
        if statement.body[0].lineno == statement.lineno or not (following or row.returned):
            return None
        return self._enters(row, statement)


def _text(text: str) -> str:
    return clipped(visible(text, keep=""), _MAX_TEXT)
