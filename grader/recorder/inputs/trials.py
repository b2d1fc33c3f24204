"""Checks to try a class with: each on inputs that break one assumption and keep the rest."""

import re
from binascii import crc32
from collections.abc import Collection

from grader.course.model import Check
from grader.recorder.inputs.inferrer import CANDIDATES_PER_CASE, Inferrer, varied
from grader.search.inputs.forms.base import CannotInferError

_CASES, _CASES_FOR_ONE = 300, 100
# By the words of an assumption: those with which a statement would say it.
_STATED = {
    r"distinct|differ": r"\b(distinct|different|differ|verschillende?)\b",
    r"is sorted": r"\b(sorted|ascending|descending|rising|gesorteerde?|(op|af)lopende?)\b",
    r"is (positive|0 or more)": r"\b(positive|positie[fv]e?|non-?negative|natural|natuurlijke?)\b",
    r"is not empty": r"\b(non-?empty|(not|never) empty|niet[- ]lee?ge?)\b",
}


class Trials:
    """For one inferred check. No earlier calibration has a say. Raises CannotInferError."""

    def __init__(self, check: Check, inferrer: Inferrer, statement: str) -> None:
        self._check, self._inferrer = check, inferrer
        self._inference = inferrer.inference(check.target)
        self.assumptions = inferrer.assumed(self._inference)
        prose = re.sub(r"(?s)```.*?```", "", statement)
        said = [own for own, words in _STATED.items() if re.search(words, prose, re.IGNORECASE)]
        self.given = [
            one
            for one in self.assumptions
            if one in self._inference.spellings or any(re.search(own, one) for own in said)
        ]
        """Those that say what a text is, or that the statement has: to lean on one is no bug."""

    def left(self, dropped: Collection[str]) -> list[str]:
        """The assumptions that remain without these."""
        return self._inference.without(self.assumptions, dropped)

    def without(self, dropped: Collection[str]) -> Check | None:
        """A check that need not keep these. None where no fair input is found."""
        return self._drawn(self.left(dropped), None, _CASES)

    def breaking(self, assumption: str) -> Check | None:
        """A check whose every input breaks this one."""
        return self._drawn(self.left([assumption]), assumption, _CASES_FOR_ONE)

    def _drawn(self, kept: list[str], breaking: str | None, count: int) -> Check | None:
        how, seed = self._check.standard, crc32((breaking or "public").encode())
        assert how
        candidates = self._inference.draw(seed, CANDIDATES_PER_CASE * count, kept, breaking)
        tried = varied(candidates, count)
        try:
            cases = self._inferrer.fair_cases(self._inference, tried, how, seed)
        except CannotInferError:
            return None
        return self._check._replace(cases=cases) if cases else None
