"""Looks at all the positions of a game at once: to count them, or to solve it from its ends."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

from aisearch.errors import InputError
from aisearch.games.engine import LINE, Engine, shifted
from aisearch.games.game import NEXT, OTHER, Checked, Game, Option, Player
from aisearch.games.walk import Value, Visit, limits
from aisearch.run import LIMIT
from aisearch.watching import GiveUp, Watch


class Positions:
    """Every position that can be reached, by number. The start is 0."""

    def __init__(
        self, game: Checked, start: Hashable, player: Player, watch: Watch, generated: int = 0
    ) -> None:
        self.nodes: list[tuple[Hashable, Player]] = [(start, player)]
        self.number = {self.nodes[0]: 0}
        self.payoffs: list[float | None] = []
        self.options: list[list[tuple[Option, int]]] = []
        self.generated, next_look = generated, 0.0
        for state, mover in self.nodes:
            self.payoffs.append(payoff := game.payoff(state))
            self.options.append(options := [])
            for option in game.moves(state, mover) if payoff is None else ():
                self.generated += 1
                if self.generated > next_look:
                    next_look = watch.look(self.generated, state)
                over = game.payoff(option[1]) is not None
                node = option[1], "max" if over else game.player(option[1], NEXT[mover])
                if node not in self.number:
                    self.number[node] = len(self.nodes)
                    self.nodes.append(node)
                options.append((option, self.number[node]))

    def parents(self) -> list[list[int]]:
        parents: list[list[int]] = [[] for _ in self.nodes]
        for i, options in enumerate(self.options):
            for _, child in options:
                parents[child].append(i)
        return parents

    def values(self) -> list[Value]:
        """Each position's value, with plies counted from it. What neither side can win is 0."""
        values: list[Value] = [(0, 0, 0)] * len(self.nodes)
        parents = self.parents()
        for sign, winner in ((1, "max"), (-1, "min")):
            # The winner needs one won child; the loser is lost only when all children are.
            needs = [
                1 if mover == winner else len(o)
                for (_, mover), o in zip(self.nodes, self.options, strict=True)
            ]
            # The best wins come out first: the largest, and then the quickest.
            heap = [(-sign * p, 0, i) for i, p in enumerate(self.payoffs) if p and sign * p > 0]
            heapify(heap)
            while heap:
                size, plies, i = heappop(heap)
                values[i] = sign, -sign * size, -sign * plies
                for parent in parents[i]:
                    needs[parent] -= 1
                    if needs[parent] == 0:
                        heappush(heap, (size, plies + 1, parent))
        return values


def solve_backwards(
    engine: Engine, start: Hashable, player: Player, options: list[Option]
) -> tuple[list[Visit], Callable[..., Iterator[Option]]]:
    """The start's moves with their values, and a function that gives the best line after one."""
    try:
        positions = Positions(engine.game, start, player, engine.watch, engine.generated)
    except GiveUp:
        engine.generated = int(engine.watch.limit)
        raise
    engine.generated = positions.generated
    engine.expanded += positions.payoffs.count(None)
    values, children = positions.values(), [child for _, child in positions.options[0]]
    visits = [
        Visit(option, OTHER[player], value=shifted(values[child], -1), leaf="exact")
        for option, child in zip(options, children, strict=True)
    ]

    def line(first: Option, *_: Any) -> Iterator[Option]:
        node = next(
            child for option, child in zip(options, children, strict=True) if option is first
        )
        for _step in range(LINE):
            if positions.options[node]:
                choose = max if positions.nodes[node][1] == "max" else min
                option, node = choose(positions.options[node], key=lambda pair: values[pair[1]])
                yield option

    return visits, line


class Census(NamedTuple):
    """The size of a game. Where positions repeat, its tree has no end, and no counts."""

    positions: int
    up_to_symmetry: int | None
    nodes: int | None
    games: int | None


def census(game: Game, *, limit: int | None = LIMIT) -> Census:
    """Count a game's positions, and the nodes and leaves of its tree, without building the tree.

    >>> census(tic_tac_toe())
    Census(positions=5478, up_to_symmetry=765, nodes=549946, games=255168)
    """
    checked, (limit, _) = Checked(game), limits({"limit": limit})
    try:
        with Watch(limit, game.start) as watch:
            found = Positions(checked, game.start, checked.player(game.start, game.first), watch)
    except GiveUp:
        raise InputError(
            f"The game is too big to count within limit={limit:,} moves. "
            "Start it later, or raise limit=."
        ) from None
    # Each position is counted once all its children are.
    waiting, parents = list(map(len, found.options)), found.parents()
    nodes, games = [1] * len(waiting), [int(not n) for n in waiting]
    ready = [i for i, n in enumerate(waiting) if not n]
    for i in ready:
        for parent in parents[i]:
            nodes[parent] += nodes[i]
            games[parent] += games[i]
            waiting[parent] -= 1
            if not waiting[parent]:
                ready.append(parent)
    unlike = (
        len({(game.canonical(s), mover) for s, mover in found.nodes}) if game.canonical else None
    )
    return Census(len(waiting), unlike, *((None, None) if waiting[0] else (nodes[0], games[0])))
