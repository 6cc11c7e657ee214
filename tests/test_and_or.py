"""The AND/OR searches against brute force, and against searches written as on paper."""

from math import inf

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reductions import COMBINE, brute_cost, brute_height, brute_trees, graphs

import aisearch as ai

shapes = pytest.mark.parametrize("cycles", [False, True])
models = st.sampled_from(["sum", "max"])
goal_tests = st.sampled_from(["generate", "expand"])


def check_solution(run, ways, primitives, model):
    tree, costs = run.solution, {}
    for node in reversed(list(nx.topological_sort(tree))):
        way = {sub: data["weight"] for sub, data in tree[node].items()}
        assert way in ways[node] if way else node in primitives
        costs[node] = COMBINE[model](c + costs[s] for s, c in way.items()) if way else 0
    assert set(tree) == nx.descendants(tree, 0) | {0}
    assert run.cost == costs[0]


@shapes
@settings(max_examples=500)
@given(data=st.data(), model=models, goal_test=goal_tests, levels=st.integers(1, 2))
def test_ao_star_is_optimal_under_any_admissible_h(cycles, data, model, goal_test, levels):
    ways, primitives = data.draw(graphs(cycles))
    rng = data.draw(st.randoms(use_true_random=True))
    true = {node: brute_cost(ways, primitives, node, model) for node in ways}
    h = {n: rng.choice([cost, rng.randint(0, min(cost, 9))]) for n, cost in true.items()}
    run = ai.ao_star(ai.and_or(ways, 0, primitives), h, model, goal_test=goal_test, levels=levels)
    assert len(set(run.order)) == len(run.order)
    if true[0] == inf:
        assert (run.status, run.cost, run.solution) == ("no solution", None, None)
    else:
        assert run.cost == true[0]
        check_solution(run, ways, primitives, model)


@shapes
@settings(max_examples=300)
@given(data=st.data(), model=models)
def test_after_each_step_every_value_is_exact_for_the_graph_so_far(cycles, data, model):
    ways, primitives = data.draw(graphs(cycles))
    rng = data.draw(st.randoms(use_true_random=True))
    h = {n: rng.randint(0, min(brute_cost(ways, primitives, n, model), 9)) for n in ways}
    run, values = ai.ao_star(ai.and_or(ways, 0, primitives), h, model), {}
    for number, step in enumerate(run.steps):
        values |= {change.node.problem: change.value for change in step.changes}
        # A tip stands for a way of cost h to a primitive.
        known = {n: ways[n] if n in run.order[:number] else [{"end": h[n]}] for n in ways}
        assert values == {n: brute_cost(known, primitives | {"end"}, n, model) for n in values}


@shapes
@pytest.mark.parametrize("search", [ai.and_or_bfs, ai.and_or_dfs])
@settings(max_examples=300)
@given(data=st.data(), goal_test=goal_tests)
def test_blind_searches_solve_what_can_be_solved(cycles, search, data, goal_test):
    ways, primitives = data.draw(graphs(cycles))
    run = search(ai.and_or(ways, 0, primitives), goal_test=goal_test)
    assert run.status == ("no solution" if brute_height(ways, primitives, 0) == inf else "solved")
    assert len(set(run.order)) == len(run.order)
    if run.solution:
        check_solution(run, ways, primitives, "sum")


@shapes
@settings(max_examples=800)
@given(data=st.data(), depth=st.integers(0, 5), goal_test=goal_tests)
def test_a_depth_bound_finds_just_the_solutions_that_fit(cycles, data, depth, goal_test):
    ways, primitives = data.draw(graphs(cycles))
    run = ai.and_or_dfs(ai.and_or(ways, 0, primitives), depth, goal_test=goal_test)
    height = brute_height(ways, primitives, 0)
    assert (run.status == "solved") == (height <= depth)
    assert run.status != "no solution" or height == inf
    if run.solution:
        check_solution(run, ways, primitives, "sum")
        assert nx.dag_longest_path_length(run.solution, weight=None) <= depth


def still_of_use(ways, primitives, closed):
    """From scratch: label the expanded nodes, then walk down from the start past no label."""
    solved, failed = set(primitives), set()
    for _ in closed:
        solved |= {n for n in closed if any(set(way) <= solved for way in ways[n])}
        failed |= {n for n in closed if all(set(way) & failed for way in ways[n])}
    reached = [0] * (0 not in solved | failed)
    for n in reached:
        live = [way for way in ways[n] if not set(way) & failed] if n in closed else []
        reached += {s for way in live for s in way} - solved - set(reached)
    return set(reached) - set(closed)


@pytest.mark.parametrize("search", [ai.and_or_bfs, ai.and_or_dfs])
@settings(max_examples=400)
@given(graph=graphs() | graphs(cycles=False, shared=False))
def test_open_holds_just_what_hangs_under_no_decided_node(search, graph):
    run = search(ai.and_or(graph[0], 0, graph[1]))
    for number, row in enumerate(run.table().scene.rows[:-1]):
        assert {int(item.name) for item in row[-2]} == still_of_use(*graph, run.order[:number])


@pytest.mark.parametrize("search", [ai.and_or_bfs, ai.and_or_dfs])
@given(graph=graphs(cycles=False, shared=False))
def test_on_a_tree_the_order_is_a_queue_or_a_stack(search, graph):
    OPEN, order = [0], []
    while OPEN:
        order.append(OPEN.pop(0))
        subs = [sub for way in graph[0][order[-1]] for sub in way]
        OPEN = OPEN + subs if search is ai.and_or_bfs else subs + OPEN
        OPEN = [node for node in OPEN if node in still_of_use(*graph, order)]
    assert search(ai.and_or(graph[0], 0, graph[1])).order == order


@shapes
@settings(max_examples=200)
@given(data=st.data())
def test_exact_costs_labels_and_all_solution_trees(cycles, data):
    ways, primitives = data.draw(graphs(cycles))
    graph = ai.and_or(ways, 0, primitives)
    trees = ai.solution_trees(graph)
    found = [frozenset(tree.numbers.items()) for tree in trees]
    assert len(found) == len(set(found))
    assert set(found) == brute_trees(ways, primitives)
    for model in COMBINE:
        costs = ai.exact_costs(graph, model)
        assert costs == {node: brute_cost(ways, primitives, node, model) for node in costs}
        assert min((getattr(tree, model) for tree in trees), default=inf) == costs[0]
    assert ai.labels(graph) == {n: "solved" if c < inf else "unsolvable" for n, c in costs.items()}
