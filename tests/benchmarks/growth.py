"""Whether `scales_like_reference` gives one verdict beside busy cores, and how long it takes.

    python tests/benchmarks/growth.py [--runs 50] [--busy 2] [--sandbox kernel]

The programs answer exercise 19. The time is that of the whole check with no busy core beside it.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

from grader import pipeline
from grader.course import locate
from grader.execution.sandboxes import Sandbox

PROJECT = Path(__file__).parents[2]
LOOPS = """
def beste_reeks(worpen, lengte):
    for _ in range({times}):
        beste = som = sum(worpen[:lengte])
        for i in range(lengte, len(worpen)):
            som += worpen[i] - worpen[i - lengte]
            beste = max(beste, som)
    return beste
"""
NESTED = """
def beste_reeks(worpen, lengte):
    beste = 0
    for begin in range(len(worpen) - lengte + 1):
        som = 0
        for i in range(lengte):
            som += worpen[begin + i]
        beste = max(beste, som)
    return beste
"""


def programs(exercise):
    solutions = exercise.reference.parent
    found = {path.stem: path.read_text("utf-8") for path in sorted(solutions.glob("*/*.py"))}
    return found | {
        "ten times slower": LOOPS.format(times=10),
        "n log n": LOOPS.format(times="len(worpen).bit_length()"),
        "n times its root": LOOPS.format(times="int(len(worpen) ** 0.5)"),
        "nested loops": NESTED,
    }


@contextlib.contextmanager
def busy(cores):
    spinning = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(cores)]
    try:
        yield
    finally:
        for process in spinning:
            process.kill()
            process.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=50)
    parser.add_argument("--busy", type=int, default=os.cpu_count())
    parser.add_argument("--sandbox", type=Sandbox, default=Sandbox.AUTO)
    options = parser.parse_args()
    exercise = locate.find_exercise(locate.find_course(PROJECT), "19")
    with options.sandbox.workers() as workers:
        suite = pipeline.suite_for(exercise, workers)

        def outcome(source):
            files = {suite.filename: source.encode()}
            result = pipeline.grade(suite, files, workers, "en", shown_as=suite.filename)
            return result.status, *(cause.message for cause in result.causes)

        for name, source in programs(exercise).items():
            began = time.monotonic()
            first = outcome(source)
            seconds = time.monotonic() - began
            with busy(options.busy):
                same = sum(outcome(source) == first for _ in range(options.runs))
            print(
                f"{name}: {first[0]} in {seconds:.1f} s; the same in {same} of {options.runs} runs"
            )


if __name__ == "__main__":
    main()
