"""All the states that can be reached from a problem's start."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aisearch.errors import InputError
from aisearch.run import LIMIT
from aisearch.states import PLAIN
from aisearch.statespace.driver import blind
from aisearch.statespace.frontier import Queue
from aisearch.statespace.loop import open_closed
from aisearch.statespace.problem import Move, Problem, S
from aisearch.watching import GiveUp, Watch

if TYPE_CHECKING:
    import networkx as nx

Space = dict[S, Sequence[Move[S]]]


def walk(problem: Problem[S], limit: int | None) -> Iterator[tuple[S, Sequence[Move[S]]]]:
    """Each reachable state with its moves, nearest first. Goals do not stop it."""
    task = blind(problem, {"limit": limit}, repeats="first")._replace(is_goal=lambda state: False)
    for node, moves, *_ in open_closed(task, Queue()):
        if node and moves is not None:
            yield node.state, moves


def reachable(problem: Problem[S], limit: int | None) -> Space[S]:
    """The whole walk, or an error: a part of a space would give wrong answers."""
    space: Space[S] = {}
    limit = blind(problem, {"limit": limit}, repeats="first").rules.limit
    generated = 0
    try:
        with Watch(limit, problem.start) as watch:
            next_look = 0.0
            for state, moves in walk(problem, limit):
                space[state] = moves
                if (generated := generated + len(moves)) > next_look:
                    next_look = watch.look(generated, state)
    except GiveUp:
        raise InputError(
            f"The state space is too big, or endless: new states were still coming after "
            f"{len(space):,} of them (limit={limit:,} nodes). "
            "Use a smaller problem, or raise limit=."
        ) from None
    return space


def as_graph(problem: Problem[S], space: Space[S]) -> nx.DiGraph[S]:
    """The states of a space, and the cheapest move between each pair."""
    import networkx as nx

    graph: nx.DiGraph[S] = nx.DiGraph()
    if problem.look is not PLAIN:
        graph.graph["look"] = problem.look
    graph.add_nodes_from([(state, {"goal": bool(problem.is_goal(state))}) for state in space])
    if problem.start in graph:
        graph.nodes[problem.start]["start"] = True
    for state, moves in space.items():
        best: dict[S, Move[S]] = {}
        for move in moves:
            if move[1] in space and move[2] < best.setdefault(move[1], move)[2]:
                best[move[1]] = move
        graph.add_edges_from((state, v, {"action": a, "weight": c}) for a, v, c in best.values())
    return graph


def state_space(problem: Problem[S], *, limit: int | None = LIMIT) -> nx.DiGraph[S]:
    """The reachable states as a graph. Edges have ``action`` and ``weight``; nodes have ``goal``.

    >>> len(state_space(jugs(5, 6, target=2)))
    22
    """
    return as_graph(problem, reachable(problem, limit))
