"""Grades the wrong files of a NUS exercise, and says how much of them the largest 30 groups hold.

    python tests/benchmarks/answer_groups.py DATA [--exercise N] [--sample N] [--near-misses N]

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory.
"""

import argparse
import ast
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from grader.batch.grading.judging import Conditions
from grader.batch.review.groups import groups_of
from grader.batch.review.near_misses import NearMisses
from grader.batch.review.shelf import Shelf
from grader.course import locate
from grader.execution.sandboxes import Sandbox

COURSE = Path(__file__).parent / "nus"
LARGEST = 30


def print_samples(shelf, groups, count):
    """The typical member, and others at random."""
    for number, (_, _, _, (typical, *others), deviations) in enumerate(groups, 1):
        print(f"\n=== Group {number}: {1 + len(others)} files, {len(deviations)} that deviate")
        for piece in (typical, *random.Random(number).sample(others, min(count, len(others)))):
            cause = shelf.result(piece).causes[0]
            print(f"--- {piece.student}: {cause.summary} {deviations.get(piece.student, '')}")
            print(ast.unparse(ast.parse(shelf.listings(piece)[0].text)))


def print_near_misses(shelf, course, pieces):
    began, conditions = time.perf_counter(), Conditions("en", None, (), Sandbox.NONE)
    with closing(NearMisses(shelf, locate.find_course(course), conditions)) as near:
        near.wait(pieces)
        best = {piece.student: next(iter(near.of(piece)), None) for piece in pieces}
    for student, found in best.items():
        print(student, found and (found.words, [edit[2:] for edit in found.edits]))
    kinds = Counter(found.kind if found else "none" for found in best.values())
    print(dict(kinds), f"{(time.perf_counter() - began) / len(pieces):.2f} s a file")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--exercise", default="1")
    parser.add_argument("--sample", type=int, default=0, help="prints this many of each group")
    parser.add_argument("--near-misses", type=int, default=0, help="works them out for this many")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        course, out = shutil.copytree(COURSE, Path(scratch, "course")), Path(scratch, "out")
        files = options.data / f"question_{options.exercise}" / "code" / "wrong"
        given = ["--course", course, "--exercise", options.exercise, "--out", out, "--keep-guesses"]
        command = [sys.executable, "-m", "grader", "grade", files, *given, "--unconfined"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        shelf = Shelf(out)
        (exercise,) = shelf.cohort.exercises
        groups = [group for group in groups_of(shelf, exercise) if not group.passes]
        if options.sample:
            print_samples(shelf, groups[:LARGEST], options.sample)
        wrong = [piece for group in groups for piece in group.members]
        if options.near_misses:
            print_near_misses(shelf, course, random.Random(0).sample(wrong, options.near_misses))
    held = sum(len(group.members) for group in groups[:LARGEST])
    deviating = sum(len(group.deviations) for group in groups[:LARGEST])
    print(f"{len(wrong)} wrong files, {len(groups)} groups")
    print(
        f"The largest {LARGEST} hold {held} ({held / len(wrong):.1%}); {deviating} of those deviate"
    )


if __name__ == "__main__":
    main()
