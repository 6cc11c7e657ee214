"""Bad input names its place, its cause and its mend. The user's own errors pass through."""

import networkx as nx
import pytest
from graphs import SEARCHES

import aisearch as ai
from aisearch.domains import cryptarithm, grid, hanoi, jugs, puzzle, romania

NAN, INF = float("nan"), float("inf")
ALL = {**SEARCHES, "state_space": ai.state_space, "audit": ai.audit}
LINE = ai.parse_graph("S A 1\nA G 1")


def refusal(function, *args, **options):
    with pytest.raises(ai.InputError) as caught:
        function(*args, **options)
    return str(caught.value)


def problem(moves, h=lambda state: 0, is_goal=lambda state: state == "G"):
    return ai.Problem("S", is_goal, moves, h, goals=["G"], back=moves)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: romania(goal="Bucarest"),
            "goal 'Bucarest' is not in the graph. Did you mean 'Bucharest'?",
        ),
        (lambda: romania("arad"), "start 'arad' is not in the graph. Did you mean 'Arad'?"),
        (lambda: ai.domains.vietnam("ND"), "Did you mean 'NĐ'?"),
        (lambda: ai.route(ai.parse_graph("1 2"), 1, 2), "Did you mean '1'?"),
        (lambda: ai.route(LINE, "S", []), "goals is empty"),
        (lambda: ai.route(LINE, ["S"], "G"), "cannot be a state"),
        (lambda: ai.route({"S": "G"}, "S", "G"), "needs a NetworkX graph"),
        (lambda: ai.route(LINE, "S", "G", weight="wieght"), "Did you mean 'weight'?"),
        (
            lambda: ai.route(LINE, "S", "G", h={"S": 1, "a": 1, "G": 0}),
            "state 'A'. Is 'a' a misspelling?",
        ),
        (lambda: ai.astar(ai.route(LINE, "S", "G"), h={"S": 1}), "no value for the state 'A'"),
        (lambda: ai.astar(ai.route(LINE, "S", "G"), h=[1, 2]), "a function or a dict"),
        (lambda: ai.astar(ai.route(LINE, "S", "G")), "needs a heuristic"),
        (lambda: ai.astar(romania(), weight=-1), "The weight is -1"),
        (lambda: ai.bfs(LINE), "route(graph, start, goal)"),
        (lambda: ai.bfs(romania(), tie="fifo"), "Did you mean 'ties'?"),
        (lambda: ai.bfs(romania(), repeats="improved"), "Did you mean 'improve'?"),
        (lambda: ai.bfs(romania(), h={}), "takes no h="),
        (lambda: ai.bfs(romania(), limit=-1), "limit is -1"),
        (lambda: ai.dls(romania(), 2.5), "depth is 2.5"),
        (lambda: ai.bidirectional(jugs(3, 4, target=2)), "back=function"),
        (lambda: ai.Problem([1, 2], bool, list), "Use a tuple"),
        (lambda: ai.Problem((1, [2]), bool, list), "Use a tuple"),
        (lambda: ai.bfs(ai.Problem(0, lambda n: [("+", n + 1, 1)], bool)), "Check the order"),
        (lambda: ai.astar(romania(), lambda town, goal: 0), "h must take one argument"),
        (lambda: ai.Problem("S", "G", list), "is_goal is 'G'"),
        (lambda: ai.bfs(romania()).table(lang="eng"), "Did you mean 'en'?"),
        (lambda: ai.bfs(hanoi(2)).draw(show="map"), "Only a route or a grid"),
        (lambda: ai.compare(romania()), "compare needs runs"),
        (lambda: ai.draw(LINE, path=["S", "G"]), "no edge does"),
        (lambda: ai.draw([1, 2]), "a problem or a graph"),
        (lambda: jugs(0, 4, target=2), "size is 0"),
        (lambda: hanoi(10**9), "limit of 64"),
        (lambda: puzzle([1, 2, 3, 4, 5]), "has 5 cells"),
        (lambda: puzzle([1, 2, 2, 0]), "tile 2 is repeated and 3 is missing"),
        (lambda: puzzle([1, 2, 3, 4]), "tile 4 is too large and 0 is missing"),
        (lambda: puzzle([1, 2, 3, 0], range(9)), "the goal has 9"),
        (lambda: grid("S?G"), "Row 0, column 1"),
        (lambda: grid("S..\n.G"), "Row 1 of the maze has 2 cells"),
        (lambda: grid("S#G", goal=(0, 1)), "(0, 1) is a wall"),
        (lambda: grid("S.G", goal=(-1, 0)), "outside the maze"),
        (lambda: grid("S.S"), "in the maze 2 times"),
        (lambda: grid(""), "empty"),
        (lambda: cryptarithm("SEND + MORE"), "not a sum of words"),
        (lambda: cryptarithm("ABCDEF + GHIJ = K"), "11 different letters"),
    ],
)
def test_the_message_says_what_to_do(call, words):
    assert words in refusal(call)


BAD_COSTS = [
    (-1, "negative"),
    (NAN, "NaN"),
    (INF, "infinite"),
    ("3", "not a number"),
    (None, "not a number"),
]


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
@pytest.mark.parametrize(("cost", "cause"), [*BAD_COSTS, (..., "missing")])
def test_a_bad_cost_on_an_edge(kind, cost, cause):
    graph = kind([("S", "G", {"weight": 1}), ("X", "Y", {} if cost is ... else {"weight": cost})])
    message = refusal(ai.route, graph, "S", "G")
    assert "from 'X' to 'Y'" in message
    assert cause in message


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(
    ("returned", "cause"),
    [
        *(([("go", "A", cost)], cause) for cost, cause in BAD_COSTS),
        (None, "returned None"),
        ({"A": 1}, "returned {'A': 1}"),
        (["A"], "three parts"),
        (["abc"], "three parts"),
        ([("A", 1)], "three parts"),
        (("go", "A", 1), "three parts"),
        ([("go", ["A"], 1)], "Use a tuple"),
    ],
)
def test_bad_moves(name, returned, cause):
    message = refusal(ALL[name], problem(lambda state: returned))
    assert "moves('S')" in message
    assert cause in message


@pytest.mark.parametrize("value", [-1, NAN, None, "1"])
@pytest.mark.parametrize("search", [ai.astar, ai.greedy, ai.ida_star, ai.audit])
def test_a_bad_estimate(search, value):
    assert "h('Arad')" in refusal(search, romania(), lambda state: value)


def test_a_blind_search_needs_no_whole_h():
    run = ai.bfs(trip := ai.route(ai.parse_graph("S G 1\n[h]\nS 1"), "S", "G"))
    assert run.cost == 1
    assert "h=?" in [label.get_text() for label in trip.draw().artists[:-1]]


def test_a_ready_made_problem_is_checked_once_its_moves_are_replaced():
    trip = romania()
    trip.moves = lambda town: [("fly", "Bucharest", -5)]
    assert "negative" in refusal(ai.ucs, trip)


@pytest.mark.parametrize("kind", [KeyError, TypeError, ValueError, StopIteration, RuntimeError])
@pytest.mark.parametrize("name", ALL)
def test_the_users_own_error_passes_through(name, kind):
    error = kind("mine")

    def fail(state):
        raise error

    faulty = [problem(fail)]
    if name != "bidirectional":
        faulty.append(problem(lambda state: [], is_goal=fail))
    if name in ("astar", "greedy", "ida_star", "hill_climb", "audit"):
        faulty.append(problem(lambda state: [], h=fail))
    for case in faulty:
        with pytest.raises(kind) as caught:
            ALL[name](case)
        assert caught.value is error
