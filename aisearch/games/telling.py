"""Puts the steps of a game search into words: rules, table rows, sentences and pseudocode."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aisearch.costs import written
from aisearch.games.game import Option
from aisearch.games.replay import BOTTOM, TOP, Event, Known
from aisearch.games.typed import GameTree
from aisearch.games.walk import Value, Visit
from aisearch.scene import Column, Item
from aisearch.states import PLAIN
from aisearch.words import Words

if TYPE_CHECKING:
    from aisearch.games.result import GameRun


class Teller:
    """The words for one run."""

    def __init__(self, run: GameRun, say: Words) -> None:
        self.run, self.say, self.look = run, say, run.look
        self.typed = isinstance(run.game, GameTree)
        self.prunes = run.name == "alphabeta"
        # Among estimates, a win must be seen to be one: it outranks them, whatever its number.
        self.names_wins = run.game.has_wins and (run.depth is not None or run.name == "best_move")

    def rules_text(self) -> str:
        phrases = [self.say(f"game.rule-{rule}", n=self.run.depth) for rule in self.run.rules]
        return self.say("rule.all", rules=self.say("list.semicolon").join(phrases))

    def code(self) -> dict[str, str]:
        say, cuts = self.say, self.prunes
        lines = [
            ("enter", 0, "value-cuts" if cuts else "value"),
            ("payoff", 1, "payoff"),
            ("estimate", 1, self.run.depth is not None and "estimate"),
            ("children", 1, "children"),
            ("call", 2, "call-cuts" if cuts else "call"),
            ("max", 2, "max-cuts" if cuts else "max"),
            ("min", 2, "min-cuts" if cuts else "min"),
            ("chance", 2, self.run.name == "expectiminimax" and "chance"),
            ("cut", 2, cuts and self.run.rules[-1]),
            ("return", 1, "return"),
        ]
        return {
            name: "  " * level + say(f"game.code-{phrase}")
            for name, level, phrase in lines
            if phrase
        }

    def number(self, value: Value) -> str:
        text = written(value[1])
        if self.names_wins and value[0] and abs(value[1]) != float("inf"):
            return self.say("game.win" if value[0] > 0 else "game.loss", value=text)
        return text

    def bound(self, known: Known) -> str:
        """What is proved: a value, or a bound with its sign, or nothing yet."""
        if known.lower == known.upper:
            return self.number(known.lower)
        if known.lower != BOTTOM and known.upper != TOP:
            return f"{self.number(known.lower)}…{self.number(known.upper)}"
        if known.lower != BOTTOM:
            return f"≥ {self.number(known.lower)}"
        return f"≤ {self.number(known.upper)}" if known.upper != TOP else "?"

    def window(self, event: Event) -> str:
        if event.alpha is None or event.beta is None:
            return ""
        return f"α={self.number(event.alpha)} β={self.number(event.beta)}"

    def cut(self, event: Event) -> str:
        """The kind of a cut, and the comparison that caused it."""
        assert event.alpha
        assert event.beta
        alpha, beta = self.number(event.alpha), self.number(event.beta)
        return self.say(f"game.{self.run.rules[-1]}-{event.visit.player}", alpha=alpha, beta=beta)

    def name(self, path: list[Visit]) -> str:
        """A typed node's own name; otherwise the last moves that lead to it."""
        if self.typed:
            return self.look.label(path[-1].option[1])
        moves = [PLAIN.label(visit.option[0]) for visit in path[max(1, len(path) - 5) :]]
        return "…" * (len(path) > 6) + "›".join(moves) or self.say("game.root")

    def skipped(self, options: Sequence[Option]) -> str:
        names = [self.look.label(o[1]) if self.typed else PLAIN.label(o[0]) for o in options[:8]]
        return self.say.all_of(names, len(options))

    def columns(self) -> list[Column]:
        say = self.say
        names = ["table.step", "game.column-node", "game.column-what", "game.column-value"]
        columns = [Column(say(name), wide=name.endswith("what")) for name in names]
        return columns + [Column("α"), Column("β")] * self.prunes

    def happening(self, event: Event) -> str:
        """What an event is, in the few words of a table."""
        say, visit, child = self.say, event.visit, event.child
        if event.kind == "cut":
            return say("game.row-cut", cut=self.cut(event), skipped=self.skipped(visit.skipped))
        if child is None:
            return say("game.row-enter")
        name, value = self.name([*event.path[-6:], child]), self.bound(event.child_known)
        kind = (
            "number"
            if self.typed and name == value
            else child.leaf
            if child.leaf in ("payoff", "estimate")
            else "back"
        )
        text = say(f"game.row-{kind}", child=name, value=value)
        return (
            say("game.row-chance", text=text, p=written(child.option[2]))
            if visit.player == "chance"
            else text
        )

    def row(self, step: int | None, event: Event) -> list[list[Item]]:
        visit, window = event.visit, [event.alpha, event.beta] * self.prunes
        board = self.look.picture(visit.option[1])
        node = Item(
            self.name(event.path),
            remark=self.say(f"game.{visit.player}"),
            board=board.text if board else "",
        )
        return [
            [Item(str(step))] if step else [],
            [node],
            [Item(self.happening(event), mark="solution" if event.kind == "cut" else "plain")],
            [] if event.kind == "enter" else [Item(self.bound(event.known))],
            *([Item(self.number(value))] if value else [] for value in window),
        ]

    def sentence(self, event: Event) -> str:
        say, visit = self.say, event.visit
        fields = {"node": self.name(event.path), "player": say(f"game.{visit.player}")}
        if event.kind == "cut":
            skipped = self.skipped(visit.skipped)
            return say(
                f"game.story-cut-{visit.player}", cut=self.cut(event), skipped=skipped, **fields
            )
        if event.child is None:
            window = say("game.story-window", window=text) if (text := self.window(event)) else ""
            return say.join([say("game.story-enter", **fields), window])
        state = "exact" if event.known.lower == event.known.upper else "open"
        state = "waiting" if event.known == Known() else state
        parts = [
            say("game.story-back", what=self.happening(event), **fields),
            say(f"game.story-{state}-{visit.player}", value=self.bound(event.known), **fields),
            say("game.story-now", window=text) if (text := self.window(event)) else "",
        ]
        return say.join(parts)
