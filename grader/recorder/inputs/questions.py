"""What only the teacher can settle, each asked about one concrete input."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.course.decoding import decode
from grader.course.model import Check
from grader.course.visible import clipped
from grader.recorder.inputs.space.guesses import Trait
from grader.script.case import Case
from grader.script.drawings.model import drawing_in
from grader.script.effects import effects_of
from grader.script.observations import Observation
from grader.script.steps import Run, Seed, Step, Today, Write, source_of
from grader.script.values import show
from grader.words import Phrase, Words

MOST_QUESTIONS = 5
"""For one exercise, those that were answered included."""


class Question(NamedTuple):
    target: str
    guess: str
    words: Phrase
    is_drawn: bool
    """Whether the recorded cases already break the guess."""
    check: Check
    """With cases that each break it. The first is the one to ask about."""
    controls: Sequence[Case] = ()
    """Cases that keep it. A program that fails one of these is not mended by a no."""
    rank: tuple[int, ...] = ()
    settled_by_yes: Sequence[str] = ()
    """The names of other questions, as a yes to a negative number settles 0."""
    settled_by_no: Sequence[str] = ()

    @property
    def name(self) -> str:
        return f"{self.target}:{self.guess}"

    def asked(self, case: Case | None = None) -> Phrase:
        case = case or self.check.cases[0]
        question = Phrase("inputs.question", input=CaseInWords(case), answer=_answer(case.shown))
        is_last_resort = self.guess == Trait.EXAMPLES
        return (
            question if is_last_resort else Phrase("inputs.no", question=question, guess=self.words)
        )


def most_pressing(questions: Sequence[Question], count: int) -> list[Question]:
    """One that is asked about another target already waits its turn."""
    turns: Counter[str] = Counter()
    ranked = []
    for question in sorted(questions, key=lambda question: question.rank):
        ranked.append(question._replace(rank=(turns[question.guess], *question.rank)))
        turns[question.guess] += 1
    return sorted(ranked, key=lambda question: question.rank)[:count]


class CaseInWords(NamedTuple):
    """A case's input, on one line."""

    case: Case

    def worded(self, language: str) -> str:
        words = Words(language)
        parts = [part for step in self.case.steps for part in _described(step)]
        return clipped("; ".join(map(words.show, parts)).replace("\n", " "), 200)


def _described(step: Step) -> list[Phrase | str]:
    match step:
        case Run(typed, arguments):
            lines = ", ".join(map(repr, typed.splitlines()))
            found: list[Phrase | str] = [
                Phrase("inputs.arguments", words=" ".join(arguments))
            ] * bool(arguments)
            return found + [Phrase("inputs.typing", lines=lines)] * bool(typed)
        case Seed(number):
            return [f"seed {number}"]
        case Today(moment):
            return [f"today={moment}"]
        case Write(name, text):
            text = decode(text.encode(errors="surrogateescape"))[0]
            return [Phrase("inputs.file", name=name, text=clipped(repr(text), 100))]
    return [] if effects_of(step).imports else [source_of(step)]


def _answer(shown: Sequence[Observation]) -> str | Phrase:
    text = ", ".join(filter(None, map(_result, shown)))
    if not text and (drawing := drawing_in(shown[-1])):
        return Phrase("drawing.answer.blank" if drawing.is_blank else "drawing.answer.drawn")
    return clipped(text or "None", 100)


def _result(seen: Observation) -> str:
    printed = "".join(asked.printed for asked in seen.asked) + seen.out
    if seen.raised:
        return seen.raised.kind
    if seen.value is not None:
        return show(seen.value)
    return repr(printed.strip()) if printed else show(seen.changed[0]) if seen.changed else ""
