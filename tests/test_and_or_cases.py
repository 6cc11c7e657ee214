"""The lectures' AND/OR examples; graphs that are deep, endless or much shared; and bad input."""

from fractions import Fraction
from itertools import count, pairwise
from math import inf

import pytest

import aisearch as ai
from aisearch.andor import aostar
from aisearch.domains import hanoi, hanoi_reduction, hope_tree, lecture_graph

SEARCHES = [ai.and_or_bfs, ai.and_or_dfs, ai.ao_star]
every_search = pytest.mark.parametrize("search", SEARCHES)


def test_the_two_models_choose_different_trees():
    by_sum, by_max = (ai.ao_star(lecture_graph(), cost=model) for model in ("sum", "max"))
    assert (by_sum.cost, "".join(by_sum.solution)) == (22, "acglm")
    assert (by_max.cost, "".join(by_max.solution)) == (18, "acfjk")
    blind = ai.and_or_bfs(lecture_graph())
    assert ("".join(blind.order), "".join(blind.solution), blind.cost) == ("abcdef", "acfjk", 23)


def test_the_exact_costs_of_the_lecture():
    costs = {m: [ai.exact_costs(lecture_graph(), m)[n] for n in "abcdefgh"] for m in ("sum", "max")}
    assert costs == {
        "sum": [22, inf, 13, 16, inf, 12, 12, 11],
        "max": [18, inf, 9, 13, inf, 7, 9, 8],
    }


def test_the_hope_tree_of_the_lecture():
    run = ai.ao_star(hope_tree(), levels=2)
    values = [{c.node.problem: c.value for c in step.changes} for step in run.steps[1:]]
    assert values[0] == {"A": 8, "D": 7, "S0": 8}
    assert values[1] == {"G": 7, "H": 6, "E": 7, "D": 11, "S0": 9}
    assert "h(S0) = min(1 + 8, 1 + 11) = 9" in str(run.table())
    assert [step.taken[0].problem for step in run.steps[1:]] == ["S0", "E", "B", "C"]
    assert (run.cost, set(run.solution)) == (
        9,
        {"S0", "A", "B", "C", "L", "L1", "L2", "R", "R1", "R2"},
    )
    assert ai.ao_star(hope_tree()).cost == 9


def test_hanoi_reduces_as_in_the_lecture():
    tree = ai.and_or_bfs(hanoi_reduction(3)).solution
    assert list(tree["111>333"]) == ["111>122", "122>322", "322>333"]
    assert list(tree["111>122"]) == ["111>113", "113>123", "123>122"]
    assert list(tree["322>333"]) == ["322>321", "321>331", "331>333"]


@every_search
@pytest.mark.parametrize("discs", [1, 2, 10])
def test_the_leaves_of_hanoi_are_the_shortest_plan(search, discs):
    moves = [f"{a}>{b}" for a, b in pairwise(ai.bfs(hanoi(discs)).path)]
    assert list(search(hanoi_reduction(discs)).solution_tree.leaves()) == moves


@every_search
def test_sixty_levels_of_sharing_are_not_unfolded(search):
    ways = {(i, side): [{(i + 1, 0): 1, (i + 1, 1): 1}] for i in range(60) for side in (0, 1)}
    run = search(ai.and_or(ways, (0, 0), [(60, 0), (60, 1)]))
    assert (run.cost, run.expanded, len(run.solution)) == (2**61 - 2, 119, 121)
    assert run.play().page()


@every_search
def test_a_chain_5000_deep(search):
    chain = ai.Reduction(0, lambda n: n == 5000, lambda n: [[(n + 1, 1)]], lambda n: 5000 - n)
    run = search(chain)
    assert (run.cost, len(run.order)) == (5000, 5000)
    assert "first 200 of 5,000 steps" in str(run.table())
    assert max(run.draw().get_size_inches()) < 20
    assert max(run.draw(show="solution").get_size_inches()) < 20


@every_search
@pytest.mark.parametrize(
    "ways",
    [
        lambda n: [[(2 * n + 1, 1), (2 * n + 2, 1)]],
        lambda n: ([(n + k, 1)] for k in count(1)),
        lambda n: [((n + k, 1) for k in count(1))],
    ],
)
def test_an_endless_reduction_gives_up(search, ways):
    endless = ai.Reduction(0, lambda n: False, ways)
    run = search(endless, limit=300)
    assert (run.status, run.generated) == ("gave up", 300)
    assert run.reason in run.play().page()
    with pytest.raises(ai.InputError, match="endless"):
        ai.exact_costs(endless, limit=300)


def test_endless_revising_gives_up(monkeypatch):
    monkeypatch.setattr(aostar, "WORK_A_NODE", 0.1)
    run = ai.ao_star(ai.Reduction(0, lambda n: False, lambda n: [[(n + 1, 1)]]))
    assert run.status == "gave up"
    assert "give a better h" in run.reason


def test_an_endless_branch_does_not_hide_a_solution():
    graph = ai.Reduction(
        0, lambda n: n == -3, lambda n: [[(n + 1, 1)]] * (n >= 0) + [[(n - 1, 1)]] * (n <= 0)
    )
    assert ai.and_or_bfs(graph).cost == ai.ao_star(graph).cost == ai.and_or_dfs(graph, 3).cost == 3
    assert ai.and_or_dfs(graph, limit=100).status == "gave up"


def test_a_depth_bound_does_not_unroll_a_cycle():
    run = ai.and_or_dfs(ai.parse_and_or("s = a\na = s"), 10**9)
    assert (run.status, run.order) == ("no solution", ["s", "a"])


@every_search
def test_an_unexpanded_leaf_is_no_dead_end(search):
    ways = {"s": [{"a": 1}, {"b": 1}]}
    assert search(ai.and_or(ways, "s", [], unexpanded=["a"])).status == "gave up"
    assert search(ai.and_or(ways, "s", [])).status == "no solution"
    assert search(ai.and_or(ways, "s", ["b"], {"a": 5}, unexpanded=["a"])).cost == 1
    assert (
        search(ai.and_or({"s": [{"a": 1, "b": 1}]}, "s", [], unexpanded=["a"])).status
        == "no solution"
    )


@every_search
def test_a_part_that_is_needed_twice_is_paid_for_twice(search):
    halves = ai.Reduction(4, lambda n: n == 1, lambda n: [[(n // 2, Fraction(1, 3))] * 2])
    assert search(halves).cost == 2
    assert search(halves, cost="max").cost == Fraction(2, 3)


@every_search
def test_alphabetical_children_and_the_record(search):
    graph = ai.parse_and_or("s = c or (b and a)\na = t\nb = t\nprimitive: t\ndead: c")
    assert search(graph).order[:2] == ["s", "c"]
    assert "s = (a and b) or c" in str(search(graph, children="alphabetical").table())
    part = search(graph, record=1)
    assert (part.cost, part.expanded) == (4, search(graph).expanded)
    assert "first 1 of" in str(part.table())
    with pytest.raises(ai.InputError, match="record="):
        _ = part.order


def given(ways):
    return ai.Reduction("a", lambda p: False, lambda p: ways)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: ai.and_or({"a": [{"b": -1}]}, "a", "b"),
            "from 'a' to 'b' is -1, which is negative",
        ),
        (lambda: ai.and_or({"a": {"b": 1}}, "a", "b"), "a list with a dict for each way"),
        (lambda: ai.and_or({"a": [{"b": 1}]}, "A", "b"), "Did you mean 'a'?"),
        (lambda: ai.and_or({"a": [{"walk": 1}]}, "a", ["wakl"]), "Did you mean 'walk'?"),
        (lambda: ai.and_or({"a": [{"b": 1}]}, "a", "b", {"a": float("nan")}), "h('a')"),
        (lambda: ai.and_or({"a": [{"b": 1}]}, "a", "b", unexpanded=["a"]), "has ways"),
        (lambda: ai.ao_star(given(None)), "ways('a') returned None"),
        (lambda: ai.ao_star(given([("b", 1)])), "even if it has only one"),
        (lambda: ai.ao_star(given([["b", "c"]])), "(subproblem, cost)"),
        (lambda: ai.ao_star(given([[(["b"], 1)]])), "Use a tuple"),
        (lambda: ai.ao_star(lecture_graph(), cost="summ"), "Did you mean 'sum'?"),
        (lambda: ai.ao_star(lecture_graph(), "max"), "a function or a dict"),
        (lambda: ai.ao_star(lecture_graph(), levels=0), "levels is 0"),
        (lambda: ai.and_or_bfs(lecture_graph(), goaltest="expand"), "Did you mean 'goal_test'?"),
        (lambda: ai.and_or_dfs(lecture_graph(), -1), "depth is -1"),
        (lambda: ai.and_or_bfs(ai.domains.romania()), "needs a reduction"),
        (lambda: ai.exact_costs(hope_tree()), "'F' is known only by its h"),
        (lambda: ai.solution_trees(lecture_graph(), most=1), "more than 1 solution trees"),
    ],
)
def test_the_message_says_what_to_do(call, words):
    with pytest.raises(ai.InputError) as caught:
        call()
    assert words in str(caught.value)


@every_search
def test_the_users_own_error_passes_through(search):
    with pytest.raises(KeyError):
        search(ai.Reduction("a", lambda p: False, {"a": [[("b", 1)]]}.__getitem__))
