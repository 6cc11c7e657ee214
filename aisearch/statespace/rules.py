"""The details on which textbooks disagree."""

import re
import unicodedata
from collections.abc import Mapping
from numbers import Real
from typing import Any, Literal, NamedTuple, TypedDict, get_args

from aisearch.errors import InputError, one_of, plain, suggestion, whole
from aisearch.run import LIMIT, RECORD

GoalTest = Literal["expand", "generate"]
Ties = Literal["low-h", "fifo", "lifo", "alphabetical"]
Children = Literal["given", "alphabetical"]
Repeats = Literal["improve", "no-reopen", "first", "newest", "path", "allow"]

CHOICES: dict[str, tuple[str, ...]] = {
    "goal_test": get_args(GoalTest),
    "ties": get_args(Ties),
    "children": get_args(Children),
    "repeats": get_args(Repeats),
}


class Given(TypedDict, total=False):
    """The rules as keyword arguments."""

    goal_test: GoalTest
    ties: Ties
    children: Children
    repeats: Repeats
    limit: int | None
    record: int | None


class Rules(NamedTuple):
    """The rules of one run, with the defaults filled in."""

    repeats: Repeats
    goal_test: GoalTest = "expand"
    ties: Ties = "low-h"
    children: Children = "given"
    limit: int | None = LIMIT
    record: int | None = RECORD


def settle(given: Mapping[str, Any], repeats: Repeats) -> Rules:
    """Check the caller's rules. ``repeats`` is the algorithm's default."""
    rules: dict[str, Any] = {"repeats": repeats, **given}
    for name, value in given.items():
        if name in CHOICES:
            one_of(name, value, CHOICES[name])
        elif name in Rules._fields:
            rules[name] = None if value is None else whole(name, value)
        elif name in ("h", "weight", "depth"):
            takers = {"h": "greedy, astar, ida_star, hill_climb", "weight": "astar", "depth": "dls"}
            raise InputError(f"This search takes no {name}=. Leave it out, or use {takers[name]}.")
        else:
            raise InputError(f"There is no rule called {name!r}. {suggestion(name, Rules._fields)}")
    return Rules(**rules)


def alphabetical(state: object) -> tuple[Any, ...]:
    """A key that orders any states as a reader would: by letter, and numbers by value.

    Letter case and accents only break ties, except that Đ is a letter after D.

    >>> sorted(["E", "Đà Lạt", "b", "A10", "Dĩ An", "A9", 10, 9], key=alphabetical)
    [9, 10, 'A9', 'A10', 'b', 'Dĩ An', 'Đà Lạt', 'E']
    """
    if isinstance(state, Real):
        return 0, state
    if isinstance(state, tuple):
        return 2, [alphabetical(part) for part in state]
    if isinstance(state, frozenset):
        return 2, sorted(map(alphabetical, state))
    name = unicodedata.normalize("NFC", str(state))
    parts = re.split("([0-9]+)", plain(name.casefold().replace("đ", "d\uffff")))
    # Padded digits compare as numbers do.
    return 1, [part.zfill(30) if i % 2 else part for i, part in enumerate(parts)], name
