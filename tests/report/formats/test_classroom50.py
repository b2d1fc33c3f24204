import json

import jsonschema
from harness import run_grader

from grader.feedback.blocks import Paragraph
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.formats import classroom50

TEXT, POINTS = {"type": "string", "minLength": 1}, {"type": "integer", "minimum": 0}
SCORES = {"score": POINTS, "max-score": POINTS}
TEST = {"test-name": TEXT, "passed": {"type": "boolean"}, **SCORES}
# What Classroom 50's `result-v1.schema.json` asks of a result.
FIELDS = {
    "schema": {"const": "classroom50/result/v1"},
    **dict.fromkeys(("classroom", "assignment", "owner", "commit", "release", "review"), TEXT),
    "assignment_type": {"enum": ["individual", "group", "team"]},
    "submission": {"type": "string", "pattern": "^submit/"},
    "datetime": {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"},
    "tests": {"type": "array", "items": {"properties": TEST, "required": [*TEST]}},
    **SCORES,
}


def valid(text):
    report = json.loads(text)
    schema = {"properties": FIELDS, "required": [*FIELDS], "additionalProperties": False}
    jsonschema.validate(report, schema)
    for key in SCORES:
        assert report[key] == sum(test[key] for test in report["tests"])
    return report


def rendered(*checks):
    return valid(classroom50.render([Result(None, "01_a", Status.FAILED, 0, 0, checks)], "en"))


def passed(points):
    return CheckResult("f.a", "example", "f", "examples", Status.PASSED, points, points)


def test_the_runners_variables_name_the_submission(monkeypatch):
    variables = {"CLASSROOM": "cs1", "SUBMISSION_TAG": "submit/2026", "REVIEW_URL": "https://a/b"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    report = rendered(passed(2))

    assert [report[key] for key in ("classroom", "submission", "review")] == [*variables.values()]
    assert report["score"] == 2


def test_fractions_of_points_keep_their_share():
    report = rendered(passed(0.25), passed(1)._replace(status=Status.FAILED, score=0))

    assert (report["score"], report["max-score"]) == (25, 125)


def test_a_hidden_check_gives_only_its_score():
    told = {"target": "secret", "title": "secret", "blocks": (Paragraph("secret"),)}

    report = rendered(passed(1)._replace(status=Status.FAILED, hidden=True, **told))

    assert "secret" not in json.dumps(report)


def test_a_course_that_is_not_there_is_no_pass(tmp_path):
    report = valid(run_grader("check", "--format", "classroom50", cwd=tmp_path).stdout)

    assert [test["passed"] for test in report["tests"]] == [False]
