"""A main program's input: the typed lines, grouped by the loops of the reference that read them."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from grader.course.work.submission import Submission
from grader.script.case import Case
from grader.script.observations import Place
from grader.script.steps import Run, Step, Write, run_with
from grader.search.inputs.forms.base import CannotInferError, InputForm, Move, Observe
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.positions import Input, Position, Template, distinct
from grader.search.inputs.reading import Label, Labels
from grader.search.inputs.shapes.recognition import ordinal

_NUMBER = r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?"
_SENTINELS = ("0", "-1", "-99", "-999", "999", "9999")
_SEPARATORS = (", ", ",", " ")
# How the text of a round's template begins: with a command that is typed first, or without one.
_COMMAND, _GROUP = "first ", "lines "


class _Line(NamedTuple):
    question: str
    """The reference's code that asks for it. A first read and the one in its loop are the same."""
    text: str


_Round = list[_Line]
"""The lines of one time through a loop."""


class _Column(NamedTuple):
    """One value of an input, with what it is in each example."""

    words: str
    name: str
    values: list[Any]


def read_dialogues(
    cases: Sequence[Case], reference: Submission, landmarks: Landmarks, observe: Observe
) -> InputForm:
    """`observe` must have the probe "questions". Raises CannotInferError."""
    scripts = [case.steps for case in cases if isinstance(case.steps[-1], Run)]
    runs = [step for *_, step in scripts if isinstance(step, Run)]
    if not runs:
        raise CannotInferError("no example runs the program")
    files = [Move(step, "file") for step in scripts[0] if isinstance(step, Write)]
    reader = _Reader(reference, landmarks, observe, scripts)
    columns = reader.columns(reader.dialogues, is_whole=True)
    has_arguments = any(run.arguments for run in runs)
    if has_arguments:
        words = _parsed_arguments([list(run.arguments) for run in runs])
        columns.insert(0, _Column("the command line", "", words))

    def run(values: Input) -> Run:
        arguments = list(map(str, values[0])) if has_arguments else []
        lines = list(values[1:] if has_arguments else values)
        typed = run_with(_lines(lines, reader.separator)).typed
        return runs[0]._replace(typed=typed, arguments=arguments or ())

    def road(values: Input) -> list[object]:
        """Which questions are asked, and the commands that lead to them."""
        return [
            one if type(one) is str and one in landmarks.texts else one is None for one in values
        ]

    examples = distinct(tuple(one.values[at] for one in columns) for at in range(len(runs)))
    roads = list(map(road, examples))
    branches = any(None in example for example in examples)
    return InputForm(
        examples,
        [Position.labelled((at,), one.words, one.name) for at, one in enumerate(columns)],
        reader.labels,
        lambda values: [*files, Move(run(values))],
        lambda values: [run(values).typed.splitlines()],
        lambda values: not branches or road(values) in roads,
    )


def _lines(value: Any, separator: str) -> Iterator[str]:
    """A tuple is the numbers on one line, a list the rounds of a loop, and a template one round."""
    if type(value) is tuple:
        yield separator.join(map(str, value))
    elif type(value) in (Template, list):
        if type(value) is Template and value.text.startswith(_COMMAND):
            yield value.text.removeprefix(_COMMAND).partition("\n")[0]
        for part in value:
            yield from _lines(part, separator)
    elif value is not None:
        yield str(value)


class _Reader:
    def __init__(
        self,
        reference: Submission,
        landmarks: Landmarks,
        observe: Observe,
        scripts: list[list[Step]],
    ) -> None:
        self.labels: Labels = {}
        self._observe, self._scripts = observe, scripts
        self._constants = {*landmarks.texts, *map(str, landmarks.numbers), ""}
        self._prompts: dict[str, str] = {}
        self.separator = ""
        """Between the numbers on one line. A question that has another stays text."""
        self.dialogues = [self._dialogue_of(script, reference) for script in scripts]

    def columns(self, runs: list[list[_Line]], is_whole: bool = False) -> list[_Column]:
        """`runs` are whole dialogues, or the rounds of one loop."""
        columns = []
        for group in _groups(runs):
            own = [[line for line in run if line.question in group] for run in runs]
            if all(len(lines) <= 1 for lines in own):
                columns.append(self._single_column(group[0], own))
            else:
                columns += self._loop_columns(group, own, is_whole)
        return columns

    def _dialogue_of(self, script: list[Step], reference: Submission) -> list[_Line]:
        seen, lines = self._observe(script), []
        for asked, places in zip(seen.asked, seen.probed.get("questions", ()), strict=False):
            if asked.typed is not None:
                question = "\n".join(_code_at(at, column, reference) for at, column in places)
                self._prompts.setdefault(question, asked.prompt.strip())
                lines.append(_Line(question, asked.typed))
        return lines

    def _single_column(self, question: str, runs: list[list[_Line]]) -> _Column:
        """For a question that is asked at most once in a run."""
        words, name = self._label(question)
        values = [self._value(lines[0]) if lines else None for lines in runs]
        is_appended = f"{name}.append(" in question and words == f"`{name}`"
        return _Column(f"every item of {words}" if is_appended else words, name, values)

    def _loop_columns(
        self, group: list[str], runs: list[list[_Line]], is_whole: bool
    ) -> list[_Column]:
        """One for the rounds, and one for the last round if that is what ends the loop."""
        words, name = self._label(group[0])
        rounds = [_rounds(lines) for lines in runs]
        ends = is_whole and self._ends_itself(rounds, group)
        last = [one.pop() if one else [] for one in rounds] if ends else []
        values = self._values_of([one for run in rounds for one in run])
        lists = [[values.pop(0) for _ in run] for run in rounds]
        is_assigned = re.search(rf"(?m)^(while \(|if \()?{name} ?:?= (?!\[)", group[0])
        names_the_list = words == f"`{name}`" and not is_assigned
        series = f"the series of {words.replace('the line', 'lines', 1)}"
        columns = [_Column(words if names_the_list else series, name, lists)]
        if ends:
            columns.append(_Column(_the_last(words), name, self._values_of(last, ends=True)))
        return columns

    def _values_of(self, rounds: list[_Round], ends: bool = False) -> list[Any]:
        """A value for each round. One that opens with a command is a kind of its own."""
        has_command = self._open_with_commands([one for one in rounds if one], ends)
        indexes_by_kind: dict[str, list[int]] = {}
        for at, one in enumerate(rounds):
            if one:
                kind = f"{_COMMAND}{one[0].text}\n" if has_command else _GROUP
                indexes_by_kind.setdefault(kind, []).append(at)
        values: list[Any] = [None] * len(rounds)
        for kind, indexes in indexes_by_kind.items():
            columns = self.columns(
                [rounds[at][1:] if has_command else rounds[at] for at in indexes]
            )
            text = f"{kind}{'end' if ends else ''} {rounds[indexes[0]][0].question}"
            for at, (words, name, _) in enumerate(columns):
                self.labels[text, at] = Label(_the_last(words) if ends else words, name)
            for row, at in enumerate(indexes):
                parts = tuple(one.values[row] for one in columns)
                is_one_line = len(parts) == 1 and not has_command
                values[at] = parts[0] if is_one_line else Template(text, parts)
        return values

    def _open_with_commands(self, rounds: list[_Round], ends: bool) -> bool:
        """Whether the first line of each is one that must be typed as it is."""
        heads = [one[0].text for one in rounds]
        patterns = {tuple(line.question for line in one) for one in rounds}
        if self._constants.issuperset(heads) and (ends or len(patterns) > 1):
            return True
        # A program may stop at any negative number, where the statement promises -1.
        return ends and len(set(heads)) == 1 and (len(heads) > 1 or heads[0] in _SENTINELS)

    def _ends_itself(self, rounds: list[list[_Round]], group: list[str]) -> bool:
        """Whether it is the last round that ends the loop: without it, the reference asks on."""
        longest = max(range(len(rounds)), key=lambda at: len(rounds[at]))
        script, lines, own = self._scripts[longest], self.dialogues[longest], rounds[longest]
        *before, run = script
        if len(own) < 2 or not isinstance(run, Run) or self._observe(script).ran_out_of_input:
            return False
        end = max(index for index, line in enumerate(lines) if line.question in group) + 1
        unended = [*lines[: end - len(own[-1])], *own[0]]
        typed = run_with(one.text for one in (*unended, *lines[end:])).typed
        seen = self._observe([*before, run._replace(typed=typed)])
        asks_on = len(seen.probed.get("questions", [])) > len(unended)
        return seen.ran_out_of_input or (asks_on and bool(seen.raised))

    def _value(self, line: _Line) -> Any:
        """Numbers, where this question gets nothing else but the reference's own words."""
        every = (one.text for run in self.dialogues for one in run if one.question == line.question)
        texts = [one for one in every if one not in self._constants or _is_number(one)]
        if texts and all(map(_is_number, texts)):
            return _number(line.text)
        for separator in [self.separator] if self.separator else _SEPARATORS:
            parts = (part for one in texts for part in one.split(separator))
            if line.text in texts and all(map(_is_number, parts)):
                self.separator = separator
                return tuple(map(_number, line.text.split(separator)))
        return line.text

    def _label(self, question: str) -> Label:
        """With the name of the variable that the reference keeps it in."""
        name, prompt = _variable(question), self._prompts[question]
        if name and list(map(_variable, self._prompts)).count(name) == 1:
            return Label(f"`{name}`", name)
        if prompt and list(self._prompts.values()).count(prompt) == 1:
            return Label(f"the line after {prompt!r}", name)
        place = ordinal(list(self._prompts).index(question))
        return Label(f"the line for the {place} question", name)


def _parsed_arguments(runs: list[list[str]]) -> list[Any]:
    """Of each command line: a tuple if all are equally long, and else a list."""
    if len(set(map(len, runs))) == 1:
        return [tuple(map(_number, run)) for run in runs]
    are_numbers = all(_is_number(one) for run in runs for one in run)
    return [list(map(_number, run)) if are_numbers else run for run in runs]


def _the_last(words: str) -> str:
    return f"the last {words.removeprefix('the ')}"


def _code_at(place: Sequence[Any], column: int, reference: Submission) -> str:
    """The line, and where in it, whatever its indentation."""
    found = reference.locate(Place(*place))
    text = found.text if found else ""
    return f"{text.strip()}  # {len(text.rstrip()) - column}"


def _variable(question: str) -> str:
    """From the outermost call in: `age = ask("Age: ")` says more than `line = input(prompt)`."""
    found = re.findall(r"(?m)^(?:while \(|if \()?(\w+)(?: ?:?= |\.append\()", question)
    return str(found[-1]) if found else ""


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(_NUMBER, text))


def _number(text: str) -> Any:
    return (float if "." in text else int)(text) if _is_number(text) else text


def _groups(runs: list[list[_Line]]) -> list[list[str]]:
    """The questions in their order, with those that take turns in one group."""
    sequences = [[line.question for line in run] for run in runs]
    order: list[str] = []
    for sequence in sequences:
        at = 0
        for question in dict.fromkeys(sequence):
            if question not in order:
                order.insert(at, question)
            at = order.index(question) + 1
    joins_previous = [False] * len(order)
    for sequence in sequences:
        for earlier, later in combinations(map(order.index, sequence), 2):
            if later < earlier:
                joins_previous[later + 1 : earlier + 1] = [True] * (earlier - later)
    groups: list[list[str]] = []
    for question, joined in zip(order, joins_previous, strict=True):
        if not joined:
            groups.append([])
        groups[-1].append(question)
    return groups


def _rounds(lines: list[_Line]) -> list[_Round]:
    rounds: list[_Round] = []
    for line in lines:
        if line.question == lines[0].question:
            rounds.append([])
        rounds[-1].append(line)
    return rounds
