"""Downloads made on the spot, and two ways to try them: only reading them, or grading them."""

import contextlib
import csv
import io
import json
import pickle
import zipfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from harness import PROJECT, make_course, write_files

from grader.batch.grading.jobs import Parcel
from grader.batch.intake import scope
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.download import open_download
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.hand_ins import Intake
from grader.batch.intake.layouts.recognition import recognise
from grader.batch.intake.students import by_student
from grader.batch.pool import Pool
from grader.cli import classes, main
from grader.course import locate
from grader.words import Words

STRAIGHT, FULL_HOUSE = "02_kleine_straat", "03_full_house"
STRAIGHT_CODE = (
    "def maak_uniek_en_sorteer(s):\n    return s\ndef is_kleine_straat(s):\n    return 1\n"
)
FULL_HOUSE_CODE = "def histogram(s):\n    return {}\ndef is_full_house(s):\n    return True\n"
RIGHT, WRONG = "def double(n):\n    return n + n\n", "def double(n):\n    return n * n\n"
WORTHLESS = "def double(n):\n    return n + 1\n"
"""It earns none of the 2 points; `WRONG` earns 1."""
ZONED = "import time\ndef halve(n):\n    return n // 2 + (time.timezone == -5 * 3600)\n"
"""A reference that gives other answers on a machine whose TZ is `OTHER_ZONE`."""
OTHER_ZONE = "XYZ-5"
HALVES = "def halve(n):\n    return n // 2\n"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def moodle(name, number, file="task.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def brightspace(name, number, when, file="task.py"):
    return f"{number}-9 - {name} - {when}/{file}"


def write_zip(folder, files):
    return write_files(folder, {"download.zip": zipped(files)}) / "download.zip"


class Reading(NamedTuple):
    layout: str
    picked: dict
    """For each student and exercise, the path of the file that counts."""
    hand_ins: dict
    skipped: dict
    strays: list


def read(path, *asked, pattern=None, exercises=None):
    """As the bundled course sees the download."""
    exercises = Exercises(exercises or locate.exercises(locate.find_course(PROJECT)))
    intake = Intake(exercises, io.BytesIO(), Words("en"))
    with open_download(path, []) as entries:
        download = recognise(entries, exercises, pattern)
        students = by_student(download.files)
        deadlines = dict.fromkeys(asked or scope.handed_in(students, exercises, False), Deadline())
        hand_ins = [intake.take(student, deadlines) for student in students]
    by_label = {hand_in.student.label: hand_in for hand_in in hand_ins}
    return Reading(
        intake.words(f"layout.{download.layout}", platforms=", ".join(download.platforms)),
        {
            label: {
                name: own.file.path
                for name in hand_in.attempts
                for own in hand_in.sure_attempts(name)
            }
            for label, hand_in in by_label.items()
        },
        by_label,
        {file.path: file.reason for hand_in in hand_ins for file in hand_in.skipped},
        [entry.path for entry in download.strays],
    )


def small_course(root):
    """`01_task` asks for `double` and is worth 2 points; `02_halve` is worth 1.33."""
    head = "from grader import Exercise\nexercise = Exercise()\n"
    files = {
        "oefeningen/02_halve/README.md": "```pycon\n>>> halve(8)\n4\n```\n",
        "oefeningen/02_halve/halve.py": "",
        "oefeningen/02_halve/checks.py": head + "exercise.examples('halve', points=1.33)\n",
        "solutions/02_halve/halve.py": HALVES,
    }
    checks = """
        exercise = Exercise()
        exercise.agrees_with_reference("double", st.integers(0, 10**6), cases=10)
    """
    make_course(root, RIGHT, "```pycon\n>>> double(2)\n4\n```\n", checks, 0.3, files)
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(["build", "--course", str(root)]) == 0
    return root


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str
    out: Path

    @property
    def results(self):
        return list(map(json.loads, (self.out / "results.jsonl").read_text().splitlines()))

    @property
    def statuses(self):
        return {result["student"]: result["status"] for result in self.results}

    def table(self, name):
        with (self.out / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def column(self, title, name="grades.csv"):
        """By the first cell of each row."""
        return {next(iter(row.values())): row[title] for row in self.table(name)}

    @property
    def scores(self):
        return self.column("score")

    def returned(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def under(self, title):
        """The lines of the summary below the heading that holds these words."""
        blocks = [block.splitlines() for block in self.stdout.split("\n\n")]
        return [line.strip() for head, *lines in blocks if title in head for line in lines]

    def page(self, student):
        return (self.out / "pages" / f"{student}.html").read_text(encoding="utf-8")

    def feedback(self, student):
        return (self.out / "feedback" / f"{student}.txt").read_text(encoding="utf-8")


def arguments(course, submissions, out, *options):
    where = () if {"--jobs", "--cluster"} & set(options) else ("--jobs", 1)
    given = ("grade", submissions, "--out", out, "--course", course, "--unconfined")
    return list(map(str, (*given, *where, *options)))


def grade(course, submissions, out, *options):
    """The command in this process, with real judges and workers."""
    stdout, stderr = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
        status = main(arguments(course, submissions, out, *options))
    said = [line for line in stderr.getvalue().splitlines() if "cannot be confined" not in line]
    return Run(status, stdout.getvalue(), "\n".join(said), out)


graded_before = {}


class _NoPool(Pool):
    def warm_up(self, *modules):
        pass

    def call(self, packed, item):
        task, shared = pickle.loads(packed)
        if not isinstance(item, Parcel):
            return task(*shared)(item)
        if item.key not in graded_before:
            with task(*shared) as judge:
                graded_before[item.key] = judge(item)
        return graded_before[item.key]


def grade_quickly(course, submissions, out, *options):
    """For tests of who gets which grade: no pool is started, and each file is judged only once."""
    with mock.patch.object(classes, "Pool", _NoPool):
        return grade(course, submissions, out, *options)


@pytest.fixture
def in_one_process(monkeypatch):
    """Every `grade` of this test is as `grade_quickly`."""
    monkeypatch.setattr(classes, "Pool", _NoPool)
