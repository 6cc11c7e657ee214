"""The checks behind the notebooks' exercises. An answer that is still ``...`` is not tried yet."""

import copy
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from math import isclose
from typing import Any, Literal

from aisearch.errors import InputError, brief, plain, suggestion
from aisearch.run import Traceable
from aisearch.words import Words

_SIGNS = {"untried": ("○", "#888"), "right": ("✓", "#009e73"), "wrong": ("✗", "#d55e00")}


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an exercise stands, and why."""

    name: str
    status: Literal["untried", "right", "wrong"]
    message: str = ""

    def __repr__(self) -> str:
        say = Words()
        text = say.join([say(f"exercise.{self.status}"), self.message])
        label = f"{_SIGNS[self.status][0]} {say('exercise.name', name=self.name)}"
        return say("list.labelled", label=label, text=text)

    def _repr_html_(self) -> str:
        style = f"border-left:5px solid {_SIGNS[self.status][1]};padding:4px 10px"
        return (
            f"<div class='tex2jax_ignore mathjax_ignore' style='{style}'>{escape(repr(self))}</div>"
        )


def check(name: str, answer: Any, fault: Callable[[Any], str | None]) -> Verdict:
    """``fault(answer)`` says what is wrong, or returns nothing. Bad input counts as a fault.

    >>> check("0.1", 7, lambda n: "It is odd." if n % 2 else None)
    ✗ Exercise 0.1: not right yet. It is odd.
    """
    if _untried(answer):
        return Verdict(name, "untried")
    try:
        message = fault(answer)
    except _Untried:
        return Verdict(name, "untried")
    except InputError as error:
        message = str(error)
    return Verdict(name, "wrong" if message else "right", message or "")


class _Untried(Exception):
    """A student's function still returns ``...``."""


def _untried(answer: Any) -> bool:
    parts = answer.values() if isinstance(answer, dict) else answer
    if isinstance(answer, dict | list | tuple):
        return bool(answer) and all(part is ... for part in parts)
    return answer is ...


def _shown(value: object) -> str:
    """In full, so that a student can try the case again, unless it is very long."""
    return text if len(text := repr(value)) <= 300 else brief(value)


def _same(a: Any, b: Any) -> bool:
    """Equal, but for letter case, rounding noise, or a list in place of a tuple or a set."""
    if isinstance(a, str) and isinstance(b, str):
        return a.casefold().split() == b.casefold().split()
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, list | tuple | set) and isinstance(b, set):
        return all(any(_same(x, y) for y in b) for x in a) and all(
            any(_same(x, y) for x in a) for y in b
        )
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in b)
    if isinstance(a, int | float) and isinstance(b, int | float) and float in (type(a), type(b)):
        return isclose(a, b, rel_tol=1e-9)
    return bool(a == b)


def value(name: str, answer: Any, right: Any, slips: Mapping[Any, str] | None = None) -> Verdict:
    """The answer must equal ``right``. ``slips`` explains the wrong answers that are common.

    >>> value("0.2", 450, ucs(romania()).cost, {450: "That path has the fewest roads."})
    ✗ Exercise 0.2: not right yet. That path has the fewest roads.
    """

    def fault(answer: Any) -> str | None:
        if _same(answer, right):
            return None
        if isinstance(answer, str) and isinstance(right, int | float):
            return Words()("exercise.number")
        known = (why for slip, why in (slips or {}).items() if _same(answer, slip))
        return next(known, Words()("exercise.value", answer=brief(answer)))

    return check(name, answer, fault)


def function(name: str, answer: Any, cases: Iterable[tuple[tuple[Any, ...], Any]]) -> Verdict:
    """A function must give the right result in each case: ``(arguments, result)``.

    >>> function("0.3", abs, [((-2,), 2), ((3,), 3)])
    ✓ Exercise 0.3: right.
    """

    def fault(answer: Any) -> str | None:
        say = Words()
        if not callable(answer):
            return say("exercise.not_function", answer=brief(answer))
        for arguments, right in cases:
            call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(_shown, arguments))})"
            try:
                got = answer(*copy.deepcopy(arguments))
            except Exception as error:
                return say("exercise.error", call=call, error=f"{type(error).__name__}: {error}")
            if got is ...:
                raise _Untried
            if not _same(got, right):
                return say("exercise.call", call=call, right=_shown(right), got=_shown(got))
        return None

    return check(name, answer, fault)


def trace(name: str, answer: Any, run: Traceable) -> Verdict:
    """The answer must be the run's order, under the run's own rules, which the question states.

    It names the first wrong step and what OPEN held then, and gives away no later step.

    >>> trace("0.4", "arad, sibiu, fagaras", astar(romania())).message
    'Step 3: you took Fagaras, but it is not next. OPEN holds Rimnicu Vilcea(413), Fagaras(415),
    Timisoara(447), Zerind(449), Oradea(671). Take the least f.'
    """

    def fault(answer: Any) -> str | None:
        say, order = Words(), run.order
        written = _states(answer, run, say)
        for step, (yours, right) in enumerate(zip(written, order, strict=False)):
            if yours != right:
                return run.objection(step, yours, say)
        if len(written) < len(order):
            return say("exercise.unfinished", n=len(written))
        extra = written[len(order) :]
        return say("exercise.too_long", n=len(order)) if extra not in ([], run.unlisted) else None

    return check(name, answer, fault)


def _states(answer: Any, run: Traceable, say: Words) -> list[Any]:
    """The states that an answer names. Case and accents may be left out where that is clear."""
    names = {run.look.label(state): state for state in run.states()}
    if isinstance(answer, list | tuple):
        answer = "; ".join(x if isinstance(x, str) else run.look.label(x) for x in answer)
    # A name with a separator in it stays whole, and the longest is tried first.
    whole = sorted(
        (name for name in names if re.search(r"[\s,;>./|(-]", name)), key=len, reverse=True
    )
    patterns = [r"\s*".join(map(re.escape, name.split())) + r"(?!\w)" for name in whole]
    name = "|".join([*patterns, r"[^\s,;，、→>./|(-]+"])
    text = unicodedata.normalize("NFC", answer) if isinstance(answer, str) else ""
    # A figure in brackets may follow a name, as in the tables.
    words = re.findall(rf"({name})(?:\s*\([\d./]+\))?", text, re.IGNORECASE)
    if all(len(name) == 1 for name in names):
        words = list("".join(words))
    if not words:
        raise InputError(say("exercise.unreadable"))
    found = []
    for n, word in enumerate(words, 1):
        loose = plain(word).replace(" ", "")
        alike = [name for name in names if plain(name).replace(" ", "") == loose]
        matches = [word] if word in names else alike
        if len(matches) != 1:
            mend = suggestion(word, names)
            raise InputError(say("exercise.unknown", n=n, word=brief(word), mend=mend))
        found.append(names[matches[0]])
    return found
