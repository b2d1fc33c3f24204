"""Says how a drawing differs, and finds the line that drew the first wrong stroke."""

import math
from collections.abc import Iterator

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import Cause, Facts
from grader.feedback.causes.programs import never_started
from grader.judge.failure import Failure, Mismatch
from grader.script.drawings.comparing import Overlay, Stray
from grader.script.drawings.model import TENTHS, Drawing, PenMark, box_of, drawing_in, same_colour
from grader.script.drawings.placing import Transform, move_of, resizing_of
from grader.script.drawings.raster import runs_in
from grader.script.steps import Run
from grader.worker.libraries.turtle.colours import NAMED

_Said = tuple[str, dict[str, object]]


def diagnose(failure: Failure, facts: Facts) -> Cause | None:
    """None where it is not the drawing that is wrong."""
    expected = drawing_in(failure.expected[-1])
    actual = drawing_in(failure.observed[-1]) or Drawing()
    if not expected or failure.mismatch not in (Mismatch.FIGURE, Mismatch.CHANCE):
        return None
    if keys := [key for key in expected.events if key not in actual.events]:
        return Cause(Diagnosis.WRONG_OUTPUT, "drawing.events", {"keys": ", ".join(keys)})
    if actual.is_blank and not expected.is_blank:
        idle = never_started(facts.outline) if isinstance(failure.steps[-1], Run) else None
        return idle or Cause(Diagnosis.WRONG_OUTPUT, "drawing.none")
    if failure.mismatch is Mismatch.CHANCE:
        is_of_drawing = failure.expected[-1].printed == failure.observed[-1].printed
        return Cause(Diagnosis.WRONG_RANDOM_USE, "drawing.chance") if is_of_drawing else None
    contrast = Overlay(expected, actual)
    if contrast.has_wrong_ground:
        return Cause(Diagnosis.WRONG_OUTPUT, "drawing.ground", {"colour": _name(expected.ground)})
    if contrast.has_wrong_pose:
        x, y, heading = (f"{part:g}" for part in expected.pose)
        key = "drawing.stands" if any(expected.pose[:2]) else "drawing.looks"
        return Cause(Diagnosis.WRONG_OUTPUT, key, {"x": x, "y": y, "heading": heading})
    if contrast.agrees:
        return None
    wrong = contrast.first_wrong_mark(list(contrast.extra()))
    key, values = next(_differences(contrast, wrong))
    return Cause(Diagnosis.WRONG_OUTPUT, f"drawing.{key}", values, wrong and wrong.place)


def _differences(contrast: Overlay, wrong: PenMark | None) -> Iterator[_Said]:
    """The most telling first."""
    expected, actual = contrast.expected, contrast.actual
    lacking = list(contrast.missing())
    if (texts := contrast.missing_texts) and not lacking:
        yield _about_text(texts[0], contrast.extra_texts)
    if colours := [stray for stray in lacking if stray.paint.is_set]:
        if wrong and _has_shape_of(expected, actual) and _has_shape_of(actual, expected):
            yield (
                "colour",
                _spot_in(colours[-1], contrast) | {"colour": _name(colours[-1].paint.colour)},
            )
    if widths := [paint.width for paint, _ in lacking if paint.width]:
        lines = [mark._replace(sets_size=False) for mark in expected.marks if mark.kind == "line"]
        unsized = iter(lines)
        marks = (next(unsized) if mark.kind == "line" else mark for mark in expected.marks)
        if Overlay(expected.with_marks(marks), actual).agrees:
            yield "width", {"width": widths[-1]}
    if not wrong:
        fills = [
            sum(mark.kind == "fill" for mark in drawing.marks) for drawing in (expected, actual)
        ]
        outlines = expected.with_marks(mark for mark in expected.marks if mark.kind != "fill")
        is_unfilled = fills[0] > fills[1] and Overlay(outlines, actual).agrees
        yield "unfilled" if is_unfilled else "missing", {}
    move = move_of(expected, actual) or resizing_of(expected, actual)
    centres = (box_of(drawing.marks).centre for drawing in (expected, actual))
    # What is only a little off also fits if it is moved a little.
    if move and (move is not Transform.SHIFTED or math.dist(*centres) > 2 * contrast.tolerance):
        yield move, {}
    if wrong:
        yield "wrong" if lacking or texts else "extra", _start_of(wrong)


def _has_shape_of(model: Drawing, other: Drawing) -> bool:
    uncoloured = model.with_marks(mark._replace(sets_colour=False) for mark in model.marks)
    return Overlay(uncoloured, other).agrees


def _about_text(wanted: PenMark, extra: list[PenMark]) -> _Said:
    same = next((mark for mark in extra if mark.text.split() == wanted.text.split()), None)
    if same and wanted.sets_colour and not same_colour(wanted.colour, same.colour):
        return "colour", _start_of(wanted) | {"colour": _name(wanted.colour)}
    values = _start_of(wanted) | {"text": wanted.text, "align": wanted.align}
    return "text-place" if same else "text", values


def _start_of(mark: PenMark) -> dict[str, object]:
    x, y = (round(part / TENTHS) for part in mark.points[0])
    return {"x": x, "y": y}


def _spot_in(stray: Stray, contrast: Overlay) -> dict[str, object]:
    """The middle of the first stretch on its middle row."""
    row, (box, scale) = sorted(stray.rows)[len(stray.rows) // 2], contrast.grid
    first, after = next(runs_in(stray.rows[row]))
    return {
        "x": round(box.left + (first + after) / 2 / scale),
        "y": round(box.bottom + row / scale),
    }


def _name(colour: str) -> str:
    """The plainest that it has."""
    names = (name for name in NAMED if NAMED[name] == colour)
    unusual = ("aqua", "fuchsia")
    return min(
        names, key=lambda name: (not name.isalpha(), name in unusual, len(name)), default=colour
    )
