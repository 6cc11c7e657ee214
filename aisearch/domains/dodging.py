"""Dodgem on 3x3. A state is nine cells, row by row from the top, and who moves: "B" or "W"."""

import re
from collections.abc import Iterator
from functools import cache

from aisearch.errors import InputError, brief, one_of
from aisearch.games.game import Cell, Game, Option
from aisearch.states import Look

State = tuple[str, str]

# Each side's steps. The first leads towards its exit.
_STEPS = {"B": ((0, 1), (-1, 0), (1, 0)), "W": ((-1, 0), (0, -1), (0, 1))}
_SQUARES = {
    "W": (30, 35, 40, 15, 20, 25, 0, 5, 10),
    "B": (-10, -25, -40, -5, -20, -35, 0, -15, -30),
}
# The lectures give no value to a piece that has left. It must beat the best square.
GONE = 50


def dodgem(board: str = "B.. / B.. / .WW", first: str = "B") -> Game:
    """Black (MIN) leaves by the right edge, and White (MAX) by the top. Neither moves backwards.

    You win by getting both pieces off, or by leaving the other no move. A move is like ``"a3-b3"``
    or ``"c3-off"``, with a1 at the bottom left.

    >>> game = dodgem("B.. / ... / BWW")
    >>> game.evaluate(game.start)
    75
    """
    one_of("first", first, _STEPS)
    cells = (
        re.sub(r"[\s/|,]", "", board).upper().replace("_", ".") if isinstance(board, str) else ""
    )
    if not re.fullmatch("[BW.]{9}", cells) or max(map(cells.count, "BW")) not in (1, 2):
        raise InputError(
            f"The board is {brief(board)}. Give nine cells, with at most two B and two W: "
            "'B../B../.WW'."
        )
    look = Look(name=lambda state: "/".join(_rows(state)), board=_rows)
    game = Game((cells, first), _moves, _payoff, _to_move, squares_and_blocks, look=look)
    game.sound = (_moves, _payoff, _to_move, squares_and_blocks)
    game.at_most, game.clicks = lambda state: 1, _clicks
    game.axes = "abc", "321"
    game.evaluations = {"squares_and_blocks": squares_and_blocks}
    return game


def _rows(state: State) -> list[str]:
    return [state[0][i : i + 3] for i in (0, 3, 6)]


def _to_move(state: State) -> str:
    return "max" if state[1] == "W" else "min"


def _square(row: int, column: int) -> str:
    return f"{'abc'[column]}{3 - row}"


def _clicks(state: State, move: str) -> tuple[Cell | None, list[Cell]]:
    """A piece that leaves is clicked twice."""
    source, *target = [(3 - int(s[1]), "abc".index(s[0])) for s in move.split("-") if s != "off"]
    return source, target or [source]


def _steps(state: State) -> Iterator[Option]:
    cells, side = state
    for cell in (i for i in range(9) if cells[i] == side):
        row, column = divmod(cell, 3)
        for i, (down, right) in enumerate(_STEPS[side]):
            r, c, after = row + down, column + right, list(cells)
            inside, after[cell] = 0 <= r < 3 and 0 <= c < 3, "."
            if inside and cells[3 * r + c] == ".":
                after[3 * r + c] = side
            elif inside or i:
                continue
            move = f"{_square(row, column)}-{_square(r, c) if inside else 'off'}"
            yield move, ("".join(after), "W" if side == "B" else "B")


@cache
def _moves(state: State) -> tuple[Option, ...]:
    return tuple(_steps(state))


@cache
def _payoff(state: State) -> int | None:
    if "W" not in state[0] or "B" not in state[0]:
        return 1 if "W" not in state[0] else -1
    return None if _moves(state) else 1 if state[1] == "B" else -1


@cache
def squares_and_blocks(state: State) -> int:
    """Each piece's square; 40 for standing right in an enemy's way, and 30 for further along it."""
    cells = state[0]
    total = GONE * (cells.count("B") - cells.count("W"))
    for cell, side in enumerate(cells):
        if side != ".":
            (row, column), (down, right) = divmod(cell, 3), _STEPS[side][0]
            total += _SQUARES[side][cell]
            for distance, worth in ((1, 40), (2, 30)):
                r, c = row + distance * down, column + distance * right
                if r >= 0 and c < 3 and cells[3 * r + c] not in (".", side):
                    total += worth if side == "B" else -worth
    return total
