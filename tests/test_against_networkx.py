"""Every search against NetworkX, on all four graph classes."""

import networkx as nx
import pytest
from graphs import KINDS, SEARCHES, any_rules, trips, true_costs
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai


def hops(graph, goals):
    return true_costs(graph, goals, weight=lambda *_: 1)


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data())
def test_each_search_keeps_its_promise(kind, data):
    graph, start, goals, h = data.draw(trips([kind]))
    trip = ai.route(graph, start, goals, h)
    best, fewest = true_costs(graph, goals).get(start), hops(graph, goals).get(start)
    for search in (ai.ucs, ai.astar, ai.ida_star):
        assert search(trip).cost == best
    for search in (ai.bfs, ai.ids, ai.bidirectional):
        for goal_test in ("expand", "generate"):
            path = search(trip, goal_test=goal_test).path
            assert (path and len(path) - 1) == fewest
    for name in set(SEARCHES) - {"dls", "hill_climb"}:
        assert SEARCHES[name](trip).status == ("no solution" if best is None else "solved")
    for depth in range(4):
        solved = ai.dls(trip, depth).status == "solved"
        assert solved == (fewest is not None and fewest <= depth)
    if best is not None:
        assert best <= ai.astar(trip, weight=2).cost <= 2 * best


@pytest.mark.parametrize("name", SEARCHES)
@given(trip=trips(admissible=False), rules=any_rules)
def test_under_any_rules_a_path_is_real_and_no_solution_is_true(name, trip, rules):
    graph, start, goals, h = trip
    run = SEARCHES[name](ai.route(graph, start, goals, h), limit=300, **rules)
    assert run.generated <= 300
    if run.status == "solved":
        assert run.path[0] == start
        assert run.path[-1] in goals
        assert run.cost == nx.path_weight(graph, run.path, "weight")
        assert run.actions == run.path[1:]
    else:
        assert run.path is run.actions is run.cost is None
    if run.status == "no solution":
        assert start not in hops(graph, goals)
    tree = run.tree()
    assert nx.is_branching(tree)
    taken = sorted((data["step"], data["state"]) for data in tree.nodes.values() if data["step"])
    assert [state for _, state in taken] == run.order


@given(trips())
def test_state_space_is_what_can_be_reached(trip):
    graph, start, goals, _ = trip
    space = ai.state_space(ai.route(graph, start, goals))
    assert set(space) == nx.descendants(graph, start) | {start}
    assert set(space.edges) == {(u, v) for u in space for v in graph[u]}
    for u, v, cost in space.edges(data="weight"):
        assert cost == nx.path_weight(graph, [u, v], "weight")


@given(trips(admissible=False))
def test_audit_finds_each_fault(trip):
    graph, start, goals, h = trip
    report = ai.audit(ai.route(graph, start, goals), h)
    states, true = nx.descendants(graph, start) | {start}, true_costs(graph, goals)
    too_high = {n for n in states if n in true and h[n] > true[n]}
    too_steep = {
        (u, v)
        for u in states
        for v in graph[u]
        if h[u] > h[v] + nx.path_weight(graph, [u, v], "weight")
    }
    assert sorted(report.overestimates) == sorted(too_high)
    assert sorted(report.violations) == sorted(too_steep)
    assert (report.admissible, report.consistent) == (not too_high, not too_steep)
    wrong = ai.astar(ai.route(graph, start, goals, h)).cost != true.get(start)
    assert ("goes wrong" in str(report)) == wrong


@given(trips())
def test_a_route_keeps_a_frozen_copy_in_the_same_order(trip):
    graph, start, goals, _ = trip
    before, order = graph.copy(), {u: list(graph[u]) for u in graph}
    problem = ai.route(graph, start, goals)
    for *_, data in graph.edges(data=True):
        data["weight"] += 100
    graph.add_edge(start, "Z", weight=0)
    assert ai.ucs(problem).cost == true_costs(before, goals).get(start)
    assert type(problem.graph) is type(graph)
    assert nx.is_frozen(problem.graph)
    assert nx.utils.graphs_equal(problem.graph, before)
    assert {u: list(problem.graph[u]) for u in problem.graph} == order
