"""Play any game against the computer, and see its reasons."""

from functools import partial
from html import escape
from itertools import islice
from typing import Any

import ipywidgets as widgets

from aisearch.costs import written
from aisearch.errors import one_of, whole
from aisearch.games.game import Cell, Checked, Game, Option, Player
from aisearch.games.result import BestRun
from aisearch.games.strong import best_move
from aisearch.scene import Board
from aisearch.showing import boards
from aisearch.states import PLAIN
from aisearch.views.layout import draw_panels, page
from aisearch.views.svg import standalone
from aisearch.widgets.panel import BLANK, Controls
from aisearch.words import Words

SECONDS = 0.6
MOST_BUTTONS = 200
# The computer makes at most this many moves in a row, in case the turn never comes back.
MOST_IN_A_ROW = 20
_STYLE = (
    "<style>.aisearch-game .jupyter-button{width:46px;height:46px;margin:1px;padding:0;"
    "font-size:24px;line-height:44px;background:#fff;color:#1a1a1a;border:1px solid #888}"
    ".aisearch-game .jupyter-button.mod-warning{background:#fff0a8;border:3px solid #c75000}"
    ".aisearch-game .jupyter-button.mod-info{background:#e1f1fb;border:2px dashed #0072b2}</style>"
)


class GameBoard(Controls):
    """``history`` holds the game after each move. ``cells`` or ``buttons`` are what is clicked."""

    run: BestRun

    def __init__(self, game: Game, side: str, depth: int, say: Words) -> None:
        super().__init__(say)
        self.checked, self.history = Checked(game, chance=False), [game]
        self.picked: Cell | None = None
        self.reasons = ""
        evaluations = {say(f"widget.{name}"): f for name, f in game.evaluations.items()}
        if game.evaluate and game.evaluate not in evaluations.values():
            evaluations = {say("widget.own"): game.evaluate} | evaluations
        evaluations[say("widget.even")] = lambda state: 0
        one_of("side", side := side or self.turn(game), ("max", "min"))
        self.side = self.menu("side", {say(f"game.{s}"): s for s in ("max", "min")}, side)
        depth = whole("depth", depth, least=1)
        self.depth = self.control(
            widgets.IntSlider,
            "plies",
            value=depth,
            min=1,
            max=max(depth, 20),
            continuous_update=False,
        )
        self.evaluation = self.menu("evaluation", evaluations, next(iter(evaluations.values())))
        self.undo, self.restart = (
            widgets.Button(description=say(f"widget.{n}")) for n in ("undo", "restart")
        )
        self.undo.on_click(self._undo)
        self.restart.on_click(self._restart)
        self.cells: dict[Cell, Any] = {}
        self.buttons: list[Any] = []
        self.board, self.picture, self.tree = widgets.Box(), widgets.HTML(), widgets.HTML()
        if game.clicks:
            self._make_cells(self._rows(game))
        else:
            self.board.layout.flex_flow = "row wrap"
        self.box.children = [
            self.row(self.side, self.depth, self.evaluation),
            self.row(self.undo, self.restart, widgets.HTML(_STYLE)),
            self.picture,
            self.board,
            self.message,
            self.tree,
        ]
        self.tell(self.update())

    @property
    def game(self) -> Game:
        return self.history[-1]

    def turn(self, game: Game) -> Player:
        return self.checked.player(game.start, game.first)

    def options(self) -> list[Option]:
        game = self.game
        if self.checked.payoff(game.start) is not None:
            return []
        return list(
            islice(
                self.checked.moves(game.start, self.turn(game)),
                MOST_BUTTONS,
            )
        )

    def _rows(self, game: Game) -> list[list[object]]:
        rows = game.look.board(game.start) if game.look.board else []
        return [] if isinstance(rows, Board) else [list(row) for row in rows]

    def _make_cells(self, rows: list[list[object]]) -> None:
        across, down = self.game.axes
        middle = {"justify_content": "center", "align_self": "center"}
        children = []
        for r, row in enumerate(rows):
            for c in range(len(row)):
                self.cells[r, c] = widgets.Button(tooltip=self.say("widget.cell", row=r, column=c))
                self.cells[r, c].on_click(partial(self._click, (r, c)))
                children.append(self.cells[r, c])
            children.append(widgets.Label(down[r : r + 1], layout=middle))
        children += [widgets.Label(name, layout=middle) for name in across]
        columns = {"grid_template_columns": f"repeat({len(rows[0])}, 48px) 24px"}
        self.board = widgets.GridBox(children, layout=columns)
        self.board.add_class("aisearch-game")

    def _clicks(self) -> list[tuple[Any, Cell | None, list[Cell]]]:
        clicks, state = self.game.clicks, self.game.start
        return (
            [(option[0], *clicks(state, option[0])) for option in self.options()] if clicks else []
        )

    def _click(self, cell: Cell, _: object) -> None:
        for move, source, targets in self._clicks():
            if source == self.picked and cell in targets:
                return self._play(move)
        self.picked = cell if any(source == cell for _, source, _ in self._clicks()) else None
        return self.refresh()

    def _play(self, move: object, _: object = None) -> None:
        self._go_to([*self.history, self.game.after(move)])

    def _undo(self, _: object) -> None:
        """Go back to the user's last turn, if there was one."""
        turns = [
            i for i, game in enumerate(self.history[:-1]) if self.turn(game) == self.side.value
        ]
        self._go_to(self.history[: max(turns, default=0) + 1])

    def _restart(self, _: object) -> None:
        self._go_to(self.history[:1])

    def _go_to(self, history: list[Game]) -> None:
        self.history = history
        self.picked, self.reasons, self.tree.value = None, "", ""
        self.refresh()

    def update(self) -> str:
        say = self.say
        self._show()
        for _ in range(MOST_IN_A_ROW):
            if not self.options() or self.turn(self.game) == self.side.value:
                break
            self._reply()
            self._show()
        payoff = self.checked.payoff(self.game.start)
        if payoff is None:
            state = "two_clicks" if any(source for _, source, _ in self._clicks()) else "your_move"
        else:
            state = (
                "draw"
                if not payoff
                else "you_win"
                if (payoff > 0) == (self.side.value == "max")
                else "you_lose"
            )
        return say.join([self.reasons, say(f"widget.{state}")])

    def _reply(self) -> None:
        say = self.say
        self.run = run = best_move(
            self.game, self.depth.value, SECONDS, self.evaluation.value, exact=True
        )
        self.history.append(self.game.after(run.move))
        values = []
        for child in run.root.children[:20] if run.root else []:
            sign, number, _ = child.value or (0, 0, 0)
            winner = say("game.max" if sign > 0 else "game.min")
            worth = say("widget.wins", player=winner) if sign else written(number)
            values.append(f"{PLAIN.label(child.option[0])} → {worth}".replace(" ", BLANK))
        told = say("list.semicolon").join(values)
        self.reasons = say(
            "widget.reply", move=PLAIN.label(run.move), n=run.passes[-1].depth, values=told
        )
        self.tree.value = self._drawn(run.scene(say, None, "all", rows=False), say("widget.tree"))

    def _drawn(self, scene: Any, title: str) -> str:
        drawing = standalone(page(scene, *draw_panels(scene, None)), title)
        return f"<details><summary>{escape(title)}</summary>{drawing}</details>"

    def _show(self) -> None:
        if not self.cells:
            self._show_buttons()
            return
        rows = self._rows(self.game)
        targets = {
            cell
            for _, source, cells in self._clicks()
            if source and source == self.picked
            for cell in cells
        }
        for (r, c), button in self.cells.items():
            button.description = BLANK if rows[r][c] == "." else str(rows[r][c])
            button.button_style = (
                "warning" if (r, c) == self.picked else "info" if (r, c) in targets else ""
            )

    def _show_buttons(self) -> None:
        self.picture.value = self._large(self.game)
        for button in self.buttons:
            button.close()
        self.buttons = []
        for move, *_ in self.options():
            self.buttons.append(
                button := widgets.Button(description=PLAIN.label(move), layout={"width": "auto"})
            )
            button.on_click(partial(self._play, move))
        self.board.children = self.buttons

    def summary(self) -> str:
        return repr(self.history[0])

    def still(self) -> str:
        # The position before any reply, which may depend on the clock.
        return self._large(self.history[0])

    def _large(self, game: Game) -> str:
        if board := game.look.picture(game.start):
            return boards({"": board}).html()
        return game.draw(self.say.lang, depth=0).html()
