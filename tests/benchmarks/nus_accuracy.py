"""Grades the 4,225 NUS submissions, and holds each verdict against plain Python.

    python tests/benchmarks/nus_accuracy.py DATA

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory (Hu et al., ASE 2019).
Exits with 1 if a result is an `error`, a file passes that fails the data set's examples, or a
counterexample cannot be confirmed. Linux and macOS only.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import nus_plain

COURSE = Path(__file__).parent / "nus"
MUST_BE_NONE = ("error", "wrong, fails its examples, passes here", "counterexample not confirmed")


def graded(question: Path, number: int, scratch: Path) -> dict[Path, dict]:
    files = {
        path.stem: path
        for label in ("correct", "wrong")
        for path in (question / "code" / label).glob("*.py")
    }
    folder, out = scratch / f"in{number}", scratch / f"out{number}"
    folder.mkdir()
    for path in files.values():
        shutil.copy(path, folder)
    options = ["--course", COURSE, "--exercise", str(number), "--out", out, "--unconfined"]
    subprocess.run(
        [sys.executable, "-m", "grader", "grade", folder, *options], stdout=subprocess.DEVNULL
    )
    with open(out / "results.jsonl", encoding="utf-8") as lines:
        return {files[result["student"]]: result for result in map(json.loads, lines)}


def facts(question: Path, file: Path, result: dict, random_calls: list[str]) -> list[str]:
    label, failed = file.parent.name, result["status"] == "failed"
    found = [label, f"{label}, fails here" if failed else f"{label}, passes here"]
    if result["status"] == "error":
        return [label, "error"]
    verdict = "fails here" if failed else "passes here"
    if nus_plain.differs(question, file, nus_plain.examples(question)):
        found.append(f"{label}, fails its examples, {verdict}")
    elif label == "correct" and nus_plain.differs(question, file, random_calls):
        found.append(f"correct, differs on random inputs, {verdict}")
    elif failed:
        found.append(f"{label}, only fails here")
    if label == "correct" and failed:
        calls = [check["case"] for check in result["checks"] if check["case"]]
        # The two courses each have their own tuple of this name.
        given = (COURSE / "exercises" / "2_birthdays" / "given.py").read_text().partition("=")[2]
        calls = [call.replace("tuple_of_possible_birthdays", given.strip()) for call in calls]
        confirmed = calls and nus_plain.differs(question, file, calls)
        found.append("counterexample confirmed" if confirmed else "counterexample not confirmed")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    counts: Counter[tuple[str, int]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(1, 6):
            question, calls = data / f"question_{number}", nus_plain.random_calls(number)
            if not question.is_dir():
                parser.error(f"{question} is missing")
            for file, result in graded(question, number, Path(scratch)).items():
                for fact in facts(question, file, result, calls):
                    counts[fact, number] += 1
                    if fact in (*MUST_BE_NONE, "correct, differs on random inputs, passes here"):
                        print(f"{file.name}: {fact}", flush=True)
    print(f"{'labelled':<50}", *(f"{column:>5}" for column in (1, 2, 3, 4, 5, "all")))
    for fact in sorted({fact for fact, _ in counts}.union(MUST_BE_NONE)):
        row = [counts[fact, number] for number in range(1, 6)]
        print(f"{fact:<50}", *(f"{count:>5}" for count in (*row, sum(row))))
    return any(fact in MUST_BE_NONE for fact, _ in counts)


if __name__ == "__main__":
    sys.exit(main())
