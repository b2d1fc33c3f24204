"""`--format json`."""

import json
from collections.abc import Sequence

from grader.feedback.result import VERSION, Result, to_json


def render(results: Sequence[Result], language: str) -> str:
    report = {"version": VERSION, "language": language, "results": list(map(to_json, results))}
    return json.dumps(report, indent=2)
