"""Minimax, alpha-beta and the strong player, against plain recursion."""

from functools import cache
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aisearch as ai
from aisearch.games.replay import replay

trees = st.recursive(
    st.integers(-4, 4), lambda t: st.lists(t, min_size=1, max_size=3), max_leaves=25
)
roots = st.sampled_from(["max", "min"])
techniques = st.fixed_dictionaries(
    dict.fromkeys(["ordering", "deepening", "table", "exact"], st.booleans())
)


def plain(tree, maximising):
    if not isinstance(tree, list):
        return tree
    return (max if maximising else min)(plain(sub, not maximising) for sub in tree)


def negamax(tree, sign, alpha, beta, seen, on_equal):
    """Alpha-beta in its other form, which returns only values inside the window."""
    if not isinstance(tree, list):
        seen.append(tree)
        return sign * tree
    best = -inf
    for sub in tree:
        best = max(best, -negamax(sub, -sign, -beta, -max(alpha, best), seen, on_equal))
        if best > beta or (on_equal and best == beta):
            break
    return best


@settings(max_examples=400)
@given(trees, roots, st.booleans())
def test_typed_trees_leaf_for_leaf(tree, root, on_equal):
    game, value, seen = ai.game_tree(tree, root), plain(tree, root == "max"), []
    negamax(tree, 1 if root == "max" else -1, -inf, inf, seen, on_equal)
    values = [plain(sub, root != "max") for sub in tree] if isinstance(tree, list) else []
    pruning = ai.alphabeta(game, cut_on_equal=on_equal)
    assert pruning.leaves == seen
    for run in (ai.minimax(game), pruning, ai.expectiminimax(game)):
        assert (run.value, run.move) == (value, values.index(value) if values else None)
    strong = ai.best_move(game)
    assert strong.value == value == (values[strong.move] if values else value)


@settings(max_examples=300)
@given(trees, roots, st.booleans())
def test_what_the_views_claim_of_a_node_is_true(tree, root, on_equal):
    def true(position):
        values = [true(option[1]) for option in position.options]
        return (max if position.player == "max" else min)(values) if values else position.value

    run = ai.alphabeta(ai.game_tree(tree, root), cut_on_equal=on_equal)
    for event in replay(run.root):
        assert event.known.lower <= (0, true(event.visit.option[1])) <= event.known.upper
        if event.kind == "cut":
            assert event.alpha > event.beta or (on_equal and event.alpha == event.beta)
    assert event.known == ((0, run.value),) * 2


@st.composite
def graph_games(draw, cycles):
    """Positions that many paths share, with turns that may not alternate."""
    rng = draw(st.randoms(use_true_random=True))
    n = rng.randint(3, 11)
    payoffs = {i: rng.randint(-2, 2) for i in range(1, n) if i == n - 1 or rng.random() < 0.3}
    after = {
        i: rng.choices(range(0 if cycles else i + 1, n), k=rng.randint(1, 3))
        for i in range(n)
        if i not in payoffs
    }
    players = rng.choice([None, {i: rng.choice(["max", "min"]) for i in range(n)}])
    estimates = {i: rng.randint(-9, 9) for i in range(n)}
    return ai.Game(
        0, lambda i: enumerate(after[i]), payoffs.get, players and players.get, estimates.get
    )


def by_recursion(game, evaluate):
    """(class, payoff, haste) of a position, with so many plies left."""

    @cache
    def value(state, by_turn, depth):
        if (payoff := game.payoff(state)) is not None:
            return (payoff > 0) - (payoff < 0), payoff, 0
        if depth == 0:
            return 0, evaluate(state), 0
        return (max if player(state, by_turn) == "max" else min)(options(state, by_turn, depth))

    def player(state, by_turn):
        return game.to_move(state) if game.to_move else by_turn

    def options(state, by_turn, depth):
        following = "min" if player(state, by_turn) == "max" else "max"
        below = [value(after, following, depth - 1) for _, after in game.moves(state)]
        return [(sign, number, haste - sign) for sign, number, haste in below]

    return value, options


@pytest.mark.parametrize("cycles", [False, True])
@settings(max_examples=500)
@given(data=st.data(), depth=st.none() | st.integers(1, 7), options=techniques)
def test_the_strong_player_takes_the_quickest_win_and_the_slowest_loss(
    cycles, data, depth, options
):
    game = data.draw(graph_games(cycles))
    # No forced end is further away than there are positions; past that, play is endless.
    value, moves = by_recursion(game, game.evaluate if depth else lambda state: 0)
    best, values = value(0, "max", depth or 50), moves(0, "max", depth or 50)
    run = ai.best_move(game, depth, **options)
    assert (run.value, run.plies, values[run.move]) == (best[1], abs(best[2]) or None, best)
    if options["exact"]:
        assert [child.value for child in run.root.children] == values
        assert run.move == values.index(best)
    if depth or not cycles:
        assert ai.minimax(game, depth).value == ai.alphabeta(game, depth).value == best[1]
    assert run.reason in str(run.table())


def test_every_tic_tac_toe_position_is_played_best():
    game = ai.domains.tic_tac_toe()
    value, moves = by_recursion(game, None)
    boards = {game.start}
    for _ in range(9):
        boards |= {after for board in boards for _, after in game.moves(board)}
    assert len(boards) == 5478
    for board in (board for board in boards if game.payoff(board) is None):
        run = ai.best_move(ai.domains.tic_tac_toe(board))
        values = dict(zip(dict(game.moves(board)), moves(board, None, 9), strict=True))
        assert (run.value, values[run.move]) == (value(board, None, 9)[1], value(board, None, 9))


@settings(max_examples=60)
@given(st.randoms(use_true_random=True), st.integers(1, 4))
def test_connect_four_against_the_board_as_drawn_and_plain_search(rng, depth):
    game = ai.domains.connect_four()
    for _ in range(rng.randint(0, 42)):
        rows = game.look.board(game.start)
        steps = [
            (r, c, dr, dc)
            for r in range(6)
            for c in range(7)
            for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
        ]
        fours = {
            "".join(rows[r + k * dr][c + k * dc] for k in range(4))
            for r, c, dr, dc in steps
            if r + 3 * dr < 6 and 0 <= c + 3 * dc < 7
        }
        payoff = game.payoff(game.start) or 0
        assert (payoff > 0, payoff < 0) == ("XXXX" in fours, "OOOO" in fours)
        later = game.after(rng.choice(game.moves(game.start))[0]) if not payoff else game
        if later.payoff(later.start) is not None and rng.random() < 0.7:
            break
        game = later
    assert ai.best_move(game, depth).value == ai.minimax(game, depth).value


def test_chance_takes_no_turn_and_is_averaged():
    tree = [ai.chance((0.9, [2, 5]), (0.1, [3, 9])), ai.chance((0.5, [1, 8]), (0.5, 4))]
    run = ai.expectiminimax(ai.game_tree(tree))
    assert (run.value, run.move, run.leaves) == (2.5, 1, [2, 5, 3, 9, 1, 8, 4])
