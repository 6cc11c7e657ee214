"""Connect Four. A state is two bitboards, of X's stones and of O's. X is MAX, and starts.

Column c is bits 7c to 7c + 5, from the bottom up. The spare bit keeps lines from wrapping round.
"""

from collections.abc import Iterable
from itertools import product

from aisearch.errors import InputError, brief
from aisearch.games.game import Game, Option
from aisearch.states import Look

Stones = tuple[int, int]

_COLUMNS = {c + 1: 0b111111 << 7 * c for c in range(7)}
_BOTTOM = sum(1 << 7 * c for c in range(7))
_BOARD = sum(_COLUMNS.values())
_MIDDLE_FIRST = [(c, _COLUMNS[c]) for c in (4, 3, 5, 2, 6, 1, 7)]


def connect_four(played: str | Iterable[int] = "") -> Game:
    """The game after the columns ``played``, from 1 to 7. An earlier win pays more.

    The evaluation counts the lines through each stone, and the cells that would complete a four.

    >>> best_move(connect_four("44556"), depth=4).value
    18
    """
    look = Look(name=lambda state: "/".join(_rows(state)), board=_rows)
    game = Game((0, 0), _moves, _payoff, _to_move, threats, canonical=_canonical, look=look)
    game.sound = (_moves, _payoff, _to_move, threats, centre)
    game.at_most = lambda state: (43 - (state[0] | state[1]).bit_count()) // 2
    game.candidates = _candidates
    game.clicks = lambda state, column: (None, [(row, column - 1) for row in range(6)])
    game.axes = "1234567", ""
    game.evaluations = {"threats": threats, "centre": centre}
    if not isinstance(played, Iterable):
        raise InputError(f"The moves are {brief(played)}. Give the columns as text: '4453'.")
    for number, column in enumerate((c for c in played if c not in (" ", ",")), 1):
        if str(column) not in map(str, _COLUMNS):
            raise InputError(f"Move {number} is {brief(column)}. Use the columns 1 to 7.")
        if game.payoff(game.start) is not None:
            raise InputError(f"Move {number} comes after the end of the game. Leave it out.")
        if int(column) not in (option[0] for option in game.moves(game.start)):
            raise InputError(f"Move {number} is in column {column}, which is full. Choose another.")
        game = game.after(int(column))
    return game


def _to_move(state: Stones) -> str:
    return "min" if (state[0] | state[1]).bit_count() % 2 else "max"


def _moves(state: Stones) -> list[Option]:
    x, o = state
    free = ((x | o) + _BOTTOM) & _BOARD
    if (x | o).bit_count() % 2:
        return [(c, (x, o | stone)) for c, cells in _COLUMNS.items() if (stone := free & cells)]
    return [(c, (x | stone, o)) for c, cells in _COLUMNS.items() if (stone := free & cells)]


def _payoff(state: Stones) -> int | None:
    played = (state[0] | state[1]).bit_count()
    last = state[1 - played % 2]
    for step in (1, 7, 6, 8):
        pairs = last & last >> step
        if pairs & pairs >> 2 * step:
            return (44 - played) // 2 * (1 if played % 2 else -1)
    return 0 if played == 42 else None


def _winning(own: int) -> int:
    """The cells, taken or not, that would complete a four."""
    cells = own << 1 & own << 2 & own << 3
    for step in (7, 6, 8):
        before, after = own << step, own >> step
        cells |= before & own << 2 * step & (own << 3 * step | after)
        cells |= after & own >> 2 * step & (own >> 3 * step | before)
    return cells & _BOARD


def _candidates(state: Stones) -> list[Option]:
    """A win, or else a forced block, or else the safe moves: those with the most threats first."""
    taken = state[0] | state[1]
    turn = taken.bit_count() % 2
    own, other = state[turn], state[1 - turn]
    free, danger = (taken + _BOTTOM) & _BOARD, _winning(other) & ~taken
    free = free & _winning(own) or free & danger or free & ~(danger >> 1) or free
    stones = [(c, own | stone) for c, cells in _MIDDLE_FIRST if (stone := free & cells)]
    if len(stones) > 1:
        stones.sort(key=lambda pair: -(_winning(pair[1]) & ~taken).bit_count())
    return [(c, (other, after) if turn else (after, other)) for c, after in stones]


def _line_counts() -> list[int]:
    """How many lines of four pass through each cell, as four planes of binary digits."""
    counts = [0] * 49
    for bit, step in product(range(49), (1, 7, 6, 8)):
        line = range(bit, bit + 4 * step, step)
        if all(_BOARD >> cell & 1 for cell in line):
            for cell in line:
                counts[cell] += 1
    return [sum((n >> digit & 1) << cell for cell, n in enumerate(counts)) for digit in range(4)]


_PLANES = list(enumerate(_line_counts()))


def centre(state: Stones) -> int:
    """The lines through X's stones, minus those through O's. Middle cells have the most."""
    total = 0
    for digit, plane in _PLANES:
        total += (state[0] & plane).bit_count() - (state[1] & plane).bit_count() << digit
    return total


def threats(state: Stones) -> int:
    """`centre`, plus 20 for each empty cell that would give X a four, minus 20 for O's."""
    x, o = state
    return centre(state) + 20 * ((_winning(x) & ~o).bit_count() - (_winning(o) & ~x).bit_count())


def _rows(state: Stones) -> list[str]:
    x, o = state
    bits = ([7 * c + r for c in range(7)] for r in reversed(range(6)))
    return ["".join(".XO"[(x >> bit & 1) + 2 * (o >> bit & 1)] for bit in row) for row in bits]


def _canonical(state: Stones) -> tuple[str, ...]:
    rows = _rows(state)
    return tuple(min(rows, [row[::-1] for row in rows]))
