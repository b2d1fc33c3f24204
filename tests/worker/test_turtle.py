"""Our turtle against the standard library's, which runs on a virtual display."""

import importlib.util
import itertools
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from turtles import runs_of

from grader.script.drawings.comparing import Overlay
from grader.script.drawings.model import drawing_in, read
from grader.worker.libraries.turtle.colours import NAMED

pytestmark = pytest.mark.skipif(
    not (shutil.which("xvfb-run") and importlib.util.find_spec("_tkinter")),
    reason="needs Xvfb and Tk",
)

PRELUDE = """
import turtle
from turtle import *
def tell(*values):
    def plain(value):
        if isinstance(value, dict): return {key: plain(value[key]) for key in sorted(value)}
        if isinstance(value, (tuple, list)): return [plain(part) for part in value]
        return round(value + 1e-7, 4) + 0.0 if type(value) in (int, float) else value
    print(plain(values))
def fails(call):
    try: call()
    except Exception as error: print(type(error).__name__)
    else: print("no error")
"""
PROGRAMS = {
    "moves": "fd(50); lt(30); bk(20); rt(100); goto(5, 80); setx(-40); sety(3); setpos((9, 9)); seth(200); fd(30); tell(pos(), heading(), towards(3, 4), distance((0, 9))); home(); tell(xcor(), ycor())",
    "arcs": "circle(60); circle(-40, 200); circle(30, -90); circle(-30, -45); circle(50, 270, 3); circle(20, steps=5); circle(0, 90); tell(pos(), heading())",
    "other angles": "degrees(400); lt(100); fd(40); circle(30, 100); tell(heading(), towards(0, 0)); radians(); rt(1); fd(20); seth(3); fd(20); tell(heading())",
    "logo": "mode('logo'); fd(50); rt(30); fd(20); tell(heading(), towards(0, 0), mode()); seth(270); circle(30, 90); tilt(20); shape('turtle'); stamp(); tell(tiltangle()); home(); fd(-30)",
    "fills": "color('red', 'yellow'); begin_fill(); fd(80); pu(); lt(90); fd(60); pd(); circle(30, 180); tell(filling()); fillcolor('blue'); end_fill(); begin_fill(); fd(9); end_fill(); begin_fill(); circle(50)",
    "a fill lies under its own lines only": "pensize(7); pencolor('green'); goto(60, 60); pu(); goto(40, 0); pd(); begin_fill(); circle(40); end_fill()",
    "dots": "pu(); dot(); fd(30); dot(20); fd(30); dot('red'); fd(30); dot(15, 'blue'); fd(30); pensize(9); dot(); fd(30); dot(12, 0, 1, 0); fd(30); dot((1, 0, 1))",
    "texts": "write('a'); pu(); fd(50); color('red'); write(12.5, align='Center'); fd(50); write('b c', False, 'right', ('Arial', 20, 'bold'))",
    "colours": "color((0.2, 0.8, 0.55)); tell(color()); colormode(255); tell(colormode()); pencolor(240, 160, 80); fd(9); fillcolor('#32c18f'); tell(color()); pencolor('Light Sea Green'); fd(9); tell(pencolor()); pencolor('#fff000fff'); fd(9); pencolor(''); fd(30); bgcolor('grey40'); tell(bgcolor())",
    "the pen": "tell(pen()); pen(pensize=6, pencolor='red', speed=9); fd(40); old = pen(); color('blue'); pu(); pen(old); fd(40); speed('slow'); ht(); tell(pen(), isdown(), isvisible(), width()); speed(99); tell(speed())",
    "stamps": "pu()\nfor name in getshapes():\n    shape(name); fd(45); lt(25); tell(get_shapepoly()); stamp()\nclearstamps(1); clearstamps(-1); clearstamp(stamp())",
    "stretched stamps": "pu(); shape('turtle'); color('red', 'cyan'); shapesize(2, 3, 4); lt(20); stamp(); fd(120); shearfactor(0.5); tilt(30); stamp(); tell(shapetransform(), shapesize(), tiltangle(), resizemode()); fd(120); shapetransform(2, -1, 0, 1); stamp(); tell(shapetransform()); fd(99); resizemode('auto'); pensize(10); stamp()",
    "shapes of one's own": "begin_poly(); fd(30); lt(90); fd(20); end_poly(); register_shape('corner', get_poly()); both = Shape('compound'); both.addcomponent(((0, 0), (30, -5), (0, 40)), 'red', 'blue'); addshape('both', both); pu(); shape('corner'); stamp(); fd(80); shape('both'); stamp()",
    "undo": "fd(50); lt(90); pencolor('red'); circle(30); dot(20); write('x'); stamp(); pu(); pu(); home(); tell(undobufferentries())\nfor _ in range(7): undo()\nfd(20); tell(pos(), heading(), pencolor()); setundobuffer(2); fd(9); fd(9); fd(9); undo(); undo(); undo(); tell(pos())",
    "clear and reset": "a, b = Turtle(), Turtle(); a.color('red'); a.circle(40); a.stamp(); b.lt(90); b.fd(60); a.clear(); a.fd(30); c = b.clone(); c.pensize(5); c.lt(45); c.fd(40); b.reset(); b.bk(20); tell(len(turtles()), a.distance(b), a.towards(b), a.getscreen() is Screen(), b.getpen() is b)",
    "a new screen": "bgcolor('red'); fd(90); clearscreen(); tracer(0); lt(90); fd(30); t = RawTurtle(Screen()); t.bk(50); resetscreen(); rt(45); fd(40); tell(bgcolor())",
    "a subclass": "class Own(Turtle):\n    def __init__(self):\n        super().__init__(shape='square', visible=False)\n        self.size = 40\n    def side(self): self.forward(self.size); self.left(120)\nt = Own(); t.side(); t.side(); tell(t.shape(), t.isvisible(), isinstance(t, RawPen))",
    "a subclass with names of its own": "class Own(Turtle):\n    def __init__(self):\n        super().__init__()\n        self.position = self.filling = self.width = self._angle = self._at = 'own'\n    def left(self): self.seth(170)\n    def forward(self): self.fd(40)\n    def _draw(self): self.left(); self.forward(); self.right(80); self.back(30)\nt = Own(); t._draw(); tell(t.xcor(), t.pos(), t.towards(0, 0), t._angle, turtles() == [t], t.clone().width)",
    "vectors": "v = Vec2D(3, 4); print(v, v + v, v - (1, 1), -v, 2 * v, v * 2, v * v, abs(v), v.rotate(90), v == (3, 4)); goto(v * 10); print(pos())",
    "errors": "for call in ('color(\"rood\")', 'color(255, 0, 0)', 'color((1, 0))', 'shape(\"dog\")', 'mode(\"x\")', 'fd(\"5\")', 'lt(None)', 'goto(1)', 'fd()', 'circle(5, steps=2.0)', 'shapesize(0)', 'dot(\"5\")', 'Turtle().foward', 'colormode(255) or color(0.5, 0, 0)', 'end_fill()'):\n    fails(lambda: eval(call))",
}
ACTIONS = (
    *("fd({size})", "bk({size})", "lt({angle})", "rt({angle})", "seth({angle})", "pu()", "pd()"),
    *("goto({size}, {angle})", "circle({size}, {angle})", "dot({width} * 5)", "home()", "undo()"),
    *(
        "pensize({width})",
        "pencolor({colour!r})",
        "fillcolor({colour!r})",
        "tell(pos(), heading() % 359.99)",
    ),
)


def scribble(seed):
    chance = random.Random(seed)
    lines = [
        chance.choice(ACTIONS).format(
            size=chance.randint(-90, 90) or 1,
            angle=chance.randint(-200, 200) or 1,
            width=chance.randint(1, 6),
            colour=chance.choice(["red", "navy", "gold"]),
        )
        for _ in range(25)
    ]
    return "\n".join(lines)


PROGRAMS |= {f"scribble {seed}": scribble(seed) for seed in range(15)}
NAMES = "import json; print(json.dumps(turtle.__all__ + dir(Turtle) + dir(Screen())))"
TKS_COLOURS = f"print([getcanvas().winfo_rgb(name) for name in {list(NAMED)}])"


@pytest.fixture(scope="module")
def real():
    programs = [*PROGRAMS.values(), NAMES, TKS_COLOURS]
    run = subprocess.run(
        ["xvfb-run", "-a", sys.executable, str(Path(__file__).with_name("real_turtle.py"))],
        input=json.dumps([PRELUDE + program for program in programs]),
        capture_output=True,
        text=True,
    )
    assert not run.returncode, run.stderr
    return dict(zip(programs, json.loads(run.stdout), strict=True))


@pytest.fixture(scope="module")
def ours():
    programs = [*PROGRAMS.values(), NAMES]
    return dict(zip(programs, runs_of([PRELUDE + program for program in programs]), strict=True))


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_and_draws_what_it_does_under_tk(name, real, ours):
    (printed, canvas), seen = real[PROGRAMS[name]], ours[PROGRAMS[name]]

    assert (seen.raised, seen.out) == (None, printed)
    assert Overlay(read(canvas), drawing_in(seen)).agrees


def test_every_public_name_is_there(real, ours):
    names = {name for name in json.loads(real[NAMES][0]) if name[0] != "_"}
    undocumented = {"write_docstringdict", "screens", "canvheight", "canvwidth", "xscale", "yscale"}

    assert {name for name in names - undocumented if name.islower() or name.istitle()} <= set(
        json.loads(ours[NAMES].out)
    )


def test_each_colour_is_the_one_that_tk_has(real):
    wanted = [tuple(257 * part for part in bytes.fromhex(digits[1:])) for digits in NAMED.values()]

    assert real[TKS_COLOURS][0] == f"{wanted}\n"


def test_the_canvases_of_two_programs_do_not_agree(real, ours):
    for program, other in itertools.pairwise(PROGRAMS.values()):
        assert not Overlay(read(real[program][1]), drawing_in(ours[other])).agrees
