"""Exercises for Dodona's turtle judge."""

import json

import pytest
from checker import checker_for
from harness import check, run_grader, write_files

SQUARE = "import turtle\nside = int(input())\nfor _ in range(4):\n    turtle.forward(side)\n    turtle.left(90)\n"


def repository(root, solution=SQUARE, **options):
    settings = {"programming_language": "turtle", "evaluation": {"handler": "turtle", **options}}
    files = {
        "dirconfig.json": json.dumps(settings),
        "square/config.json": "{}",
        "square/description/description.en.md": "Draw a square.",
        f"square/evaluation/{options.get('input_file', 'input.txt')}": "50\n",
    }
    name = f"square/evaluation/{options.get('solution_file', 'solution.py')}"
    return write_files(root, files | ({name: solution} if solution else {}))


@pytest.fixture(scope="module")
def square(tmp_path_factory):
    root = repository(
        tmp_path_factory.mktemp("turtle"),
        canvas_width=200,
        solution_file="./model.py",
        input_file="side.txt",
    )
    with checker_for(root) as checker:
        yield lambda source: checker(source, "square").status


@pytest.mark.parametrize(
    ("source", "status"),
    [
        (SQUARE.replace("input()", "input('Side? ')") + "print('done')", "passed"),
        (
            SQUARE + "turtle.teleport(120, 0); turtle.dot(9); turtle.write('outside the canvas')",
            "passed",
        ),
        (SQUARE + "turtle.teleport(90, 0); turtle.dot(9)", "failed"),
        (SQUARE.replace("side = ", "turtle.color('red'); side = "), "failed"),
        (SQUARE.replace("side = ", "turtle.width(3); side = "), "failed"),
        (SQUARE + "turtle.bgcolor('blue')", "failed"),
        (SQUARE + "1 / 0", "failed"),
    ],
)
def test_all_on_the_canvas_counts_and_nothing_else(square, source, status):
    assert square(source) == status


def test_without_a_model_solution_any_program_that_runs_passes(tmp_path):
    with checker_for(repository(tmp_path, solution=None)) as checker:
        sources = (SQUARE, "import turtle\nturtle.circle(5)", "1 / 0", "exit(1)", "pass")
        assert [checker(source, "square").score for source in sources] == [1, 1, 0, 0, 0]


def test_a_handout_has_the_drawing_and_not_the_solution(tmp_path):
    root, out = repository(tmp_path / "course"), tmp_path / "out"

    run_grader(
        "handout", out, "--course", root, "--install-from", "git+https://example.org/grader.git"
    )

    assert not any(b"forward" in path.read_bytes() for path in out.glob("square/**/*.*"))
    assert check(SQUARE, "square", out).status == "passed"
    assert check(SQUARE.replace("left", "right"), "square", out).status == "failed"
    assert not list(root.rglob("cases.jsonl"))
