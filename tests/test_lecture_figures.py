"""The worked examples of chapters 01 to 04, with the lectures' answers."""

from itertools import permutations
from math import gcd

import pytest
from graphs import SEARCHES

import aisearch as ai
from aisearch.domains import cryptarithm, grid, hanoi, jugs, puzzle, romania, vietnam


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("SEND + MORE = MONEY", "9567 + 1085 = 10652"),
        ("CROSS + ROADS = DANGER", "96233 + 62513 = 158746"),
    ],
)
def test_cryptarithms_have_one_answer(text, digits):
    run = cryptarithm(text)
    assert "".join(str(run.answer.get(c, c)) for c in text) == digits
    assert sum(goal for _, goal in ai.state_space(run.problem).nodes(data="goal")) == 1


def test_jugs():
    assert ai.bfs(jugs(5, 6, target=2)).cost == 6
    assert len(ai.state_space(jugs(5, 6, target=2))) == 22
    assert ai.bfs(jugs(4, 6, target=3)).status == "no solution"


def test_jugs_measure_the_multiples_of_their_gcd():
    for m, n in permutations(range(1, 9), 2):
        for k in range(max(m, n) + 1):
            assert (ai.bfs(jugs(m, n, target=k)).status == "solved") == (k % gcd(m, n) == 0)


def test_hanoi():
    run, space = ai.bfs(hanoi(3)), ai.state_space(hanoi(3))
    assert run.path == ["111", "113", "123", "122", "322", "321", "331", "333"]
    assert (len(space), space.to_undirected().number_of_edges()) == (27, 39)


@pytest.mark.parametrize("name", SEARCHES)
def test_the_unsolvable_fifteen_puzzle_is_refused_at_once(name):
    run = SEARCHES[name](puzzle("11 14 4 7 / 10 6 _ 5 / 1 2 13 15 / 9 12 8 3"))
    assert (run.status, run.generated, run.order) == ("no solution", 0, [])
    assert "parity" in run.reason


def test_romania():
    assert ai.ucs(romania()).cost == ai.astar(romania()).cost == 418
    fewest = ai.bfs(romania())
    assert (len(fewest.actions), fewest.cost) == (3, 450)


def test_eight_puzzle_to_depth_five():
    assert ai.dls(puzzle("2 8 3 / 1 6 4 / 7 _ 5", "1 2 3 / 8 _ 4 / 7 6 5"), 5).cost == 5


def taken(run):
    nodes = [data for data in run.tree().nodes.values() if data["step"]]
    return sorted(nodes, key=lambda data: data["step"])


def test_uniform_cost_from_hn():
    run = ai.ucs(vietnam())
    assert (run.path, run.cost) == (["HN", "NĐ", "NB", "TH", "V"], 65)
    assert [node["g"] for node in taken(run)] == [0, 5, 7, 10, 15, 24, 25, 25, 25, 40, 50, 65]


def test_astar_from_hn():
    run = ai.astar(vietnam())
    assert run.order == ["HN", "NĐ", "NB", "TH", "V"]
    assert [node["g"] + node["h"] for node in taken(run)] == [50, 55, 45, 65, 65]
    assert ai.astar(vietnam(), ties="fifo").order == ["HN", "NĐ", "NB", "ST", "TH", "V"]


def test_the_audit_of_the_lecture_h():
    report = ai.audit(vietnam())
    assert report.overestimates == ["HP"]
    assert (report.h["HP"], report.true_cost["HP"]) == (80, 65)
    assert {f"{a}>{b}" for a, b in report.violations} == {
        "ST>HN",
        "HB>HN",
        "HP>TB",
        "TB>NB",
        "NĐ>NB",
    }
    assert "still finds the cheapest path, at 65" in str(report)


def test_other_starts_tell_the_algorithms_apart():
    assert (
        ai.greedy(vietnam("LC")).cost == ai.astar(vietnam("LC"), goal_test="generate").cost == 100
    )
    assert ai.astar(vietnam("LC")).cost == 90
    assert (ai.astar(vietnam("QN")).cost, ai.ucs(vietnam("QN")).cost) == (90, 80)
    assert "returns 90, where 80 is possible" in str(ai.audit(vietnam("QN")))


def test_hill_climbing_sticks_in_a_u():
    maze = grid(".....\n.###.\nS..#G\n.###.\n.....")
    run = ai.hill_climb(maze)
    assert (run.status, run.order[-1]) == ("gave up", (2, 2))
    assert ai.astar(maze).cost == 8


def test_the_farthest_eight_puzzles():
    for tiles in ("867254301", "647850321"):
        assert ai.astar(puzzle(tiles)).cost == ai.bidirectional(puzzle(tiles)).cost == 31
