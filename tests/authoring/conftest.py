from functools import cache
from typing import NamedTuple

import pytest
from bundled import copy_three
from harness import make_course

from grader.authoring.shipping import installation
from grader.cli import main

_WHEEL = cache(installation._own_wheel)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def grader(tmp_path, monkeypatch, capsys):
    """The command line in this process, from a folder of the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(installation, "_own_wheel", _WHEEL)  # It is the same each time.

    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return Run(status, out.replace("\\", "/"), err.replace("\\", "/"))

    return run


@pytest.fixture
def adult(tmp_path, grader):
    """A sound course with one exercise, recorded, in the current folder."""
    make_course(
        tmp_path,
        "def adult(age):\n    return age >= 18\n",
        "```pycon\n>>> adult(30)\nTrue\n```\n",
        """
        exercise = Exercise()
        exercise.agrees_with_reference("adult", always=[(age,) for age in range(30)])
        """,
        files={"oefeningen/01_task/task.py": "def adult(age):\n    pass\n"},
    )
    assert grader("build").status == 0
    return tmp_path


@pytest.fixture
def dice(tmp_path):
    """Exercises 1 to 3 of the example course."""
    return copy_three(tmp_path / "dice", "oefeningen", "solutions")
