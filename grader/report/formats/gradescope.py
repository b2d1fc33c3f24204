"""`--format gradescope`: the `results.json` of a Gradescope autograder."""

import json
from collections.abc import Sequence
from operator import attrgetter

from grader.course.model import tidy
from grader.course.visible import visible
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.formats.per_check import explanation, label
from grader.words import say


def render(results: Sequence[Result], language: str) -> str:
    report = {
        "score": tidy(sum(result.score for result in results)),
        "output": "\n".join(note for result in results for note in _notes(result, language)),
        # Left to itself, Gradescope would take a student's text in `output` for HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [
            _test(check, result, f"{position}.{number}", language)
            for position, result in enumerate(results, 1)
            # With the hidden ones last, no gap in the numbers shows where they are.
            for number, check in enumerate(sorted(result.checks, key=attrgetter("hidden")), 1)
        ],
    }
    return json.dumps(report, indent=2)


def _notes(result: Result, language: str) -> list[str]:
    notes = [say(language, "result.remark", remark=remark) for remark in result.remarks]
    if result.status in (Status.ERROR, Status.MISSING):
        notes.insert(0, f"{say(language, f'status.{result.status}')}: {result.message}")
    return [visible(f"{result.exercise}: {note}" if result.exercise else note) for note in notes]


def _test(check: CheckResult, result: Result, number: str, language: str) -> dict[str, object]:
    return {
        "name": visible(f"{result.exercise}: {label(check, result, language)}", keep=""),
        "number": number,
        "score": check.score,
        "max_score": check.max_score,
        "status": "passed" if check.status is Status.PASSED else "failed",
        "output": explanation(check, result, language),
        "visibility": "after_published" if check.hidden else "visible",
    }
