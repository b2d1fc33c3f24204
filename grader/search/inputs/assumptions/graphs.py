"""What may hold of a graph, whether it is written as neighbours for each node or as edges."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from grader.search.inputs.chance import Assumed, Chance
from grader.search.inputs.positions import Position, changed_at, found_at, items_of, with_items
from grader.search.inputs.reading import Reading
from grader.search.inputs.shapes.containers import Collection

_MOST_DIFFERENT_ENDS = 0.9


class _Edge(NamedTuple):
    start: Any
    end: Any
    rest: tuple[Any, ...]
    """Such as its weight."""

    @property
    def ends(self) -> tuple[Any, Any]:
        return self.start, self.end

    @property
    def back(self) -> "_Edge":
        return _Edge(self.end, self.start, self.rest)


class _Notation(NamedTuple):
    edges: Callable[[Any], list[_Edge]]
    """Raises TypeError or ValueError for a value that is written otherwise."""
    rewritten: Callable[[Any, list[_Edge]], Any]
    nodes: Callable[[Any], list[Any]] | None = None
    """Where the nodes are listed apart from the edges."""


def is_graph(position: Position, reading: Reading) -> bool:
    return _notation_at(position, reading) is not None


def assume_graph(position: Position, reading: Reading) -> None:
    if not (notation := _notation_at(position, reading)):
        return
    subject, (edges_of, rewritten, nodes_of) = position.words, notation

    def assume(
        words: str, mended: Callable[[list[_Edge]], list[_Edge]], witness: str = ""
    ) -> Assumed:
        """`mended` leaves the edges alone where the assumption holds."""

        def holds(graph: Any) -> bool:
            return mended(edges := edges_of(graph)) == edges

        def mend(graph: Any, chance: Chance) -> Any:
            return rewritten(graph, mended(edges_of(graph)))

        return reading.assume(position.path, words, holds, mend, witness)

    if nodes_of:

        def is_closed(graph: Any) -> bool:
            return all(edge.end in nodes_of(graph) for edge in edges_of(graph))

        def closed(graph: Any, chance: Chance) -> Any:
            nodes = nodes_of(graph)
            edges = [edge._replace(end=chance.pick(nodes)) for edge in edges_of(graph)]
            return rewritten(graph, edges)

        reading.assume(position.path, f"every neighbour in {subject} is a node", is_closed, closed)
    assume(f"no node of {subject} has an edge to itself", _without_loops)
    if not assume(f"every edge of {subject} also runs the other way", _both_ways):
        assume(f"{subject} has no cycles", _without_cycles)
    assume(f"{subject} has no rings, whichever way its edges run", _as_forest, r"tree|boom")
    assume(f"{subject} has no edge twice", _without_repeats)

    def nodes(graph: Any) -> list[Any]:
        ends = [node for edge in edges_of(graph) for node in edge.ends]
        return list(dict.fromkeys([*(nodes_of(graph) if nodes_of else ()), *ends]))

    def is_connected(graph: Any) -> bool:
        edges = _both_ways(edges_of(graph))
        return all(len(_reached(one, edges)) == len(nodes(graph)) for one in nodes(graph)[:1])

    reading.assume(position.path, f"{subject} is in one piece", is_connected)
    if not nodes_of and len(position.path) == 1:
        _assume_nodes(position, nodes, reading)


def _assume_nodes(graph: Position, nodes: Callable[[Any], list[Any]], reading: Reading) -> None:
    """Of the other arguments, beside edges: their nodes stand at two positions at once."""
    for other in [one for one in reading.positions.values() if len(one.path) == 1]:

        def is_node(values: Any, other: Position = other) -> bool:
            return found_at(other.path, values)[0] in nodes(found_at(graph.path, values)[0])

        def as_node(values: Any, chance: Chance, other: Position = other) -> Any:
            options = nodes(found_at(graph.path, values)[0])
            return changed_at(other.path, values, lambda old: chance.pick(options or [old]))

        if other != graph and {type(one) for one in reading.seen(other.path)} in ({int}, {str}):
            reading.assume((), f"{other.words} is a node of {graph.words}", is_node, as_node)


def _notation_at(position: Position, reading: Reading) -> _Notation | None:
    if position.repeats or not isinstance(reading.shapes[position.path], Collection):
        return None
    seen = reading.seen(position.path)
    return next((one for one in _notations(seen) if _fits(one, seen)), None)


def _notations(seen: Sequence[Any]) -> list[_Notation]:
    """Those that these values may be written in."""
    if all(type(one) is dict for one in seen):
        like = next((row for one in seen for row in one.values() if row), None)
        return [
            _Notation(_neighbours, partial(_with_neighbours, like), list),
            _Notation(_keyed_edges, lambda _, edges: {e.ends: e.rest[0] for e in edges}),
        ]
    if not all(type(one) in (list, tuple) for one in seen):
        return []
    like = next((row for one in seen for row in one if row), None)
    if len({len(row) if type(row) in (list, tuple) else 0 for one in seen for row in one}) == 1:
        return [_Notation(_listed_edges, partial(_with_listed_edges, like))]
    return [_Notation(_neighbours, partial(_with_neighbours, like), lambda g: [*range(len(g))])]


def _fits(notation: _Notation, seen: Sequence[Any]) -> bool:
    """The nodes of a graph come back: points, intervals and rows of a table seldom do."""
    try:
        graphs = list(map(notation.edges, seen))
    except (TypeError, ValueError):
        return False
    ends = [[node for edge in edges for node in edge.ends] for edges in graphs]
    if {type(node) for own in ends for node in own} not in ({int}, {str}):
        return False
    if nodes := notation.nodes:
        pairs = zip(seen, graphs, strict=True)
        known = [edge.end in nodes(graph) for graph, edges in pairs for edge in edges]
        return all(known) or (type(seen[0]) is dict and 2 * sum(known) >= len(known))
    recur = sum(len(set(one)) for one in ends) <= _MOST_DIFFERENT_ENDS * sum(map(len, ends))
    has_path = any({one.start for one in edges} & {one.end for one in edges} for edges in graphs)
    return recur and has_path


def _neighbours(graph: Any) -> list[_Edge]:
    edges = []
    for node, row in graph.items() if type(graph) is dict else enumerate(graph):
        if type(row) not in (list, tuple, set, dict):
            raise TypeError("no neighbours")
        for entry in row.items() if type(row) is dict else items_of(row):
            end, *rest = entry if type(entry) in (list, tuple) else [entry]
            edges.append(_Edge(node, end, tuple(rest)))
    return edges


def _with_neighbours(like: Any, graph: Any, edges: list[_Edge]) -> Any:
    """The graph with these edges. `like` is how an example writes one node's neighbours."""

    def row(node: Any) -> Any:
        own = [(edge.end, *edge.rest) for edge in edges if edge.start == node]
        if type(like) is dict:
            return dict(own)
        entry = items_of(like)[0]
        return type(like)(
            type(entry)(one) if type(entry) in (list, tuple) else one[0] for one in own
        )

    if type(graph) is dict:
        return {node: row(node) for node in graph}
    return with_items(graph, map(row, range(len(graph))))


def _keyed_edges(graph: Any) -> list[_Edge]:
    if not all(type(key) is tuple for key in graph):
        raise TypeError("no edges")
    return [_Edge(start, end, (weight,)) for (start, end), weight in graph.items()]


def _listed_edges(graph: Any) -> list[_Edge]:
    if not all(type(row) in (list, tuple) and 2 <= len(row) <= 3 for row in graph):
        raise TypeError("no edges")
    return [_Edge(start, end, tuple(rest)) for start, end, *rest in graph]


def _with_listed_edges(like: Any, graph: Any, edges: list[_Edge]) -> Any:
    return with_items(graph, [type(like)((*edge.ends, *edge.rest)) for edge in edges])


def _without_loops(edges: list[_Edge]) -> list[_Edge]:
    return [edge for edge in edges if edge.start != edge.end]


def _without_repeats(edges: list[_Edge]) -> list[_Edge]:
    return [one for at, one in enumerate(edges) if one.ends not in (e.ends for e in edges[:at])]


def _both_ways(edges: list[_Edge]) -> list[_Edge]:
    if all(edge.back in edges for edge in edges):
        return edges
    return _without_repeats([one for edge in edges for one in (edge, edge.back)])


def _without_cycles(edges: list[_Edge]) -> list[_Edge]:
    kept: list[_Edge] = []
    for edge in edges:
        if edge.start == edge.end or edge.start not in _reached(edge.end, kept):
            kept.append(edge)
    return kept


def _as_forest(edges: list[_Edge]) -> list[_Edge]:
    kept: list[_Edge] = []
    for edge in edges:
        if edge.back in kept or edge.start not in _reached(edge.end, _both_ways(kept)):
            kept.append(edge)
    return kept


def _reached(node: Any, edges: list[_Edge]) -> set[Any]:
    found = {node}
    while more := {edge.end for edge in edges if edge.start in found} - found:
        found |= more
    return found
