"""Holds the WebAssembly sandbox against the kernel's: results, speed and memory. Linux only.

    python tests/benchmarks/sandboxes.py course [--files N]
    python tests/benchmarks/sandboxes.py nus|speed DATA [--files N]

`course` and `nus` grade the same files in both, and exit with 1 if a result differs. `speed` times
thirty students with five exercises each. Each also follows the memory of all processes.
DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory.
"""

import argparse
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from grader.course import locate

PROJECT, NUS = Path(__file__).parents[2], Path(__file__).parent / "nus"


def course_files():
    """Each reference, the right and wrong solutions beside it, and the labelled files."""
    for exercise in locate.exercises(locate.find_course(PROJECT)):
        labelled = PROJECT / "tests" / "submissions" / exercise.handle
        others = [*exercise.reference.parent.glob("*/*.py"), *labelled.glob("*.py")]
        for file in (exercise.reference, *sorted(others)):
            yield f"{exercise.handle}-{file.parent.name}-{file.stem}", exercise, file


def nus_files(data):
    for exercise in locate.exercises(locate.find_course(NUS)):
        code = data / f"question_{exercise.handle}" / "code"
        for file in sorted([*code.glob("correct/*.py"), *code.glob("wrong/*.py")]):
            yield file.stem, exercise, file


def sample(files, count):
    files = list(files)
    return random.Random(0).sample(files, count) if count and count < len(files) else files


def write_class(folder, files):
    for student, exercise, file in files:
        (home := folder / "class" / student / exercise.name).mkdir(parents=True)
        for module in exercise.reference.parent.glob("*.py"):
            if module.name != "hidden.py":
                shutil.copy(module, home)
        shutil.copy(file, home / exercise.filename)


def start(folder, course, sandbox):
    command = [sys.executable, "-m", "grader", "grade", folder / "class", "--course", course]
    options = ["--out", folder / sandbox, "--sandbox", sandbox, "--keep-guesses", "--lang", "en"]
    options += {f"--exercise={path.name}" for path in folder.glob("class/*/*")}
    return subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL)


def graded(folder, course, sandbox):
    began, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    follow_memory(start(folder, course, sandbox))
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    rows = map(json.loads, (folder / sandbox / "results.jsonl").read_bytes().splitlines())
    found = {(row["student"], row["exercise"]): row for row in rows if row["status"] != "missing"}
    print(
        f"{sandbox}: {len(found)} files in {time.perf_counter() - began:.1f} s, {cpu:.1f} s of CPU"
    )
    return found


def compare(folder, course):
    kernel, wasm = graded(folder, course, "kernel"), graded(folder, course, "wasm")
    aspects = {"grade": ("status", "score"), "diagnosis or line": ("diagnosis", "line")}
    differs = kernel.keys() != wasm.keys()
    for aspect, fields in aspects.items():
        count = 0
        for key in kernel:
            here, there = (
                [[part.get(field) for field in fields] for part in (row, *row["checks"])]
                for row in (kernel[key], wasm[key])
            )
            if here != there:
                count += 1
                print(" ", *key, here, there, wasm[key].get("message") or "")
        print(f"{count} of {len(kernel)} differ in {aspect}")
        differs |= bool(count)
    return differs


def follow_memory(process):
    sizes = []
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [own := psutil.Process(process.pid), *own.children(recursive=True)]
            sizes.append(sum(member.memory_info().rss for member in family) >> 20)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    step = len(sizes) // 5 + 1
    fifths = [sorted(sizes[at : at + step]) for at in range(0, len(sizes), step)]
    print("MB in each fifth of the run, median:", *(part[len(part) // 2] for part in fifths))
    print("and highest:", *(part[-1] for part in fifths))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("course", "nus", "speed"))
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--files", type=int)
    options = parser.parse_args()
    files = list(course_files() if options.what == "course" else nus_files(options.data))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.what == "speed":
            for name in {exercise.name for _, exercise, _ in files}:
                own = sample((file for file in files if file[1].name == name), 30)
                write_class(folder, ((f"student{at}", *file[1:]) for at, file in enumerate(own)))
            sys.exit(compare(folder, NUS))
        else:
            write_class(folder, sample(files, options.files))
            sys.exit(compare(folder, PROJECT if options.what == "course" else NUS))


if __name__ == "__main__":
    main()
