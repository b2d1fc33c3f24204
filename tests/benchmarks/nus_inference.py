"""Grades the NUS files that are labelled correct, from examples and a reference alone.

    python tests/benchmarks/nus_inference.py DATA [unanswered] [answered] [--keep DIR]

The course is the one in `nus/`, without its strategies. Plain Python decides which
files have a hidden bug and which are right, as in `nus_accuracy.py`. Linux and macOS only.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import everyday
import nus_plain

from grader.authoring.building import build_with
from grader.course import locate
from grader.execution.workers import Workers

COURSE = Path(__file__).parent / "nus"
NUMBERS = range(1, 6)


def is_birthday_question(text, birthdays):
    are_dates = all(month.istitle() and 1 <= int(day) <= 31 for month, day in birthdays)
    return bool(text) and are_dates and len(set(birthdays)) == len(birthdays)


# What each statement allows.
RULES = {
    "search": lambda x, seq: list(seq) == sorted(seq),
    "unique_day": is_birthday_question,
    "unique_month": is_birthday_question,
    "contains_unique_day": is_birthday_question,
    "remove_extras": lambda lst: all(type(item) is int for item in lst),
    "sort_age": lambda lst: len({age for sex, age in lst if sex in "MF" and age >= 0}) == len(lst),
    "top_k": lambda lst, k: 0 <= k <= len(lst),
}


def write_course(root: Path) -> None:
    shutil.copytree(COURSE, root, ignore=shutil.ignore_patterns("checks.py", "cases.jsonl"))
    for given in root.glob("exercises/*/given.py"):
        text = 'from grader import Exercise\n\nexercise = Exercise(given="given.py")\n'
        given.with_name("checks.py").write_text(text)


def build(course: Path, number: int, is_answered: bool) -> float:
    """The seconds of the first build."""
    exercise = locate.find_exercise(locate.find_course(course), str(number))
    with Workers() as workers:
        began = time.monotonic()
        recorded = build_with(exercise, {}, workers)
        seconds = time.monotonic() - began
        if is_answered:
            everyday.answered(exercise, recorded, RULES, workers, print)
    return round(seconds, 1)


def labels(question: Path, number: int) -> dict[str, str]:
    """Without the files that fail the data set's own examples."""
    calls, examples = nus_plain.random_calls(number), nus_plain.examples(question)
    return {
        file.stem: "bug" if nus_plain.differs(question, file, calls) else "right"
        for file in sorted(question.glob("code/correct/*.py"))
        if not nus_plain.differs(question, file, examples)
    }


def grader(*arguments: object) -> str:
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8").stdout


def measure(data: Path, way: str, root: Path, known: dict[int, dict[str, str]]) -> None:
    write_course(course := root / way)
    rows: dict[str, list] = {"build, in seconds": [], "bug": [], "right": []}
    for number in NUMBERS:
        code, out = data / f"question_{number}" / "code", root / f"{way}{number}"
        options = ["--course", course, "--exercise", number, "--unconfined", "--keep-guesses"]
        rows["build, in seconds"].append(build(course, number, way == "answered"))
        grader("grade", code / "correct", "--out", out, *options)
        results = map(json.loads, (out / "results.jsonl").read_text(encoding="utf-8").splitlines())
        failed = {one["student"]: one for one in results if one["status"] != "passed"}
        for label in ("bug", "right"):
            rows[label].append(sum(known[number].get(name) == label for name in failed))
        for name in (name for name in failed if known[number].get(name) == "right"):
            print(
                name, "fails on", next(one["case"] for one in failed[name]["checks"] if one["case"])
            )
    print(f"{way}: build, in seconds {rows['build, in seconds']}")
    for label, words in (("bug", "hidden bugs caught"), ("right", "right files failed")):
        total = sum(list(own.values()).count(label) for own in known.values())
        print(f"{way}: {words} {rows[label]}, {sum(rows[label])} of {total}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("ways", nargs="*", default=["unanswered", "answered"])
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write courses and results here")
    options = parser.parse_args()
    known = {number: labels(options.data / f"question_{number}", number) for number in NUMBERS}
    with tempfile.TemporaryDirectory() as scratch:
        for way in options.ways:
            measure(options.data, way, options.keep or Path(scratch), known)


if __name__ == "__main__":
    main()
