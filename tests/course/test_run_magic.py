"""`%run` finds a file by any name that a student gives it."""

import pytest
from harness import check, examples_only, make_course, notebook

from grader.course.work.project import gather

DOUBLE = b"def double(n):\n    return 2 * n\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    statement = "```pycon\n>>> double(3)\n6\n```"
    root = tmp_path_factory.mktemp("course")
    return make_course(root, DOUBLE, statement, examples_only("double"))


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        (r"./My\ tools.py", "My tools.py"),
        (r'-i ".\lib\My tools.py"  # my code', "lib/My tools.py"),
        ("task1.2.py", "task1.2.py"),
    ],
)
def test_the_file_is_gathered_and_run(course, typed, file):
    files = gather({"task.py": notebook(f"%run {typed}")}, (), {file: DOUBLE}.get)

    assert check(files, course=course).status == "passed"


@pytest.mark.parametrize(
    "cells",
    [
        ("1 + 1", "print('é');", "None", "TIMES = _"),
        ("[0 for _ in 'ab']", "é = 2; (len(_))", "TIMES = _"),
        ("_ = 2", "7", "TIMES = _"),
    ],
)
def test_the_last_output_of_a_cell_is_the_underscore(course, cells):
    work = notebook(*cells, "def double(n):\n    return TIMES * n")

    assert check(work, course=course).status == "passed"
