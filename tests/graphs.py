"""Random routes for the property tests."""

import networkx as nx
from hypothesis import strategies as st

import aisearch as ai

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
RULES = {
    "goal_test": ["expand", "generate"],
    "ties": ["low-h", "fifo", "lifo", "alphabetical"],
    "children": ["given", "alphabetical"],
    "repeats": ["improve", "no-reopen", "first", "newest", "path", "allow"],
}
any_rules = st.fixed_dictionaries({name: st.sampled_from(values) for name, values in RULES.items()})
SEARCHES = {
    name: getattr(ai, name)
    for name in (
        "bfs",
        "dfs",
        "ucs",
        "ids",
        "bidirectional",
        "greedy",
        "astar",
        "ida_star",
        "hill_climb",
    )
} | {"dls": lambda problem, **rules: ai.dls(problem, 3, **rules)}


@st.composite
def trips(draw, kinds=KINDS, admissible=True):
    """A graph with loops, free edges and dead ends; a start; goals; an h, often inconsistent."""
    rng = draw(st.randoms(use_true_random=True))
    names = rng.sample("ABCDEFGH", rng.randint(1, 8))
    graph = rng.choice(kinds)()
    graph.add_nodes_from(names)
    for _ in range(rng.randint(len(names) - 1, 2 * len(names) + 2)):
        graph.add_edge(rng.choice(names), rng.choice(names), weight=rng.randint(0, 6))
    goals = names[-rng.choice([1, 1, 2]) :]
    true = true_costs(graph, goals)
    h = {n: rng.randint(0, true.get(n, 9) if admissible else 9) for n in names}
    return graph, names[0], goals, h


def true_costs(graph, goals, weight="weight"):
    backwards = graph.reverse() if graph.is_directed() else graph
    return nx.multi_source_dijkstra_path_length(backwards, set(goals), weight=weight)
