"""Checks every sample solution in cloned Dodona repositories, and a file holding only `pass`.

    python tests/benchmarks/dodona.py CLONES [--list EXERCISES.tsv]

CLONES holds one clone for each repository. The list has the columns `repo` (owner/name) and
`exercise` (its folder); without it, every Python exercise that has a sample solution is tried.
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

from grader import pipeline
from grader.course import locate
from grader.course.dodona.repository import sample_solutions
from grader.course.errors import UserError
from grader.execution.workers import Workers


def exercises(clones, listing):
    if listing is None:
        for clone in sorted(clones.iterdir()):
            if (clone / ".git").exists() and any(clone.rglob("dirconfig.json")):
                found = locate.exercises(locate.find_course(clone))
                yield from (exercise for exercise in found if exercise.reference.exists())
        return
    for row in csv.DictReader(listing.read_text("utf-8").splitlines(), delimiter="\t"):
        course = locate.find_course(clones / row["repo"].split("/")[1])
        yield locate.find_exercise(course, row["exercise"])


def trial(exercise, workers):
    """The kind of outcome, and its reason."""
    try:
        suite = pipeline.suite_for(exercise, workers)
    except UserError as error:
        return "refused", str(error)

    def graded(data):
        return pipeline.grade(suite, {suite.filename: data}, workers, "en", shown_as="solution.py")

    if graded(b"pass\n").status != "failed":
        return "`pass` does not fail", ""
    results = [graded(path.read_bytes()) for path in sample_solutions(exercise.folder, "nl")]
    failed = [result for result in results if result.status != "passed"]
    if not failed:
        return "every sample solution passes", None
    kind = "some sample solution passes" if len(failed) < len(results) else "none passes"
    return kind, failed[0].message or failed[0].causes[0].message


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("clones", type=Path)
    parser.add_argument("--list", type=Path)
    options = parser.parse_args()
    counts, began = Counter(), time.monotonic()
    with Workers() as workers:
        for exercise in exercises(options.clones, options.list):
            kind, reason = trial(exercise, workers)
            counts[kind] += 1
            if reason is not None:
                print(f"## {exercise.course.root.name}/{exercise.name}: {kind}\n{reason}\n")
    for kind, count in counts.most_common():
        print(f"{count:4} {kind}")
    print(f"{counts.total():4} exercises in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
