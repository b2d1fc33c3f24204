"""What may hold of the outline of a table, and of the links of a graph."""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Any

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Collection
from grader.recorder.inputs.space.guesses import Mend, Reading, Trait
from grader.recorder.inputs.space.positions import Every, Position, family_of, items_of, with_items

_SQUARE = r"vierkant|square|diagona|evenveel|as many|\w ?(×|\bx\b|\bbij\b|\bby\b) ?\w\b|\dx\d|nxn"


def guess_table(position: Position, row: Collection, seen: list[Any], reading: Reading) -> None:
    def is_square(table: Any) -> bool:
        return all(len(cells) == len(table) for cells in table)

    def is_symmetric(table: Any) -> bool:
        return not is_square(table) or list(map(list, table)) == list(
            map(list, zip(*table, strict=True))
        )

    def as_wide_as(width: Callable[[Any], int]) -> Mend:
        return lambda table, chance: with_items(
            table, (row.resized(cells, width(table), chance) for cells in table)
        )

    def mirrored(table: Any, chance: Chance) -> Any:
        size = range(len(table))
        rows = ([table[min(i, j)][max(i, j)] for j in size] for i in size)
        return with_items(table, (with_items(table[0], cells) for cells in rows))

    rectangle = reading.guess(
        position,
        Trait.RECTANGLE,
        lambda table: len(set(map(len, table))) <= 1,
        as_wide_as(lambda table: len(table[0])),
    )
    if rectangle and all(map(is_square, seen)) and max(map(len, seen)) > 1:
        reading.aim(position.path, _rotated)
        is_likely = reading.prose.is_silent or reading.prose.has(_SQUARE)
        square = reading.guess(
            position,
            Trait.SQUARE,
            is_square,
            as_wide_as(len),
            weaker=rectangle,
            is_likely=is_likely,
        )
        if max(map(len, seen)) > 2:
            reading.guess(position, Trait.SYMMETRIC, is_symmetric, mirrored, weaker=square)


def _rotated(table: Any, chance: Chance) -> Any:
    """With the same items in each row and each column."""
    step, first = chance.pick((1, -1)), table[0] if table else table
    shifts = (step * at % len(first) for at in range(len(first)))
    return with_items(table, (first[shift:] + first[:shift] for shift in shifts)) or table


def guess_graph(position: Position, seen: list[Any], reading: Reading) -> None:
    """Of a graph: pairs of nodes, or each node with its neighbours."""

    def is_symmetric(graph: Any) -> bool:
        return set(_links(graph)) == {(second, first) for first, second in _links(graph)}

    def is_closed(graph: Any) -> bool:
        return all(second in graph for _, second in _links(graph))

    def closed(graph: Any, chance: Chance) -> Any:
        def within(own: Any) -> Any:
            nodes = [node if node in graph else chance.pick(list(graph)) for node in items_of(own)]
            return with_items(
                own, zip(nodes, own.values(), strict=True) if type(own) is dict else nodes
            )

        return {node: within(neighbours) for node, neighbours in graph.items()}

    links = [_links(graph) for graph in seen]
    if type(seen[0]) is dict and not isinstance(
        reading.shapes.get((*position.path, Every.VALUE)), Collection
    ):
        return
    if any({first for first, _ in pairs} & {second for _, second in pairs} for pairs in links):
        reading.guess(position, Trait.NO_CYCLES, _has_no_cycles)
        if type(seen[0]) is dict:
            if reading.guess(position, Trait.CLOSED, is_closed, closed):
                reading.guess(position, Trait.SYMMETRIC, is_symmetric, None)


def _links(graph: Any) -> list[tuple[Any, Any]]:
    """Empty for what is no graph."""
    if type(graph) is dict:
        rows = (
            (node, neighbours)
            for node, neighbours in graph.items()
            if family_of(neighbours) in ("list", "set", "dict")
        )
        pairs = [(node, other) for node, neighbours in rows for other in items_of(neighbours)]
    else:
        pairs = [tuple(pair) for pair in graph if family_of(pair) == "list" and len(pair) == 2]
    return pairs if {type(node) for pair in pairs for node in pair} in ({int}, {str}) else []


def _has_no_cycles(graph: Any) -> bool:
    order: TopologicalSorter[Any] = TopologicalSorter()
    for link in _links(graph):
        order.add(*link)
    try:
        order.prepare()
    except CycleError:
        return False
    return True
