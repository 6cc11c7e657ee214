"""Goes through a recorded tree in the order of the search, and works out what each node proves."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from aisearch.games.walk import Value, Visit

BOTTOM: Value = (-3,)
TOP: Value = (3,)


class Known(NamedTuple):
    """A node's true value lies between these."""

    lower: Value = BOTTOM
    upper: Value = TOP


class Event(NamedTuple):
    """``path`` leads to the visit, and holds only until the next event.

    After "back", ``child`` has passed up its value. ``known`` is what is proved of the visit so
    far, and ``alpha`` and ``beta`` are its window.
    """

    kind: Literal["enter", "leaf", "back", "cut"]
    visit: Visit
    path: list[Visit]
    known: Known
    alpha: Value | None
    beta: Value | None
    child: Visit | None = None
    child_known: Known = Known()
    so_far: Known = Known()


def replay(root: Visit | None) -> Iterator[Event]:
    """It ends where the record does."""
    path: list[Visit] = []
    # For each visit on the path: how many children are done, and its last event.
    done: list[tuple[int, Event]] = []
    visit = root
    while visit:
        path.append(visit)
        if visit.value is not None and not visit.children and visit.whole:
            lower, upper = (
                (BOTTOM if visit.leaf == "upper" else visit.value),
                (TOP if visit.leaf == "lower" else visit.value),
            )
            event = Event("leaf", visit, path, Known(lower, upper), None, None)
        else:
            event = Event("enter", visit, path, Known(), visit.alpha, visit.beta)
        yield event
        done.append((0, event))
        while (n := done[-1][0]) == len(path[-1].children):
            child, known = path.pop(), done.pop()[1].known
            if child.value is None or not child.whole or not path:
                return
            n, before = done[-1]
            yield (event := _backed_up(before, n + 1, child, known))
            done[-1] = n + 1, event
            if n + 1 == len(event.visit.children) and event.visit.skipped and event.visit.whole:
                yield event._replace(kind="cut")
        visit = path[-1].children[n]


def _backed_up(before: Event, done: int, child: Visit, of_child: Known) -> Event:
    visit, alpha, beta = before.visit, before.alpha, before.beta
    assert child.value
    last = (
        done == len(visit.children)
        and visit.whole
        and not visit.skipped
        and visit.value is not None
    )
    if visit.player == "chance":
        known = Known(visit.value, visit.value) if last and visit.value else Known()
        return Event("back", visit, before.path, known, alpha, beta, child, of_child)
    choose = max if visit.player == "max" else min
    # The bounds that the children so far give; those still to come could be anything.
    so_far = of_child if done == 1 else Known(*map(choose, before.so_far, of_child))
    unseen = Known(BOTTOM, TOP)
    known = so_far if last else Known(*map(choose, so_far, unseen))
    if alpha is not None and beta is not None:
        alpha, beta = (
            (max(alpha, child.value), beta)
            if visit.player == "max"
            else (alpha, min(beta, child.value))
        )
    return Event("back", visit, before.path, known, alpha, beta, child, of_child, so_far)
