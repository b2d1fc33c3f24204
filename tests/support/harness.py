"""What tests share: the real command line, and small courses made on the spot."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

from grader import pipeline
from grader.course import locate
from grader.execution.workers import Workers

PROJECT = Path(__file__).parents[2]
SUBMISSIONS = PROJECT / "tests" / "submissions"
COMMAND = [sys.executable, "-m", "grader"]


def run_grader(*arguments, cwd=PROJECT, env=None, timeout=120):
    """The command in a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
    )


def results_of(run):
    return json.loads(run.stdout)["results"]


def write_files(root, files):
    """Text is dedented; bytes are written as they are."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_as_bytes(content))
    return Path(root)


def make_course(root, reference, statement="", checks=None, seconds=2, files=None):
    """A course in English with the one exercise `01_task`. `checks` needs no imports."""
    content = {
        "oefeningen/course.toml": f'version = 2\nlanguage = "en"\n[limits]\nseconds = {seconds}\n',
        "oefeningen/01_task/README.md": statement,
        "oefeningen/01_task/task.py": "",
        "solutions/01_task/task.py": reference,
        **(files or {}),
    }
    if checks is not None:
        head = "from hypothesis import strategies as st\nfrom grader import Exercise\n"
        content["oefeningen/01_task/checks.py"] = head + textwrap.dedent(checks).lstrip("\n")
    return write_files(root, content)


def examples_only(*targets):
    """A `checks.py` under which no inputs are inferred."""
    return "exercise = Exercise()\n" + "".join(f"exercise.examples({name!r})\n" for name in targets)


def check(source, exercise="1", course=PROJECT, language="en", shrink=False):
    """The result for a student's text, bytes or files: judged in this process, run in real workers."""
    found = locate.find_course(Path(course))
    exercise = locate.find_exercise(found, str(exercise))
    with Workers([found.root]) as workers:
        files = source if isinstance(source, dict) else {exercise.stub.name: source}
        suite = pipeline.suite_for(exercise, workers)
        return pipeline.grade(
            suite,
            {name: _as_bytes(content) for name, content in files.items()},
            workers,
            language,
            shown_as=exercise.stub.name,
            exercise=exercise,
            reference=pipeline.reference_of(exercise, suite) if shrink else None,
        )


def diagnoses(result):
    """Of the failures that are shown."""
    return [cause.diagnosis for cause in result.causes]


def _as_bytes(content):
    return content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()


def notebook(*cells):
    """As Jupyter saves it. A cell that begins with `# md` is text."""
    saved = [
        {
            "cell_type": "markdown" if text.startswith("# md") else "code",
            "metadata": {},
            "source": textwrap.dedent(text).lstrip("\n").splitlines(keepends=True),
            **({} if text.startswith("# md") else {"execution_count": None, "outputs": []}),
        }
        for text in cells
    ]
    content = {"cells": saved, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(content, indent=1, ensure_ascii=False).encode()
