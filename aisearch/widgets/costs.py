"""Switch the cost model of an AND/OR search, edit the costs, and step through the result."""

from collections.abc import Hashable
from typing import Any

import ipywidgets as widgets

from aisearch.andor.aostar import ao_star
from aisearch.andor.blind import and_or_bfs, and_or_dfs
from aisearch.andor.portraits import near
from aisearch.andor.reduction import Parts, Reduction
from aisearch.costs import as_cost, cheaper, written
from aisearch.errors import one_of
from aisearch.typed import read_number
from aisearch.widgets.panel import LIMIT, PlayerControls
from aisearch.words import Words

SEARCHES: dict[str, Any] = {search.__name__: search for search in (ao_star, and_or_bfs, and_or_dfs)}
# The edges nearest to the start get a box each.
MOST_BOXES = 40


class CostEditor(PlayerControls):
    """``costs[problem, way, place]`` is the box of an edge; ways and places count from 0."""

    def __init__(self, reduction: Reduction, algorithm: str | None, say: Words) -> None:
        super().__init__(say)
        one_of("algorithm", algorithm := algorithm or "ao_star", SEARCHES)
        self.reduction = reduction
        self.algorithm = self.menu(
            "algorithm", {say(f"algorithm.{n}"): n for n in SEARCHES}, algorithm
        )
        self.model = self.menu("cost", {say(f"andor.column-{m}"): m for m in ("sum", "max")}, "sum")
        self.use_h = self.control(widgets.Checkbox, "use_h", value=True)
        self.costs: dict[tuple[Hashable, int, int], Any] = {}
        self._first: dict[tuple[Hashable, int, int], str] = {}
        label = reduction.look.label
        edges = [
            ((problem, number, place), sub, cost)
            for problem, ways in near(reduction, MOST_BOXES)[0].items()
            for number, parts in enumerate(ways)
            for place, (sub, cost) in enumerate(parts)
        ]
        for key, sub, cost in edges[:MOST_BOXES]:
            name = f"{label(key[0])} → {label(sub)}"
            size = {"layout": {"width": "auto"}, "style": {"description_width": "initial"}}
            self._first[key] = written(cost)
            # ipywidgets 7 reads a description as HTML.
            shown = name.translate(str.maketrans("<>&$", "＜＞＆＄"))
            self.costs[key] = box = widgets.Text(
                written(cost), description=shown, continuous_update=False, **size
            )
            box.layout.width, box.layout.margin = f"{65 + 8 * len(name)}px", "2px 24px 2px 2px"
            box.observe(self.refresh, "value")
        choices = [self.algorithm, self.model, *[self.use_h] * bool(reduction.h)]
        self.box.children = [
            self.row(*choices),
            self.row(*self.costs.values()),
            self.message,
            self.player,
        ]
        self.tell(self.update())

    def search(self) -> str:
        base, edited = self.reduction, {}
        for key, box in self.costs.items():
            if box.value != self._first[key]:
                edited[key] = as_cost(read_number(box.value.strip()), box.description)

        def ways(problem: Hashable) -> list[Parts]:
            return [
                [
                    (sub, edited.get((problem, number, i), cost))
                    for i, (sub, cost) in enumerate(parts)
                ]
                for number, parts in enumerate(base.listed(problem, LIMIT))
            ]

        h = base.h if self.use_h.value else None
        graph = Reduction(
            base.start, base.is_primitive, ways, h, unexpanded=base.unexpanded, look=base.look
        )
        search = SEARCHES[self.algorithm.value]
        self.run = run = search(graph, cost=self.model.value, limit=LIMIT)
        if search is ao_star and h and run.cost is not None and not base.unexpanded:
            # Lower costs, or the other model, can make the old h too high.
            best = ao_star(graph, {}, self.model.value, limit=LIMIT, record=0).cost
            if best is not None and cheaper(best, run.cost):
                return self.say("widget.too_high", best=written(best))
        return ""
