"""A main program's input: for each question of the reference, the lines that answer it.

The reference itself then decides how many it takes of each, and in which order. So a count is
followed by that many lines, and each choice in a menu by its own questions.
"""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from grader.course.work.submission import Submission
from grader.recorder.inputs.forms.base import CannotInferError, InputForm, Move, Played
from grader.recorder.inputs.forms.lines import AskingCode, Prompt, as_number
from grader.recorder.inputs.reading.landmarks import Landmarks
from grader.recorder.inputs.space.moments import moment_pattern
from grader.recorder.inputs.space.positions import UNASKED, Input, Label, Position, Role, distinct
from grader.script.case import Case
from grader.script.observations import Observation
from grader.script.steps import Execute, Run, Step, Write, run_with
from grader.worker.probes.measuring import HOOK

Listen = Callable[[Sequence[Step], Mapping[str, int]], Observation]
"""Takes steps with the measured reference, whose questions have these columns."""

_MOST_LINES, _LONGEST_MENU_NUMBER = 40, 4
_STAND_INS = {"int": ["2", "7"], "tried": ["2", "7"], "float": ["2.5", "7"]}


class _AskedLines(NamedTuple):
    prompt: Prompt
    runs: list[list[str]]
    """The lines that it got in each example."""
    role: Role = Role.NONE
    ends: bool = False
    """Whether its last line is what stops the loop."""


def read_typed(
    cases: Sequence[Case], measured: Submission, landmarks: Landmarks, listen: Listen
) -> InputForm:
    """Raises CannotInferError."""
    scripts = [case.steps for case in cases if isinstance(case.steps[-1], Run)]
    if not scripts:
        raise CannotInferError("no-run")
    return _Dialogues(scripts, AskingCode(measured), landmarks, listen).form()


class _Dialogues:
    def __init__(
        self, scripts: list[list[Step]], prompts: AskingCode, landmarks: Landmarks, listen: Listen
    ) -> None:
        self._scripts, self._listen = scripts, listen
        self._runs = [step for *_, step in scripts if isinstance(step, Run)]
        self._constants = {
            text.casefold() for text in (*landmarks.texts, *map(str, landmarks.numbers), "")
        }
        self._keys: dict[str, int] = {}
        self._columns: list[_AskedLines] = []
        self._asked: list[list[int]] = []
        """For each example, the column of each of its lines."""
        last_asked: set[int] = set()
        for at, run in enumerate(self._runs):
            lines = run.typed.splitlines()
            seen = self._replay(at, lines)
            if not all(_questions(seen)):  # No line of the program has asked for this one.
                raise CannotInferError("events")
            self._asked.append([self._note(prompts.at(keys)) for keys in _questions(seen)])
            for column, line in zip(self._asked[-1], lines, strict=False):
                self._columns[column].runs[at].append(line)
            last_asked.update(self._asked[-1][-1:] if seen.ran_out_of_input else ())
        known = {key.partition(" ")[0] for key in self._keys}
        for prompt in prompts.of_each_input():
            if prompt.key not in known:
                self._note(prompt)
        self._columns = [
            self._with_role(at, column, at in last_asked) for at, column in enumerate(self._columns)
        ]
        self._most = max(_MOST_LINES, *map(len, self._asked))

    def form(self) -> InputForm:
        """Its values: one for each column, then each line that ends a loop, then the arguments."""
        positions: list[Position] = []
        values: list[list[Any]] = []

        def add(label: Label, own: list[Any], **fields: Any) -> None:
            taken = [position.label.name for position in positions]
            name = f"{label.name}{len(positions) + 1}" if label.name in taken else label.name
            positions.append(
                Position.labelled((len(positions),), label._replace(name=name), **fields)
            )
            values.append(own)

        for at, column in enumerate(self._columns):
            prompt = column.prompt
            parts = tuple(Label(name, name) for name in prompt.variables[1:] and prompt.variables)
            fields = {"role": column.role, "converter": prompt.converter, "parts": parts}
            add(_label(prompt, at), self._values(column), **fields)
        for at, column in enumerate(self._columns):
            if column.ends:
                label = _label(column.prompt, at)
                lasts = [lines[-1] if lines else UNASKED for lines in column.runs]
                add(
                    label._replace(name=f"{label.name}.last"),
                    lasts,
                    role=Role.FIXED,
                    converter="text",
                )
        if any(run.arguments for run in self._runs):
            words = [list(map(as_number, run.arguments)) for run in self._runs]
            is_fixed = len(set(map(len, words))) == 1
            parts = tuple(Label(f"argv{at}") for at in range(1, len(words[0]) + 1) if is_fixed)
            add(Label("argv"), words, parts=parts)
        return InputForm(
            distinct(tuple(value[at] for value in values) for at in range(len(self._runs))),
            positions,
            self._moves,
            arguments=lambda played: [
                [line.typed for line in played.shown[-1].asked if line.typed is not None]
            ],
            taken=self._taken,
            columns=self._keys,
        )

    def _replay(self, example: int, lines: list[str]) -> Observation:
        *before, _ = self._scripts[example]
        run = self._runs[example]._replace(typed="")
        return self._listen([*before, _feeding([lines], [len(lines)]), run], {"": 0})

    def _note(self, prompt: Prompt) -> int:
        identities = [column.prompt.identity for column in self._columns]
        if prompt.identity not in identities:
            identities.append(prompt.identity)
            self._columns.append(_AskedLines(prompt, [[] for _ in self._runs]))
        at = self._keys[prompt.key] = identities.index(prompt.identity)
        self._keys.setdefault(prompt.key.partition(" ")[0], at)
        return at

    def _with_role(self, at: int, column: _AskedLines, reads_to_the_end: bool) -> _AskedLines:
        if reads_to_the_end:
            return column._replace(role=Role.LINES)
        if not column.prompt.loop and max(map(len, column.runs)) <= 1:
            return column
        if column.prompt.loop is not ast.For and self._is_ended_by_last_line(at, column):
            return column._replace(role=Role.LINES, ends=True)
        return column._replace(role=Role.ASKED_LINES)

    def _is_ended_by_last_line(self, at: int, column: _AskedLines) -> bool:
        """Whether that is unlike the others, and the reference asks on without it."""
        lasts = {lines[-1] for lines in column.runs if lines}
        others = [line for lines in column.runs for line in lines[:-1]]
        kinds = set(map(_kind_of, others))
        are_special = all(
            line.casefold() in self._constants or _kind_of(line) not in kinds for line in lasts
        )
        if not lasts or not are_special or lasts.intersection(others):
            return False
        if not others:
            return _kind_of(min(lasts)) != "positive" and min(lasts).casefold() in self._constants
        example = max(range(len(self._runs)), key=lambda example: len(column.runs[example]))
        asked, lines = self._asked[example], self._runs[example].typed.splitlines()
        last = max(index for index, asker in enumerate(asked) if asker == at)
        seen = self._replay(example, [*lines[:last], others[0], *lines[last + 1 :]])
        has_stopped_at_once = len(_questions(seen)) == len(asked) and not seen.raised
        return seen.ran_out_of_input or not has_stopped_at_once

    def _values(self, column: _AskedLines) -> list[Any]:
        """In each example. A question that none gets to has stand-ins."""
        runs = [lines[:-1] if column.ends else lines for lines in column.runs]
        if not any(column.runs):
            stand_ins = _STAND_INS.get(column.prompt.converter, ["abc"])
            runs = [[line] for line in islice(cycle(stand_ins[::-1]), len(runs))]
        read = self._reader(column.prompt, runs)
        if column.role is Role.NONE:
            return [read(lines[0]) if lines else UNASKED for lines in runs]
        is_asked = [bool(given or lines) for given, lines in zip(column.runs, runs, strict=True)]
        return [
            list(map(read, lines)) if asked else UNASKED
            for lines, asked in zip(runs, is_asked, strict=True)
        ]

    def _reader(self, prompt: Prompt, runs: list[list[str]]) -> Callable[[str], Any]:
        """A line is a number, a list of words, or text."""
        lines = [line for run in runs for line in run]
        if (sign := prompt.separator) and not moment_pattern(lines):
            rows = [line.split() if sign == " " else line.split(sign) for line in lines]
            has_numbers = all(any(_kind_of(word) != "text" for word in row) for row in rows)
            is_counted = all(
                str(len(line.split(sign))) in run.typed.split()
                for typed, run in zip(runs, self._runs, strict=True)
                for line in typed
            )
            if len(prompt.variables) > 1 or has_numbers or is_counted:
                return lambda line: list(
                    map(as_number, line.split() if sign == " " else line.split(sign))
                )
        unknown = [line for line in lines if line.casefold() not in self._constants]
        is_short = all(len(line) <= _LONGEST_MENU_NUMBER for line in lines)
        is_converted = prompt.converter in _STAND_INS
        if is_converted or (is_short and "text" not in map(_kind_of, unknown)):
            return as_number
        return str

    def _moves(self, values: Input) -> list[Move]:
        endings = iter(values[len(self._columns) :])
        columns, counts = [], []
        for column, value in zip(self._columns, values, strict=False):
            items = [] if value is UNASKED else [value] if column.role is Role.NONE else value
            sign = column.prompt.separator or " "
            lines = [
                sign.join(map(str, item)) if type(item) is list else str(item) for item in items
            ]
            ending = next(endings) if column.ends else UNASKED
            if ending is not UNASKED:  # `quit 3` is no line, though `quit` is a command.
                lines = [
                    *(line for line in lines if not line.startswith(f"{ending}{sign}")),
                    str(ending),
                ]
            columns.append(lines)
            is_all = column.role is Role.LINES and not column.ends
            counts.append(len(lines) if is_all else self._most)
        run = self._runs[0]._replace(typed="", arguments=list(map(str, next(endings, ()))) or ())
        files = [Move(step, "file") for step in self._scripts[0] if isinstance(step, Write)]
        return [*files, Move(_feeding(columns, counts), "feed"), Move(run)]

    def _taken(self, played: Played) -> Played:
        values, (*before, _, last), (*earlier, _, seen) = played
        assert isinstance(last.step, Run)
        asked = [self._keys[key] for (key,) in _questions(seen)]
        used, endings = list(values), iter(values[len(self._columns) :])
        for at, column in enumerate(self._columns):
            ending = next(endings) if column.ends else None
            if not (count := asked.count(at)) and column.role is not Role.LINES:
                used[at] = UNASKED
            elif column.role is Role.ASKED_LINES:
                used[at] = list(islice(cycle(values[at]), count))
            elif column.ends:
                lines = [line for line in values[at][:count] if str(line) != ending]
                used[at] = lines if count else UNASKED
        typed = run_with(line.typed for line in seen.asked if line.typed is not None).typed
        run = Move(last.step._replace(typed=typed))
        return Played(tuple(used), [*before, run], [*earlier, seen])


def _feeding(columns: list[list[str]], counts: list[int]) -> Step:
    return Execute(f"{HOOK}.feed({columns!r}, {counts!r})")


def _questions(seen: Observation) -> list[list[str]]:
    return list(seen.probed.get("measure", {}).get("questions", ()))


def _kind_of(line: str) -> str:
    number = as_number(line)
    return (
        "text"
        if type(number) is str
        else "positive"
        if number > 0
        else "negative"
        if number
        else "zero"
    )


def _label(prompt: Prompt, at: int) -> Label:
    variable = prompt.variables[0] if len(prompt.variables) == 1 else ""
    asked = "-".join(re.findall(r"[^\W\d]+", prompt.words)[-2:])
    return Label("_".join(prompt.variables) or asked or f"line{at + 1}", variable, prompt.words)
