"""Turtle exercises as a teacher writes them, with no `checks.py`. All files are model-written."""

from contextlib import ExitStack
from functools import cache
from xml.etree import ElementTree

import pytest
from checker import checker_for
from harness import examples_only, make_course, run_grader, write_files
from turtles import runs_of

from grader.course.errors import CourseError
from grader.feedback.blocks import Drawings
from grader.feedback.drawings.pictures import drawn_in
from grader.feedback.result import from_json, to_json

ALL = "from turtle import *\n"
HOUSE = (
    ALL
    + "for _ in range(4):\n    fd(100)\n    lt(90)\npu()\nsety(100)\npd()\nfillcolor('red')\nbegin_fill()\nfor _ in range(3):\n    fd(100)\n    lt(120)\nend_fill()\ndone()\n"
)
POLYGON = (
    ALL
    + "n = int(numinput('Polygon', 'Corners?'))\npencolor(input('Colour: '))\nfor _ in range(n):\n    fd(60)\n    lt(360 / n)\n"
)
CROSS = "import turtle\nt = turtle.Turtle()\ndef jump(x, y):\n    t.penup()\n    t.goto(x, y)\n    t.pendown()\ndef cross(size):\n    for _ in range(4):\n        t.forward(size)\n        t.back(size)\n        t.left(90)\nt.color('brown')\njump(5, 5)\ncross(9)\n"
KEYS = (
    ALL
    + "def up():\n    fd(30)\nonkey(up, 'Up')\nonkey(lambda: lt(45), 'Left')\nlisten()\nmainloop()\n"
)
TIMER = (
    ALL
    + "def side(left=8):\n    fd(50)\n    lt(45)\n    if left > 1:\n        ontimer(lambda: side(left - 1), 900)\nside()\ndone()\n"
)
ROLL = ALL + "import random\npu()\nfor _ in range(random.randint(1, 3)):\n    dot(20)\n    fd(30)\n"
WALK = ALL + "import random\nfor _ in range(10):\n    seth(random.randint(0, 359))\n    fd(20)\n"
EXERCISES = {
    "house": (HOUSE, "Draw a house."),
    "polygon": (POLYGON, "```console\nCorners? 5\nColour: green\n```"),
    "cross": (CROSS, "```pycon\n>>> jump(30, 40)\n>>> cross(50)\n```"),
    "keys": (KEYS, "Steer with Up and Left."),
    "timer": (TIMER, "Draw an octagon."),
    "roll": (ROLL, "Draw one to three dots."),
    "walk": (WALK, "Take ten steps in any direction."),
}


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    @cache
    def checker(name):
        root = make_course(tmp_path_factory.mktemp(name), *EXERCISES[name])
        return stack.enter_context(checker_for(root))

    with ExitStack() as stack:
        yield lambda name, source, **options: checker(name)(source, **options)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "house",
            "import turtle\ndef main():\n    turtle.Screen().bgcolor('skyblue')\n    t = turtle.Turtle('turtle')\n    t.color('red')\n    t.goto(0, 100); t.begin_fill(); t.goto(50, 187); t.goto(100, 100); t.end_fill(); t.sety(0); t.home()\nif __name__ == '__main__':\n    main()\n",
        ),
        ("house", "print('Wait for it')\n" + HOUSE.replace("done()", "input('Press Enter')")),
        ("polygon", "print('Welcome')\n" + POLYGON + "print('Done')\ninput()"),
        ("roll", ROLL + "print(xcor())\ninput()"),
        # With one or two corners this would draw another line, which no statement settles.
        (
            "polygon",
            ALL
            + "n = int(input('Corners? '))\ncolor(textinput('', 'Colour:'))\nfor _ in range(n):\n    rt(360 / n)\n    bk(60)\n",
        ),
        (
            "cross",
            ALL
            + "def jump(x, y):\n    teleport(x, y)\ndef cross(size):\n    bk(size); fd(2 * size); jump(0, size); sety(-size)\npensize(5)\nlt(30)\ncross(20)\npenup()\nexitonclick()\n",
        ),
        (
            "keys",
            ALL
            + "listen()\nonkeypress(lambda: fd(30), 'Up')\nonkeypress(lambda: lt(45), 'Left')\nonkey(clear, 'c')\n",
        ),
        ("timer", ALL + "import time\nfor _ in range(8):\n    fd(50); lt(45); time.sleep(1)\n"),
        (
            "roll",
            ALL
            + "import random\nfor at in range(random.choice([3, 2, 1])):\n    teleport(30 * at, -10); begin_fill(); circle(10); end_fill()\n",
        ),
        (
            "walk",
            ALL
            + "import random\nfor _ in range(10):\n    lt(random.uniform(0, 360)); fd(10); bk(10); fd(10); fd(10)\n",
        ),
    ],
)
def test_a_right_program_in_another_style_passes(check, name, source):
    assert check(name, source).status == "passed"


@pytest.mark.parametrize(
    ("name", "old", "new", "said", "line"),
    [
        ("house", "lt(120)", "rt(120)", "wrong, at (100, 100)", 11),
        ("house", "pu()", "goto(100, 100); setx(0)", "does not belong", 5),
        ("house", "'red'", "'orange'", 'it should be "red"', 13),
        ("house", "end_fill()", "", "not filled in", None),
        ("house", "100", "80", "too small", 3),
        ("house", "for _ in range(4):", "while True:", "too large", 3),
        ("house", HOUSE, "import turtle\ndef main():\n    turtle.fd(100)\n", "never started", 2),
        ("house", HOUSE, "x = 1\n", "draws nothing", None),
        ("polygon", "360 / n", "72", "Your drawing", 5),
        ("polygon", POLYGON, HOUSE, "does not ask", None),
        ("polygon", "Colour: ", "Paint: ", "Colour:", 3),
        ("polygon", "for _ in", "input('Size? ')\nfor _ in", "asks more often", 4),
        ("polygon", "lt(", "rt(", "mirror image", 5),
        ("polygon", "range(n)", "range(n - 1)", "part of the drawing is missing", None),
        (
            "polygon",
            "pencolor(input('Colour: '))",
            "input('Colour: '); pencolor('green')",
            "wrong colour",
            5,
        ),
        ("cross", "t.goto(x, y)", "t.goto(y, x)", "should stand at", None),
        ("cross", "t.penup()", "t.pendown()", "does not belong", 5),
        ("cross", "t.left(90)", "t.left(90); size = 50", "Your drawing", 9),
        ("keys", "listen()", "", "Nothing happens on: Left, Up", None),
        ("keys", "lt(45)", "lt(90)", "is turned", 3),
        ("timer", "left > 1", "left > 2", "part of the drawing is missing", None),
        ("roll", "(1, 3)", "(1, 2)", "random drawings", 4),
        ("walk", "fd(20)", "fd(15)", "random drawings", 4),
    ],
)
def test_a_wrong_program_is_told_what_differs_and_where(check, name, old, new, said, line):
    cause = check(name, EXERCISES[name][0].replace(old, new)).causes[0]
    assert (said in " ".join(cause.message.split()), cause.line) == (True, line), cause.message


def test_a_result_keeps_both_drawings_with_a_students_text_as_text(check):
    result = check("house", HOUSE + "write('</text><script>\\x1b')", language="nl")

    (block,) = (block for block in result.causes[0].blocks if isinstance(block, Drawings))
    assert [picture.label for picture in block.pictures] == ["Gevraagd", "Jouw tekening"]
    expected, actual = (ElementTree.fromstring(picture.svg) for picture in block.pictures)
    assert ("".join(expected.itertext()), "".join(actual.itertext())) == (
        "",
        "</text><script>\\x1b",
    )
    assert [bool(svg.findall("*[@stroke='#e6008c']")) for svg in (expected, actual)] == [
        False,
        True,
    ]
    assert from_json(to_json(result)).causes[0].blocks == result.causes[0].blocks


def test_a_program_that_waits_for_a_key_says_what_to_type():
    waiting, plain = runs_of([KEYS, HOUSE])
    assert drawn_in(waiting, "en").heading.endswith("console: Left, Up")
    assert drawn_in(plain, "en").heading == ""


def test_a_trace_follows_the_turtle(check):
    trace = check("house", HOUSE.replace("120", "90")).causes[0].trace
    assert {"turtle": "Turtle(x=100, y=0, heading=90)"} in [line.values for line in trace]


def test_a_program_that_asks_needs_an_example(tmp_path):
    with checker_for(make_course(tmp_path, POLYGON, "Draw a polygon.")) as checker:
        with pytest.raises(CourseError, match="console"):
            checker(POLYGON)


def test_a_main_program_counts_beside_a_function_where_an_example_runs_it(tmp_path):
    statement = "```pycon\n>>> cross(50)\n```\n```console\n$ python task.py\n```"
    root = make_course(tmp_path, CROSS, statement, examples_only("cross", "main"))
    with checker_for(root) as checker:
        result = checker(CROSS.replace("cross(9)", "cross(19)"))
        assert [check.status for check in result.checks] == ["passed", "failed"]


def test_a_turtle_is_free_in_an_exercise_that_has_none(tmp_path):
    with checker_for(make_course(tmp_path, "print('Hi')", "```console\nHi\n```")) as checker:
        assert checker(ALL + "circle(9)\nprint('Hi')").status == "passed"


def test_the_position_can_be_left_free(tmp_path):
    root = make_course(tmp_path, HOUSE, "Draw a house.", "exercise = Exercise(free='position')")
    with checker_for(root) as checker:
        assert checker(HOUSE.replace("lt(", "rt(").replace("sety(", "sety(-")).status == "passed"
        assert checker(HOUSE.replace("100", "110")).status == "failed"


def test_verify_reports_a_hole_and_no_mutant_that_draws_the_same(tmp_path):
    reference = (
        ALL + "speed(0)\nsize = int(input())\nfd(size)\nif size == 7:\n    dot(20)\ndone()\n"
    )
    make_course(
        tmp_path,
        reference,
        "```console\n50\n```",
        "exercise = Exercise()\nexercise.examples('main')",
    )

    said = run_grader("verify", cwd=tmp_path).stdout

    assert "- dot(20)" in said and "steer the turtle in another way" in said
    assert "speed" not in said and "done" not in said


def test_a_handout_shows_the_drawing_and_stores_the_difference(tmp_path):
    make_course(tmp_path / "course", HOUSE, "Draw a house.")
    run_grader(
        "handout",
        tmp_path / "out",
        "--install-from",
        "git+https://example.org/grader.git",
        cwd=tmp_path / "course",
    )
    write_files(tmp_path / "out", {"mine.py": HOUSE.replace("120", "90")})

    shown, checked = (
        run_grader(*words, cwd=tmp_path / "out").stdout
        for words in (["show", 1], ["check", 1, "mine.py"])
    )

    assert "⡇" in shown or "⢸" in shown
    for said, name, images in ((shown, "01_task.asked.svg", 1), (checked, "01_task.svg", 2)):
        assert name in said
        assert (
            len(ElementTree.parse(tmp_path / "out/.grader" / name).findall(".//{*}svg")) == images
        )
