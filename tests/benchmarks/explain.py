"""How often `grader explain` names the line of a slip.

    python tests/benchmarks/explain.py [--exercise NAME] [--every N] [--verbose]

The slips are the mutants of the example course's references. A statement that is left out has
to be invented anew, so those are counted apart.
"""

import argparse
import itertools
import time
from collections import Counter
from pathlib import Path

from grader import explaining, pipeline
from grader.course import locate
from grader.execution.workers import Workers
from grader.recorder.mutants.mutants import mutants_of


def mutants(sources):
    """Each slip as its file, its line, and the file's text."""
    return [
        (name, slip.line, slip.source) for name in sources for slip in mutants_of(sources[name])
    ]


def named_line(suite, exercise, sources, workers):
    """The file and the line, None where it names none, or False for a program that passes."""
    files = {name: text.encode() for name, text in sources.items()}
    found = explaining.explain(suite, files, workers, "en", suite.filename, exercise)
    if not found.check:
        return False
    location = found.location
    return location and (location.file, location.line)


def measure(root, options):
    course = locate.find_course(root)
    total, seconds = Counter(), []
    numbers = itertools.count(1)
    with Workers([course.root]) as workers:
        for exercise in locate.selection(course, options.exercise):
            suite = pipeline.suite_for(exercise, workers)
            sources = pipeline.reference_of(exercise, suite).sources
            for name, line, source in mutants(sources):
                # Counted through the course, or each file would give its first statement.
                if next(numbers) % options.every:
                    continue
                began = time.perf_counter()
                named = named_line(suite, exercise, {**sources, name: source}, workers)
                if named is False:
                    continue
                seconds.append(time.perf_counter() - began)
                verdict = "right" if named == (name, line) else "wrong" if named else "none"
                text = source.split("\n")[line - 1].strip()
                total["left out" if text == "pass" else "changed", verdict] += 1
                if options.verbose and (verdict != "right" or seconds[-1] > 3):
                    print(f"{seconds[-1]:.1f} s {verdict} {named} {name}:{line} {text}", flush=True)
    for (kind, verdict), count in sorted(total.items()):
        whole = sum(number for key, number in total.items() if key[0] == kind)
        print(f"statement {kind}, {verdict}: {count} of {whole} ({count / whole:.1%})")
    seconds.sort()
    over = sum(taken > 3 for taken in seconds)
    print(
        f"seconds: median {seconds[len(seconds) // 2]:.2f}, most {seconds[-1]:.2f}; {over} over 3"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--exercise")
    parser.add_argument("--every", type=int, default=1, help="take every Nth slip")
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    options = parser.parse_args()
    measure(Path(__file__).parents[2], options)


if __name__ == "__main__":
    main()
