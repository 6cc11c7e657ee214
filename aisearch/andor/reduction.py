"""A reduction: how a problem splits into subproblems, and which problems need no splitting."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from aisearch.costs import as_cost, as_number
from aisearch.errors import InputError, brief, nearest, suggestion
from aisearch.states import PLAIN, Look, require_hashable, require_look

if TYPE_CHECKING:
    from aisearch.views.figure import Picture

# One way: the subproblems that are all needed, each with its cost.
Parts = list[tuple[Any, float]]
Estimates = Callable[[Any], float] | Mapping[Any, float]

SHAPE = "Yield each way as a list of (subproblem, cost) pairs, even if it has only one."


class Reduction:
    """An AND/OR graph. ``ways(problem)`` yields alternatives, each a list of (subproblem, cost).

    A problem that is not primitive and has no ways is a dead end. ``h`` is a function or a dict,
    and is 0 where it is missing. ``unexpanded`` names leaves that are known only by their h.

    >>> halves = Reduction(8, lambda n: n == 1, lambda n: [[(n // 2, 1), (n - n // 2, 1)]])
    >>> ao_star(halves).cost
    14
    """

    def __init__(
        self,
        start: Hashable,
        is_primitive: Callable[[Any], bool],
        ways: Callable[[Any], Iterable[Iterable[tuple[Any, float]]]],
        h: Estimates | None = None,
        *,
        unexpanded: Iterable[Hashable] = (),
        look: Look = PLAIN,
    ) -> None:
        require_hashable(start, "The start")
        require_look(look)
        for name, function in (("is_primitive", is_primitive), ("ways", ways)):
            if not callable(function):
                raise InputError(
                    f"{name} is {brief(function)}, but must be a function of a problem. "
                    "For a graph in a dict, use and_or(ways, start, primitives)."
                )
        self.start = start
        self.is_primitive = is_primitive
        self.ways = ways
        self.h = None if h is None else estimator(h)
        self.unexpanded = frozenset(_names("unexpanded", unexpanded))
        self.look = look

    def __repr__(self) -> str:
        return f"<Reduction of {self.look.label(self.start)}>"

    def listed(self, problem: Hashable, most: int | None) -> list[Parts]:
        """A problem's ways, checked. It stops just past ``most`` subproblems."""
        given, ways = self.ways(problem), []
        if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
            raise InputError(f"ways({brief(problem)}) returned {brief(given)}. {SHAPE}")
        for way in given:
            ways.append(parts := _parts(problem, way, most))
            if most is not None and (most := most - max(len(parts), 1)) < 0:
                break
        return ways

    def draw(
        self,
        lang: str | None = None,
        *,
        show: Literal["graph", "labels", "sum", "max"] = "graph",
        title: str = "",
        nodes: int | None = None,
    ) -> "Picture":
        """The graph with its h; or with each node's label; or with its exact sum or max cost."""
        from aisearch.andor.portraits import portrait

        return portrait(self, lang, show, title, nodes)


def _parts(problem: Hashable, way: Any, most: int | None) -> Parts:
    pairs = way.items() if isinstance(way, Mapping) else way
    if isinstance(pairs, str) or not isinstance(pairs, Iterable):
        raise InputError(f"ways({brief(problem)}) gave {brief(way)}. {SHAPE}")
    parts = []
    for pair in islice(pairs, None if most is None else most + 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"ways({brief(problem)}) gave {brief(way)}. {SHAPE}")
        sub, cost = pair
        if type(sub) not in (str, int):
            require_hashable(sub, "The subproblem")
        if type(cost) is not int or cost < 0:
            cost = as_cost(cost, f"The cost from {brief(problem)} to {brief(sub)}")
        parts.append((sub, cost))
    return parts


def estimator(h: Estimates) -> Callable[[Any], float]:
    """A function that gives checked estimates. A dict is copied, and gives 0 for what it lacks."""
    if isinstance(h, Mapping):
        table = {name: as_number(value, f"h({brief(name)})") for name, value in h.items()}
        return lambda problem: table.get(problem, 0)
    if not callable(h):
        raise InputError(f"h is {brief(h)}, but must be a function or a dict of numbers.")

    def checked(problem: Hashable) -> Any:
        value = h(problem)
        return (
            value if type(value) is int and value >= 0 else as_number(value, f"h({brief(problem)})")
        )

    return checked


def require_reduction(reduction: object) -> None:
    if not isinstance(reduction, Reduction):
        raise InputError(
            f"This needs a reduction, but was given a {type(reduction).__name__}. Make one with "
            "parse_and_or(text), and_or(ways, start, primitives) or Reduction(...)."
        )


def _names(what: str, given: Any) -> list[Any]:
    if not isinstance(given, Iterable):
        raise InputError(f"{what} is {brief(given)}, but must be a list of problems.")
    for name in (names := list(given)):
        require_hashable(name, f"In {what}, the problem")
    return names


def and_or(
    ways: Mapping[Any, Iterable[Mapping[Any, float]]],
    start: Hashable,
    primitives: Collection[Hashable],
    h: Estimates | None = None,
    unexpanded: Collection[Hashable] = (),
) -> Reduction:
    """A reduction from a dict that gives each problem a list of ways: ``{subproblem: cost}``.

    >>> graph = and_or({"a": [{"b": 8}, {"c": 9}], "b": [{"d": 6, "e": 3}]}, "a", ["c", "d", "e"])
    >>> ao_star(graph).cost
    9
    """
    if not isinstance(ways, Mapping):
        raise InputError(f"ways is {brief(ways)}. Give a dict, or use parse_and_or for text.")
    table: dict[Any, list[Parts]] = {}
    for problem, given in ways.items():
        if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
            raise InputError(
                f"The ways of {brief(problem)} are {brief(given)}. Give a list with a dict for "
                "each way: [{'b': 1, 'c': 1}] is b and c, and [{'b': 1}, {'c': 1}] is b or c."
            )
        table[problem] = [_parts(problem, way, None) for way in given]
    known = dict.fromkeys([*table, *(s for own in table.values() for way in own for s, _ in way)])
    # A string of letters lists them, unless it is itself a name.
    leaves, unknown = (
        [given] if isinstance(given, str) and given in known else _names(what, given)
        for what, given in (("primitives", primitives), ("unexpanded", unexpanded))
    )
    primitive = frozenset(leaves)
    require_hashable(start, "The start")
    if start not in known and start not in primitive:
        raise InputError(
            f"The start {brief(start)} is not in the graph. {suggestion(start, known)}"
        )
    _refuse_slips(
        table, known, primitive, unknown, [*leaves, *(h if isinstance(h, Mapping) else ())]
    )
    return Reduction(
        start, primitive.__contains__, lambda p: table.get(p, ()), h, unexpanded=unknown
    )


def _refuse_slips(
    table: Mapping[Any, list[Parts]],
    known: Collection[Any],
    primitive: Collection[Any],
    unknown: list[Any],
    named: list[Any],
) -> None:
    for name in unknown:
        if name not in known:
            raise InputError(
                f"The unexpanded {brief(name)} is not in the graph. {suggestion(name, known)}"
            )
        if table.get(name) or name in primitive:
            raise InputError(f"{brief(name)} is primitive or has ways. Take it out of unexpanded.")
    # A spare name does no harm, but a misspelt one would make a dead end, or an h of 0, in silence.
    listed = {*named, *unknown}
    left_out = [name for name in known if name not in listed and not table.get(name)]
    for name in [name for name in named if name not in known][:100]:
        if isinstance(name, str) and (near := nearest(name, left_out)) and not name[-1:].isdigit():
            raise InputError(f"{brief(name)} is not in the graph. Did you mean {brief(near[0])}?")
