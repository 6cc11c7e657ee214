"""Classical AI search, with every step on show.

>>> import aisearch as ai
>>> run = ai.astar(ai.domains.romania())
>>> run.cost, run.expanded
(418, 5)
"""

from aisearch import domains, exercise
from aisearch.drawing import draw
from aisearch.errors import InputError
from aisearch.reading import parse_graph
from aisearch.scene import Board
from aisearch.showing import bars, boards, explore, maze_editor, plot, source, table
from aisearch.states import Look
from aisearch.statespace.auditing import audit
from aisearch.statespace.comparison import compare
from aisearch.statespace.deepening import dls, ida_star, ids
from aisearch.statespace.problem import Problem
from aisearch.statespace.routes import route
from aisearch.statespace.searches import astar, bfs, dfs, greedy, hill_climb, ucs
from aisearch.statespace.space import state_space
from aisearch.statespace.twoway import bidirectional
from aisearch.words import set_language

__all__ = [
    "Board",
    "InputError",
    "Look",
    "Problem",
    "astar",
    "audit",
    "bars",
    "bfs",
    "bidirectional",
    "boards",
    "compare",
    "dfs",
    "dls",
    "domains",
    "draw",
    "exercise",
    "explore",
    "greedy",
    "hill_climb",
    "ida_star",
    "ids",
    "maze_editor",
    "parse_graph",
    "plot",
    "route",
    "set_language",
    "source",
    "state_space",
    "table",
    "ucs",
]
