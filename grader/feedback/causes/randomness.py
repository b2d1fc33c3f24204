"""Explains a wrong answer by how random numbers were drawn, where that is the cause."""

import re
from collections import Counter
from collections.abc import Mapping

from grader.course.diagnosis import Diagnosis
from grader.course.visible import clipped
from grader.feedback.cause import Cause
from grader.judge.failure import Aspect, Failure, Odds
from grader.script.observations import Observation
from grader.script.steps import Run, source_of
from grader.script.values import show

_MAX_ANSWER = 100
_NAMED_ASPECTS = {
    Aspect.PART: "-part",
    Aspect.LETTER: "-part",
    Aspect.REPEAT: "-repeat",
    Aspect.UNSORTED: "-unsorted",
}


def diagnose(failure: Failure) -> Cause | None:
    if failure.odds:
        return _from_odds(failure.odds)
    if not any(expected.draws for expected in failure.expected):
        return None
    drawn = 0
    steps = zip(failure.steps, failure.expected, failure.observed, strict=False)
    for step, expected, seen in steps:
        wanted, found = _tally(expected), _tally(seen)
        where = {"step": source} if (source := source_of(step)) else {}
        if found.pop("seed", 0) > wanted.pop("seed", 0):
            return _cause("reseeded", where)
        counts = {"wanted": wanted.total(), "found": found.total()}
        if wanted and found and wanted.keys() != found.keys():
            lacking = min(wanted.keys() - found.keys(), default="")
            extra = min(found.keys() - wanted.keys(), default="")
            if lacking.isdecimal() and extra.isdecimal():
                return _cause("range", {**where, "wanted": lacking, "found": extra})
            return _cause("way", where)
        if wanted != found:
            # Where a step's own logic says how often to draw, the count is a symptom.
            took_another_road = len(seen.asked) != len(expected.asked) or _differs_in_words(failure)
            if seen is failure.observed[-1] and (took_another_road or not isinstance(step, Run)):
                return None
            return _cause("number" if found else "unused", {**where, **counts})
        drawn = counts["wanted"] or (drawn if seen is failure.observed[-1] else 0)
    return _from_numbers(failure, drawn) if drawn else None


def _from_odds(odds: Odds) -> Cause:
    answer, example = (clipped(text.replace("\n", " / "), _MAX_ANSWER) for text in odds[-2:])
    part = repr(odds.detail) if odds.aspect is Aspect.LETTER else odds.detail
    shares = {"wanted": f"{odds.wanted:.0%}", "found": f"{odds.found:.0%}"}
    values = {"answer": answer, "example": example, "part": part, "runs": odds.runs}
    kind = "odds" if odds.wanted and odds.found else "extra" if odds.found else "lacking"
    is_named = kind == "extra" or odds.aspect in (Aspect.PART, Aspect.LETTER)
    key = kind + (_NAMED_ASPECTS.get(odds.aspect, "") if is_named else "")
    if odds.aspect is Aspect.WHOLE and odds.found == 1 and odds.wanted:
        key = "always"
    return _cause(key, {**values, **shares})._replace(is_final=True)


def _differs_in_words(failure: Failure) -> bool:
    """Other draws give other numbers, and seldom other words."""
    words = [re.sub(r"[\d\s-]", "", line or "") for line in failure.lines or ()]
    return len(set(words)) > 1 and bool(failure.observed[-1].draws)


def _from_numbers(failure: Failure, drawn: int) -> Cause | None:
    """The draws look right, and the numbers that they led to do not."""
    wanted, found = _numbers(failure.expected[-1]), _numbers(failure.observed[-1])
    if len(wanted) != len(found) or wanted == found:
        return None
    if sorted(wanted) == sorted(found):
        return _cause("order", {})
    offsets = {left - other for left, other in zip(wanted, found, strict=True)}
    telling = drawn > 1 or not failure.observed[-1].draws
    is_one_off = offsets in ({1}, {-1}) and len(wanted) == drawn
    return _cause("shifted", {}) if is_one_off and telling else None


def _cause(key: str, values: Mapping[str, object]) -> Cause:
    return Cause(Diagnosis.WRONG_RANDOM_USE, f"random.{key}", values)


def _tally(seen: Observation) -> Counter[str]:
    """How often it drew in each way. A way that is a number is the size of a range."""
    counts: Counter[str] = Counter()
    for way, count in seen.draws:
        counts[way] += count
    return counts


def _numbers(seen: Observation) -> list[int]:
    text = seen.printed + ("" if seen.value is None else show(seen.value))
    return [int(digits) for digits in re.findall(r"-?\d{1,18}", text)]
