"""Edit the leaves of a typed game tree and reorder its children; the cuts follow."""

from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from aisearch.costs import as_number, written
from aisearch.errors import InputError, one_of
from aisearch.games.textbook import alphabeta, expectiminimax, minimax
from aisearch.games.typed import UNKNOWN, GameTree, Position
from aisearch.typed import read_number
from aisearch.widgets.panel import PlayerControls
from aisearch.words import Words

MOST_NODES = 150


class TreeEditor(PlayerControls):
    """``leaves`` has the leaves' boxes from left to right; ``turners`` a button for each node."""

    def __init__(self, tree: GameTree, algorithm: str | None, say: Words) -> None:
        super().__init__(say)
        # The editor works on a copy.
        self.nodes = [replace(tree.start)]
        for node in self.nodes:
            node.options = [(move, replace(child), *rest) for move, child, *rest in node.options]
            self.nodes += [option[1] for option in node.options]
            if len(self.nodes) > MOST_NODES:
                raise InputError(
                    f"The editor holds at most {MOST_NODES} nodes. Use a smaller tree."
                )
        chance = any(node.player == "chance" for node in self.nodes)
        self.searches: dict[str, Any] = (
            {"expectiminimax": expectiminimax}
            if chance
            else {
                "alphabeta": alphabeta,
                "alphabeta-strict": partial(alphabeta, cut_on_equal=False),
                "minimax": minimax,
            }
        )
        one_of("algorithm", algorithm := algorithm or next(iter(self.searches)), self.searches)
        self.algorithm = self.menu(
            "algorithm", {say(f"algorithm.{n}"): n for n in self.searches}, algorithm
        )
        self._boxes: dict[Position, Any] = {}
        self.turners: dict[str, Any] = {}
        turners = []
        for node in self.nodes:
            if not node.options:
                text = "x" if node.value is None else written(node.value)
                self._boxes[node] = widgets.Text(
                    text, continuous_update=False, layout={"width": "52px"}
                )
                self._boxes[node].observe(partial(self._edit, node), "value")
            elif len(node.options) > 1:
                turners.append(
                    widgets.Button(description=f"{node.name} ⟲", layout={"width": "auto"})
                )
                turners[-1].on_click(partial(self._turn, node))
                self.turners[node.name] = turners[-1]
        self._edited: set[Position] = set()
        self._row = self.row()
        labels = (widgets.Label(say(f"widget.{name}")) for name in ("leaves", "turn"))
        self.box.children = [
            self.algorithm,
            next(labels),
            self._row,
            next(labels),
            self.row(*turners),
            self.message,
            self.player,
        ]
        self.tell(self.update())

    @property
    def leaves(self) -> list[Any]:
        return list(self._row.children)

    def _edit(self, leaf: Position, _: object) -> None:
        self._edited.add(leaf)
        self.refresh()

    def _turn(self, node: Position, _: object) -> None:
        node.options = node.options[1:] + node.options[:1]
        self.refresh()

    def search(self) -> str:
        order, stack = [], [self.nodes[0]]
        while stack:
            order.append(node := stack.pop())
            stack += [option[1] for option in reversed(node.options)]
        leaves = [node for node in order if not node.options]
        self._row.children = [self._boxes[leaf] for leaf in leaves]
        for number, leaf in enumerate(leaves, 1):
            if leaf in self._edited:
                text = self._boxes[leaf].value.strip()
                leaf.value = (
                    None
                    if text in UNKNOWN
                    else as_number(read_number(text), f"Leaf {number}", signed=True)
                )
        self.run = run = self.searches[self.algorithm.value](GameTree(self.nodes[0]))
        return self.say("widget.looked_at", n=len(run.leaves), total=len(leaves))
