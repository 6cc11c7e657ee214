"""What an AND/OR search reports of one step."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from aisearch.andor.graph import Label, Node

# How many ways, and how many subproblems of each, a written sum shows.
MOST_TERMS = 6


class Change(NamedTuple):
    """A new label, value or best way. ``terms`` has each way's (cost, value) pairs."""

    node: Node
    label: Label
    way: int | None
    value: float = 0
    terms: list[list[tuple[float, float]]] | None = None


@dataclass(slots=True)
class Step:
    """Nothing is taken in the first step, which only makes the start."""

    taken: list[Node] = field(default_factory=list)
    # The nodes that were made, each with its first value and label.
    fresh: list[tuple[Node, float, Label]] = field(default_factory=list)
    opened: list[Node] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    dropped: list[Node] = field(default_factory=list)
    waiting: int = 0


class Agenda(OrderedDict[Node, None]):
    """OPEN, with the next node first. A queue or a stack, from which any node can be dropped."""

    def __init__(self, stack: bool = False) -> None:
        super().__init__()
        self.stack = stack

    def add(self, nodes: list[Node]) -> None:
        # Reversed, so that the first subproblem is on top.
        for node in reversed(nodes) if self.stack else nodes:
            self[node] = None
            if self.stack:
                self.move_to_end(node, last=False)

    def take(self) -> Node:
        return self.popitem(last=False)[0]

    def drop(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            del self[node]
