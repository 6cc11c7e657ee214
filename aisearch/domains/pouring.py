"""Water jugs: fill one, empty one, or pour one into another."""

from collections.abc import Iterator
from itertools import permutations
from math import cos, sin, tau

from aisearch.errors import InputError, whole
from aisearch.scene import Board, Point, Tile
from aisearch.states import Look
from aisearch.statespace.problem import Move, Problem

Litres = tuple[int, ...]


def jugs(*sizes: int, target: int) -> Problem[Litres]:
    """Measure ``target`` litres in any of the jugs, which start empty.

    >>> bfs(jugs(3, 4, target=1)).actions
    ['fill 4', 'pour 4 → 3']
    """
    if not sizes:
        raise InputError("There are no jugs. Give their sizes: jugs(5, 6, target=2).")
    sizes = tuple(whole("A jug's size", size, least=1) for size in sizes)
    target = whole("target", target)
    # A jug is known by its size, unless two are alike.
    names = [f"#{i + 1}" if sizes.count(size) > 1 else str(size) for i, size in enumerate(sizes)]

    def moves(state: Litres) -> Iterator[Move[Litres]]:
        def changed(litres: dict[int, int]) -> Litres:
            return tuple(litres.get(jug, held) for jug, held in enumerate(state))

        for jug, size in enumerate(sizes):
            if state[jug] < size:
                yield f"fill {names[jug]}", changed({jug: size}), 1
        for jug, held in enumerate(state):
            if held:
                yield f"empty {names[jug]}", changed({jug: 0}), 1
        for a, b in permutations(range(len(sizes)), 2):
            if amount := min(state[a], sizes[b] - state[b]):
                after = changed({a: state[a] - amount, b: state[b] + amount})
                yield f"pour {names[a]} → {names[b]}", after, 1

    def board(state: Litres) -> Board:
        unit, tiles = 20 / max(sizes), []
        for jug, (size, held) in enumerate(zip(sizes, state, strict=True)):
            tiles.append(Tile(jug * 14, 20 - size * unit, 11, size * unit))
            if held:
                tiles.append(Tile(jug * 14, 20 - held * unit, 11, held * unit, "accent"))
        return Board(len(sizes) * 14 - 3, 20, tuple(tiles))

    def on_ring(state: Litres) -> Point:
        """One of two jugs is always full or empty, so the states lie round a rectangle."""
        (a, b), around = state, 2 * sum(sizes)
        way = a + b if b == 0 or a == sizes[0] else around - a - b
        return -cos(tau * way / around), 0.75 * sin(tau * way / around)

    look = Look(board=board, pos=on_ring if len(sizes) == 2 else None)
    return Problem((0,) * len(sizes), lambda state: target in state, moves, look=look)
