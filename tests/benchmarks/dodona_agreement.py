"""Breaks sample solutions on purpose, and compares our verdict with that of the real TESTed.

    python tests/benchmarks/dodona_agreement.py CLONES TESTED PYTHON [--count 50] [--seed 0]

TESTED is a clone of dodona-edu/universal-judge, and PYTHON an interpreter that can run it.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from dodona import exercises

from grader import pipeline
from grader.course.decoding import read_text
from grader.course.dodona.repository import config
from grader.course.errors import UserError
from grader.execution.workers import Workers

# Coarse breaks, and fine ones that only a format's own rules for comparing can decide.
BREAKS = [
    (r" \+ ", " - "),
    (r" \* ", " + "),
    (r" < ", " <= "),
    (r" >= ", " > "),
    (r" == ", " != "),
    (r" and ", " or "),
    (r"(?<=[ (])[1-9](?=[ ,):\n])", "7"),
    (r"\bint\(input", "float(input"),
    (r"\bround\(", "max("),
    (r"(?m)^(\s*print\(.*)\)$", r'\1, end=" \\n")'),
    (r"(?m)^(\s*print\(.*)\)$", r'\1, end="")'),
    (r"(?m)^(\s*)return (.*)", r"\1print(\2)"),
    (r"(?m)^(\s*)return (.*)", r"\1return str(\2)"),
    (r"(?m)^(\s*)return (.*)", r'\1print("debug"); return \2'),
    (r"\binput\([^)]*\)", 'input("? ")'),
    (r"\Z", "\nprint()\n"),
    (r"\Z", "\ninput()\n"),
    (r"\Z", "\nexit(1)\n"),
    (r"\Z", "\nimport sys; sys.stderr.write('note')\n"),
]


def broken(source, chance):
    applicable = [change for change in BREAKS if re.search(change[0], source)]
    pattern, replacement = chance.choice(applicable)
    place = chance.choice(list(re.finditer(pattern, source)))
    return source[: place.start()] + place.expand(replacement) + source[place.end() :]


def accepted_by_tested(folder, source, tested, python):
    with tempfile.TemporaryDirectory() as home:
        home = Path(home)
        for name in ("judge", "submission", "workdir"):
            (home / name).mkdir()
        if (folder / "workdir").is_dir():
            shutil.copytree(folder / "workdir", home / "workdir", dirs_exist_ok=True)
        (home / "submission" / "source").write_text(source, "utf-8")
        settings = {
            **config(folder)["evaluation"],
            "memory_limit": 1 << 29,
            "time_limit": 15,
            "programming_language": "python",
            "natural_language": "nl",
            "resources": str(folder / "evaluation"),
            "source": str(home / "submission" / "source"),
            "judge": str(tested),
            "workdir": str(home / "workdir"),
            "options": {"linter": False},
        }
        run = subprocess.run(
            [python, "-m", "tested"],
            input=json.dumps(settings),
            cwd=home / "judge",
            env={"PYTHONPATH": str(tested), "PATH": f"{python.parent}:{os.defpath}"},
            capture_output=True,
            text=True,
        )
    statuses = set(re.findall(r'"enum": ?"([a-z ]+)"', run.stdout))
    return statuses == {"correct"} if statuses and not run.returncode else None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("clones", "tested", "python"):
        parser.add_argument(name, type=lambda text: Path(text).absolute())
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, counts = random.Random(options.seed), Counter()
    candidates = [
        exercise
        for exercise in exercises(options.clones, None)
        if config(exercise.folder).get("evaluation", {}).get("handler", "").lower() == "tested"
    ]
    with Workers() as workers:
        for exercise in chance.sample(candidates, len(candidates)):
            source = broken(read_text(exercise.reference), chance)
            theirs = accepted_by_tested(exercise.folder, source, options.tested, options.python)
            if theirs is None:
                continue
            try:
                suite = pipeline.suite_for(exercise, workers)
                files = {suite.filename: source.encode()}
                ours = pipeline.grade(suite, files, workers, "en", shown_as="x.py").status
            except UserError:
                ours = "refused"
            agrees = ours == ("passed" if theirs else "failed")
            counts[f"both: {ours}" if agrees else "disagree"] += 1
            if not agrees:
                print(f"## {exercise.name}: TESTed accepts: {theirs}; we say {ours}\n{source}")
            if counts.total() == options.count:
                break
    print(dict(counts))


if __name__ == "__main__":
    main()
