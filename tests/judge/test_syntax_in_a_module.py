"""A syntax error costs the points of its own file, and of those that import it."""

import pytest
from harness import check, diagnoses, examples_only, make_course

FILES = {
    "task.py": "from money import euro\ndef total(prices): return euro(sum(prices))\n",
    "money.py": "def euro(cents): return cents / 100\n",
    "names.py": "def greet(name): return 'Hi ' + name\n",
}
STATEMENT = "```pycon\n>>> total([50, 50])\n1.0\n>>> euro(50)\n0.5\n>>> greet('Bo')\n'Hi Bo'\n```"
BROKEN = "def broken(\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {f"solutions/01_task/{name}": text for name, text in FILES.items()}
    files |= {f"oefeningen/01_task/{name}": "" for name in FILES}
    checks = examples_only("total", "euro", "greet")
    return make_course(tmp_path_factory.mktemp("modules"), "", STATEMENT, checks, files=files)


@pytest.mark.parametrize(
    ("broken", "passing"),
    [
        (["task.py"], {"euro", "greet"}),
        (["money.py"], {"greet"}),
        (["names.py"], {"total", "euro"}),
        (["task.py", "names.py"], {"euro"}),
    ],
)
def test_the_other_modules_keep_their_points(course, broken, passing):
    result = check(FILES | {name: FILES[name] + BROKEN for name in broken}, course=course)
    assert {found.target for found in result.checks if found.status == "passed"} == passing
    assert diagnoses(result) == ["syntax-error"]


def test_a_fault_in_another_module_is_told_beside_it(course):
    files = FILES | {"task.py": BROKEN, "names.py": FILES["names.py"].replace("Hi", "Ho")}
    assert diagnoses(check(files, course=course)) == ["syntax-error", "wrong-value"]
