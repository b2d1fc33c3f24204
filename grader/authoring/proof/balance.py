"""Notices checks that a program could pass by guessing, or by knowing the examples."""

from collections import Counter
from collections.abc import Iterator

from grader.authoring.proof.conclusion import Conclusion, Level
from grader.course.model import Form, Suite
from grader.course.visible import clipped
from grader.recorder.checks import targets_with_examples_only
from grader.recorder.inputs.account import takes_input
from grader.script.case import Case
from grader.script.observations import Observation
from grader.script.values import show
from grader.words import Phrase

_LEAST_CASES = 20
_MOST_COMMON_SHARE = 0.9
# A rare answer is tried well enough once this many cases have it, however many others there are.
_ENOUGH_OTHERS = 100


def lopsided_checks(suite: Suite) -> Iterator[Conclusion]:
    for check in suite.checks:
        total = len(check.cases)
        if check.form is Form.EXAMPLES or total < _LEAST_CASES:
            continue
        ((answer, count),) = Counter(map(_answer, check.cases)).most_common(1)
        if count >= _MOST_COMMON_SHARE * total and total - count < _ENOUGH_OTHERS:
            text = Phrase(
                "verify.lopsided",
                check=check.name,
                count=count,
                total=total,
                answer=clipped(answer, 60),
            )
            advice = "verify.lopsided-inferred" if check.is_inferred else "verify.lopsided-declared"
            yield Conclusion(Level.WARNING, text, [Phrase(advice)])


def examples_only(suite: Suite) -> Iterator[Conclusion]:
    for target in targets_with_examples_only(suite.checks):
        if takes_input(suite.checks, target):
            text = Phrase("verify.examples-only", target=target)
            yield Conclusion(Level.WARNING, text, [Phrase("verify.examples-only-advice")])


def _answer(case: Case) -> str:
    shown = filter(None, map(_shown, case.shown))
    return "; ".join(dict.fromkeys(shown)) or "None"


def _shown(seen: Observation) -> str:
    if seen.raised:
        return seen.raised.kind
    parts = (
        seen.value,
        seen.changed,
        seen.printed or None,
        seen.files or None,
        seen.figures or None,
    )
    return ", ".join(show(part) for part in parts if part is not None)
