"""The problem of getting from one node of a NetworkX graph to another."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from aisearch.costs import as_cost, as_number
from aisearch.errors import InputError, brief, suggestion
from aisearch.states import PLAIN, require_hashable
from aisearch.statespace.problem import Heuristic, Move, Problem, as_function

if TYPE_CHECKING:
    import networkx as nx

Table = dict[Any, tuple[Move[Any], ...]]


class Roads:
    """A graph as it was when a route was made: its moves, checked, and its attributes."""

    def __init__(self, graph: nx.Graph[Any], weight: str) -> None:
        import networkx as nx

        if not isinstance(graph, nx.Graph):
            raise InputError(
                f"A route needs a NetworkX graph, but was given a {type(graph).__name__}. "
                "Make one with parse_graph(text) or networkx.Graph(edges)."
            )
        self.weight = weight
        self.directed, self.multi = graph.is_directed(), graph.is_multigraph()
        self.about = dict(graph.graph)
        self.nodes = {node: data.copy() for node, data in graph.nodes.items()}
        self._edges = {
            u: {v: _copy_parallel(data) if self.multi else data.copy() for v, data in near.items()}
            for u, near in graph.adjacency()
        }
        self.moves = self._quick_moves() or self._careful_moves()

    def _quick_moves(self) -> Table | None:
        """The moves of the usual graph, with one plain cost on each edge; otherwise None."""
        if self.multi:
            return None
        # Equal nodes become one object, which a search then recognises without comparing.
        key, same = self.weight, {node: node for node in self.nodes}
        moves: dict[Any, Any] = {
            u: tuple([(w := same[v], w, data.get(key)) for v, data in near.items()])
            for u, near in self._edges.items()
        }
        costs = [cost for row in moves.values() for _, _, cost in row]
        plain = costs and set(map(type, costs)) <= {int, float}
        # A NaN or an infinite cost spoils the sum.
        return moves if plain and min(costs) >= 0 and sum(costs) < math.inf else None

    def _careful_moves(self) -> Table:
        parallel = {
            u: {v: list(data.values()) if self.multi else [data] for v, data in near.items()}
            for u, near in self._edges.items()
        }
        every = [data for near in parallel.values() for edges in near.values() for data in edges]
        weighted = any(self.weight in data for data in every)
        if not weighted and every and self.weight != "weight":
            names = sorted({str(name) for data in every for name in data})
            mend = suggestion(self.weight, names) if names else "Leave weight= out."
            raise InputError(f"No edge has the attribute {brief(self.weight)}. {mend}")

        def cost(u: Any, v: Any, data: Mapping[str, Any]) -> Any:
            if not weighted:
                return 1
            if type(value := data.get(self.weight)) is int and value >= 0:
                return value
            edge = f"the edge from {brief(u)} to {brief(v)}"
            if self.weight not in data:
                raise InputError(
                    f"The cost of {edge} is missing: it has no {self.weight!r}, though other "
                    "edges do. Give every edge a cost, or none."
                )
            return as_cost(value, f"The cost of {edge}")

        return {
            u: tuple((v, v, min(cost(u, v, d) for d in edges)) for v, edges in near.items())
            for u, near in parallel.items()
        }

    @cached_property
    def moves_back(self) -> Table:
        """For each node, the moves that lead to it."""
        into: dict[Any, list[Move[Any]]] = {node: [] for node in self.moves}
        for u, row in self.moves.items():
            for _, v, cost in row:
                if self.directed:
                    into[v].append((v, u, cost))
                else:
                    into[u].append((u, v, cost))
        return {node: tuple(row) for node, row in into.items()}

    @cached_property
    def graph(self) -> nx.Graph[Any]:
        """A frozen graph. It is built when first asked for, since no search needs it."""
        import networkx as nx

        kinds: list[list[Any]] = [[nx.Graph, nx.MultiGraph], [nx.DiGraph, nx.MultiDiGraph]]
        graph = kinds[self.directed][self.multi]()
        graph.graph.update(self.about)
        graph.add_nodes_from(self.nodes.items())
        edges = [(u, v, data) for u, near in self._edges.items() for v, data in near.items()]
        if self.multi:
            graph.add_edges_from((u, v, k, d) for u, v, data in edges for k, d in data.items())
        else:
            graph.add_edges_from(edges)
        # Adding undirected edges loses the order of each node's neighbours: put it back.
        for u, near in graph.adjacency():
            for v in self._edges[u]:
                near[v] = near.pop(v)
        frozen: nx.Graph[Any] = nx.freeze(graph)
        return frozen

    def require(self, node: object, what: str) -> None:
        require_hashable(node, what)
        if node not in self.nodes:
            mend = suggestion(node, self.nodes) if self.nodes else "The graph is empty."
            raise InputError(f"{what} {brief(node)} is not in the graph. {mend}")

    def straight_line(self, goals: list[Any]) -> dict[Any, int] | None:
        """A consistent h from the nodes' positions, if all have one.

        It is the distance to the nearest goal, at the least cost for distance of any edge.
        """
        pos: dict[Any, Any] = {node: data.get("pos") for node, data in self.nodes.items()}
        if any(place is None for place in pos.values()):
            return None
        moves = [(math.dist(pos[u], pos[v]), c) for u, row in self.moves.items() for _, v, c in row]
        rate = min((cost / length for length, cost in moves if length), default=0)
        # Whole estimates read better, and stay consistent where the costs are whole.
        tidy: Any = math.floor if all(type(cost) is int for _, cost in moves) else float
        rate *= 1 - 1e-9
        return {u: tidy(rate * min(math.dist(pos[u], pos[g]) for g in goals)) for u in pos}


def _copy_parallel(edges: Mapping[Any, Any]) -> dict[Any, Any]:
    return {key: data.copy() for key, data in edges.items()}


class Route(Problem[Any]):
    """A problem whose states are the nodes of a graph. A move's action is the node it leads to."""

    goals: list[Any]

    def __init__(self, roads: Roads, start: Any, goal: Any, h: Heuristic[Any] | None) -> None:
        several = isinstance(goal, list | set) or (
            isinstance(goal, frozenset) and goal not in roads.nodes
        )
        goals = list(goal) if several else [goal]
        roads.require(start, "The start")
        if not goals:
            raise InputError("The list of goals is empty. Name at least one node.")
        for node in goals:
            roads.require(node, "The goal")
        wanted = frozenset(goals)
        if not isinstance(goal, list) and several:
            # A set's own order changes from one Python process to the next.
            goals = [node for node in roads.nodes if node in wanted]
        self.roads = roads
        super().__init__(
            start,
            wanted.__contains__,
            roads.moves.__getitem__,
            _checked(h, roads) if isinstance(h, Mapping) else h,
            goals=goals,
            back=lambda node: roads.moves_back[node],
            look=roads.about.get("look", PLAIN),
        )
        self.sound = (self.moves, self.back, self.h if isinstance(h, Mapping) else None)

    @property
    def graph(self) -> nx.Graph[Any]:
        """A frozen copy of the graph."""
        return self.roads.graph

    def between(self, start: Hashable, goal: Any) -> Route:
        """Another trip on the same map, without checking and copying it again.

        An h belongs to its goal. For a new goal, h is the straight line where the nodes have
        positions; otherwise there is none.

        >>> trip = romania().between("Lugoj", "Iasi")
        >>> astar(trip).cost == ucs(trip).cost
        True
        """
        trip = Route(self.roads, start, goal, None)
        if set(trip.goals) != set(self.goals):
            return Route(self.roads, start, goal, self.roads.straight_line(trip.goals))
        trip = copy.copy(self)
        trip.start = start
        return trip


def _checked(h: Mapping[Any, float], roads: Roads) -> Callable[[Any], float]:
    """A table's estimates, all checked now, so that a slip shows whichever way a search goes."""
    look_up = as_function(h)
    table = {node: look_up(node) for node in roads.nodes}
    for node, value in table.items():
        if type(value) not in (int, float) or not value >= 0:
            table[node] = as_number(value, f"h({brief(node)})")
    return table.__getitem__


def route(
    graph: nx.Graph[Any],
    start: Hashable,
    goal: Any,
    h: Heuristic[Any] | None = None,
    weight: str = "weight",
) -> Route:
    """The problem of going from ``start`` to ``goal``: a node, or a list or set of nodes.

    ``h`` is a dict or a function; by default, the nodes' ``"h"`` attribute. A graph with no
    weights has unit costs. Later edits to the graph change nothing here.

    >>> trip = route(parse_graph("S A 1\\nS G 5\\nA G 2"), "S", "G")
    >>> ucs(trip).path
    ['S', 'A', 'G']
    """
    roads = Roads(graph, weight)
    if h is None:
        # Looked up only when a search asks, since a blind search needs no complete h.
        own = {node: data["h"] for node, data in roads.nodes.items() if "h" in data}
        h = as_function(own) if own else None
    return Route(roads, start, goal, h)
