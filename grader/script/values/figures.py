"""What counts of a matplotlib figure: the kind, data and labels of each plot, and never a pixel.

matplotlib is recognised by name. What a figure leaves empty is left out, and so is free.
A turtle's drawing has only its entry here, and the rest in `grader.script.drawings`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from grader.script.values.base import Encoding, ValueComparison, ValueType, comes_from
from grader.script.values.stand_ins import Instance

SAVED = "(a figure)"
"""What a file holds in which a figure with something in it was saved."""
MAX_DRAWN_POINTS, MAX_DRAWN_LENGTH = 100_000, 1_000_000
"""Of a turtle's drawing: its corners and letters, and all of its lines together."""

_NAMING_FORMATTERS = ("StrCategoryFormatter", "FixedFormatter", "FuncFormatter")
_Naming = Callable[[float], object]


class Plots(ValueType):
    tag, plain = "figure", False
    library = ("matplotlib", "Figure", "Axes")

    def encode(self, value: Any, encoding: Encoding) -> object:
        return encoding.one(of_figure(value) if _is(value, "Figure") else _of_axes(value))


class Canvases(ValueType):
    tag, plain = "drawing", False
    library = ("grader", "Drawing")

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {self.tag: value.as_data()}

    def decode(self, data: Any) -> object:
        from grader.script.drawings.model import read  # Most exercises do without.

        return read(data)

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        from grader.script.drawings.placing import look_alike  # As above.

        return look_alike(expected, actual, how.position)


def is_drawing(figure: object) -> bool:
    return Canvases().recognises(type(figure))


def of_figure(figure: Any) -> Instance:
    charts = [_of_axes(axes) for axes in figure.axes if axes.get_label() != "<colorbar>"]
    charts = [chart for chart in charts if "plots" in chart.attributes]
    return _without_empty("Figure", axes=charts, title=figure.get_suptitle())


def _of_axes(axes: Any) -> Instance:
    found = list(_plots(axes, _naming(axes.xaxis), _naming(axes.yaxis)))
    legend = axes.get_legend() or next(iter(axes.figure.legends), None)
    entries = [text.get_text() for text in legend.get_texts()] if legend else []
    # `legend(["a", "b"])` names the plots in their order.
    is_by_order = not any(label in entries for label, _ in found)
    for (label, plot), entry in zip(found, entries + [""] * len(found), strict=False):
        own = label if label in entries else ""
        if name := entry if is_by_order else own:
            plot.attributes["label"] = name
    return _without_empty(
        "Axes",
        plots=sorted((plot for _, plot in found), key=_order),
        title=next(filter(None, map(axes.get_title, ("center", "left", "right"))), ""),
        xlabel=axes.get_xlabel(),
        ylabel=axes.get_ylabel(),
        legend=sorted(entries),
        xscale=axes.get_xscale().replace("linear", ""),
        yscale=axes.get_yscale().replace("linear", ""),
    )


def _plots(axes: Any, across: _Naming, up: _Naming) -> Iterator[tuple[str, Instance]]:
    def points(kind: str, pairs: Iterable[Any]) -> Instance:
        pairs = sorted(pairs) if kind == "scatter" else list(pairs)
        return Instance(kind, {"x": [across(x) for x, _ in pairs], "y": [up(y) for _, y in pairs]})

    for line in axes.lines:
        is_dots = line.get_linestyle() == "None"
        if pairs := line.get_xydata().tolist():
            yield line.get_label(), points("scatter" if is_dots else "line", pairs)
    bars = [container for container in axes.containers if _is(container, "BarContainer")]
    for group in bars:
        yield group.get_label(), _bars(group, across, up)
    for shapes in axes.collections:
        if _is(shapes, "PathCollection"):
            yield shapes.get_label(), points("scatter", shapes.get_offsets().data.tolist())
        elif _is(shapes, "QuadMesh"):
            yield "", Instance("image", {"values": shapes.get_array().tolist()})
        else:
            corners = (pair for path in shapes.get_paths() for pair in path.vertices.tolist())
            yield shapes.get_label(), points("area", corners)
    for image in axes.images:
        yield "", Instance("image", {"values": image.get_array().tolist()})
    in_bars = {id(bar) for group in bars for bar in group}
    for patch in (shape for shape in axes.patches if id(shape) not in in_bars):
        if not _is(patch, "Wedge", "Shadow"):
            corners = patch.get_patch_transform().transform(patch.get_path().vertices)
            yield patch.get_label(), points("area", corners.tolist())
    if wedges := [shape for shape in axes.patches if _is(shape, "Wedge")]:
        # matplotlib works these out in 32 bits, from wherever the first wedge begins.
        shares = [round(float(wedge.theta2 - wedge.theta1) / 360, 5) for wedge in wedges]
        labels = [wedge.get_label() for wedge in wedges]
        named = any(label and not label.startswith("_") for label in labels)
        yield "", _without_empty("pie", shares=shares, labels=labels if named else [])


def _bars(group: Any, across: _Naming, up: _Naming) -> Instance:
    """A histogram is bars too. Their width is a matter of style."""
    if group.orientation == "horizontal":
        kind, names, naming = "barh", ("y", "width", "left"), up
        bars = [(bar.get_y() + bar.get_height() / 2, bar.get_width(), bar.get_x()) for bar in group]
    else:
        kind, names, naming = "bar", ("x", "height", "bottom"), across
        bars = [(bar.get_x() + bar.get_width() / 2, bar.get_height(), bar.get_y()) for bar in group]
    bars.sort(key=lambda bar: bar[0])
    places = [naming(float(bar[0])) for bar in bars]
    sizes, bases = ([float(bar[at]) for bar in bars] for at in (1, 2))
    return Instance(kind, dict(zip(names, (places, sizes, bases), strict=True)))


def _naming(axis: Any) -> _Naming:
    """Along an axis with named ticks, a position counts by the name that stands there."""
    formatter, locator = axis.get_major_formatter(), axis.get_major_locator()
    names: dict[float, str] = {}
    if _is(formatter, *_NAMING_FORMATTERS) and _is(locator, "StrCategoryLocator", "FixedLocator"):
        places = list(locator())
        names = dict(zip(places, formatter.format_ticks(places), strict=True))

    def naming(position: float) -> object:
        nearest = min(names, key=lambda place: abs(place - position), default=None)
        if nearest is None or not abs(nearest - position) < 0.5:
            return position
        try:
            return float(names[nearest])
        except ValueError:
            return names[nearest]

    return naming


def _order(plot: Instance) -> str:
    """One that does not hang on which plot was drawn first, or on a float's last digits."""
    data = (value for name, value in plot.attributes.items() if name != "label")
    cells = (cell for value in data for cell in (value if isinstance(value, list) else ()))
    return repr(
        [plot.kind, *(f"{cell + 0:.5e}" if type(cell) is float else cell for cell in cells)]
    )


def _without_empty(kind: str, **attributes: object) -> Instance:
    return Instance(kind, {name: value for name, value in attributes.items() if value})


def _is(value: object, *names: str) -> bool:
    return comes_from(type(value), "matplotlib", *names)
