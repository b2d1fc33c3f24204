"""Exercises of several files, and notebooks, from `build` to a handout."""

import zipfile

import pytest
from harness import examples_only, notebook, write_files

from grader.authoring.shipping import autograder

MONEY = "def euro(cents):\n    return cents // 100\n"
MAIN = "import money\n\ndef total(cents):\n    return money.euro(sum(cents))\n"
FILES = {
    "exercises/course.toml": 'language = "en"\n',
    "exercises/01_shop/README.md": "```pycon\n>>> total([150, 75])\n2\n>>> euro(9999)\n99\n>>> euro(100)\n1\n```\n",
    "exercises/01_shop/main.py": "def total(cents):\n    pass\n",
    "exercises/01_shop/money.py": "def euro(cents):\n    pass\n",
    "exercises/01_shop/checks.py": "from grader import Exercise\n" + examples_only("total", "euro"),
    "solutions/01_shop/main.py": MAIN,
    "solutions/01_shop/money.py": MONEY,
}


@pytest.fixture
def shop(grader, tmp_path):
    write_files(tmp_path, FILES)
    assert grader("build").status == 0
    return tmp_path


def test_samples_stand_in_for_the_references_files(grader, shop):
    samples = {
        "right/money.py": "def euro(cents):\n    return int(cents / 100)\n",
        "right/own/main.py": "from adding import add\nfrom money import euro\ntotal = lambda c: euro(add(c))\n",
        "right/own/adding.py": "add = sum\n",
        "wrong/text/money.py": "# diagnosis: wrong-type\ndef euro(cents):\n    return str(cents)\n",
        "wrong/cells.ipynb": notebook("# diagnosis: wrong-value\ndef total(cents):\n    return 3"),
    }
    write_files(shop / "solutions/01_shop", samples)

    run = grader("verify")

    assert "2 right solutions accepted" in run.out
    assert "2 wrong solutions diagnosed as declared" in run.out
    assert run.status == 0


def test_mutants_of_each_file_are_tried_and_can_be_marked(grader, shop):
    write_files(shop, {"solutions/01_shop/money.py": MONEY.replace("cents /", "abs(abs(cents)) /")})
    assert "is older than the reference" in grader("verify").out
    grader("build")

    assert "@@ money.euro, money.py, line 2" in grader("verify").out
    marks = "@@ money.euro\n- return abs(abs(cents)) // 100\n"
    write_files(shop, {"solutions/01_shop/equivalent.txt": marks})
    assert grader("verify").status == 0


def test_a_fault_in_the_reference_names_its_file_or_cell(grader, shop):
    write_files(shop, {"solutions/01_shop/money.py": "#\ndef euro(cents:\n"})
    assert "solutions/01_shop/money.py:2: SyntaxError" in grader("build").err

    (shop / "solutions/01_shop/money.py").unlink()
    write_files(shop, {"solutions/01_shop/money.ipynb": notebook("# md", "x = 1\ndef euro(c:")})
    assert "money.ipynb: cell 2, line 2: SyntaxError" in grader("build").err


def test_a_stub_and_a_reference_may_be_notebooks(grader, tmp_path):
    files = {
        "exercises/course.toml": FILES["exercises/course.toml"],
        "exercises/01_twice/README.md": "```pycon\n>>> twice(3)\n6\n```\n",
        "exercises/01_twice/twice.ipynb": notebook("# md Task", "def twice(n):\n    pass"),
        "solutions/01_twice/twice.ipynb": notebook("!ls", "def twice(n):\n    return 2 * n"),
    }
    write_files(tmp_path, files)

    assert grader("build").status == grader("verify").status == 0
    assert "Write your solution in exercises/01_twice/twice.ipynb" in grader("check", 1).out
    assert grader("check", 1, "--solution").status == 0


def test_a_notebook_counts_beside_the_untouched_stub(grader, shop):
    write_files(shop / "exercises/01_shop", {"main.ipynb": notebook(MAIN), "money.py": MONEY})

    assert grader("check", 1).status == 0


def test_a_handout_and_an_autograder_hold_the_whole_project(grader, shop):
    test = "from main import total\nfrom prices import CENTS\ndef test_{}():\n    assert total(CENTS) == 3\n"
    files = {
        "exercises/course.toml": FILES["exercises/course.toml"],
        "exercises/01_shop/README.md": "# Shop",
        "exercises/01_shop/test_shop.py": test.format("public"),
        "exercises/01_shop/prices.py": "CENTS = [300]\n",
        "solutions/01_shop/test_secret.py": test.format("secret"),
    }
    (write_files(shop, files) / "exercises/01_shop/checks.py").unlink()
    assert grader("handout", "out").status == grader("gradescope", "bundle.zip").status == 0

    home = write_files(shop / "out/exercises/01_shop", {"main.py": MAIN, "money.py": MONEY})
    assert "Kept your own out/exercises/01_shop/money.py" in grader("handout", "out").out
    assert not (home / "test_secret.py").exists()
    assert "test_public" in (run := grader("check", "--course", "out")).out
    assert run.status == 0

    zipfile.ZipFile(shop / "bundle.zip").extractall(shop / "bundle")
    (result,) = autograder.results_of(shop / "bundle/course", home, "en", shows_hidden=True)
    assert any("test_secret" in check.title for check in result.checks)
    assert all(check.score == check.max_score > 0 for check in result.checks)
