"""The Towers of Hanoi. A state gives the peg of each disc, largest first: ``"113"``."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, permutations
from operator import eq, ne

from aisearch.andor.reduction import Reduction
from aisearch.errors import InputError, whole
from aisearch.scene import Board, Point, Tile
from aisearch.states import Look
from aisearch.statespace.problem import Move, Problem

PEGS = "123"
MAX_DISCS = 64
_CORNERS = {"1": (0.0, 0.866), "2": (-0.5, 0.0), "3": (0.5, 0.0)}


def hanoi(discs: int = 3) -> Problem[str]:
    """Move all the discs from peg 1 to peg 3, one at a time, never onto a smaller one.

    >>> bfs(hanoi(2)).path
    ['11', '12', '32', '33']
    """
    discs = _discs(discs)
    goal = "3" * discs
    look = Look(board=_board, pos=_corner)
    return Problem("1" * discs, partial(eq, goal), _moves, goals=[goal], back=_back, look=look)


def hanoi_reduction(discs: int = 3) -> Reduction:
    """The same as a reduction. A problem is two states, and is primitive if it is one move.

    >>> next(hanoi_reduction(3).ways("111>333"))
    [('111>122', 1), ('122>322', 1), ('322>333', 1)]
    """
    discs = _discs(discs)

    def one_move(problem: str) -> bool:
        return sum(map(ne, *problem.split(">"))) == 1

    def ways(problem: str) -> Iterator[list[tuple[str, float]]]:
        before, after = problem.split(">")
        if not one_move(problem):
            # Clear the largest disc that must move, move it, and put the others back on it.
            disc = list(map(ne, before, after)).index(True)
            spare = PEGS.replace(before[disc], "").replace(after[disc], "") * (discs - disc - 1)
            states = [before, before[: disc + 1] + spare, after[: disc + 1] + spare, after]
            yield [(f"{a}>{b}", 1) for a, b in pairwise(states)]

    return Reduction(f"{'1' * discs}>{'3' * discs}", one_move, ways, look=Look(board=_both_boards))


def _discs(discs: int) -> int:
    if (discs := whole("The number of discs", discs, least=1)) > MAX_DISCS:
        raise InputError(f"{discs} discs are more than the limit of {MAX_DISCS}. Use fewer.")
    return discs


def _both_boards(problem: str) -> Board:
    """The towers before, above the towers after."""
    before, after = map(_board, problem.split(">"))
    lower = [tile._replace(y=tile.y + before.height + 3) for tile in after.tiles]
    return Board(before.width, 2 * before.height + 3, (*before.tiles, *lower))


def _lifts(state: str) -> Iterator[tuple[str, str, str]]:
    # A peg's top disc is its smallest, so it is the last in the state; an empty peg gives -1.
    top = {peg: state.rfind(peg) for peg in PEGS}
    for a, b in permutations(PEGS, 2):
        if top[a] > top[b]:
            yield a, b, state[: top[a]] + b + state[top[a] + 1 :]


def _moves(state: str) -> list[Move[str]]:
    return [(f"{a} → {b}", after, 1) for a, b, after in _lifts(state)]


def _back(state: str) -> list[Move[str]]:
    return [(f"{b} → {a}", before, 1) for a, b, before in _lifts(state)]


def _board(state: str) -> Board:
    discs = len(state)
    span, height = 3 + 3 * discs, 3.5 * discs + 3
    tiles = [Tile(span * (i + 0.5) - 0.4, 0, 0.8, height, "dark") for i in range(3)]
    for disc, peg in enumerate(state):
        width, level = 2 + 3 * (discs - disc), state[: disc + 1].count(peg)
        x = span * (PEGS.index(peg) + 0.5) - width / 2
        tiles.append(Tile(x, height - 3.5 * level, width, 3.5, "accent"))
    return Board(3 * span, height, tuple(tiles))


def _corner(state: str) -> Point:
    """The state's place in the Sierpinski triangle. Each disc picks a corner of what is left."""
    corners, x, y = dict(_CORNERS), 0.0, 0.0
    for disc, peg in enumerate(state):
        size = 2.0 ** (len(state) - 1 - disc)
        x, y = x + size * corners[peg][0], y + size * corners[peg][1]
        # Each smaller triangle is a mirror image: the two other pegs change places.
        a, b = (other for other in PEGS if other != peg)
        corners[a], corners[b] = corners[b], corners[a]
    return x, y
