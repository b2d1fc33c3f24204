"""Times `grader check` and `grader watch` beside pedal, check50 and pytest. Linux only.

    python tests/benchmarks/speed.py HOME [--rounds 15]

HOME is a scratch folder for the environments. The peers check six examples on a right file.
"""

import argparse
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

from peers import PROJECT, in_turn, install, timed

SUBMISSIONS = PROJECT / "tests" / "submissions"
EXAMPLES = [
    ("maak_uniek_en_sorteer", [6, 2, 3, 4, 6], [2, 3, 4, 6]),
    ("maak_uniek_en_sorteer", [1], [1]),
    ("is_kleine_straat", [5, 2, 3, 4, 6], True),
    ("is_kleine_straat", [6, 2, 3, 4, 6], False),
    ("is_kleine_straat", [11, 9, 20, 10], True),
    ("is_kleine_straat", [1, 2, 3, 5, 6], False),
]
PROPERTY = """
from hypothesis import given, strategies as st
from student import *

@given(st.lists(st.integers(1, 20), min_size=1))
def test_property(dice):
    assert maak_uniek_en_sorteer(dice) == sorted(set(dice))
"""


def write_peers_files(folder):
    def each(template):
        rows = enumerate(EXAMPLES)
        return "".join(template.format(n=n, f=f, x=x, y=y) for n, (f, x, y) in rows)

    tests = "from student import *\n" + each("def test_{n}(): assert {f}({x}) == {y}\n")
    check50 = "@check50.check()\ndef check_{n}():\n"
    check50 += "    assert check50.py.import_('student.py').{f}({x}) == {y}\n"
    files = {
        "student.py": (SUBMISSIONS / "2/guarded.py").read_text(),
        "pedal_checks.py": "from pedal import *\n" + each("assert_equal(call({f!r}, {x}), {y})\n"),
        "test_examples.py": tests,
        "test_property.py": tests + PROPERTY,
        "cs50/.cs50.yml": "check50: true\n",
        "cs50/__init__.py": "import check50\nimport check50.py\n" + each(check50),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def save_to_verdict(grader, course):
    """Save a wrong file and then a right one; the time is that of the right one."""
    stub = course / "oefeningen/02_kleine_straat/kleine_straat.py"
    stub.write_text("")
    command = [grader, "watch", "2", "--lang", "en"]
    with subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True) as watch:
        next(line for line in watch.stdout if "Ctrl-C" in line)
        time.sleep(0.2)
        began = time.perf_counter()
        shutil.copy(SUBMISSIONS / "2/guarded.py", stub)
        next(line for line in watch.stdout if "All correct" in line)
        seconds = time.perf_counter() - began
        watch.terminate()
    return seconds, 0


def write_loops(course):
    """All three targets run into the helper. The limit is 2 seconds."""
    right = (SUBMISSIONS / "2/guarded.py").read_text()
    head, _, rest = right.partition(":\n")
    for name, step in (("stuck", "pass"), ("drifts", "i = (i * 3 + 1) % 1000003 - 1000003")):
        loop = f"    i = 0\n    while i < 1:\n        {step}\n"
        (course / f"{name}.py").write_text(f"{head}:\n{loop}{rest}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("home", type=lambda text: Path(text).absolute())
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    peers, ours = install(options.home)
    work, course, grader = options.home / "work", options.home / "course", ours / "grader"
    write_peers_files(work)
    shutil.rmtree(course, ignore_errors=True)
    subprocess.run([grader, "init", course], check=True, capture_output=True)
    write_loops(course)
    shutil.rmtree(listed := options.home / "listed", ignore_errors=True)
    shutil.copytree(course, listed)

    def peer(*command):
        return partial(timed, [peers / command[0], *command[1:]], work)

    def check(file, status=0):
        return partial(timed, [grader, "check", file[0], SUBMISSIONS / file], course, status)

    medians = in_turn(
        {
            "pedal": peer("pedal", "grade", "pedal_checks.py", "student.py"),
            "bare Python": peer("python", "-c", "pass"),
            "pytest": peer("pytest", "-q", "test_examples.py"),
            "pytest, one property": peer("pytest", "-q", "test_property.py"),
            "check50": peer("check50", "--dev", "cs50"),
            "grader check 1, right": check("1/flags.py"),
            "grader check 2, right": check("2/guarded.py"),
            "grader check 3, right": check("3/counter.py"),
            "grader check 2, wrong": check("2/counts_every_step.py", 1),
            "grader list, nothing changed": partial(timed, [grader, "list"], listed),
            "grader check 2, a loop in the helper": partial(
                timed, [grader, "check", "2", "stuck.py"], course, 1
            ),
            "the same, where it is not proven": partial(
                timed, [grader, "check", "2", "drifts.py"], course, 1
            ),
            "grader watch, save to verdict": partial(save_to_verdict, grader, course),
        },
        options.rounds,
    )
    pedal, bare = medians["pedal"][0], medians["bare Python"][0]
    print(f"{'':38}{'ms':>7}{'x pedal':>9}{'x Python':>10}{'MB':>6}")
    for name, (seconds, memory) in medians.items():
        ratios = f"{seconds / pedal:9.2f}{seconds / bare:10.1f}"
        print(f"{name:38}{seconds * 1000:7.0f}{ratios}{f'{memory:.0f}' if memory else '':>6}")


if __name__ == "__main__":
    main()
