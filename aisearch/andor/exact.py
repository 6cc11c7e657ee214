"""Answers about a whole graph: every label, every exact cost, and every solution tree."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

from aisearch.andor.graph import Graph, Model, Node, Way, checked_rules, top_down
from aisearch.andor.reduction import Reduction, require_reduction
from aisearch.andor.revision import Reviser
from aisearch.andor.solution import Solution
from aisearch.costs import written
from aisearch.errors import InputError, brief, whole
from aisearch.run import LIMIT
from aisearch.scene import Column, Item, Scene
from aisearch.watching import GiveUp, Watch
from aisearch.words import Words

if TYPE_CHECKING:
    from aisearch.views.table import Table

MOST_TREES = 1_000
MOST_CHOICES = 3_000_000


def settled(reduction: Reduction, cost: Model = "sum", limit: int | None = LIMIT) -> list[Node]:
    """Every node that can be reached, nearest first, with its label, exact cost and best way."""
    require_reduction(reduction)
    rules = checked_rules({"limit": limit}, cost=cost)
    try:
        with Watch(rules.limit, reduction.start) as watch:
            graph = Graph(reduction, rules, watch)
            graph.find(reduction.start, depth=0)
            # The list grows as its nodes are expanded.
            for node, _, _ in graph.fresh:
                if node.problem in reduction.unexpanded:
                    raise InputError(
                        f"{brief(node.problem)} is known only by its h, so nothing exact can be "
                        "said. Give it ways, or make it primitive or a dead end."
                    )
                if not node.primitive:
                    graph.expand(node)
            nodes = [node for node, _, _ in graph.fresh]
            Reviser(cost).settle(node for node in nodes if not node.primitive)
            return nodes
    except GiveUp:
        raise InputError(
            f"The graph is too big, or endless: new problems were still coming at "
            f"limit={rules.limit:,} nodes. Use a smaller one, or raise limit=."
        ) from None


def exact_costs(
    reduction: Reduction, cost: Model = "sum", *, limit: int | None = LIMIT
) -> dict[Any, float]:
    """The cost of each problem's cheapest solution tree. It is infinite where there is none.

    >>> costs = exact_costs(lecture_graph(), "max")
    >>> costs["a"], costs["b"], costs["c"]
    (18, inf, 9)
    """
    return {node.problem: node.value for node in settled(reduction, cost, limit)}


def labels(reduction: Reduction, *, limit: int | None = LIMIT) -> dict[Any, str]:
    """Whether each problem is ``"solved"`` or ``"unsolvable"``.

    >>> [problem for problem, label in labels(lecture_graph()).items() if label == "unsolvable"]
    ['b', 'e', 'i']
    """
    return {node.problem: node.label for node in settled(reduction, "max", limit)}


def solvable_so_far(graph: Graph) -> bool:
    """Would the start be solved, if every problem that a search did not expand were primitive?"""

    def unknown(problem: Hashable) -> bool:
        return graph.listed(problem) is None

    hopeful = Reduction(graph.reduction.start, unknown, lambda problem: graph.listed(problem) or [])
    return settled(hopeful, "max", None)[0].label == "solved"


class Solutions(list[Solution]):
    """Solution trees. Shown, they are a table."""

    def table(self, lang: str | None = None) -> Table:
        from aisearch.views.table import Table

        say = Words(lang)
        scene = Scene(say.lang, summary=say("andor.trees", n=len(self)))
        names = ("number", "choices", "sum", "max") if self else ()
        scene.columns = [Column(say(f"andor.column-{name}")) for name in names]
        for number, tree in enumerate(self):
            texts = str(number), tree.choices(say), written(tree.sum), written(tree.max)
            scene.rows.append([[Item(text)] for text in texts])
        return Table(scene)

    def __repr__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table().html()


def solution_trees(
    reduction: Reduction, *, most: int = MOST_TREES, limit: int | None = LIMIT
) -> Solutions:
    """All the solution trees of a small graph, from left to right, each with ``sum`` and ``max``.

    A tree solves a shared subproblem in one way, wherever it is used.

    >>> [(tree.sum, tree.max) for tree in solution_trees(lecture_graph())]
    [(23, 18), (22, 19)]
    """
    most, start = whole("most", most), settled(reduction, "max", limit)[0]
    trees = Solutions()
    for chosen in _choices(start) if start.label == "solved" else ():
        if len(trees) == most:
            raise InputError(
                f"The graph has more than {most:,} solution trees. Raise most=, or let ao_star "
                "find the cheapest."
            )
        trees.append(Solution(chosen, reduction.look))
    return trees


def _choices(start: Node) -> Iterator[dict[Hashable, Way | None]]:
    """Each choice of one way for every node that is needed, in which none needs itself."""
    # Each branch holds the ways chosen so far, and the nodes that still wait for one.
    branches: list[tuple[dict[Node, Way], list[Node]]] = [({}, [start])]
    work = 0
    while branches:
        chosen, waiting = branches.pop()
        while waiting:
            if (node := waiting.pop()).primitive or node in chosen:
                continue
            first, *others = (
                w for w in node.ways or () if all(s.label == "solved" for s in w.subs)
            )
            branches += [(chosen | {node: way}, waiting + way.subs[::-1]) for way in others[::-1]]
            chosen[node] = first
            waiting += first.subs[::-1]
            work += 1 + len(others) * len(chosen)
            if work > MOST_CHOICES:
                raise InputError("The graph is too big to list its solution trees. Use ao_star.")
        if tree := _without_cycle(start, chosen):
            yield tree


def _without_cycle(start: Node, chosen: dict[Node, Way]) -> dict[Hashable, Way | None] | None:
    order = top_down(start, lambda node: chosen[node].subs if node in chosen else [])
    place = {node: i for i, node in enumerate(order)}
    if any(place[sub] <= place[node] for node, way in chosen.items() for sub in way.subs):
        return None
    return {node.problem: chosen.get(node) for node in order}
