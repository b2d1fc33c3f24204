"""Notices a property whose cases nearly all have one answer, and so prove little."""

from collections import Counter
from collections.abc import Iterator

from grader.authoring.finding import Finding, Level
from grader.course.model import Case, Form, Suite
from grader.course.visible import clipped
from grader.judge import scripts
from grader.judge.observation import Observation, read_frame

_LEAST_CASES = 20
_MOST_COMMON_SHARE = 0.9
# A rare answer is tried well enough once this many cases have it, however many others there are.
_ENOUGH_OTHERS = 100


def lopsided_checks(suite: Suite) -> Iterator[Finding]:
    for check in suite.checks:
        total = len(check.cases)
        if check.form is Form.EXAMPLES or total < _LEAST_CASES:
            continue
        ((answer, count),) = Counter(map(_answer, check.cases)).most_common(1)
        if count >= _MOST_COMMON_SHARE * total and total - count < _ENOUGH_OTHERS:
            yield Finding(
                Level.WARNING,
                f"{check.name}: {count} of {total} cases have one answer: {clipped(answer, 60)}",
                ("Build cases with the other answers directly, in the strategy or in `always`.",),
            )


def _answer(case: Case) -> str:
    shown = filter(None, map(_shown, read_frame(case.expected)))
    return "; ".join(dict.fromkeys(shown)) or "None"


def _shown(seen: Observation) -> str:
    if seen.raised:
        return seen.raised.kinds[0]
    parts = (seen.value, seen.changed, seen.printed or None, seen.files or None)
    return ", ".join(scripts.literal(part) for part in parts if part is not None)
