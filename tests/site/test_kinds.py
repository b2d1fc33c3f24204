"""Exercises that need more than Python itself, and those that a browser cannot run."""

import json

import browsers
import pytest
from harness import notebook, run_grader, write_files

HEAD = (
    "from hypothesis import strategies as st\nfrom grader import Exercise\nexercise = Exercise()\n"
)
GAME = """import random
secret = random.randint(1, 20)
while (guess := int(input("Guess: "))) != secret:
    print("Higher" if guess < secret else "Lower")
print("Right")
"""
PLAYING = """
@exercise.property(cases=3)
def playing(student):
    game, low, high = student.main.start(), 1, 20
    while "Right" not in game.output:
        assert low <= high, "No number is left."
        guess = (low + high) // 2
        low, high = (guess + 1, high) if "Higher" in game.type(guess) else (low, guess - 1)
"""
DOUBLE = "def f(n):\n    return 2 * n\n"
EXAMPLE = "```pycon\n>>> f(2)\n4\n```\n"
EXERCISES = {
    "01_game": (GAME, {"checks.py": HEAD + PLAYING}),
    "02_tested": (
        DOUBLE,
        {"test_tested.py": "from tested import f\ndef test_two():\n    assert f(3) == 6\n"},
    ),
    "03_arrays": ("import numpy\ndef f(n):\n    return int(numpy.full(2, n).sum())\n", {}),
    "04_cells": ("def f(n):\n    return n * int(open('factor.txt').read())\n", {"factor.txt": "2"}),
    "05_waiting": (
        "import threading\ndef f(n):\n    threading.Thread().start()\n    return 2 * n\n",
        {},
    ),
    "06_tables": ("import pandas\ndef f(n):\n    return int(pandas.Series([n, n]).sum())\n", {}),
}
DODONA = {
    "week 1/01 Som/config.json": json.dumps(
        {
            "description": {"names": {"nl": "Som", "en": "Sum"}},
            "evaluation": {"handler": "tested", "test_suite": "suite.yaml"},
        }
    ),
    "week 1/01 Som/description/description.nl.html": '<p>Geef $$a^2$$ <img src="media/a.png"></p><pre>$$ 1 $$</pre><script>x</script>',
    "week 1/01 Som/description/media/a.png": "picture",
    "week 1/01 Som/evaluation/suite.yaml": "- tab: Som\n  testcases:\n    - expression: som(1, 2)\n      return: !oracle\n        value: 3\n        oracle: custom_check\n        file: own.py\n        name: positive\n",
    "week 1/01 Som/evaluation/own.py": "from evaluation_utils import EvaluationResult\ndef positive(context):\n    return EvaluationResult(context.actual > 0)\n",
    "week 1/01 Som/solution/solution.py": "def som(a, b):\n    return a + b\n",
}


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    with browsers.served(root := tmp_path_factory.mktemp("www")) as server:
        yield root, server


@pytest.fixture(scope="module")
def built(www, tmp_path_factory):
    files = {"oefeningen/course.toml": 'version = 2\nlanguage = "en"\n'}
    for name, (reference, own) in EXERCISES.items():
        stem = name.partition("_")[2]
        stub = (
            {"cells.ipynb": notebook("# md\nWrite f", "def f(n):\n    pass")}
            if stem == "cells"
            else {f"{stem}.py": ""}
        )
        checks = (
            HEAD.replace("()", "(files=['factor.txt'])" if stem == "cells" else "()")
            + "exercise.examples('f')\n"
        )
        own = {"README.md": "" if stem == "game" else EXAMPLE, "checks.py": checks, **stub, **own}
        files |= {f"oefeningen/{name}/{file}": text for file, text in own.items()}
        files[f"solutions/{name}/{stem}.py"] = reference
    course = write_files(tmp_path_factory.mktemp("course"), files)
    run = run_grader("site", www[0] / "kinds", cwd=course, timeout=900)
    assert run.returncode == 0, run.stderr
    index = json.loads((www[0] / "kinds/course.json").read_bytes())
    return run.stderr, {exercise["name"]: exercise for exercise in index["exercises"]}


@pytest.fixture(scope="module")
def engine(chromium, www, built):
    root, server = www
    page = chromium.new_context(service_workers="block").new_page()
    return browsers.Engine(page, root / "kinds", f"{server.url}kinds/")


def test_what_cannot_run_is_named_at_the_build_and_on_its_page(built):
    said, exercises = built
    unavailable = {
        name: own["unavailable"] for name, own in exercises.items() if own["unavailable"]
    }

    assert list(unavailable) == ["05_waiting", "06_tables"]
    assert "needs pandas" in unavailable["06_tables"]["en"]
    assert "05_waiting cannot run in a browser" in said and "needs threads" in said
    assert "no wheel of pandas" in said


def test_a_property_holds_a_dialogue_with_a_program_of_its_own_chance(engine):
    own = GAME.replace("Guess: ", "Well? ").replace(
        "import random", "import random\nrandom = random.SystemRandom()"
    )
    wrong = engine.call("check", "01_game", GAME.replace("<", ">"))

    assert engine.call("check", "01_game", own)["status"] == "passed"
    assert "No number is left." in wrong["checks"][0]["message"]


def test_an_authors_tests_run(engine):
    right, wrong = (
        engine.call("check", "02_tested", text)
        for text in (DOUBLE, "def f(n):\n    return n + 2\n")
    )

    assert (right["status"], [own["status"] for own in wrong["checks"]]) == (
        "passed",
        ["passed", "failed"],
    )


def test_numpy_works_in_one_worker_after_another(engine):
    assert engine.call("check", "03_arrays", EXERCISES["03_arrays"][0])["status"] == "passed"
    assert (
        engine.run("03_arrays", "import numpy\nprint(numpy.arange(int(input())))", ["3"])["shown"]
        == "3\n[0 1 2]\n"
    )


def test_a_notebook_is_a_stub_and_a_data_file_is_there(engine, built):
    (stub,) = built[1]["04_cells"]["stubs"]

    assert (stub["name"], "def f(n):" in stub["text"]) == ("cells.py", True)
    assert engine.call("check", "04_cells", stub["text"])["checks"][0]["diagnosis"] == "not-started"
    assert engine.call("check", "04_cells", EXERCISES["04_cells"][0])["status"] == "passed"


def test_a_dodona_exercise_with_a_check_of_its_own(chromium, www, tmp_path):
    (root, server), name = www, "week 1/01 Som"
    assert (
        run_grader("site", root / "dodona", "--course", write_files(tmp_path, DODONA)).returncode
        == 0
    )
    (exercise,) = json.loads((root / "dodona/course.json").read_bytes())["exercises"]
    statement = json.loads((root / "dodona" / exercise["details"]["url"]).read_bytes())[
        "statement"
    ]["en"]

    assert exercise["title"] == {"nl": "Som", "en": "Sum"}
    assert (
        all(part in statement for part in ("<msup>", 'src="assets/', "$$ 1 $$"))
        and "script" not in statement
    )
    with chromium.new_context(service_workers="block") as context:
        engine = browsers.Engine(context.new_page(), root / "dodona", f"{server.url}dodona/")
        results = [
            engine.call("check", name, f"def som(a, b):\n    return a {sign} b\n") for sign in "*-"
        ]
    assert [result["status"] for result in results] == ["passed", "failed"]
