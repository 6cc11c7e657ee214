"""Cryptarithms. A state is the digits given to the first few letters, from the right."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Unpack

from aisearch.errors import InputError, brief
from aisearch.states import Look
from aisearch.statespace.problem import Move, Problem
from aisearch.statespace.result import SearchRun
from aisearch.statespace.rules import Given
from aisearch.statespace.searches import dfs
from aisearch.words import Words

Digits = tuple[int, ...]

MAX_CHARACTERS = 2_000


@dataclass(repr=False, eq=False, kw_only=True)
class Cryptarithm(SearchRun[Digits]):
    """A depth-first run, with ``answer``: each letter's digit, or ``None``."""

    answer: dict[str, int] | None

    def found(self, say: Words) -> str:
        """Nothing: the reason gives the sum, and the way to it is of no interest."""
        return ""


def cryptarithm(text: str, *, columns: bool = True, **rules: Unpack[Given]) -> Cryptarithm:
    """Give each letter its own digit, so that the sum is right. No longer word starts with 0.

    Each column is checked as soon as its letters have digits. With ``columns=False``, nothing is
    checked until all letters have.

    >>> cryptarithm("TO + GO = OUT").answer
    {'O': 1, 'T': 2, 'G': 8, 'U': 0}
    """
    left, right = _sides(text)
    words = left + right
    # The sum is right when the digits, times these weights, add up to 0.
    weights: Counter[str] = Counter()
    for sign, side in ((1, left), (-1, right)):
        for word in side:
            for place, letter in enumerate(reversed(word)):
                weights[letter] += sign * 10**place
    column_of: dict[str, int] = {}
    for place in range(max(map(len, words))):
        for word in words:
            if place < len(word):
                column_of.setdefault(word[-1 - place], place)
    letters = list(column_of)
    leading = {word[0] for word in words if len(word) > 1}
    factors = [weights[letter] for letter in letters]
    # Once a letter has its digit, all columns to the right of the next letter's are complete.
    moduli = [10 ** column_of[letter] for letter in letters[1:]]

    def total(digits: Digits) -> int:
        return sum(digit * factor for digit, factor in zip(digits, factors, strict=False))

    def moves(digits: Digits) -> list[Move[Digits]]:
        if (i := len(digits)) == len(letters):
            return []
        free = [d for d in range(letters[i] in leading, 10) if d not in digits]
        if columns:
            so_far, last = total(digits), i == len(moduli)
            sums = ((d, so_far + d * factors[i]) for d in free)
            free = [d for d, s in sums if (s if last else s % moduli[i]) == 0]
        return [(d, (*digits, d), 1) for d in free]

    def name(digits: Digits) -> str:
        return " ".join(f"{c}={d}" for c, d in zip(letters, digits, strict=False)) or "?"

    problem: Problem[Digits] = Problem(
        (),
        lambda digits: len(digits) == len(letters) and total(digits) == 0,
        moves,
        look=Look(name),
    )
    problem.sound = (moves,)
    # No state can come twice, so none needs remembering.
    rules.setdefault("repeats", "allow")
    run = dfs(problem, **rules)
    answer = dict(zip(letters, run.path[-1], strict=True)) if run.path else None
    if answer:
        tidy = f"{' + '.join(left)} = {' + '.join(right)}"
        run.why = "digits", {"sum": "".join(str(answer.get(c, c)) for c in tidy)}
    return Cryptarithm(**vars(run), answer=answer)


def _sides(text: str) -> tuple[list[str], list[str]]:
    """The words on each side of the equals sign, in capitals."""
    if isinstance(text, str) and len(text) > MAX_CHARACTERS:
        raise InputError(f"The sum is over the limit of {MAX_CHARACTERS:,} characters. Shorten it.")
    sides = re.split("==?", text.upper()) if isinstance(text, str) else []
    words = [[word.strip() for word in side.split("+")] for side in sides]
    if len(words) != 2 or not all(word.isalpha() for side in words for word in side):
        raise InputError(
            f"{brief(text)} is not a sum of words. Use letters, + and one =, as in "
            "'SEND + MORE = MONEY'."
        )
    if len(letters := set("".join(words[0] + words[1]))) > 10:
        raise InputError(
            f"The sum has {len(letters)} different letters, but there are only ten digits. "
            "Use at most ten letters."
        )
    return words[0], words[1]
