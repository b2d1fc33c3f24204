"""Which turtle programs leave the same on the canvas."""

import pytest
from turtles import runs_of

from grader.script import wire
from grader.script.drawings.model import drawing_in
from grader.script.drawings.placing import Transform, look_alike, resizing_of
from grader.script.observations import StopReason

PRELUDE = """
from turtle import *
from math import pi
def square(side=100):
    for _ in range(4): fd(side); lt(90)
def block(colour, x, y, width, height):
    teleport(x, y); pu(); fillcolor(colour); begin_fill()
    setx(x + width); sety(y + height); setx(x); end_fill()
def disc(radius):
    pu(); sety(ycor() - radius); begin_fill(); circle(radius); end_fill()
"""
FLAG = "block('red', 0, 0, 300, 60); block('white', 0, 60, 300, 60); block('blue', 0, 120, 300, 60)"
STAR = "color('gold'); begin_fill()\nfor _ in range(5): fd(200); rt(144)\nend_fill()"
FACE = "dot(200, 'yellow'); teleport(30, 30); dot(20); teleport(-50, -30); fd(100)"
CROSS = "pensize(12); color('red'); fd(100); teleport(50, -50); color('blue'); sety(50)"
OUTLINED = "pensize(6); fillcolor('red'); begin_fill(); square(); end_fill()"
STAMPS = "pu()\nfor _ in range(3): fd(50); stamp()"
TEXT = "write('Hi there', align='center', font=('Arial', 20))"

SAME = {
    "backwards, in halves": ("square()", "for _ in range(4): rt(90); bk(50); bk(50)"),
    "drawn twice": ("square()", "square(); square()"),
    "rounded corners": (
        "for _ in range(3): fd(100); lt(120)",
        "goto(50, 87); goto(100, 0); home()",
    ),
    "a fine polygon": ("circle(200)", "for _ in range(360): fd(2 * pi * 200 / 360); lt(1)"),
    "colours that are not set": (
        "square()",
        "bgcolor('black'); color('white'); pensize(9); square()",
    ),
    "one colour by three names": (
        "color('red'); fd(50); color('#F00'); fd(50)",
        "color(1, 0, 0); fd(100)",
    ),
    "a dot and a filled circle": ("dot(60, 'red')", "color('red'); disc(30)"),
    "a dot without a size": ("pu(); fd(50); dot()", "pu(); fd(50); dot(14)"),
    "blocks over each other": (
        FLAG,
        "block('blue', 0, 0, 300, 180); block('white', 0, 0, 300, 120); block('red', 0, 0, 300, 60)",
    ),
    "white left bare": (FLAG, FLAG.replace("block('white', 0, 60, 300, 60); ", "")),
    "hatching": (
        "block('red', 0, 0, 80, 60)",
        "color('red')\nfor y in range(61): teleport(0, y); fd(80)",
    ),
    "a ring in two ways": (
        "dot(100, 'red'); dot(60, 'white')",
        "teleport(0, -40); color('red'); width(20); circle(40)",
    ),
    "a star by its outline": (
        STAR,
        "color('gold'); begin_fill()\nfor _ in range(5): fd(76.4); lt(72); fd(76.4); rt(144)\nend_fill()",
    ),
    "lines that cross in another order": (
        CROSS,
        "pensize(12); color('blue'); teleport(50, 50); sety(-50); color('red'); teleport(0, 0); fd(100)",
    ),
    "an outline in the colour of its fill": (OUTLINED, OUTLINED.replace("fillcolor", "color")),
    "a free width beside one that is set": (
        "fd(80); width(9); lt(90); fd(80)",
        "width(9); fd(80); lt(90); fd(80)",
    ),
    "erased, cleared and undone": (
        "square()",
        "goto(-70, -31); color('white'); goto(-35, -15.5); home(); color('red'); square(); circle(9); undo(); t = Turtle(); t.dot(90); t.clear()",
    ),
    "stamps of a shape that is not set": (STAMPS, "shape('turtle'); color('green'); " + STAMPS),
    "stamps as blocks": (
        "block('red', -10, -10, 20, 20)",
        "shape('square'); color('red'); stamp()",
    ),
    "another font": (TEXT, "write('Hi there', False, 'center')"),
    "a text that is wiped": (
        TEXT,
        f"write('oops'); color('white'); write('oops'); color('red'); {TEXT}",
    ),
    "another window": (
        "setup(800, 400); setworldcoordinates(0, -1, 360, 1); goto(90, 1)",
        "setworldcoordinates(0, -1, 360, 1); goto(90, 1)",
    ),
}
OTHER = {
    "a side of 102": ("square()", "square(102)"),
    "a side short": ("square()", "for _ in range(3): fd(100); lt(90)"),
    "a stroke too many": ("square()", "square(); bk(5)"),
    "a stroke far away": ("square()", "square(); teleport(9000, 0); fd(5)"),
    "a degree off": (STAR, STAR.replace("144", "145")),
    "a coarse polygon": ("circle(100)", "circle(100, steps=12)"),
    "white on white": ("square()", "color('white'); square()"),
    "nothing, on that colour": ("dot(60, 'red')", "bgcolor('red')"),
    "a shade off": ("color('green'); fd(50)", "color('dark green'); fd(50)"),
    "a width that is set": ("width(3); square()", "width(4); square()"),
    "a background that is set": ("bgcolor('pink'); square()", "square()"),
    "not filled": ("begin_fill(); square(); end_fill()", "square()"),
    "filled": ("square()", "begin_fill(); square(); end_fill()"),
    "an outline that is not asked for": (
        "color('red'); begin_fill(); square(); end_fill()",
        "fillcolor('red'); begin_fill(); square(); end_fill()",
    ),
    "fills in the wrong order": (
        "dot(90, 'red'); dot(40, 'blue')",
        "dot(40, 'blue'); dot(90, 'red')",
    ),
    "an eye in the colour of the face": (FACE, FACE.replace("dot(20)", "dot(20, 'yellow')")),
    "a mouth in the colour of the face": (
        FACE,
        FACE.replace("fd(100)", "color('yellow'); fd(100)"),
    ),
    "no gaps": ("for _ in range(40): pd(); fd(10); pu(); fd(5)", "fd(595)"),
    "another stamp": ("shape('turtle'); " + STAMPS, "shape('circle'); " + STAMPS),
    "other words": (TEXT, TEXT.replace("Hi", "hi")),
    "not centred": (TEXT, "write('Hi there')"),
    "a text under a fill": (f"dot(200, 'red'); {TEXT}", f"{TEXT}; dot(200, 'red')"),
}
ELSEWHERE = {
    "shifted": ("square()", "teleport(-30, 8); square()"),
    "turned": (STAR, f"lt(17); {STAR}"),
    "mirrored": (
        "fd(90); lt(70); fd(40); circle(20, 90)",
        "lt(33); fd(90); rt(70); fd(40); circle(-20, 90)",
    ),
}


@pytest.fixture(scope="module")
def drawn():
    programs = sorted({text for pair in (SAME | OTHER | ELSEWHERE).values() for text in pair})
    runs = runs_of([PRELUDE + program for program in programs])
    assert not any(seen.raised for seen in runs)
    return dict(zip(programs, map(drawing_in, runs), strict=True))


@pytest.mark.parametrize("name", SAME)
def test_the_way_of_drawing_is_free(name, drawn):
    assert look_alike(*map(drawn.get, SAME[name]), position=True)


@pytest.mark.parametrize("name", OTHER)
def test_what_can_be_seen_counts(name, drawn):
    assert not look_alike(*map(drawn.get, OTHER[name]), position=True)


@pytest.mark.parametrize("name", ELSEWHERE)
def test_the_position_counts_unless_it_is_free(name, drawn):
    expected, actual = map(drawn.get, ELSEWHERE[name])
    assert not look_alike(expected, actual, position=True)
    assert look_alike(expected, actual, position=False)


def test_dots_of_half_the_size_are_too_small():
    runs = runs_of([f"{PRELUDE}dot({4 * size}, 'red'); dot({2 * size})" for size in (40, 20)])
    assert resizing_of(*map(drawing_in, runs)) is Transform.SMALLER


def test_a_drawing_crosses_the_wire_whole(drawn):
    for drawing in drawn.values():
        assert wire.loads(wire.write_value(drawing)).marks == drawing.marks


@pytest.mark.parametrize(
    "mark",
    [
        '["line",[0,0,5],"#000000",1,0,0,1]',
        '["line",[0,0,5,NaN],"#000000",1,0,0,1]',
        '["line",[0,0,5,5],"\\"><script>",1,0,0,1]',
        '["dot",[0,0],"#000000",1e300,0,0,1]',
        '["dot",[],"#000000",1,0,0,1]',
    ],
)
def test_a_mark_that_no_turtle_draws_is_damage(mark):
    reply = f'[{{"figures":[{{"drawing":[[{mark}],"#ffffff",0,[],[]]}}]}}]'
    assert wire.read_reply(reply.encode())[0].stopped.reason is StopReason.DAMAGED


def test_a_drawing_past_the_limits_is_stopped_at_its_line():
    endless = (
        "while True: fd(1); lt(1)",
        "fd(1e12)",
        "circle(9, 1e15)",
        "dot(1e9)",
        "fd(float('nan'))",
        "write('x' * 10**6)",
    )
    for seen in runs_of([f"from turtle import *\n{program}" for program in endless]):
        assert (seen.stopped.reason, seen.stopped.place.line) == (StopReason.DRAWING, 2)


def test_no_run_finds_anything_of_the_last():
    spoiling = "import turtle; turtle.colormode(255); turtle.color('red'); turtle.lt(9); turtle.fd(5); turtle.fd = turtle.Turtle.bk = None"
    plain = "import turtle; turtle.fd(50); turtle.Turtle().bk(9); print(turtle.colormode())"

    first, _, again = runs_of([plain, spoiling, plain])

    assert first == again and drawing_in(first).marks
