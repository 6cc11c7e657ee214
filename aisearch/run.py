"""What every algorithm returns: an outcome, some counts, and the views of its steps."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Literal

from aisearch.errors import one_of, whole
from aisearch.scene import Scene
from aisearch.words import Words

if TYPE_CHECKING:
    from aisearch.views.figure import Picture
    from aisearch.views.player import Player
    from aisearch.views.table import Table

Status = Literal["solved", "no solution", "gave up"]
Show = Literal["all", "map", "tree", "path"]

LIMIT = 2_000_000
RECORD = 5_000


@dataclass(repr=False, eq=False, kw_only=True)
class Run(ABC):
    """The part of a run that all families of algorithms share."""

    status: Status = "no solution"
    expanded: int = 0
    generated: int = 0
    max_open: int = 0
    # The reason's key and values: its words are chosen when it is read.
    why: tuple[str, dict[str, object]] = field(default=("exhausted", {}))

    @abstractmethod
    def scene(self, say: Words, steps: int | None, show: Show | None, rows: bool) -> Scene:
        """The first ``steps`` steps, with the panels that ``show`` names and, if asked, rows."""

    @abstractmethod
    def summary(self, say: Words) -> str:
        """The outcome and the counts, in a sentence or two."""

    @property
    def reason(self) -> str:
        """The status in a sentence."""
        return self.explain(Words())

    def explain(self, say: Words) -> str:
        """The reason, in a given language."""
        key, values = self.why
        return say(f"reason.{key}", **values)

    def __repr__(self) -> str:
        return self.summary(Words())

    def table(self, lang: str | None = None, *, steps: int | None = 200) -> Table:
        """A row for each step, as written by hand. ``steps=None`` shows all that were recorded."""
        from aisearch.views.table import Table

        return Table(self.scene(Words(lang), _count("steps", steps), None, rows=True))

    def draw(
        self,
        lang: str | None = None,
        *,
        show: Show = "all",
        steps: int | None = None,
        nodes: int | None = None,
    ) -> Picture:
        """The search tree, beside the map where there is one, as a Matplotlib figure.

        ``show`` picks the ``"tree"``, the ``"map"`` or the solution's ``"path"`` alone. ``steps``
        stops the story early. A big tree is folded to fit a page, or to a number of ``nodes``.
        """
        from aisearch.views.figure import picture

        one_of("show", show, ("all", "map", "tree", "path"))
        scene = self.scene(Words(lang), _count("steps", steps), show, rows=False)
        return picture(scene, _count("nodes", nodes, least=1))

    def play(self, lang: str | None = None, *, steps: int | None = 500) -> Player:
        """Map, tree, table and pseudocode, stepped together. It needs no kernel and no network."""
        from aisearch.views.player import Player

        return Player(self.scene(Words(lang), _count("steps", steps), "all", rows=True))

    def save(self, path: str | PathLike[str], lang: str | None = None) -> None:
        """Write the picture (.svg, .png, .pdf, .tex), the table (.csv, .md) or player (.html)."""
        from aisearch.views.export import save

        save(path, lambda: self.draw(lang), lambda: self.table(lang, steps=None),
             lambda: self.play(lang))  # fmt: skip


def _count(name: str, value: int | None, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)
