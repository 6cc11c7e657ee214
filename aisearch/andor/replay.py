"""Rebuilds OPEN, CLOSED, the values and the hope tree from the recorded steps."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from aisearch.andor.graph import Label, Node, Way
from aisearch.andor.steps import Agenda, Step

if TYPE_CHECKING:
    from aisearch.andor.result import AndOrRun


class Replay:
    """Going through it gives each step. Meanwhile it holds the search as that step left it."""

    def __init__(self, run: AndOrRun) -> None:
        self.steps = run.steps
        self.priced = run.name == "ao_star"
        self.OPEN = Agenda(stack=run.name == "and_or_dfs")
        self.CLOSED: list[Node] = []
        self.value: dict[Node, float] = {}
        self.before: dict[Node, float] = {}
        self.label: dict[Node, Label] = {}
        self.best: dict[Node, Way | None] = {}

    def __iter__(self) -> Iterator[Step]:
        for step in self.steps:
            for node, value, label in step.fresh:
                self.value[node], self.label[node] = value, label
            self.OPEN.add(step.opened)
            self.OPEN.drop(step.taken + step.dropped)
            self.CLOSED += step.taken
            self.before = {change.node: self.value[change.node] for change in step.changes}
            for node, label, way, value, _ in step.changes:
                self.value[node], self.label[node] = value, label
                self.best[node] = node.ways[way] if node.ways and way is not None else None
            yield step

    def hope_tree(self) -> dict[Node, Way | None]:
        """The nodes of the hope tree from left to right, each with its best way."""
        start = self.steps[0].fresh[0][0]
        tree: dict[Node, Way | None] = {}
        stack = [start] if self.label[start] != "unsolvable" else []
        while stack:
            if (node := stack.pop()) not in tree:
                tree[node] = way = self.best.get(node)
                stack += way.subs[::-1] if way else []
        return tree


def expansions(steps: list[Step]) -> dict[Hashable, list[Way]]:
    """The ways of each problem that these steps expand."""
    return {node.problem: node.ways for step in steps for node in step.taken if node.ways}
