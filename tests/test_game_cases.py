"""The lectures' games; games that are long or too big; bad input; and the views."""

import re
import sys
from functools import reduce
from itertools import count, product
from operator import xor

import pytest
from test_views import overlaps, texts

import aisearch as ai
from aisearch.domains import connect_four, dodgem, nim, tic_tac_toe

S0 = {
    "A": {"C": {"F": [4, 8, 6], "G": [1, "x"]}, "D": {"H": [5, 8], "K": "x"}},
    "B": {"E": {"I": [0, "x"], "J": [-6, "x"]}, "L": "x"},
}
every_search = pytest.mark.parametrize("search", [ai.minimax, ai.alphabeta, ai.best_move])


def test_the_size_of_tic_tac_toe():
    assert ai.census(tic_tac_toe()) == (5478, 765, 549_946, 255_168)
    run = ai.minimax(tic_tac_toe())
    assert (run.value, run.generated + 1) == (0, 549_946)


def test_two_plies_of_tic_tac_toe():
    assert tic_tac_toe().evaluate(".O..X....") == 2
    run = ai.minimax(tic_tac_toe(), 2, merge=True)
    assert [child.value[1] for child in run.root.children] == [-1, -2, 1]
    leaves = [sorted(leaf.value[1] for leaf in child.children) for child in run.root.children]
    assert leaves == [[-1, 0, 0, 1, 1], [-2, -1, -1, 0, 0], [1, 2]]
    assert run.move == 4


def test_dodgem():
    assert [g.evaluate(g.start) for g in map(dodgem, ("B.. / ... / BWW", ".B. / .W. / B.W"))] == [
        75,
        -5,
    ]
    assert ai.census(dodgem()) == (1963, None, None, None)
    game = dodgem()
    for plies in range(19, 0, -1):
        run = ai.best_move(game)
        assert (run.value, run.plies) == (-1, plies)
        game = game.after(run.move)
    assert game.payoff(game.start) == -1


def test_nim_follows_the_xor_rule():
    for heaps in product(range(5), repeat=3):
        assert ai.best_move(nim(*heaps)).value == (1 if reduce(xor, heaps) else -1)


def test_the_five_cuts_of_the_lecture():
    run = ai.alphabeta(ai.game_tree(S0, name="S0"))
    assert (run.value, run.move, run.leaves) == (4, "A", [4, 8, 6, 1, 5, 8, 0, -6])
    assert run.cuts == [
        ("G", "alpha"),
        ("D", "beta"),
        ("I", "alpha"),
        ("J", "alpha"),
        ("B", "alpha"),
    ]


@pytest.mark.parametrize(("b", "m"), [(2, 5), (3, 4), (4, 3)])
def test_the_best_order_needs_the_fewest_leaves(b, m):
    def ordered(value, sign, depth):
        return [ordered(value - sign * i, -sign, depth - 1) for i in range(b)] if depth else value

    assert (
        len(ai.alphabeta(ai.game_tree(ordered(0, 1, m))).leaves)
        == b ** -(-m // 2) + b ** (m // 2) - 1
    )


@every_search
def test_a_win_outranks_every_estimate(search):
    assert search(tic_tac_toe("XX.OO...."), 1, evaluate=lambda state: float("inf")).move == 2
    assert search(tic_tac_toe("X..OO...X"), 2, evaluate=lambda state: -(10**9)).move == 5


@every_search
def test_a_game_5000_plies_long(search):
    before = sys.getrecursionlimit()
    run = search(ai.Game(0, lambda n: [("on", n + 1)], lambda n: 7 if n == 5000 else None))
    assert (run.value, run.move, sys.getrecursionlimit()) == (7, "on", before)
    assert max(run.draw().get_size_inches()) < 20
    assert run.reason in str(run.table())
    assert search(ai.game_tree(reduce(lambda tree, _: [tree], range(5000), 7))).value == 7


@every_search
def test_a_game_too_big_gives_up_and_says_what_to_do(search):
    endless = ai.Game(0, lambda n: ((k, n + k) for k in count(1)), lambda n: None)
    for game in (connect_four(), endless):
        run = search(game, limit=400)
        assert (run.status, run.value, run.move) == ("gave up", None, None)
        assert run.generated <= 400
        assert "depth=" in run.reason
        assert run.reason in run.play(steps=30).page()


def test_minimax_gives_up_where_positions_repeat():
    assert "use best_move" in ai.minimax(ai.Game(0, lambda n: [("stay", n)], lambda n: None)).reason


def test_a_game_that_is_over_at_the_start_says_so():
    run = ai.minimax(ai.Game(5, lambda n: [(1, n - 1)], lambda n: 0))
    assert (run.value, run.move) == (0, None)
    assert "payoff must return None" in run.reason


def test_a_time_budget_always_gives_a_legal_move():
    run = ai.best_move(connect_four("4453"), seconds=0)
    assert (run.status, len(run.passes)) == ("solved", 1)
    assert run.move in range(1, 8)
    assert ai.best_move(nim(1, 2), seconds=60).plies == 3


def test_past_the_record_the_answer_stays_right():
    run = ai.alphabeta(tic_tac_toe(), record=50)
    assert (run.value, run.move, run.generated + 1) == (
        0,
        0,
        ai.alphabeta(tic_tac_toe(), record=None).taken,
    )
    assert "first 50 of" in str(run.table())
    with pytest.raises(ai.InputError, match="record="):
        _ = run.leaves


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ai.game_tree([]), "The node tree is empty"),
        (lambda: ai.game_tree([[1], {"A": []}]), "tree[1]['A'] is empty"),
        (lambda: ai.game_tree([[1, "2"]]), "tree[0][1] is '2', which is not a number"),
        (lambda: ai.game_tree([1, float("nan")]), "NaN"),
        (lambda: ai.game_tree([1], root="MAX"), "Did you mean 'max'?"),
        (lambda: ai.minimax(ai.game_tree([[3, 5], [2, "x"]])), "needs the unknown leaf"),
        (lambda: ai.minimax([[3, 5]]), "game_tree(nested_lists)"),
        (lambda: ai.chance((0.5, 1), (0.4, 2)), "add up to 0.9"),
        (lambda: ai.alphabeta(ai.game_tree([ai.chance((1, 1))])), "only expectiminimax"),
        (lambda: tic_tac_toe("XX......."), "2 X and 0 O"),
        (lambda: tic_tac_toe("XXXOO...O"), "X has three in a line"),
        (lambda: tic_tac_toe("XO"), "nine cells"),
        (lambda: tic_tac_toe().after(4, 4), "The move 4 is not legal"),
        (lambda: connect_four("1111111"), "Move 7 is in column 1, which is full"),
        (lambda: connect_four("48"), "Move 2 is '8'"),
        (lambda: connect_four("12121212"), "Move 8 comes after the end"),
        (lambda: dodgem("BBB/.../.WW"), "at most two B"),
        (lambda: ai.Game(0, list, abs, look=str), "Write look=Look("),
        (lambda: ai.Look(name="x"), "name is 'x'"),
        (lambda: ai.Game(0, list, abs, look=ai.Look(board=print)).draw(), "board(0) returned None"),
        (lambda: nim(3, -1), "size is -1"),
        (lambda: ai.minimax(nim(3), merge=True, limt=3), "Did you mean 'limit'?"),
        (lambda: ai.minimax(dodgem(), merge=True), "canonical="),
        (lambda: ai.census(connect_four(), limit=100), "too big to count"),
    ],
)
def test_the_message_says_what_to_do(call, words):
    with pytest.raises(ai.InputError) as caught:
        call()
    assert words in str(caught.value)


@every_search
@pytest.mark.parametrize(
    ("game", "words"),
    [
        (nim(3, 4), "with no evaluation"),
        (ai.Game(0, lambda n: [], lambda n: None), "has no moves, but its payoff is None"),
        (ai.Game(0, lambda n: None, lambda n: None), "moves(0) returned None"),
        (ai.Game(0, lambda n: [("go", 1, 1)], lambda n: None), "Yield (move, next_state)"),
        (ai.Game(0, lambda n: [("go", [1])], lambda n: None), "Use a tuple"),
        (ai.Game(0, lambda n: [("go", 1)], lambda n: n == 1), "payoff(0) is False"),
        (ai.Game(0, lambda n: [("go", 1)], lambda n: None, lambda n: "X"), "to_move(0)='X'"),
        (ai.Game(0, lambda n: [("go", 1)], lambda n: None, None, lambda n: None), "evaluate(1)"),
    ],
)
def test_a_faulty_game(search, game, words):
    with pytest.raises(ai.InputError) as caught:
        search(game, 1)
    assert words in str(caught.value)


def test_the_table_is_the_trace_of_an_exam():
    table = str(ai.alphabeta(ai.game_tree([[3, 5], [2, "x"]])).table())
    assert [re.sub(" +", " ", line) for line in table.splitlines()][4:-1] == [
        "1 | A [MAX] | enter | | -∞ | ∞",
        "2 | B [MIN] | enter | | -∞ | ∞",
        "3 | B [MIN] | leaf 3 | ≤ 3 | -∞ | 3",
        "4 | B [MIN] | leaf 5 | 3 | -∞ | 3",
        " | A [MAX] | B returns 3 | ≥ 3 | 3 | ∞",
        "5 | C [MIN] | enter | | 3 | ∞",
        "6 | C [MIN] | leaf 2 | ≤ 2 | 3 | 2",
        " | C [MIN] | α cut: 2 ≤ 3; skip x | ≤ 2 | 3 | 2",
        " | A [MAX] | C returns ≤ 2 | 3 | 3 | ∞",
    ]


def test_the_picture_shows_bounds_and_names_each_cut():
    run = ai.alphabeta(ai.game_tree(S0, name="S0"))
    assert {"≤ 1", "≥ 5", "α cut: 1 ≤ 4", "β cut: 5 ≥ 4"} <= set(texts(run.draw()))
    [panel] = run.play().scene.panels
    assert sum(edge.mark == "pruned" for edge in panel.edges) == 5
    assert [v.label for v in panel.vertices if v.mark == "solution"] == ["S0", "A", "C", "F", "4"]


@pytest.mark.parametrize(
    "picture",
    [
        lambda: ai.game_tree(S0).draw(),
        lambda: ai.alphabeta(ai.game_tree(S0)).draw(),
        lambda: ai.minimax(tic_tac_toe(), 2, merge=True).draw(),
        lambda: ai.alphabeta(tic_tac_toe()).draw(),
        lambda: ai.alphabeta(dodgem(), 3).draw(),
        lambda: ai.best_move(connect_four("4453"), 4).draw(),
        lambda: ai.best_move(dodgem()).draw(),
        lambda: ai.draw(nim(2, 2)),
        lambda: ai.expectiminimax(ai.game_tree([1, ai.chance((0.5, [2, 5]), (0.5, 3))])).draw(),
    ],
)
def test_labels_can_be_read(picture):
    assert overlaps(figure := picture()) == []
    assert figure.alt
