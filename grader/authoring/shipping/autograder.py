"""What a Gradescope bundle runs: `grader grade` on a class of one, printed as `results.json`.

usage: python -m grader.authoring.shipping.autograder COURSE SUBMISSION LANGUAGE
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from grader.course import locate
from grader.feedback.result import Result, from_json
from grader.judge.verdict import Status
from grader.report.formats import gradescope
from grader.words import say


def failure(language: str, details: str = "") -> str:
    """The `results.json` for when nothing could be graded."""
    message = f"{say(language, 'result.autograder-fault')}\n{details}".strip()
    return gradescope.render([Result(None, "", Status.ERROR, 0, 0, message=message)], language)


def results_json(course: Path, submission: Path, language: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        handed_in, out = Path(scratch, "class"), Path(scratch, "out")
        shutil.copytree(submission, handed_in / "all" / "student", symlinks=True)
        grade = [sys.executable, "-P", "-m", "grader", "grade", str(handed_in), "--out", str(out)]
        options = ["--course", str(course), "--lang", language, "--pattern", "all/{student}"]
        # Workers are confined wherever the kernel can; the container is one student's anyway.
        options += ["--jobs", "1", "--unconfined"]
        for exercise in locate.exercises(locate.find_course(course)):
            options.append(f"--exercise={exercise.name}")
        run = subprocess.run([*grade, *options], capture_output=True, text=True, errors="replace")
        print(run.stdout, run.stderr, sep="\n", file=sys.stderr)
        stored = out / "results.jsonl"
        lines = stored.read_bytes().splitlines() if stored.exists() else []
    if not lines:
        return failure(language, run.stderr.strip().rpartition("\n")[2])
    return gradescope.render([from_json(json.loads(line)) for line in lines], language)


if __name__ == "__main__":
    print(results_json(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]))
