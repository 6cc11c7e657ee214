"""What the widgets share: a choice of algorithm, and a still for when there is no kernel."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from aisearch.errors import InputError, one_of
from aisearch.statespace.deepening import dls, ida_star, ids
from aisearch.statespace.problem import Problem
from aisearch.statespace.result import SearchRun
from aisearch.statespace.searches import astar, bfs, dfs, greedy, hill_climb, ucs
from aisearch.statespace.twoway import bidirectional
from aisearch.words import Words

BLIND: list[Callable[..., SearchRun[Any]]] = [bfs, dfs, ucs, dls, ids, bidirectional]
INFORMED: list[Callable[..., SearchRun[Any]]] = [greedy, astar, ida_star, hill_climb]
SEARCHES = {search.__name__: search for search in BLIND + INFORMED}

# A click should be answered at once, even if the choice sends the search round in circles.
LIMIT = 50_000


class Controls(ABC):
    """Searches again whenever a control changes. ``run`` is the latest result."""

    run: SearchRun[Any]

    def __init__(self, problem: Problem[Any], algorithm: str, say: Words) -> None:
        self.say = say
        usable = [
            name
            for name, search in SEARCHES.items()
            if (problem.h or search in BLIND) and (problem.back or search is not bidirectional)
        ]
        one_of("algorithm", algorithm, usable)
        names = {
            name: say("widget.dls" if name == "dls" else f"algorithm.{name}") for name in usable
        }
        self.algorithm = self.menu(
            "algorithm", {text: name for name, text in names.items()}, algorithm
        )
        self.weight = self.control(
            widgets.FloatSlider, "weight", value=1, max=5, step=0.25, continuous_update=False
        )
        self.depth = self.control(
            widgets.IntSlider, "depth", value=3, max=40, continuous_update=False
        )
        self.message = widgets.HTML()
        self.box = widgets.VBox()

    def control(self, kind: Any, name: str, **options: Any) -> Any:
        widget = kind(description=self.say(f"widget.{name}"), layout={"width": "270px"}, **options)
        widget.observe(self.refresh, "value")
        return widget

    def menu(self, name: str, options: dict[str, Any], value: Any) -> Any:
        return self.control(widgets.Dropdown, name, options=list(options.items()), value=value)

    @staticmethod
    def row(*children: Any) -> Any:
        return widgets.Box(children, layout={"flex_flow": "row wrap"})

    def search(self, problem: Problem[Any], **rules: Any) -> SearchRun[Any]:
        """Run the chosen algorithm, and show only the sliders that it has a use for."""
        name = self.algorithm.value
        for slider, rule, taker in ((self.weight, "weight", "astar"), (self.depth, "depth", "dls")):
            slider.layout.display = None if name == taker else "none"
            if name == taker:
                rules[rule] = int(slider.value) if slider.value % 1 == 0 else slider.value
        if SEARCHES[name] in INFORMED and problem.h is None:
            rules["h"] = lambda state: 0
        return SEARCHES[name](problem, limit=LIMIT, **rules)

    @abstractmethod
    def update(self) -> str:
        """Search, show the result, and return a message for the user."""

    @abstractmethod
    def still(self) -> str:
        """A picture of the result, as HTML."""

    def refresh(self, _: object = None) -> None:
        # JupyterLab hides an exception in a callback in its log, where no student looks.
        try:
            self.tell(self.update())
        except Exception as error:
            self.tell(f"{type(error).__name__}: {error}")
            if not isinstance(error, InputError):
                raise

    def tell(self, message: str) -> None:
        look = "class='tex2jax_ignore mathjax_ignore' style='line-height:1.5'"
        self.message.value = f"<div {look}>{escape(message)}</div>"

    def _ipython_display_(self) -> None:
        view = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
        still = f"{self.still()}<p><i>{escape(self.say('widget.still'))}</i></p>"
        bundle = {
            "application/vnd.jupyter.widget-view+json": view,
            "text/html": still,
            "text/plain": self.say("widget.plain", summary=self.run.summary(self.say)),
        }
        display(bundle, raw=True)
