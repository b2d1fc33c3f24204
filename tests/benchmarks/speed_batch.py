"""Times `grader grade` beside pedal, at ten times the size, and on Dask. Linux only.

    python tests/benchmarks/speed_batch.py HOME DATA [--only pedal|scale|school|dask] [--rounds N]

HOME is a scratch folder. DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory.
`scale` takes the files that `pedal` does, and `school` all files of all five exercises.
Each run has a new output folder, and draws its private cases unless its row says that they are kept.
"""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import time
from itertools import product
from pathlib import Path

import psutil
from peers import in_turn, install, timed

COURSE = Path(__file__).parent / "nus"
EXERCISES = sorted(path.name for path in (COURSE / "solutions").iterdir())
EVERY = tuple(part for name in EXERCISES for part in ("--exercise", name))
PEDAL = """
from pedal import *
for arguments, answer in EXAMPLES:
    assert_equal(call("search", *arguments), answer)
"""
BARE = """
import os, pathlib, sys
for file in pathlib.Path(sys.argv[1]).iterdir():
    if not os.fork():
        try:
            exec(file.read_text(), names := {})
            [names["search"](*arguments) == answer for arguments, answer in EXAMPLES]
        finally:
            os._exit(0)
    os.wait()
"""


def examples(question):
    """The data set's own, as a line of Python."""
    calls, answers = (sorted(question.glob(f"ans/{side}_*")) for side in ("input", "output"))
    pairs = [
        f"({call.read_text().strip().removeprefix('search')}, {answer.read_text().strip()})"
        for call, answer in zip(calls, answers, strict=True)
    ]
    return f"EXAMPLES = [{', '.join(pairs)}]"


def memory_of(process):
    """A worker may be gone before it is measured."""
    with contextlib.suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0


class Bench:
    def __init__(self, home, data, rounds):
        self.home, self.data, self.rounds = home, data, rounds
        self.out, self.course = home / "out", home / "course"
        self.correct = data / "question_1" / "code" / "correct"
        self.peers, self.ours = install(home)
        shutil.rmtree(self.course, ignore_errors=True)
        shutil.copytree(COURSE, self.course)
        timed([self.ours / "grader", "build"], self.course)

    def grade(self, submissions, *options, draws=True):
        for folder in (self.out, *(self.course.glob("solutions/*/.grader") if draws else ())):
            shutil.rmtree(folder, ignore_errors=True)
        # With the flag, all reports are written even if the class raises a question.
        options += () if "--exercise" in options else EVERY
        options += ("--course", self.course, "--out", self.out, "--keep-guesses")
        return [self.ours / "grader", "grade", submissions, *options]

    def distinct(self, copies):
        """The same files, each with a comment of its own: equal files are graded only once."""
        folder = self.home / f"distinct-{copies}"
        folder.mkdir(exist_ok=True)
        for path, copy in product(self.correct.glob("*.py"), range(copies)):
            name = f"{path.stem}-{copy}"
            (folder / f"{name}.py").write_bytes(path.read_bytes() + f"\n# {name}\n".encode())
        return folder

    def whole_class(self, copies):
        """A folder for each student. A comment makes each copy a file of its own."""
        folder = self.home / f"class-{copies}"
        if not folder.exists():
            for number, exercise in enumerate(EXERCISES, 1):
                code = self.data / f"question_{number}" / "code"
                for at, path in enumerate([*code.glob("correct/*.py"), *code.glob("wrong/*.py")]):
                    for copy in range(copies):
                        student = folder / f"s{copy}-{at}"
                        student.mkdir(parents=True, exist_ok=True)
                        mark = f"\n# {student.name}\n".encode()
                        (student / f"{exercise[2:]}.py").write_bytes(path.read_bytes() + mark)
        return folder

    def watched(self, command):
        """Seconds, CPU seconds, the peak MB of all processes (their PSS), and the files graded."""
        began, used, peak = time.perf_counter(), sum(os.times()[2:4]), 0
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        while True:
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.25)
                break
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(map(memory_of, [process, *process.children(recursive=True)])))
        seconds, used = time.perf_counter() - began, sum(os.times()[2:4]) - used
        with open(self.out / "results.jsonl", encoding="utf-8") as lines:
            graded = sum(json.loads(line)["status"] in ("passed", "failed") for line in lines)
        return seconds, used, peak / 2**20, graded

    def pedal(self):
        files = self.correct
        count = len(list(files.glob("*.py")))
        given = examples(self.data / "question_1")
        (self.home / "search_checks.py").write_text(given + PEDAL)
        pedal = [self.peers / "pedal", "grade", "search_checks.py", files]
        bare = [self.peers / "python", "-c", given + BARE, files]
        distinct = self.distinct(1)

        def grade(folder, draws=True):
            return timed(self.grade(folder, "--exercise", "1", draws=draws), self.home)

        medians = in_turn(
            {
                "pedal": lambda: timed(pedal, self.home),
                "bare loop": lambda: timed(bare, self.home),
                "grader grade": lambda: grade(files),
                "cases kept": lambda: grade(files, draws=False),
                "no two equal": lambda: grade(distinct),
            },
            self.rounds,
        )
        for name, (seconds, _) in medians.items():
            ratio = seconds / medians["pedal"][0]
            print(
                f"{name:14}{seconds:6.1f} s {seconds / count * 1000:5.1f} ms a file {ratio:5.2f} x pedal"
            )

    def scale(self):
        self.tenfold(self.distinct, "--exercise", "1")

    def school(self):
        self.tenfold(self.whole_class)

    def tenfold(self, class_of, *options):
        runs = [self.watched(self.grade(class_of(copies), *options)) for copies in (1, 10)]
        for seconds, used, memory, graded in runs:
            times = f"{seconds:6.1f} s {seconds / runs[0][0]:5.1f} x {used:7.1f} s of CPU"
            print(f"{graded:6} files {times} {memory:4.0f} MB")
        print(f"The larger report is {self.out / 'report.html'}")

    def dask(self):
        note = self.home / "scheduler.json"
        note.unlink(missing_ok=True)
        shared = ["--scheduler-file", note, "--host", "127.0.0.1", "--no-dashboard"]
        shared += ["--dashboard-address", "127.0.0.1:0"]
        commands = [
            ["scheduler", "--port", "0", *shared],
            *[["worker", "--nthreads", "1", *shared]] * 2,
        ]
        local = self.watched(self.grade(self.whole_class(1), "--jobs", "2"))[0]
        with contextlib.ExitStack() as stack:
            for command in commands:
                process = subprocess.Popen(
                    [self.ours / "dask", *command], stderr=subprocess.DEVNULL
                )
                stack.callback(process.wait)
                stack.callback(process.terminate)
            time.sleep(10)
            address = json.loads(note.read_text())["address"]
            cluster = self.watched(self.grade(self.whole_class(1), "--cluster", address))[0]
        print(f"--jobs 2 {local:.1f} s; two Dask workers {cluster:.1f} s; {cluster / local:.2f} x")


def main():
    parts = ("pedal", "dask", "scale", "school")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("home", "data"):
        parser.add_argument(name, type=lambda text: Path(text).absolute())
    parser.add_argument("--only", choices=parts, action="append", help="may be repeated")
    parser.add_argument("--rounds", type=int, default=3, help="of the comparison with pedal")
    options = parser.parse_args()
    bench = Bench(options.home, options.data, options.rounds)
    for part in options.only or parts:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
