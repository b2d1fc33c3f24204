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
from grader.search.inputs.reading import Labels
from grader.search.inputs.shapes.recognition import ordinal

_NUMBER = r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?"
_SENTINELS = ("0", "-1", "-99", "-999", "999", "9999")
_SEPARATORS = (", ", ",", " ")
_FIXED, _GROUP = "first ", "lines "


class _Line(NamedTuple):
    question: str
    """The reference's code that asks for it. A first read and the one in its loop are the same."""
    text: str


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
        words = reader.parsed([list(run.arguments) for run in runs])
        columns.insert(0, _Column("the command line", "", words))

    def run(values: Input) -> Run:
        arguments = list(map(str, values[0])) if has_arguments else []
        typed = run_with(_lines(list(values[has_arguments:]), reader.separator)).typed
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
        if type(value) is Template and value.text.startswith(_FIXED):
            yield value.text.removeprefix(_FIXED).partition("\n")[0]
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
        self.dialogues: list[list[_Line]] = []
        for script in scripts:
            seen, lines = observe(script), []
            for asked, places in zip(seen.asked, seen.probed.get("questions", ()), strict=False):
                if asked.typed is not None:
                    question = "\n".join(_code_at(at, column, reference) for at, column in places)
                    self._prompts.setdefault(question, asked.prompt.strip())
                    lines.append(_Line(question, asked.typed))
            self.dialogues.append(lines)
        self._texts = {
            question: [
                one.text for run in self.dialogues for one in run if one.question == question
            ]
            for question in self._prompts
        }

    def columns(self, runs: list[list[_Line]], is_whole: bool = False) -> list[_Column]:
        """`runs` are whole dialogues, or the rounds of one loop."""
        columns = []
        for group in _groups(runs):
            own = [[line for line in run if line.question in group] for run in runs]
            words, name = self._label(group[0])
            if all(len(lines) <= 1 for lines in own):
                values = [self._value(lines[0]) if lines else None for lines in own]
                is_added = f"{name}.append(" in group[0] and words == f"`{name}`"
                columns.append(
                    _Column(f"every item of {words}" if is_added else words, name, values)
                )
                continue
            rounds = [_rounds(lines) for lines in own]
            ends = is_whole and self._ends_itself(rounds, group)
            last = [one.pop() if one else [] for one in rounds] if ends else []
            values = self._values_of([one for run in rounds for one in run])
            lists = [[values.pop(0) for _ in run] for run in rounds]
            is_one = words != f"`{name}`" or re.search(
                rf"(?m)^(while \(|if \()?{name} ?:?= (?!\[)", group[0]
            )
            subject = f"the series of {words.replace('the line', 'lines', 1)}" if is_one else words
            columns.append(_Column(subject, name, lists))
            if ends:
                values = self._values_of(last, ends=True)
                columns.append(_Column(f"the last {words.removeprefix('the ')}", name, values))
        return columns

    def parsed(self, arguments: list[list[str]]) -> list[Any]:
        every = [one for run in arguments for one in run]
        if len(set(map(len, arguments))) == 1:
            return [tuple(_number(one) for one in run) for run in arguments]
        are_numbers = all(re.fullmatch(_NUMBER, one) for one in every)
        return [list(map(_number, run)) if are_numbers else run for run in arguments]

    def _values_of(self, rounds: list[list[_Line]], ends: bool = False) -> list[Any]:
        """A round that opens with one of the reference's commands is a kind of its own."""
        patterns = {tuple(line.question for line in one) for one in rounds if one}
        have_commands = all(one[0].text in self._constants for one in rounds if one)
        is_keyed = have_commands and (ends or len(patterns) > 1)
        heads = [one[0].text for one in rounds if one]
        # A program may stop at any negative number, where the statement promises -1.
        is_keyed |= ends and len(set(heads)) == 1 and (len(heads) > 1 or heads[0] in _SENTINELS)
        kinds: dict[str, list[int]] = {}
        for at, one in enumerate(rounds):
            if one:
                kinds.setdefault(f"{_FIXED}{one[0].text}\n" if is_keyed else _GROUP, []).append(at)
        values: list[Any] = [None] * len(rounds)
        for kind, places in kinds.items():
            columns = self.columns([rounds[at][is_keyed:] for at in places])
            text = f"{kind}{'end' * ends} {rounds[places[0]][0].question}"
            self.labels |= {
                (text, at): (
                    f"the last {one.words.removeprefix('the ')}" if ends else one.words,
                    one.name,
                )
                for at, one in enumerate(columns)
            }
            for index, at in enumerate(places):
                parts = tuple(one.values[index] for one in columns)
                values[at] = parts[0] if len(parts) == 1 and not is_keyed else Template(text, parts)
        return values

    def _ends_itself(self, rounds: list[list[list[_Line]]], group: list[str]) -> bool:
        """Whether it is the last round that ends the loop: without it, the reference asks on."""
        at = max(range(len(rounds)), key=lambda at: len(rounds[at]))
        *before, run = self._scripts[at]
        lines = self.dialogues[at]
        end = max(index for index, line in enumerate(lines) if line.question in group) + 1
        if len(rounds[at]) < 2 or not isinstance(run, Run) or self._reads_to_the_end(at):
            return False
        typed = [*lines[: end - len(rounds[at][-1])], *rounds[at][0], *lines[end:]]
        seen = self._observe(
            [*before, run._replace(typed=run_with(one.text for one in typed).typed)]
        )
        asked = seen.probed.get("questions", [])
        return seen.ran_out_of_input or (
            len(asked) > len(typed) - len(lines[end:]) and bool(seen.raised)
        )

    def _reads_to_the_end(self, at: int) -> bool:
        return self._observe(self._scripts[at]).ran_out_of_input

    def _value(self, line: _Line) -> Any:
        """Numbers, where this question gets nothing else but the reference's own words."""
        texts = [
            one
            for one in self._texts[line.question]
            if one not in self._constants or _is_number(one)
        ]
        if texts and all(map(_is_number, texts)):
            return _number(line.text)
        for separator in [self.separator] if self.separator else _SEPARATORS:
            if line.text in texts and all(
                _is_number(n) for one in texts for n in one.split(separator)
            ):
                self.separator = separator
                return tuple(map(_number, line.text.split(separator)))
        return line.text

    def _label(self, question: str) -> tuple[str, str]:
        """With the name of the variable that the reference keeps it in."""
        name, prompt = _variable(question), self._prompts[question]
        if name and list(map(_variable, self._prompts)).count(name) == 1:
            return f"`{name}`", name
        if prompt and list(self._prompts.values()).count(prompt) == 1:
            return f"the line after {prompt!r}", name
        return f"the line for the {ordinal(list(self._prompts).index(question))} question", name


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
    joins = [False] * len(order)
    for sequence in sequences:
        for earlier, later in combinations(map(order.index, sequence), 2):
            if later < earlier:
                joins[later + 1 : earlier + 1] = [True] * (earlier - later)
    groups: list[list[str]] = []
    for question, joined in zip(order, joins, strict=True):
        groups += [] if joined else [[]]
        groups[-1].append(question)
    return groups


def _rounds(lines: list[_Line]) -> list[list[_Line]]:
    rounds: list[list[_Line]] = []
    for line in lines:
        rounds += [[]] if line.question == lines[0].question else []
        rounds[-1].append(line)
    return rounds
