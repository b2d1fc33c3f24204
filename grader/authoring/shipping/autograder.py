"""What an autograder runs: `grader grade` on a class of one, written as its platform wants it.

Its arguments are PLATFORM COURSE SUBMISSION LANGUAGE [--show-hidden] [--sandbox=NAME].
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from grader.course import locate
from grader.course.model import tidy
from grader.feedback.result import Result, from_json
from grader.judge.verdict import Status
from grader.report.formats import classroom50, github, gradescope
from grader.words import say


def breakdown(language: str) -> Result:
    """Its cause may quote a hidden check, and so goes to the log alone."""
    return Result(None, "", Status.ERROR, 0, 0, message=say(language, "result.autograder-fault"))


def results_of(
    folder: Path, submission: Path, language: str, shows_hidden: bool, *sandbox: str
) -> list[Result]:
    """For each exercise of the course in `folder`, with the weight that its set gives it."""
    course = locate.find_course(folder)
    with tempfile.TemporaryDirectory() as scratch:
        handed_in, out = Path(scratch, "class"), Path(scratch, "out")
        copy, history = handed_in / "all" / "student", shutil.ignore_patterns(".git")
        shutil.copytree(submission, copy, symlinks=True, ignore=history)
        grade = [sys.executable, "-P", "-m", "grader", "grade", str(handed_in), "--out", str(out)]
        options = ["--course", str(folder), "--lang", language, "--pattern", "all/{student}"]
        options += ["--jobs", "1", *sandbox]
        options += [f"--exercise={exercise.name}" for exercise in locate.exercises(course)]
        run = subprocess.run([*grade, *options], capture_output=True, text=True, errors="replace")
        print(run.stdout, run.stderr, sep="\n", file=sys.stderr)
        stored = out / "results.jsonl"
        lines = stored.read_bytes().splitlines() if stored.exists() else []
    weights = locate.weights_of(course, course.term.sets[0]) if course.term.sets else {}
    results = []
    for fields in map(json.loads, lines):
        result = from_json(fields["for_student"] or fields)
        if shows_hidden:  # Gradescope keeps these back until the grades are published.
            public = [check for check in result.checks if not check.hidden]
            hidden = [check for check in from_json(fields).checks if check.hidden]
            result = result._replace(checks=(*public, *hidden))
        results.append(_weighted(result, weights.get(result.exercise, 1)))
    return results or [breakdown(language)]


def _weighted(result: Result, weight: float) -> Result:
    checks = tuple(
        check._replace(score=tidy(check.score * weight), max_score=tidy(check.max_score * weight))
        for check in result.checks
    )
    score, most = tidy(result.score * weight), tidy(result.max_score * weight)
    return result._replace(score=score, max_score=most, checks=checks)


def main(platform: str, course: str, submission: str, language: str, *flags: str) -> int:
    sandbox = [flag for flag in flags if flag != "--show-hidden"]
    results = results_of(
        Path(course), Path(submission), language, "--show-hidden" in flags, *sandbox
    )
    if platform == "gradescope":
        print(gradescope.render(results, language))
        return 0
    for name, text in (
        ("result.json", classroom50.render(results, language)),
        ("release-body.md", github.summary(results, language)),
    ):
        Path(submission, name).unlink(missing_ok=True)  # It may be a link of the student's.
        Path(submission, name).write_text(text, encoding="utf-8")
    # Classroom 50 then records an error, and not a low score.
    return any(result.status is Status.ERROR for result in results)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
