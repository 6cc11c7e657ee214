"""Tic-tac-toe. A state is nine characters, row by row: X, O, or a dot. X is MAX, and starts."""

import re
from functools import cache

from aisearch.errors import InputError, brief
from aisearch.games.game import Game
from aisearch.states import Look

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)


def tic_tac_toe(board: str = ".........") -> Game:
    """A move is a cell from 0 to 8. A win pays 1, plus 1 for each cell that is still empty.

    The evaluation is the lines still open to X, minus those open to O.

    >>> best_move(tic_tac_toe("XX. / OO. / ...")).move
    2
    """
    cells = re.sub(r"[\s/|,]", "", board).upper() if isinstance(board, str) else ""
    cells = cells.translate(str.maketrans("_-0", "..O"))
    if not re.fullmatch("[XO.]{9}", cells):
        raise InputError(
            f"The board is {brief(board)}. Give nine cells, each X, O or a dot: 'X...O....'."
        )
    ahead = cells.count("X") - cells.count("O")
    if ahead not in (0, 1):
        raise InputError(
            f"The board has {cells.count('X')} X and {cells.count('O')} O. X starts, so it needs "
            "as many as O, or one more."
        )
    if _has_line(cells, waiting := "XO"[ahead]):
        raise InputError(
            f"{waiting} has three in a line, yet the game went on. Take back the last move."
        )
    look = Look(name=lambda s: "/".join(_rows(s)), board=_rows)
    game = Game(cells, _moves, _payoff, _to_move, open_lines, canonical=_canonical, look=look)
    game.sound = (_moves, _payoff, _to_move, open_lines)
    game.at_most = lambda state: state.count(".")
    game.clicks = lambda state, cell: (None, [divmod(cell, 3)])
    game.evaluations = {"open_lines": open_lines}
    return game


def _rows(state: str) -> list[str]:
    return [state[:3], state[3:6], state[6:]]


def _has_line(state: str, mark: str) -> bool:
    return any(state[a] == state[b] == state[c] == mark for a, b, c in LINES)


def _to_move(state: str) -> str:
    return "max" if state.count(".") % 2 else "min"


# There are only 5,478 positions, so each answer is worth keeping.
@cache
def _payoff(state: str) -> int | None:
    for mark, sign in (("X", 1), ("O", -1)):
        if _has_line(state, mark):
            return sign * (1 + state.count("."))
    return None if "." in state else 0


@cache
def _moves(state: str) -> tuple[tuple[int, str], ...]:
    mark = "X" if _to_move(state) == "max" else "O"
    free = [] if _payoff(state) is not None else [i for i in range(9) if state[i] == "."]
    return tuple((i, state[:i] + mark + state[i + 1 :]) for i in free)


@cache
def open_lines(state: str) -> int:
    """The lines with no O, minus the lines with no X."""
    lines = [state[a] + state[b] + state[c] for a, b, c in LINES]
    return sum(("O" not in line) - ("X" not in line) for line in lines)


@cache
def _canonical(state: str) -> str:
    images = []
    for _ in range(4):
        state = "".join(state[i] for i in _TURN)
        images += [state, "".join(row[::-1] for row in _rows(state))]
    return min(images)
