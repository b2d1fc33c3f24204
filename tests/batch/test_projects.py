"""A class that hands in several files, and notebooks."""

import json
from pathlib import Path

import pytest
from batch.classroom import HALVES, RIGHT, grade_quickly, write_zip
from harness import make_course, notebook, write_files

MONEY = "def euro(cents):\n    return cents // 100\n"
TASK = "import money\ndef total(cents):\n    return money.euro(sum(cents))\n"
USING_TOOLS = "from tools.sums import add\ndef double(n):\n    return add(n, n)\n"
TOOLS = "def add(a, b):\n    return a + b\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    files = {
        "oefeningen/01_task/money.py": "def euro(cents):\n    pass\n",
        "solutions/01_task/money.py": MONEY,
    }
    statement = "```pycon\n>>> total([150, 75])\n2\n>>> euro(999)\n9\n```\n"
    checks = 'exercise = Exercise()\nexercise.examples("total")\nexercise.examples("euro")'
    return make_course(tmp_path_factory.mktemp("project"), TASK, statement, checks, files=files)


def test_a_student_imports_their_own_files_and_nobody_elses(run):
    files = {
        "ada/task.py": USING_TOOLS,
        "ada/tools/sums.py": TOOLS,
        "bo/task.py": USING_TOOLS,
        "cem.py": RIGHT,
        "dana.py": "from cem import double\n",
        "eva/task.py": "from ada.task import double\n",
        "fay/work.py": "from helper import *\n",
        "fay/helper.py": "double = lambda n: 2 * n\n",
    }

    done = run(files, "--exercise", 1)

    assert done.scores == {"ada": "2", "bo": "0", "cem": "2", "dana": "0", "eva": "0", "fay": "2"}
    assert done.table("not-graded.csv") == []


def test_a_changed_helper_is_graded_again(run):
    files = {"ada/task.py": USING_TOOLS, "ada/tools/sums.py": TOOLS}
    assert run(files).scores == {"ada": "2"}

    assert run(files | {"ada/tools/sums.py": TOOLS.replace("+", "-")}).scores == {"ada": "0"}


def test_a_notebook_counts_wherever_a_script_does(run):
    cells = notebook("# md Mine", "!ls", RIGHT)
    files = {
        "ada/task.ipynb": cells,
        "bo/Untitled7.ipynb": cells,
        "cem.ipynb": cells,
        "dana/task.py": "# Write here.\n",
        "dana/task.ipynb": cells,
        "gus/task.ipynb.json": cells,
        "hal/task.json": cells,
        "ida/task.ipynb (1).txt": cells,
        "eva/task.py": RIGHT,
        "eva/task.ipynb": notebook("x = 1"),
        "fay/task.ipynb": notebook("x = 1", "def double(n):\n    return n / 0"),
    }

    done = run(files, "--exercise", 1)

    assert done.scores == {Path(name).parts[0].removesuffix(".ipynb"): "2" for name in files} | {
        "fay": "0"
    }
    assert "task.ipynb, cell 2</p>" in done.page("fay")
    assert done.page("fay").count('<span class="marked">    return n / 0') == 1


def test_a_project_is_found_however_it_is_handed_in(project, tmp_path):
    files = {
        "ada/task.py": TASK,
        "ada/money.py": MONEY,
        "bo/clone/oefeningen/01_task/task.py": TASK,
        "bo/clone/oefeningen/01_task/money.py": MONEY,
        "bo/clone/oefeningen/01_task/README.md": "",
        "cem/money.py": MONEY,
        "dana/task.py": TASK,
        "eva/task.py": TASK,
        "eva/money.py": "# <b>\ndef euro(cents):\n    return cents / 0\n",
    }

    done = grade_quickly(project, write_zip(tmp_path, files), tmp_path / "out")

    assert done.scores == {"ada": "2", "bo": "2", "cem": "1", "dana": "0", "eva": "0"}
    assert "The file money.py is missing." in done.feedback("dana")
    page = done.page("eva")
    assert page.count('class="marked"') == page.count('class="marked">    return cents / 0') == 1
    assert "# &lt;b&gt;" in page


def test_canvas_numbers_a_module_that_is_handed_in_again(project, tmp_path):
    files = {
        "lovelaceada_11_501_task-1.py": TASK,
        "lovelaceada_11_502_money-1.py": MONEY,
        "peetersbo_12_503_task.py": TASK,
        "peetersbo_12_504_money.py": MONEY,
    }

    done = grade_quickly(project, write_zip(tmp_path, files), tmp_path / "out")

    assert set(done.scores.values()) == {"2"}


def test_one_file_may_hold_the_answers_to_several_exercises(tmp_path):
    head = "from grader import Exercise\nexercise = Exercise()\nexercise.examples({!r})\n"
    greet = 'print("Hello", input("Name: "))\n'
    files = {
        "oefeningen/01_task/checks.py": head.format("double"),
        "oefeningen/02_halve/README.md": "```pycon\n>>> halve(8)\n4\n```\n",
        "oefeningen/02_halve/checks.py": head.format("halve"),
        "solutions/02_halve/halve.py": HALVES,
        "oefeningen/03_greet/README.md": "```console\n$ python greet.py\nName: Ada\nHello Ada\n```\n",
        "oefeningen/03_greet/checks.py": head.format("main"),
        "solutions/03_greet/greet.py": greet,
    }
    course = make_course(
        tmp_path / "course", RIGHT, "```pycon\n>>> double(2)\n4\n```\n", files=files
    )
    files = {
        "ada/all.py": RIGHT + HALVES + greet,
        "bo/task.py": RIGHT + HALVES + greet,
        "cem/a.py": "print(1)",
        "cem/b.py": greet,
        "dana/task.py": RIGHT + "print(double(2))",
        "eva/all.py": RIGHT + HALVES + greet.replace("Hello", "Hi"),
        "fay/all.py": RIGHT + HALVES + greet,
        "fay/greet.py": "",
    }
    options = [part for number in (1, 2, 3) for part in ("--exercise", number)]

    done = grade_quickly(course, write_zip(tmp_path, files), tmp_path / "out", *options)

    assert done.scores == {"ada": "3", "bo": "3", "cem": "1", "dana": "1", "eva": "2", "fay": "3"}
    assert [done.column("03_greet")[name] for name in ("dana", "eva")] == ["", "0"]


@pytest.mark.parametrize("cell", ["%run tools.py", "from tools import double"])
def test_a_notebook_with_the_asked_name_goes_before_the_script_that_it_uses(run, cell):
    done = run({"Ada/task.ipynb": notebook(cell), "Ada/tools.py": RIGHT})
    assert [(result["path"], result["score"]) for result in done.results] == [("Ada/task.ipynb", 2)]
    assert done.table("not-graded.csv") == []


def test_a_stub_with_code_of_the_teachers_gives_way_to_its_copy(run, own_course):
    stub = "def double(n):\n    return 0\n"
    write_files(own_course, {"oefeningen/01_task/task.py": stub})
    done = run({"Ada/task.py": stub, "Ada/task - kopie.py": RIGHT}, "--exercise", 1, on=own_course)
    assert done.scores == {"Ada": "2"}


def test_a_notebook_that_escapes_its_accents_imports_a_module_with_one(run):
    cells = json.dumps(json.loads(notebook("from coördinaten import double")), ensure_ascii=True)
    assert run({"Ada/task.ipynb": cells, "Ada/coördinaten.py": RIGHT}).scores == {"Ada": "2"}
