"""Which line `explain` names in a main program, with and without an edit that mends it."""

import pytest
from harness import check, make_course

from grader import explaining, pipeline
from grader.cli import main
from grader.course import locate
from grader.execution.errors import WorkerError
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.words import Phrase

READS = "code, floor = input().split()\nfloor = int(input())\n"
REFERENCE = READS + 'print("stairs" if code == "up" and 0 < floor <= 3 else "lift", floor * 3)\n'
CHECKS = """
    exercise = Exercise()
    lines = [([f"{code} x", floor],) for code in ("up", "down") for floor in range(1, 12)]
    exercise.agrees_with_reference("main", always=lines)
"""


@pytest.fixture(scope="module")
def explained(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    make_course(root, REFERENCE, checks=CHECKS)
    assert main(["build", "--course", str(root)]) == 0
    (root / "solutions/01_task/task.py").unlink()
    exercise = locate.find_exercise(locate.find_course(root), "1")

    def explain(source):
        with Workers([root]) as workers:
            suite = pipeline.suite_for(exercise, workers)
            files = {suite.filename: source.encode()}
            found = explaining.explain(suite, files, workers, "en", suite.filename, exercise)
        return found.location and found.location.line, found.is_mendable

    return explain


def branches(test, answer="floor * 3"):
    return f'{READS}if {test}:\n    way = "stairs"\nelse:\n    way = "lift"\nprint(way, {answer})\n'


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (branches('code == "high" and floor <= 3'), 3),
        (branches('code == "up" and floor <= 3').replace("print(way, floor * 3)", "print([way, floor * 3])"), 7),
        (branches('code == "up" and floor <= 3', "floor - 1 * 3 + 3"), 7),
        (branches('code == "up" and floor <= 3').replace("int(input())", "7"), 2),
    ],
    ids=["a word of the case", "a list for its items", "brackets", "the example for the input"],
)  # fmt: skip
def test_an_edit_takes_its_material_from_the_program_and_its_case(explained, source, line):
    assert explained(source) == (line, True)


def test_the_fault_may_be_in_a_function_that_the_wrong_print_calls(explained):
    way = 'def way():\n    return "stairs" if code == "up" and floor < 3 else "lift"\n'
    assert explained(f"{READS}{way}print(way(), floor * 3)\n") == (4, True)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (branches("floor == 2 or floor == 7"), 3),
        (branches('code == "up" and floor <= 3', '"takes", floor, "s"'), 7),
        (READS + "print(code * floor)\n", 3),
    ],
    ids=["another condition", "no output is right", "the only line that computes"],
)  # fmt: skip
def test_a_line_that_takes_more_than_one_edit_is_named_if_it_stands_out(explained, source, line):
    assert explained(source) == (line, False)


@pytest.mark.parametrize(
    "source",
    [
        READS,
        READS + "seconds = floor * 3\n",
        READS + "a = floor - 9\nb = a * a\nc = b + a\nd = c // 7\ne = d % 5\nf = e - b\nprint(f)\n",
    ],
    ids=["it only reads", "it is unfinished", "any line may be wrong"],
)
def test_no_line_is_named_where_none_stands_out(explained, source):
    assert explained(source) == (None, False)


def test_an_edit_that_loses_its_worker_costs_only_that_edit(explained, monkeypatch):
    run, lost = Runner.run, []

    def losing_one(runner, scripts, request):
        if not lost and b"edit" in scripts[0]:
            lost.append(scripts[0])
            raise WorkerError(Phrase("worker.lost", problem="exit status 70"))
        return run(runner, scripts, request)

    monkeypatch.setattr(Runner, "run", losing_one)
    assert explained(branches('code == "up" and floor < 3')) == (3, True) and lost


def test_with_the_reference_a_failure_of_an_inferred_check_is_made_smaller(tmp_path):
    statement = "```pycon\n>>> total([31, 4, 15, 92])\n142\n>>> total([6, 53])\n59\n```"
    make_course(tmp_path, "def total(items):\n    return sum(items)\n", statement)
    wrong = "def total(items):\n    return sum(items[:5])\n"

    recorded, shrunk = (
        check(wrong, course=tmp_path, shrink=shrink).causes[0] for shrink in (False, True)
    )

    assert shrunk.name == recorded.name == "total.reference"
    assert shrunk.case.count(",") == 5 and len(shrunk.case) < len(recorded.case)
