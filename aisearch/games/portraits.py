"""The nodes of a game tree as vertices, and the picture of a game with no search in it."""

from __future__ import annotations

from itertools import count, islice
from typing import TYPE_CHECKING

from aisearch.costs import written
from aisearch.errors import whole
from aisearch.games.game import NEXT, Checked, Game, Option, Player
from aisearch.games.typed import GameTree, Position
from aisearch.scene import Edge, Panel, Scene, Vertex
from aisearch.states import PLAIN
from aisearch.words import Words

if TYPE_CHECKING:
    from aisearch.views.figure import Picture

MOST = 3_000
SIGNS = {"max": "▲", "min": "▼", "chance": "●"}


class Sketch:
    """A game tree's panel, which grows a node at a time."""

    def __init__(self, game: Game, say: Words) -> None:
        self.game, self.ids, self.typed = game, count(), isinstance(game, GameTree)
        self.say = say
        self.panel = Panel("tree", key=say("game.key"))

    def add(
        self, option: Option, player: Player | None, parent: Vertex | None
    ) -> tuple[Vertex, Edge | None]:
        """``player`` is None where nobody moves."""
        state, look = option[1], self.game.look
        vertex = Vertex(next(self.ids), look.label(state), board=look.picture(state))
        if isinstance(state, Position):
            vertex.shape = state.player if state.options else "box"
            if state.name and not state.options:
                vertex.note = "x" if state.value is None else written(state.value)
        elif player:
            vertex.tag = SIGNS[player]
        if player == "chance":
            self.panel.key = self.say("game.key-chance")
        self.panel.vertices.append(vertex)
        if parent is None:
            return vertex, None
        move = "" if self.typed else PLAIN.label(option[0])
        label = ": ".join(filter(None, [move, *map(written, option[2:])]))
        self.panel.edges.append(edge := Edge(next(self.ids), parent.id, vertex.id, label))
        return vertex, edge

    def grow(
        self,
        option: Option,
        by_turn: Player,
        parent: Vertex | None,
        depth: float,
        payoffs: bool = False,
    ) -> list[tuple[Vertex, Edge | None]]:
        """Add a node and what is below it, level by level, without looking at any typed leaf."""
        game, added = Checked(self.game), []
        queue = [(option, by_turn, parent, depth)]
        for option, by_turn, parent, depth in queue:
            state = option[1]
            payoff = None if self.typed else game.payoff(state)
            over = not state.options if self.typed else payoff is not None
            player = None if over else game.player(state, by_turn)
            added.append(self.add(option, player, parent))
            if payoffs and payoff is not None:
                added[-1][0].note = written(payoff)
            if player and depth:
                room = MOST - len(self.panel.vertices) - (len(queue) - len(added))
                options = list(islice(game.moves(state, player), max(room, 0) + 1))
                if len(options) > room:
                    added[-1][0].tag = "…"
                else:
                    queue += [(o, NEXT[player], added[-1][0], depth - 1) for o in options]
        return added


def portrait(game: Game, lang: str | None, depth: int | None, title: str) -> Picture:
    from aisearch.views.figure import picture

    say = Words(lang)
    sketch = Sketch(game, say)
    levels = (float("inf") if sketch.typed else 1) if depth is None else whole("depth", depth)
    sketch.grow((None, game.start), game.first, None, levels, payoffs=True)
    scene = Scene(say.lang, title, panels=[sketch.panel])
    if any(vertex.tag == "…" for vertex in sketch.panel.vertices):
        scene.notes.append(say("game.more"))
    names = [vertex.label for vertex in sketch.panel.vertices]
    scene.alt = say("game.alt", names=say.some(names[:30], len(names)))
    return picture(scene)
