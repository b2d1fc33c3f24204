"""Grades exercises that have only a statement, a few examples and a reference.

    python tests/benchmarks/everyday.py PATH ... [--answer] [--verbose]

PATH is a folder such as `everyday/`, or one file. A file holds an exercise in sections, each under
a line `-- NAME --`: `statement.md`, `reference.py`, programs called `right*.py` and `wrong*.py`, data
files, and `allowed.py`, which says what the statement allows. With `--answer`, that file answers
the questions of `build`.
"""

import argparse
import re
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from grader.authoring.building import build_with
from grader.course import locate
from grader.course.errors import UserError
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.engine import judge
from grader.recorder.inputs.questions import CaseInWords
from grader.script.steps import Call, Run, Write, source_of

PLACES = {
    "statement.md": "exercises/01_task/README.md",
    "reference.py": "solutions/01_task/task.py",
}
ALWAYS = {"exercises/course.toml": 'language = "en"\n', "exercises/01_task/task.py": ""}


def sections_of(path):
    _, *parts = re.split(r"(?m)^-- (.+) --\n", path.read_text(encoding="utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def exercise_in(root, sections):
    for name, text in (ALWAYS | sections).items():
        path = root / PLACES.get(name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return locate.find_exercise(locate.find_course(root), "1")


def is_allowed(rules, case):
    """None where the rules say nothing, as of a data file."""
    step = case.steps[-1]
    if any(isinstance(own, Write) for own in case.steps):
        return None
    if isinstance(step, Run):
        name, arguments = "main", [step.typed.splitlines()]
    elif isinstance(step, Call):
        name, arguments = step
    else:
        name, arguments = "statements", ["\n".join(map(source_of, case.steps))]
    try:
        return bool(rules[name](*arguments)) if name in rules else None
    except Exception:
        return False


def answered(exercise, recorded, rules, workers, say):
    """As a teacher does on a terminal: one question after another, until none is left."""
    passed_over = set()
    while questions := [
        question
        for account in recorded.accounts
        for question in account.questions
        if question.name not in passed_over
    ]:
        given, settled = {}, set()
        for question in sorted(questions, key=lambda question: question.rank):
            case = question.check.cases[0]
            if question.name not in settled:
                passed_over.add(question.name)
                if (may_occur := is_allowed(rules, case)) is not None:
                    say(f"{question.name}: {question.asked()} {may_occur}")
                    given[question.name] = may_occur
                    settled.update(question.settled_by_yes if may_occur else question.settled_by_no)
        if given:
            recorded = build_with(exercise, given, workers)
    return recorded


def faults_of(suite, sections, workers):
    for name, source in sections.items():
        if name.startswith(("right", "wrong")):
            verdict = judge(suite, Submission.of(suite.filename, source), workers)
            failure = next((own.failure for own in verdict.outcomes if own.failure), None)
            if name.startswith("right") and failure:
                shown = failure.case and CaseInWords(failure.case).worded("en")
                yield "right files failed", f"{name} fails on {shown}"
            elif name.startswith("wrong") and not failure:
                yield "wrong files passed", f"{name} passes: {source.splitlines()[0]}"


def measured(path, options, workers):
    def say(line):
        if options.verbose:
            print("     ", line)

    sections, rules = sections_of(path), {}
    before = []
    exec(sections.get("allowed.py", ""), rules)
    counts = Counter(exercises=1)
    counts.update(f"{name[:5]} files" for name in sections if name.startswith(("right", "wrong")))
    with tempfile.TemporaryDirectory() as scratch:
        exercise, began = exercise_in(Path(scratch), sections), time.perf_counter()
        try:
            recorded = build_with(exercise, {}, workers)
            seconds = time.perf_counter() - began
            faults = list(faults_of(recorded.suite, sections, workers))
            if options.answer:
                counts["right on every file, unanswered"] += not faults
                counts.update(f"{kind}, unanswered" for kind, _ in faults)
                before = [f"UNANSWERED {text}" for _, text in faults[:1]]
                recorded = answered(exercise, recorded, rules, workers, say)
                faults = list(faults_of(recorded.suite, sections, workers))
        except Exception as error:
            print(f"{path.stem}: does not build: {error}", flush=True)
            if not isinstance(error, UserError):
                traceback.print_exc(limit=-3)
            return counts + Counter({"do not build": 1}), 0
    for account in recorded.accounts:
        for line in (account.headline, *account.worded("en").splitlines()):
            say(line)
        for question in account.questions:
            say(f"{question.name}: {question.asked()}")
    cases = [case for check in recorded.suite.checks if check.is_inferred for case in check.cases]
    unfair = [case for case in cases if is_allowed(rules, case) is False]
    remarks = [
        f"{len(cases)} cases in {seconds:.1f} s",
        *(text.upper()[:6] + text[6:] for _, text in faults),
        *before,
    ]
    remarks += [
        f"{len(unfair)} not allowed, as {CaseInWords(case).worded('en')}" for case in unfair[:1]
    ]
    print(f"{path.stem}:", "; ".join(remarks), flush=True)
    counts.update(kind for kind, _ in faults)
    counts["right on every file"] += not faults
    counts["with an input that is not allowed"] += bool(unfair)
    return counts, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--answer", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="show what is assumed and asked")
    options = parser.parse_args()
    paths = [file for path in options.paths for file in sorted(path.glob("*.txt")) or [path]]
    with Workers() as workers:
        results = [measured(path, options, workers) for path in paths]
    for what, count in sorted(sum((counts for counts, _ in results), Counter()).items()):
        print(f"{count:>4} {what}")
    seconds = sorted(seconds for _, seconds in results)
    print(f"build: {seconds[len(seconds) // 2]:.1f} s in the median, at most {seconds[-1]:.1f} s")


if __name__ == "__main__":
    main()
