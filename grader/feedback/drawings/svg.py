"""A drawing as an SVG image."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

from grader.course.visible import visible
from grader.script.drawings.model import TENTHS, Box, Drawing, PenMark, box_of
from grader.script.drawings.raster import Grid, Rows, runs_in

_PIXELS, _LEAST_STEPS, _MARGIN = 340, 120, 0.08
_CELLS_ACROSS = 70
_MAX_PATHS = 300_000
"""In characters. A larger drawing is cut off, so that a class's report still opens."""
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_SHARE_BEHIND = {"left": 0.0, "center": 0.5, "right": 1.0}
_HIGHLIGHT, _START = "#e6008c", "#1a9c4b"


def view_of(drawings: Sequence[Drawing]) -> Box:
    """One that holds them all, and the turtle's start. The first may have a window."""
    if drawings[0].window:
        return drawings[0].window
    marks = [mark for drawing in drawings for mark in drawing.marks]
    boxes = [Box(0, 0, 0, 0), *([box_of(marks)] if marks else ())]
    boxes += [box_of_text(mark) for mark in marks if mark.kind == "text"]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    box = Box(min(lefts), min(bottoms), max(rights), max(tops))
    (x, y), half = box.centre, max(box.size, _LEAST_STEPS) / 2
    half_high = max(box.height / 2, half / 2)
    return Box(x - half, y - half_high, x + half, y + half_high).grown(2 * half * _MARGIN)


def share_behind(text: PenMark) -> float:
    """How much of it lies to the left of its point."""
    return _SHARE_BEHIND.get(text.align, 0)


def box_of_text(mark: PenMark) -> Box:
    """Roughly."""
    lines = mark.text.split("\n")
    width, height = 0.8 * mark.size * max(map(len, lines)), 1.6 * mark.size * len(lines)
    x, y = (part / TENTHS for part in mark.points[0])
    x -= width * share_behind(mark)
    return Box(x, y, x + width, y + height)


def image(drawing: Drawing, view: Box, label: str, outlines: Iterable[str] = ()) -> str:
    """`outlines` are paths around what differs. A green ring shows where the turtle starts."""
    pixel = view.width / _PIXELS
    frame = f"{view.left:.1f} {-view.top:.1f} {view.width:.1f} {view.height:.1f}"
    parts, room = [], _MAX_PATHS
    for mark in drawing.marks:
        parts.append(element(mark, view))
        if (room := room - len(parts[-1])) < 0:
            break
    if path := "".join(outlines):  # With a white edge, it shows on any colour.
        parts += [
            f'<path d="{path}" stroke="{colour}" stroke-width="{width * pixel:.2f}"/>'
            for colour, width in (("#fff", 4), (_HIGHLIGHT, 2))
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(label)}"'
        f' viewBox="{frame}" width="{_PIXELS}" height="{view.height / pixel:.0f}" fill="none"'
        ' stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">'
        f'<rect x="{view.left:.1f}" y="{-view.top:.1f}" width="100%" height="100%"'
        f' fill="{drawing.ground}" stroke="#999" stroke-width="{2 * pixel:.2f}"/>{"".join(parts)}'
        f'<circle r="{4 * pixel:.2f}" stroke="{_START}" stroke-width="{1.5 * pixel:.2f}"/></svg>'
    )


def sheet(rows: Sequence[tuple[str, Sequence[tuple[str, str]]]]) -> str:
    """One image of several: for each row a heading, and images with their labels."""
    parts, y = [], 0
    for heading, images in rows:
        for line in heading.split("\n") if heading else ():
            parts.append(f'<text x="20" y="{(y := y + 22)}">{escape(line)}</text>')
        for at, (label, svg) in enumerate(images):
            x = 20 + at * (_PIXELS + 20)
            parts.append(f'<text x="{x}" y="{y + 30}" font-weight="bold">{escape(label)}</text>')
            parts.append(f'<g transform="translate({x} {y + 40})">{svg}</g>')
        y += _PIXELS + 60
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * _PIXELS + 60} {y}"'
        f' width="{2 * _PIXELS + 60}" font-family="sans-serif" font-size="14">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def around_pixels(rows: Rows, grid: Grid, view: Box) -> str:
    """A path along the cells of a coarse grid that hold any of them, or lie next to one."""
    cell = max(round(view.size / _CELLS_ACROSS * grid.scale), 1)
    cells = defaultdict[int, int](int)  # Their bits begin one cell to the left of the grid.
    for y, bits in rows.items():
        for first, after in runs_in(bits):
            for row in range(y // cell - 1, y // cell + 2):
                cells[row] |= (8 << (after - 1) // cell) - (1 << first // cell)
    step, parts = cell / grid.scale, []

    def corner(x: int, y: int) -> str:
        return f"M{grid.box.left + (x - 1) * step:.1f} {-grid.box.bottom - y * step:.1f}"

    for y in sorted({*cells, *(row + 1 for row in cells)}):
        flat, upright = runs_in(cells[y] ^ cells[y - 1]), runs_in(cells[y])
        parts += [f"{corner(first, y)}h{(after - first) * step:.1f}" for first, after in flat]
        parts += [f"{corner(x, y)}v{-step:.1f}" for ends in upright for x in ends]
    return "".join(parts)


def around_mark(mark: PenMark, view: Box) -> str:
    box = box_of_text(mark) if mark.kind == "text" else box_of([mark])
    left, bottom, right, top = box.grown(view.size / _CELLS_ACROSS)
    return f"M{left:.1f} {-top:.1f}H{right:.1f}V{-bottom:.1f}H{left:.1f}z"


def _path_along(mark: PenMark) -> str:
    points = " ".join(f"{x / TENTHS:.7g} {-y / TENTHS:.7g}" for x, y in mark.points)
    return f"M{points}" if len(mark.points) > 1 else f"M{points}h0"


def element(mark: PenMark, view: Box) -> str:
    if mark.kind == "fill":
        return f'<path d="{_path_along(mark)}z" fill="{mark.colour}"/>'
    if mark.kind != "text":
        width = max(mark.size, view.width / _PIXELS)
        return f'<path d="{_path_along(mark)}" stroke="{mark.colour}" stroke-width="{width:.3g}"/>'
    x, y = (part / TENTHS for part in mark.points[0])
    return "".join(
        f'<text x="{x:.1f}" y="{-y - mark.size * (0.3 + 1.6 * above):.1f}" fill="{mark.colour}"'
        f' font-family="sans-serif" font-size="{mark.size * 4 / 3:.1f}"'
        f' text-anchor="{_ANCHORS.get(mark.align, "start")}">'
        f"{escape(visible(line, keep=''))}</text>"
        for above, line in enumerate(mark.text.split("\n")[::-1])
    )
