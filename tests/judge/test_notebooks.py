"""A notebook is graded as its code cells."""

import json

import pytest
from harness import check, diagnoses, make_course, notebook

DOUBLE = "def double(n):\n    return 2 * n"
HALF = "def half(n):\n    return n / 2"
MAIN = ("n = int(input('Number: '))", "print(double(n))")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    statement = "```pycon\n>>> double(3)\n6\n>>> half(3)\n1.5\n```\n```console\nNumber: 4\n8\n```\n"
    reference = "\n".join((DOUBLE, HALF, *MAIN))
    checks = 'exercise = Exercise()\nfor name in ("double", "half", "main"):\n    exercise.examples(name)'
    return make_course(tmp_path_factory.mktemp("cells"), reference, statement, checks, seconds=0.3)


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
def test_what_is_ipythons_does_no_harm(course, cell):
    result = check(notebook("# md Week 1", DOUBLE, cell, HALF, *MAIN), course=course)

    assert (result.status, result.remarks) == ("passed", ())


@pytest.mark.parametrize(
    "double",
    [
        "%%time\n" + DOUBLE,
        "%time two = 2\n%timeit two\ndouble = %time lambda n: two * n",
        "!ls\ndef double(n):\n    return (2 * n\n    % 1000) if (n\n!= 0) else 0",
        "%ls\ntext = '''\n%%\n!!''' # it's (\ndef double(n):\n    return n * (len(text) - 4)",
        "%%writefile task.py\n" + DOUBLE,
    ],
)
def test_python_beside_a_magic_is_kept(course, double):
    assert check(notebook(double, HALF, *MAIN), course=course).status == "passed"


@pytest.mark.parametrize("scratch", ["double(", "print(undefined)", "1 / 0"])
def test_a_broken_cell_that_defines_nothing_costs_nothing(course, scratch):
    result = check(notebook(DOUBLE, scratch, HALF, *MAIN), course=course)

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
def test_a_fault_costs_its_own_target_and_is_placed_by_cell(course, half, diagnosis, line):
    result = check(notebook("# md", DOUBLE, half, *MAIN), course=course, language="nl")

    (cause,) = result.causes
    assert (result.score, cause.diagnosis, cause.cell, cause.line) == (2, diagnosis, 3, line)
    assert f"cel 3, regel {line}" in cause.message
    assert "python -i" not in cause.message


def test_an_error_that_the_program_needed_is_its_cause(course):
    result = check(notebook(DOUBLE, HALF, "k = 1 / 0", MAIN[0], "print(k * n)"), course=course)

    (cause,) = result.causes
    assert (cause.cell, "ZeroDivisionError" in cause.summary) == (3, True)


def test_a_crash_after_the_right_output_fails(course):
    result = check(notebook(DOUBLE, HALF, MAIN[0], MAIN[1] + "\n1 / 0"), course=course)

    assert diagnoses(result) == ["exception"]


def test_only_broken_cells_are_no_blank_start(course):
    result = check(notebook("def double(n)\n    return 2 * n"), course=course)

    assert diagnoses(result)[0] == "syntax-error"


def test_pictures_do_not_count_as_code(course):
    saved = json.loads(notebook(DOUBLE, HALF, *MAIN))
    saved["cells"][0]["outputs"] = [{"data": {"image/png": "A" * (2 << 20)}}]
    saved["cells"][0]["source"] = DOUBLE.replace("\n", "\r\n")

    assert check(json.dumps(saved).encode("utf-8-sig"), course=course).status == "passed"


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
def test_one_that_cannot_be_read_says_why(course, data, words):
    (cause,) = check(data, course=course).causes

    assert (cause.diagnosis, words in cause.summary) == ("unreadable-file", True)
