"""A solution tree: one way for each of its problems. A shared subproblem is stored once."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from aisearch.andor.graph import MODELS, Model, Way
from aisearch.costs import written
from aisearch.errors import one_of
from aisearch.states import PLAIN, Look
from aisearch.words import Words

if TYPE_CHECKING:
    import networkx as nx

    from aisearch.views.figure import Picture


class Solution:
    """``ways`` lists each problem before its subproblems. A primitive problem has no way."""

    def __init__(self, ways: Mapping[Hashable, Way | None], look: Look) -> None:
        self.numbers = {problem: way.number for problem, way in ways.items() if way}
        self.parts = {problem: way.parts if way else [] for problem, way in ways.items()}
        self.start = next(iter(ways))
        self.look = look

    def costs(self, model: Model) -> dict[Hashable, float]:
        """Each problem's cost. A shared subproblem is paid for at each use."""
        costs: dict[Hashable, float] = {}
        for problem, parts in reversed(self.parts.items()):
            costs[problem] = MODELS[model]([cost + costs[sub] for sub, cost in parts])
        return costs

    @cached_property
    def sum(self) -> float:
        """The sum cost: all the edges, added up."""
        return self.costs("sum")[self.start]

    @cached_property
    def max(self) -> float:
        """The max cost: the dearest path from the start to a leaf."""
        return self.costs("max")[self.start]

    @cached_property
    def graph(self) -> nx.DiGraph[Any]:
        """An edge from each problem to the subproblems of its way, with the cost as ``weight``."""
        import networkx as nx

        graph: nx.DiGraph[Any] = nx.DiGraph()
        if self.look is not PLAIN:
            graph.graph["look"] = self.look
        graph.add_nodes_from(self.parts)
        graph.add_weighted_edges_from(
            (p, *part) for p, parts in self.parts.items() for part in parts
        )
        return graph

    def leaves(self) -> Iterator[Any]:
        """The primitive problems from left to right, a shared one at each use: the plan."""
        stack = [self.start]
        while stack:
            if (problem := stack.pop()) in self.numbers:
                stack += [sub for sub, _ in reversed(self.parts[problem])]
            else:
                yield problem

    def names(self, say: Words) -> str:
        return say.some([self.look.label(p) for p in islice(self.parts, 16)], len(self.parts))

    def choices(self, say: Words) -> str:
        """Each problem with its way: a = c; c = f; f = j and k."""
        label, both = self.look.label, say("andor.and").join
        texts = [
            f"{label(problem)} = {both(label(sub) for sub, _ in self.parts[problem][:16])}"
            for problem in islice(self.numbers, 16)
        ]
        return say("list.semicolon").join(texts + ["…"] * (len(self.numbers) > 16)) or label(
            self.start
        )

    def draw(self, lang: str | None = None, *, cost: Model = "sum") -> Picture:
        """The tree alone, with each node's cost."""
        from aisearch.andor.portraits import solution_scene
        from aisearch.views.figure import picture

        one_of("cost", cost, MODELS)
        return picture(solution_scene(self, Words(lang), cost))

    def __repr__(self) -> str:
        say = Words()
        return say(
            "andor.solution", names=self.names(say), sum=written(self.sum), max=written(self.max)
        )
