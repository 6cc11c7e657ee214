"""Paint walls in a maze, and see what each search explores."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from aisearch.domains.grids import Cell, Grid, grid
from aisearch.errors import InputError, brief
from aisearch.scene import Mark
from aisearch.statespace.problem import Problem
from aisearch.views.ink import BLACK, pen
from aisearch.widgets.choice import SearchChoice
from aisearch.widgets.panel import BLANK
from aisearch.words import Words

# Each cell is a button, and more than this take a browser too long to make.
MOST_CELLS = 1_200
SIGNS: dict[Mark, str] = {
    "plain": BLANK,
    "open": "○",
    "closed": "·",
    "current": "·",
    "solution": "●",
}


def _stylesheet() -> str:
    fills = {mark: ink.fill for mark in SIGNS if (ink := pen("box", mark))}
    fills |= {"current": fills["closed"]}
    rules = "".join(
        f".aisearch-maze .cell-{mark}{{background:{fill}}}" for mark, fill in fills.items()
    )
    return (
        "<style>.aisearch-maze .jupyter-button{width:26px;height:26px;line-height:24px;margin:0;"
        f"padding:0;border:1px solid #ccc;border-radius:0;color:{BLACK};font-weight:bold}}"
        f"{rules}.aisearch-maze .cell-wall{{background:#333}}</style>"
    )


class MazeEditor(SearchChoice):
    """``cells`` holds a button for each (row, column), and ``text`` is the maze as it stands."""

    def __init__(self, maze: Problem[Any], algorithm: str, say: Words) -> None:
        if not isinstance(maze, Grid):
            raise InputError(f"maze_editor needs a maze made by grid(text), not {brief(maze)}.")
        self.height, self.width = len(maze.walls), len(maze.walls[0])
        if self.height * self.width > MOST_CELLS:
            raise InputError(f"The editor holds at most {MOST_CELLS:,} cells. Use a smaller maze.")
        super().__init__(say)
        self.offer(maze, algorithm)
        self.ends = {"start": maze.start, "goal": maze.goal}
        places = [(r, c) for r in range(self.height) for c in range(self.width)]
        self.walls = {(r, c) for r, c in places if maze.walls[r][c] == "#"}
        self.diagonal = self.control(widgets.Checkbox, "diagonal", value=maze.diagonal)
        tools = [(say(f"widget.{tool}"), tool) for tool in ("wall", "start", "goal")]
        self.tool = widgets.Dropdown(
            options=tools, description=say("widget.click"), layout={"width": "270px"}
        )
        self.clear = widgets.Button(description=say("widget.clear"))
        self.clear.on_click(self._clear)
        # One layout and one style for all, or each button would bring two more widgets.
        shared = {"layout": widgets.Layout(), "style": widgets.ButtonStyle()}
        self.cells: dict[Cell, Any] = {}
        for r, c in places:
            self.cells[r, c] = widgets.Button(tooltip=say("widget.cell", row=r, column=c), **shared)
            self.cells[r, c].on_click(partial(self._paint, (r, c)))
        columns = {"grid_template_columns": f"repeat({self.width}, 26px)", "overflow": "auto"}
        board = widgets.GridBox(list(self.cells.values()), layout=columns)
        board.add_class("aisearch-maze")
        self.box.children = [
            self.row(self.algorithm, self.tool, self.weight, self.depth, self.diagonal, self.clear),
            board,
            widgets.HTML(_stylesheet() + escape(say("widget.maze_legend"))),
            self.message,
        ]
        self.tell(self.update())

    @property
    def text(self) -> str:
        signs = dict.fromkeys(self.walls, "#") | {self.ends["goal"]: "G", self.ends["start"]: "S"}
        rows = ([signs.get((r, c), ".") for c in range(self.width)] for r in range(self.height))
        return "\n".join(map("".join, rows))

    def _paint(self, cell: Cell, _: object) -> None:
        if self.tool.value != "wall":
            self.ends[self.tool.value] = cell
            self.walls.discard(cell)
        elif cell not in self.ends.values():
            self.walls ^= {cell}
        self.refresh()

    def _clear(self, _: object) -> None:
        self.walls.clear()
        self.refresh()

    def update(self) -> str:
        say = self.say
        self.run = run = self.chosen(grid(self.text, **self.ends, diagonal=self.diagonal.value))
        scene = run.scene(say, None, "map", rows=False)
        marks = {v.pos[::-1]: v.mark for v in scene.panels[0].vertices if v.pos}
        marks |= dict.fromkeys(run.path or [], "solution")
        letters = {cell: say(f"panel.{end}_letter") for end, cell in self.ends.items()}
        for cell, button in self.cells.items():
            mark = marks.get(cell, "plain")
            look = (
                letters.get(cell, SIGNS[mark]),
                ("cell-wall" if cell in self.walls else f"cell-{mark}",),
            )
            if look != (button.description, button._dom_classes):
                with button.hold_sync():
                    button.description, button._dom_classes = look
        return say.join([run.explain(say), run.counts(say), *scene.notes])

    def still(self) -> str:
        return self.run.draw(self.say.lang, show="map").html()
