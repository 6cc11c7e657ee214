"""Nim. A state is the heaps' sizes, and who moves. Whoever cannot move loses."""

from collections.abc import Iterator

from aisearch.errors import InputError, whole
from aisearch.games.game import OTHER, Game, Option
from aisearch.states import Look

State = tuple[tuple[int, ...], str]

# Larger heaps are written as numbers, not drawn as stones.
MOST_DRAWN = 12


def nim(*heaps: int) -> Game:
    """A move ``(heap, stones)`` takes some stones from one heap; heaps count from 0. MAX starts.

    >>> best_move(nim(3, 4, 5)).move
    (0, 2)
    """
    if not heaps:
        raise InputError("There are no heaps. Give their sizes: nim(3, 4, 5).")
    heaps = tuple(whole("A heap's size", heap) for heap in heaps)
    width = max(*heaps, 1)

    def rows(state: State) -> list[str]:
        return [("●" * heap).ljust(width, ".") for heap in state[0]]

    drawn = max(width, len(heaps)) <= MOST_DRAWN
    look = Look(name=lambda state: " ".join(map(str, state[0])), board=rows if drawn else None)
    game = Game((heaps, "max"), _moves, _payoff, _to_move, canonical=_canonical, look=look)
    game.sound = (_moves, _payoff, _to_move)
    game.at_most = lambda state: 1
    if drawn:
        # Clicking a stone takes it and all to its right.
        game.clicks = lambda state, move: (None, [(move[0], state[0][move[0]] - move[1])])
    return game


def _moves(state: State) -> Iterator[Option]:
    heaps, player = state
    for i, heap in enumerate(heaps):
        for take in range(1, heap + 1):
            yield (i, take), ((*heaps[:i], heap - take, *heaps[i + 1 :]), OTHER[player])


def _payoff(state: State) -> int | None:
    return None if any(state[0]) else -1 if state[1] == "max" else 1


def _to_move(state: State) -> str:
    return state[1]


def _canonical(state: State) -> State:
    return tuple(sorted(state[0])), state[1]
