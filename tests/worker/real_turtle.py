"""Runs programs under the standard library's turtle, and reads its canvas. It needs a display.

Takes a JSON list of programs. Gives for each what it printed, and the canvas as a drawing's data.
"""

import contextlib
import io
import json
import sys
import turtle


def colour(canvas, name):
    return "#" + "".join(f"{part >> 8:02x}" for part in canvas.winfo_rgb(name))


def marks_on(canvas):
    for item in canvas.find_all():
        kind, coordinates = canvas.type(item), canvas.coords(item)
        if kind == "image":
            continue
        points = [round(10 * (-part if at % 2 else part)) for at, part in enumerate(coordinates)]
        options = {name: value[-1] for name, value in canvas.itemconfigure(item).items()}
        fill, width = str(options["fill"]), max(float(options["width"]), 1)
        if kind == "text":
            align = {"sw": "left", "s": "center", "se": "right"}[str(options["anchor"])]
            points[0] += 10  # It puts a text one pixel to the left.
            yield ["text", points, colour(canvas, fill), 8, 1, 0, None, options["text"], align, ""]
        elif kind == "line" and fill:
            is_dot = len(set(points[::2])) == len(set(points[1::2])) == 1
            yield ["dot" if is_dot else "line", points, colour(canvas, fill), width, 1, 1, None]
        elif kind == "polygon":
            if fill:
                yield ["fill", points, colour(canvas, fill), 0, 1, 1, None]
            if outline := str(options["outline"]):
                yield ["line", points + points[:2], colour(canvas, outline), width, 1, 1, None]


def outcome_of(program):
    screen = turtle.Screen()
    screen.mode("standard")
    screen.clear()
    screen.tracer(0)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(program, {"__name__": "__main__"})
    for each in screen.turtles():
        each.hideturtle()
    screen.update()
    canvas = screen.getcanvas()._canvas
    return printed.getvalue(), [list(marks_on(canvas)), colour(canvas, canvas["bg"]), 1, [], []]


if __name__ == "__main__":
    json.dump(list(map(outcome_of, json.load(sys.stdin))), sys.stdout)
