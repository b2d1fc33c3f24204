"""Refuses drawn cases that all have one answer, which a program passes without working it out.

A check earns all of its points or none, so one case with another answer is enough. Nothing is
refused where that one answer may be all that the exercise asks, as a fixed text after a question.
"""

from collections.abc import Sequence

from grader.course.model import Check, Form
from grader.course.visible import clipped
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.steps import source_of
from grader.script.values import show
from grader.words import Phrase


def require_other_answers(checks: Sequence[Check], reference: Reference) -> None:
    """Raises CourseError for a target whose checks, but for its examples, ask for one answer."""
    for target in dict.fromkeys(check.target for check in checks):
        own = [check for check in checks if check.target == target and check.cases]
        others = [check for check in own if check.form is not Form.EXAMPLES]
        # In a scenario, a property or a test, the author says what is asked.
        if not any(check.drawn for check in others) or any(map(_is_spelled_out, others)):
            continue
        examples = [case for check in own if check not in others for case in check.cases]
        stated = set(map(_input, examples))
        # A strategy that only hits on an example tries nothing that a student has not seen.
        cases = [
            case
            for check in others
            for case in check.cases
            if check.is_inferred or case.seed is None or _input(case) not in stated
        ]
        if len(cases) < 2 or any(_answer(case) != _answer(cases[0]) for case in cases):
            continue
        seen, is_inferred = cases[0].shown[-1], others[0].is_inferred
        # Inferred cases take in the examples, so there only a yes or a no shows that more is meant.
        differing = (case for case in examples if _answer(case) != _answer(cases[0]))
        if isinstance(seen.value, bool) or (not is_inferred and any(differing)):
            key = "declared.one-answer-inferred" if is_inferred else "declared.one-answer"
            answer = seen.raised.kind if seen.raised else show(seen.out or seen.value)
            problem = Phrase(key, target=target, answer=clipped(answer, 60))
            raise reference.error_at(reference.place_of(target), problem)


def _is_spelled_out(check: Check) -> bool:
    return check.form is not Form.REFERENCE or any(case.sample for case in check.cases)


def _input(case: Case) -> tuple[str, ...]:
    return tuple(source_of(step) or repr(step) for step in case.steps)


def _answer(case: Case) -> bytes:
    """With how many lines it reads, but not which."""
    return wire.write_reply(
        seen._replace(asked=tuple(asked._replace(typed="") for asked in seen.asked))
        for seen in case.shown
    )
