"""`--format classroom50`: the `result.json` of a Classroom 50 autograder."""

import json
import math
import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from grader.course.visible import visible
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.formats.per_check import explanation, label
from grader.words import say

# For each field: the variable in which the runner gives it, and what stands in elsewhere.
_FROM_THE_RUNNER = {
    "classroom": ("CLASSROOM", "local"),
    "assignment": ("ASSIGNMENT", "local"),
    "assignment_type": ("ASSIGNMENT_TYPE", "individual"),
    "owner": ("OWNER", "local"),
    "submission": ("SUBMISSION_TAG", "submit/local"),
    "commit": ("COMMIT_URL", "local"),
    "release": ("RELEASE_URL", "local"),
    "review": ("REVIEW_URL", "local"),
}
_FACTORS = (1, 10, 100, 1000)


def render(results: Sequence[Result], language: str) -> str:
    factor = _factor([check.max_score for result in results for check in result.checks])
    tests = [test for result in results for test in _tests(result, factor, language)]
    report = {
        "schema": "classroom50/result/v1",
        **{key: os.environ.get(name) or spare for key, (name, spare) in _FROM_THE_RUNNER.items()},
        "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(test["score"] for test in tests),
        "max-score": sum(test["max-score"] for test in tests),
        "tests": tests,
    }
    return json.dumps(report, indent=2)


def _factor(maxima: Sequence[float]) -> int:
    """Scores must be whole, and rounding would change each check's share."""
    for factor in _FACTORS:
        if all(math.isclose(most * factor, round(most * factor)) for most in maxima):
            break
    return factor


def _tests(result: Result, factor: int, language: str) -> Iterator[dict[str, Any]]:
    if not result.checks:  # A result without tests would count as a pass.
        yield _test(result.exercise or "grader", False, 0, 0, result.message)
    for check in result.checks:
        # All of a result is shown to the student at once.
        title = (
            say(language, "class.hidden.title") if check.hidden else label(check, result, language)
        )
        yield _test(
            f"{result.exercise}: {title}",
            check.status is Status.PASSED,
            round(check.score * factor),
            round(check.max_score * factor),
            "" if check.hidden else explanation(check, result, language),
        )


def _test(name: str, passed: bool, score: int, most: int, output: str) -> dict[str, Any]:
    scores = {"passed": passed, "score": score, "max-score": most}
    return {"test-name": visible(name, keep=""), **scores, "output": output}
