"""Lays out the exercises of a clone of exercism/python as a course, and grades solution and stub.

    python tests/benchmarks/exercism.py CLONE [SLUG ...] [--keep DIR]

Each exercise in use keeps its stub, its unittest file and its helper files as they are. Its
statement is only a title, so the tests, and any examples in the stub's docstrings, are the checks.
"""

import argparse
import json
import os
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from grader import pipeline
from grader.course import locate
from grader.course.errors import UserError
from grader.course.work import project
from grader.execution.workers import Workers

HOLDS = "the solution passes and the stub fails"


def in_use(clone):
    listed = json.loads((clone / "config.json").read_text("utf-8"))["exercises"]
    for kind in ("concept", "practice"):
        for entry in listed[kind]:
            if entry.get("status") not in ("deprecated", "wip"):
                yield clone / "exercises" / kind / entry["slug"]


def lay_out(source, root):
    files = json.loads((source / ".meta/config.json").read_text("utf-8"))["files"]
    folder, references = root / "exercises" / source.name, root / "solutions" / source.name
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(".*"))
    (folder / "README.md").write_text(f"# {source.name}\n")
    references.mkdir(parents=True)
    (solution,) = files.get("example") or files["exemplar"]
    shutil.copy(source / solution, references / files["solution"][0])


def trial(exercise, workers):
    """The kind of outcome, its reason, and the number of checks."""
    try:
        suite = pipeline.suite_for(exercise, workers)
    except UserError as error:
        return "refused", str(error), 0

    def graded(path):
        files, _ = project.read_work(suite, exercise, path)
        return pipeline.grade(suite, files, workers, "en", shown_as=path.name)

    solution, stub = graded(exercise.reference), graded(exercise.stub)
    if solution.status != "passed":
        reason = solution.message or solution.causes[0].message
        return "the solution does not pass", reason, len(suite.checks)
    if stub.status != "failed":
        return "the stub does not fail", f"its status is {stub.status}", len(suite.checks)
    return HOLDS, None, len(suite.checks)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("clone", type=Path)
    parser.add_argument("slugs", nargs="*", metavar="SLUG")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="lay the course out here")
    options = parser.parse_args()
    counts, checks, began = Counter(), 0, time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        root = options.keep or Path(scratch)
        for source in in_use(options.clone):
            if source.name in options.slugs or not options.slugs:
                lay_out(source, root)
        (root / "exercises/course.toml").write_text('language = "en"\n')
        with Workers([root]) as workers:
            for exercise in locate.exercises(locate.find_course(root)):
                kind, reason, count = trial(exercise, workers)
                counts[kind] += 1
                checks += count
                if reason is not None:
                    print(f"## {exercise.name}: {kind}\n{reason}\n", flush=True)
    for kind, count in counts.most_common():
        print(f"{count:4} {kind}")
    seconds = f"{time.monotonic() - began:.0f} s ({sum(os.times()[:4]):.0f} s of CPU)"
    print(f"{counts.total():4} exercises with {checks} checks in {seconds}")


if __name__ == "__main__":
    main()
