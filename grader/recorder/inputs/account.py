"""What an author is told about the inputs that were inferred for one target."""

import ast
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from grader.course.model import Check
from grader.course.visible import clipped
from grader.judge.outline import place_of
from grader.recorder.inputs.questions import CaseInWords, Question
from grader.recorder.inputs.reading.sites import Sites
from grader.recorder.inputs.settling import Ground
from grader.recorder.inputs.space.guesses import Guess
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.steps import Run
from grader.words import Phrase, Words

_SAMPLES, _MOST_UNREACHED = 3, 5


class Unreached(NamedTuple):
    block: int
    text: str


class Account(NamedTuple):
    target: str
    cases: Sequence[Case] = ()
    kept: Sequence[Guess] = ()
    dropped: Sequence[tuple[Guess, Ground]] = ()
    compared: Sequence[str] = ()
    """Empty where that is the answer itself."""
    unreached: Sequence[Unreached] = ()
    questions: Sequence[Question] = ()
    guesses: Mapping[str, Phrase] = MappingProxyType({})
    """All that can be answered, by name."""
    obstacle: Phrase | None = None
    """Why nothing is inferred."""

    @property
    def headline(self) -> Phrase:
        if self.obstacle:
            return Phrase("inputs.none-drawn", target=self.target, reason=self.obstacle)
        return Phrase("inputs.drawn", target=self.target, count=len(self.cases))

    def worded(self, language: str) -> str:
        """The lines under its headline."""
        if self.obstacle:
            return ""
        words = Words(language)
        middles = ((2 * at + 1) * len(self.cases) // (2 * _SAMPLES) for at in range(_SAMPLES))
        sections: dict[str, Sequence[object]] = {
            "assumed": _by_subject(self.kept, words) or [Phrase("inputs.only-types")],
            "dropped": [
                Phrase(f"inputs.ground.{ground}", guess=guess.words)
                for guess, ground in self.dropped
            ],
            "compared": self.compared,
            "such-as": [CaseInWords(self.cases[at]) for at in dict.fromkeys(middles)],
            "unreached": [line.text for line in self.unreached[:_MOST_UNREACHED]],
        }
        return "\n".join(
            f"{'' if at else words(f'inputs.label.{label}') + ':':<14}{words.show(line)}"
            for label, lines in sections.items()
            for at, line in enumerate(lines)
        )


def recounted(accounts: Sequence[Account], checks: Sequence[Check]) -> list[Account]:
    """With the cases that were recorded: not those that proved unfair, or too many to sample."""
    kept = {check.target: check.cases for check in checks if check.is_inferred}
    return [account._replace(cases=kept.get(account.target, account.cases)) for account in accounts]


def _by_subject(guesses: Sequence[Guess], words: Words) -> list[str]:
    """One line for each thing that something is assumed of."""
    said: dict[str, list[str]] = {}
    for guess in guesses:
        text = words.show(guess.words)
        subject = f"{words.show(guess.position.words)} " if guess.position else ""
        subject = subject if subject and text.startswith(subject) else text
        said.setdefault(subject, []).append(text.removeprefix(subject))
    return [subject + ", ".join(dict.fromkeys(rests)) for subject, rests in said.items()]


def takes_input(checks: Sequence[Check], target: str) -> bool:
    """If so, its examples leave other cases untried."""
    cases = (case for check in checks if check.target == target for case in check.cases)
    return any(
        step.typed or step.arguments if isinstance(step, Run) else effects_of(step).has_arguments
        for case in cases
        for step in case.steps
    )


def unreached_lines(target: str, sites: Sites, reference: Reference) -> list[Unreached]:
    """The first line of each block of the target's code, for those that turn out not to run."""
    statements = (node for top in reference.outline.code_of(target) for node in ast.walk(top))
    own = {place_of(node) for node in statements if isinstance(node, ast.stmt)}
    found = []
    for number, block in enumerate(sites.blocks):
        if (
            block.place in own
            and block.place
            and (line := reference.submission.locate(block.place))
        ):
            where = f"{line.file or reference.submission.entry}:{line.line}"
            found.append(Unreached(number, f"{where}: {clipped(line.text.strip(), 70)}"))
    return found
