"""Faults that users have reported in other search libraries, one small input for each kind."""

import json
from pathlib import Path

import networkx as nx
import pytest

import aisearch as ai

CASES = json.loads(Path(__file__).with_name("pitfalls.json").read_text(encoding="utf-8"))


def cases(type):
    return pytest.mark.parametrize(
        "case", [case for case in CASES if case["type"] == type], ids=lambda case: case["kind"]
    )


@cases("graph")
def test_graph(case):
    given = case["input"]
    assert given["directed"]
    graph = nx.MultiDiGraph() if given.get("multigraph") else nx.DiGraph()
    graph.add_weighted_edges_from(given["edges"])
    trip = ai.route(graph, given["start"], given["goal"], given.get("h"))
    run = getattr(ai, case["run"])(trip, *[given["depth"]] if "depth" in given else [])
    assert {name: getattr(run, name) for name in case["right"]} == case["right"]


@cases("puzzle")
def test_puzzle(case):
    board = ai.domains.puzzle(**case["input"])
    for name, right in case["right"].items():
        if name in ("cost", "status"):
            assert getattr(ai.astar(board), name) == right
        else:
            assert getattr(board, name)(case["input"]["tiles"]) == right


@cases("and_or")
def test_and_or(case):
    graph, right = ai.and_or(**case["input"]), case["right"]
    for model in ("sum", "max"):
        assert ai.ao_star(graph, cost=model).cost == right.get(model)
    for search in (ai.ao_star, ai.and_or_bfs, ai.and_or_dfs):
        assert search(graph).status == right.get("status", "solved")


@cases("game_tree")
def test_game_tree(case):
    run = ai.alphabeta(ai.game_tree(case["input"]["tree"]))
    assert {name: getattr(run, name) for name in case["right"]} == case["right"]


@cases("tic_tac_toe")
@pytest.mark.parametrize("search", [ai.minimax, ai.alphabeta, ai.best_move])
def test_tic_tac_toe(case, search):
    assert search(ai.domains.tic_tac_toe(case["input"]["board"])).move == case["right"]["move"]
