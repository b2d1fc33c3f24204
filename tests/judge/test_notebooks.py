"""A notebook is graded as its code cells."""

import json

import pytest
from checker import checker_for
from harness import diagnoses, make_course, notebook, run_grader, write_files

DOUBLE = "def double(n):\n    return 2 * n"
HALF = "def half(n):\n    return n / 2"
MAIN = ("n = int(input('Number: '))", "print(double(n))")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    statement = "```pycon\n>>> double(3)\n6\n>>> half(3)\n1.5\n```\n```console\nNumber: 4\n8\n```\n"
    reference = "\n".join((DOUBLE, HALF, *MAIN))
    checks = 'exercise = Exercise()\nfor name in ("double", "half", "main"):\n    exercise.examples(name)'
    return make_course(tmp_path_factory.mktemp("cells"), reference, statement, checks, seconds=0.3)


@pytest.fixture(scope="module")
def check(course):
    with checker_for(course) as check:
        yield check


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\n!pip install \\\n  nothing\nfiles = !ls\nlen?\n??len",
        "pip install numpy",
        "for _ in range(2):\n    !ls\n    %cd ..",
        "%%bash\nfor f in *; do echo $f; done",
        "# a comment\n%%html\n<b>it's</b>",
        "x = 1\ndisplay(x)\nx",
        "from IPython.display import *\ndisplay(HTML('<b>'))\nclear_output(wait=True)",
        "from google.colab import drive, files\ndrive.mount('/content')\nfor f in files.upload(): pass",
        "get_ipython().run_line_magic('matplotlib', 'inline')",
        "from __future__ import annotations\ndef later(x: Unknown): pass",
        "",
    ],
)
def test_what_is_ipythons_does_no_harm(check, cell):
    result = check(notebook("# md Week 1", DOUBLE, cell, HALF, *MAIN))

    assert (result.status, result.remarks) == ("passed", ())


@pytest.mark.parametrize(
    "double",
    [
        "%%time\n" + DOUBLE,
        "%time two = 2\n%timeit two\ndouble = %time lambda n: two * n",
        "!ls\ndef double(n):\n    return (2 * n\n    % 1000) if (n\n!= 0) else 0",
        "%ls\ntext = '''\n%%\n!!''' # it's (\ndef double(n):\n    return n * (len(text) - 4)",
        "%%writefile task.py\n" + DOUBLE,
        "In [1]: double = lambda n: 2 * n",
    ],
)
def test_python_beside_a_magic_is_kept(check, double):
    assert check(notebook(double, HALF, *MAIN)).status == "passed"


@pytest.mark.parametrize("scratch", ["double(", "print(undefined)", "1 / 0"])
def test_a_broken_cell_that_defines_nothing_costs_nothing(check, scratch):
    result = check(notebook(DOUBLE, scratch, HALF, *MAIN))

    assert result.status == "passed"
    assert "cell 2, line 1" in result.remarks[0]


@pytest.mark.parametrize(
    ("half", "diagnosis", "line"),
    [
        ("!ls\ndef half(n)\n    return n / 2", "syntax-error", 2),
        ("%%time\ndef half(n):\n    return n / 0", "exception", 3),
        ("# mine\ndef half(n):\n    return n // 2 + 0.0", "wrong-value", 3),
    ],
)
def test_a_fault_costs_its_own_target_and_is_placed_by_cell(check, half, diagnosis, line):
    result = check(notebook("# md", DOUBLE, half, *MAIN), language="nl")

    (cause,) = result.causes
    assert (result.score, cause.diagnosis, cause.cell, cause.line) == (2, diagnosis, 3, line)
    assert f"cel 3, regel {line}" in cause.message
    assert "python -i" not in cause.message


def test_an_error_that_the_program_needed_is_its_cause(check):
    result = check(notebook(DOUBLE, HALF, "k = 1 / 0", MAIN[0], "print(k * n)"))

    (cause,) = result.causes
    assert (cause.cell, "ZeroDivisionError" in cause.summary) == (3, True)


def test_a_crash_after_the_right_output_fails(check):
    result = check(notebook(DOUBLE, HALF, MAIN[0], MAIN[1] + "\n1 / 0"))

    assert diagnoses(result) == ["exception"]


def test_only_broken_cells_are_no_blank_start(check):
    result = check(notebook("def double(n)\n    return 2 * n"))

    assert diagnoses(result)[0] == "syntax-error"


def test_pictures_do_not_count_as_code(check):
    saved = json.loads(notebook(DOUBLE, HALF, *MAIN))
    saved["cells"][0]["outputs"] = [{"data": {"image/png": "A" * (2 << 20)}}]
    saved["cells"][0]["source"] = DOUBLE.replace("\n", "\r\n")

    assert check(json.dumps(saved).encode("utf-8-sig")).status == "passed"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (notebook(DOUBLE)[:-20], "damaged"),
        (b'{"cells": [3]}', "damaged"),
        (b'{"cells": [], "a": "' + b"a" * (21 << 20), "20 MB"),
        (notebook("#" * (2 << 20)), "1 MB"),
    ],
    ids=["cut", "odd", "large", "much-code"],
)
def test_one_that_cannot_be_read_says_why(check, data, words):
    (cause,) = check(data).causes

    assert (cause.diagnosis, words in cause.summary) == ("unreadable-file", True)


def test_a_merge_conflict_is_named(check):
    conflict = b'<<<<<<< HEAD\n"execution_count": 1,\n=======\n"execution_count": 2,\n>>>>>>> main'
    data = notebook(DOUBLE).replace(b'   "execution_count": null,', conflict)

    assert "merge conflict" in check(data).causes[0].summary


def colab(*cells):
    head = '# -*- coding: utf-8 -*-\n"""task.ipynb\n\nAutomatically generated by Colab.\n\n# Week 1\n"""'
    return "\n\n".join((head, *cells)).encode() + b"\n"


COMMENTED = "# Commented out IPython magic to ensure Python compatibility.\n"


@pytest.mark.parametrize(
    "double",
    [
        "!pip install nothing\nfrom google.colab import drive\ndrive.mount('/content')\n" + DOUBLE,
        COMMENTED + "# %%time\n# def double(n):\n# \n#     return 2 * n",
        COMMENTED + "def double(n):\n    return (2 * n\n#         % 1000)\n# %matplotlib inline",
        COMMENTED + "# %%writefile two.py\n# TWO = 2\n\nfrom two import TWO\n\n\ndef double(n):\n\n# why\n\n    return TWO * n",
        "try:\n    1 / 0\n\nexcept Exception:\n    double = lambda n: 2 * n\n\ndisplay(double)",
        "print(undefined)\n\n'''Text?'''\n\nlen?\n\nscratch(1,\n\n" + DOUBLE,
        COMMENTED + "import math\n\n# %time two = 2\ndouble = lambda n: two * n",
        "import asyncio\ntwo = await asyncio.sleep(0, 2)\ndouble = lambda n: two * n",
    ],
)  # fmt: skip
def test_colabs_download_is_graded_as_its_notebook(check, double):
    assert check(colab(double, HALF, *MAIN)).status == "passed"


def test_a_fault_in_a_download_is_placed_by_the_files_own_line(check):
    (cause,) = check(colab("!ls", DOUBLE, HALF.replace("/ 2", "/ 0"), *MAIN)).causes

    assert (cause.cell, cause.line) == (None, 15)


@pytest.mark.parametrize(
    ("head", "status"),
    [("# %%\n%matplotlib inline", "passed"), ("# %%\nscratch(", "failed"), ("!ls", "failed")],
)
def test_ipythons_lines_count_in_a_program_only_where_an_editor_marked_cells(check, head, status):
    assert check("\n".join((head, DOUBLE, HALF, *MAIN))).status == status


def test_run_gives_a_files_definitions_and_runs_its_main_program(course, tmp_path):
    guarded = "\n".join((DOUBLE, HALF, "if __name__ == '__main__':", "    " + "; ".join(MAIN)))
    write_files(tmp_path, {"task.ipynb": notebook("%run 'week 1.py'"), "week 1.py": guarded})

    assert run_grader("check", 1, tmp_path, cwd=course).returncode == 0


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    statement = "```pycon\n>>> hours\n168\n```\n```pycon\n>>> Tile(3).area()\n9\n```"
    checks = 'exercise = Exercise()\nexercise.examples("hours")\nexercise.examples("Tile")'
    root = make_course(
        tmp_path_factory.mktemp("answers"), f"{TILE}\n{AREA}\n{HOURS}", statement, checks
    )
    with checker_for(root) as check:
        yield check


TILE = "class Tile:\n    def __init__(self, side):\n        self.side = side"
AREA = "    def area(self):\n        return self.side ** 2"
HOURS = "hours = 7 * 24"
WHOLE = f"{TILE}\n{AREA}"


@pytest.mark.parametrize(
    ("cells", "cell", "words"),
    [
        ((HOURS, TILE, f"%%extend Tile\n{AREA}"), 3, "%%extend"),
        ((WHOLE, f"%%timeit\n{HOURS}"), 2, "%%timeit"),
        ((WHOLE, "hours = int(open('week.txt').read())"), 2, "week.txt"),
        ((WHOLE, "days = 7 / 0", "hours = days * 24"), 2, "ZeroDivisionError"),
        ((WHOLE, "import nothing", "hours = nothing.days * 24"), 2, "No module"),
        ((WHOLE, "def days():\n    return int('seven')", "hours = days() * 24"), 2, "seven"),
        ((WHOLE, "hours = 0", "for day in open('week.txt'):\n    hours += 24"), 3, "week.txt"),
        ((WHOLE, "%run absent.py"), 2, "absent"),
        ((HOURS, "TWO = int('two')", WHOLE.replace("2", "TWO")), 2, "'two'"),
        ((WHOLE, HOURS, "days = 2", "hours = days * 24"), 4, "cel 2, regel 1"),
        ((WHOLE, "hours = ...", HOURS, "for hours in ('a', 'b'):\n    pass"), 4, "cel 3, regel 1"),
        ((WHOLE, HOURS, "del hours"), 3, "cel 2, regel 1"),
        ((HOURS, WHOLE, "from fractions import Fraction as Tile"), 3, "Tile krijgt"),
        ((HOURS, "TWO = 2", WHOLE.replace("2", "TWO"), "TWO += 1"), 4, "TWO krijgt"),
    ],
)
def test_the_cell_that_an_answer_needed_is_the_cause(answers, cells, cell, words):
    (cause,) = answers(notebook(*cells), language="nl").causes

    assert (cause.cell, words in cause.message) == (cell, True)


@pytest.mark.parametrize(
    "cells",
    [
        ("hours = 0", "for day in range(6):\n    hours += 24"),
        ("side = 1 / 0", "print(", "%%timeit\nTile(2)", "hours = 24"),
    ],
)
def test_a_cell_that_it_did_not_need_is_not_blamed(answers, cells):
    (cause,) = answers(notebook(WHOLE, *cells)).causes

    assert (cause.diagnosis, "another value" in cause.message) == ("wrong-value", False)
