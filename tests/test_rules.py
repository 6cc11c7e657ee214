"""Every rule, against a search written the slow way: with plain lists, as on paper."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from graphs import any_rules, trips
from hypothesis import assume, given, settings

import aisearch as ai


def on_paper(name, graph, start, goals, h, goal_test, ties, children, repeats):
    """The path, the counts, and OPEN and CLOSED after each step. A node is a path and its g."""

    def rank(node):
        state = node[0][-1]
        estimate = 0 if name == "ucs" else h[state]
        f = estimate if name == "greedy" else node[1] + estimate
        return f, {"low-h": estimate, "alphabetical": state}.get(ties, 0)

    def in_order():
        if name in ("bfs", "dfs"):
            return list(OPEN)
        return sorted(OPEN[::-1] if ties == "lifo" else OPEN, key=rank)

    OPEN, CLOSED, rows, expanded, generated, largest = [([start], 0)], [], [], 0, 0, 1
    found = [start] if goal_test == "generate" and start in goals else None
    while OPEN and not found and generated < 150:
        node = in_order()[0]
        OPEN[:] = [other for other in OPEN if other is not node]
        CLOSED.append(node)
        (path, g), new = node, []
        if goal_test == "expand" and path[-1] in goals:
            found = path
        else:
            expanded += 1
        for state in (
            [] if found else (sorted if children == "alphabetical" else list)(graph[path[-1]])
        ):
            generated += 1
            child = [*path, state], g + graph[path[-1]][state]["weight"]
            waiting, closed = ([n for n in nodes if n[0][-1] == state] for nodes in (OPEN, CLOSED))
            better = all(child[1] < n[1] for n in waiting + closed)
            keep = {
                "improve": better,
                "no-reopen": better and not closed,
                "first": not waiting + closed,
                "newest": not closed,
                "path": state not in path,
                "allow": True,
            }[repeats]
            if keep:
                if repeats not in ("path", "allow"):
                    OPEN[:] = [n for n in OPEN if n[0][-1] != state]
                    CLOSED[:] = [n for n in CLOSED if n[0][-1] != state]
                new.append(child)
                if goal_test == "generate" and state in goals:
                    found = child[0]
                    break
        OPEN[:] = new + OPEN if name == "dfs" else OPEN + new
        largest = max(largest, len(OPEN))
        rows.append((path[-1], [n[0][-1] for n in in_order()], [n[0][-1] for n in CLOSED]))
    assume(generated < 150)
    return found, (expanded, generated, largest), rows


@pytest.mark.parametrize("name", ["bfs", "dfs", "ucs", "greedy", "astar"])
@settings(max_examples=300)
@given(trip=trips([nx.Graph, nx.DiGraph], admissible=False), rules=any_rules)
def test_the_run_and_its_table_are_as_on_paper(name, trip, rules):
    path, counts, rows = on_paper(name, *trip, **rules)
    run = getattr(ai, name)(ai.route(*trip), **rules)
    assert run.path == path
    assert (run.expanded, run.generated, run.max_open) == counts
    assert run.order == [taken for taken, _, _ in rows]
    for (taken, OPEN, CLOSED), row in zip(rows, run.table().scene.rows[1:], strict=True):
        names = [[item.name for item in cell if item.name] for cell in row]
        assert (names[1], names[3], names[4]) == ([taken], OPEN[:30], CLOSED[-30:])


@given(trips(admissible=False))
def test_hill_climbing_takes_the_best_child_while_h_falls(trip):
    graph, state, goals, h = trip
    walk = [state]
    while state not in goals and (lower := [v for v in graph[state] if h[v] < h[state]]):
        walk.append(state := min(lower, key=h.get))
    run = ai.hill_climb(ai.route(*trip))
    assert run.order == walk
    assert run.status == ("solved" if state in goals else "gave up")


def test_hill_climbing_takes_a_negative_h():
    peak = ai.Problem(0, lambda n: n == 3, lambda n: [("-", n - 1, 1), ("+", n + 1, 1)])
    assert ai.hill_climb(peak, lambda n: (n - 3) ** 2 - 100).path == [0, 1, 2, 3]


def test_deepening_shows_every_pass():
    trip = ai.route(ai.parse_graph("S A\nS B\nB G", directed=True), "S", "G")
    run = ai.ids(trip)
    assert "".join(run.order) == "S" + "SAB" + "SABG"
    assert [row for row in run.table().scene.rows if isinstance(row, str)] == [
        f"Pass {depth + 1}: depth limit {depth}" for depth in range(3)
    ]


def test_bidirectional_grows_the_smaller_side():
    fan = ai.parse_graph("S A\nS B\nS C\nC D\nD E\nE G")
    assert ai.bidirectional(ai.route(fan, "S", "G")).order == ["S", "G", "E", "D", "C"]


def test_a_repeated_move_does_not_put_the_first_child_last():
    moves = {"S": [(1, "A", 1), (2, "B", 1), (3, "A", 1)], "A": [], "B": []}
    assert ai.dfs(ai.Problem("S", lambda s: False, moves.get)).order == ["S", "A", "B"]


def test_rounding_noise_breaks_no_tie_and_raises_no_bound():
    graph = ai.parse_graph("S A 0.1\nA X 0.2\nS B 0.15\nB Y 0.15\nX G 0", directed=True)
    trip = ai.route(graph, "S", "G", h=dict.fromkeys(graph, 0) | {"S": 0.3})
    assert ai.ucs(trip).order == ["S", "A", "B", "X", "Y", "G"]
    assert ai.ida_star(trip).bounds == [0.3]
    assert ai.audit(trip).admissible


@pytest.mark.parametrize("unit", [10**30, Fraction(1, 3), 1e-15, np.uint8(60)])
def test_costs_of_any_size_and_type_stay_right(unit):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(
        [(0, 1, 4 * unit), (0, 2, unit), (2, 1, 2 * unit), (1, 3, 4 * unit)]
    )
    run = ai.ucs(ai.route(graph, 0, 3))
    assert run.path == [0, 2, 1, 3]
    assert run.cost == (
        pytest.approx(7e-15, abs=0) if unit == 1e-15 else 420 if unit == 60 else 7 * unit
    )


def test_an_infinite_h_is_taken_last():
    graph = ai.parse_graph("S A 1\nS B 1.5\nB G 1", directed=True)
    trip = ai.route(graph, "S", "G", h={"S": 0, "A": float("inf"), "B": 1, "G": 0})
    assert ai.astar(trip).order == ["S", "B", "G"]
    assert ai.astar(trip, weight=0).order == ["S", "A", "B", "G"]
    assert "∞" in str(ai.astar(trip).table())
