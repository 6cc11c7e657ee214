"""Several runs, side by side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from aisearch.costs import written
from aisearch.errors import InputError, brief, one_of
from aisearch.scene import Column, Item, Scene
from aisearch.statespace.atlas import too_big
from aisearch.statespace.result import SearchRun
from aisearch.statespace.routes import Route
from aisearch.statespace.rules import CHOICES
from aisearch.statespace.telling import Teller
from aisearch.words import Words

if TYPE_CHECKING:
    from aisearch.views.figure import Picture
    from aisearch.views.table import Table

AnyRun = SearchRun[Any]

# The order of expansion is listed only while it is short enough to read.
LONGEST_ORDER = 24


def compare(*runs: AnyRun | Iterable[AnyRun] | Mapping[str, AnyRun]) -> Comparison:
    """Put runs side by side. Pass them one by one, in a list, or in a dict that names them.

    >>> trip = romania()
    >>> [run.cost for run in compare(greedy(trip), astar(trip)).runs]
    [450, 418]
    """
    named: list[tuple[str, Any]] = []
    for given in runs:
        if isinstance(given, Mapping):
            named += [(str(name), run) for name, run in given.items()]
        else:
            named += [("", run) for run in (given if isinstance(given, Iterable) else [given])]
    for _, run in named or [("", None)]:
        if not isinstance(run, SearchRun):
            raise InputError(
                f"compare needs runs, but was given {brief(run)}. "
                "Write compare(bfs(problem), ucs(problem))."
            )
    return Comparison(named)


class Comparison:
    """Shown, it is its table and then its picture."""

    def __init__(self, named: list[tuple[str, AnyRun]]) -> None:
        self._names = [name for name, _ in named]
        self.runs = [run for _, run in named]

    def _outline(self, say: Words) -> tuple[Scene, list[tuple[str, Teller, str]]]:
        """A scene with the rules that all share; and each run's name, teller and other rules."""
        tellers = [Teller(run, say) for run in self.runs]
        rules = [list(teller.rule_phrases().values()) for teller in tellers]
        shared = [rule for rule in rules[0] if all(rule in others for others in rules)]
        join = say("list.semicolon").join
        scene = Scene(say.lang, rules=say("compare.shared", rules=join(shared)) if shared else "")
        names = [name or run.title(say) for name, run in zip(self._names, self.runs, strict=True)]
        entries = []
        for name, teller, own in zip(names, tellers, rules, strict=True):
            # Runs of one algorithm are told apart by the keywords in which they differ.
            alike = [t.rules for other, t in zip(names, tellers, strict=True) if other == name]
            keys = [key for key in CHOICES if len({getattr(r, key) for r in alike}) > 1]
            keywords = [f'{key}="{getattr(teller.rules, key)}"' for key in keys]
            full = say("list.comma").join([name, *keywords])
            entries.append((full, teller, join(rule for rule in own if rule not in shared)))
        return scene, entries

    def table(self, lang: str | None = None) -> Table:
        """A row for each run: its result, its counts and, if short, its order."""
        from aisearch.views.table import Table

        say = Words(lang)
        scene, entries = self._outline(say)
        names = ["result", "cost", "moves", "expanded", "generated", "max_open"]
        ordered = all(
            teller.run.taken <= LONGEST_ORDER and teller.run.whole and not teller.boards
            for _, teller, _ in entries
        )
        scene.columns = [Column(say("compare.search"), stacked=True)]
        scene.columns += [Column(say(f"compare.{name}")) for name in names + ["order"] * ordered]
        others: dict[str, list[str]] = {}
        for name, teller, rules in entries:
            run, none = teller.run, say("list.empty")
            texts = [
                say(f"status.{run.status}"),
                none if run.cost is None else written(run.cost),
                none if run.actions is None else f"{len(run.actions):,}",
                *(f"{n:,}" for n in (run.expanded, run.generated, run.max_open)),
            ]
            row = [[Item(text)] for text in (name, *texts)]
            if rules:
                others.setdefault(rules, []).append(name)
            scene.rows.append(
                [*row, [teller.item(state) for state in run.order]] if ordered else row
            )
        for rules, users in others.items():
            scene.notes.append(
                say("compare.own", names=say("list.semicolon").join(users), rules=rules)
            )
        return Table(scene)

    def draw(
        self, lang: str | None = None, *, show: Literal["map", "tree"] | None = None
    ) -> Picture:
        """Each run's map or, where there is none or with ``show="tree"``, its last tree."""
        from aisearch.views.figure import picture

        one_of("show", show or "map", ("map", "tree"))
        say = Words(lang)
        scene, entries = self._outline(say)
        for name, teller, rules in entries:
            run, problem = teller.run, teller.run.problem
            has_map = problem.walls or (isinstance(problem, Route) and not too_big(problem))
            own = run.scene(say, None, show or ("map" if has_map else "tree"), rows=False)
            title = say(
                "compare.unsolved" if run.cost is None else "compare.solved",
                name=name,
                status=say(f"status.{run.status}"),
                cost=written(run.cost or 0),
                expanded=run.expanded,
            )
            for panel in own.panels[-1:]:
                part = panel.title if panel.title != say("panel.tree") else ""
                panel.title, panel.caption = (
                    title,
                    say("list.semicolon").join(filter(None, [part, rules])),
                )
                scene.panels.append(panel)
            scene.legend |= own.legend
            scene.notes += [say("list.labelled", label=name, text=note) for note in own.notes]
        return picture(scene)

    def __repr__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table().html() + self.draw().html()
