"""Draws a problem or a NetworkX graph on its own."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count, islice, pairwise
from typing import TYPE_CHECKING, Any

from aisearch.andor.reduction import Reduction
from aisearch.errors import InputError, brief, suggestion, whole
from aisearch.games.game import Game
from aisearch.scene import Scene
from aisearch.statespace.atlas import (
    MAX_EDGES,
    MAX_VERTICES,
    Atlas,
    graph_atlas,
    map_of,
    tag_ends,
)
from aisearch.statespace.guards import guard_h
from aisearch.statespace.problem import Problem
from aisearch.statespace.space import as_graph, walk
from aisearch.words import Words

if TYPE_CHECKING:
    import networkx as nx

    from aisearch.views.figure import Picture

NEAR_STATES = 30


def draw(
    thing: Problem[Any] | Reduction | Game | nx.Graph[Any],
    lang: str | None = None,
    *,
    title: str = "",
    path: Iterable[Any] | None = None,
    edge_label: str | None = None,
    nodes: int | None = None,
) -> Picture:
    """A problem or a graph as a Matplotlib figure, with a ``path`` through it marked.

    Nodes show their ``label`` and ``h`` attributes, at their ``pos``. Edges show the attribute
    ``edge_label``: by default ``label``, or else ``weight`` unless all are 1. A directed tree is
    drawn from its root down. A problem with no map shows the ``nodes`` states nearest its start.

    >>> draw(state_space(hanoi(2))).alt
    'A graph. Nodes (9): 11, 12, 13, 32, 23, 31, 33, 21, 22. Edges: 12.'
    """
    from aisearch.views.figure import picture

    if isinstance(thing, Game):
        return thing.draw(lang, title=title)
    if isinstance(thing, Reduction):
        return thing.draw(lang, title=title, nodes=nodes)
    say = Words(lang)
    scene = Scene(say.lang, title, legend={"solution": say("legend.solution")})
    most = None if nodes is None else min(whole("nodes", nodes, least=1), MAX_VERTICES)
    if isinstance(thing, Problem):
        atlas = _problem(thing, scene, say, edge_label, most or NEAR_STATES)
    else:
        atlas = _graph(thing, scene, say, edge_label, most or MAX_VERTICES)
    states = list(() if path is None else path)
    # In a tangle, the other edges step back so that the path can be followed.
    for edge in (
        atlas.panel.edges if states and len(atlas.panel.edges) > 2 * len(atlas.vertices) else []
    ):
        edge.mark = "cut"
    for state in states:
        if not atlas.panel.walls and state not in atlas.vertices:
            mend = suggestion(state, atlas.vertices)
            raise InputError(f"The path's state {brief(state)} is not in the picture. {mend}")
        atlas.vertex(state).mark = "solution"
    for a, b in pairwise(states):
        if not atlas.panel.walls and (a, b) not in atlas.edges:
            raise InputError(f"The path goes from {brief(a)} to {brief(b)}, but no edge does.")
        atlas.point(a, b, "solution")
    scene.panels.append(atlas.panel)
    names = [vertex.label for vertex in atlas.vertices.values()]
    listed, edges = say.some(names[:20], len(names)), len(atlas.panel.edges)
    scene.alt = scene.alt or say("panel.graph", n=len(names), names=listed, edges=edges)
    return picture(scene, most)


def _problem(
    problem: Problem[Any], scene: Scene, say: Words, edge_label: str | None, most: int
) -> Atlas:
    if atlas := map_of(problem, say, count(), problem.h and guard_h(problem, None, signed=True)):
        ends = {"start": problem.start, "goal": (problem.goals or [None])[0]}
        if walls := problem.walls:
            scene.alt = say("panel.grid", rows=len(walls), columns=len(walls[0]), **ends)
        return atlas
    found = list(islice(walk(problem, MAX_EDGES), most + 1))
    if len(found) > most:
        scene.notes.append(say("note.near", n=most))
    return _graph(as_graph(problem, dict(found[:most])), scene, say, edge_label, most)


def _graph(
    graph: nx.Graph[Any], scene: Scene, say: Words, edge_label: str | None, most: int
) -> Atlas:
    import networkx as nx

    if not isinstance(graph, nx.Graph) or not graph:
        raise InputError(f"draw needs a problem or a graph with some nodes, not {brief(graph)}.")
    if len(graph) > most or graph.number_of_edges() > MAX_EDGES:
        total, graph = len(graph), _part(graph, most)
        scene.notes.append(say("note.part", n=len(graph), total=total))
    if edge_label is None:
        edge_label = "label" if any("label" in d for *_, d in graph.edges(data=True)) else "weight"
    starts, goals = (
        [n for n, data in graph.nodes.items() if data.get(role) is True]
        for role in ("start", "goal")
    )
    atlas = graph_atlas(graph, None, edge_label, *starts[:1])
    tag_ends(atlas, say, starts, goals)
    placed = all(vertex.pos for vertex in atlas.panel.vertices)
    if (
        not placed
        and isinstance(graph, nx.DiGraph)
        and nx.is_branching(graph)
        and graph.number_of_edges()
    ):
        # A tree lists parents first, and each one's children in their own order.
        order = [node for node, parents in graph.in_degree if not parents]
        for node in order:
            order.extend(graph[node])
        atlas.panel.kind, atlas.panel.vertices = "tree", [atlas.vertices[node] for node in order]
    return atlas


def _part(graph: nx.Graph[Any], most: int) -> nx.Graph[Any]:
    """The nodes nearest to the first one, as many as a picture holds."""
    import networkx as nx

    near = (node for layer in nx.bfs_layers(graph, [next(iter(graph))]) for node in layer)
    chosen = list(dict.fromkeys([*islice(near, most), *islice(graph, most)]))[:most]
    while graph.subgraph(chosen).number_of_edges() > MAX_EDGES and len(chosen) > 1:
        chosen = chosen[: len(chosen) * 3 // 4]
    part, inside = graph.__class__(**graph.graph), set(chosen)
    part.add_nodes_from((node, graph.nodes[node]) for node in chosen)
    part.add_edges_from(edge for edge in graph.edges(chosen, data=True) if edge[1] in inside)
    return part
