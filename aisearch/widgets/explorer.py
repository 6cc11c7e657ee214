"""Change the algorithm, start, goal, rules or weight, and step through the result."""

from typing import Any

from aisearch.states import alphabetical
from aisearch.statespace.atlas import too_big
from aisearch.statespace.problem import Problem, require_problem
from aisearch.statespace.routes import Route
from aisearch.statespace.rules import CHOICES
from aisearch.widgets.choice import SearchChoice
from aisearch.widgets.panel import PlayerControls
from aisearch.words import Words


class Explorer(SearchChoice, PlayerControls):
    """The menus are ``algorithm``, ``start``, ``goal`` and those in ``rules``."""

    def __init__(self, problem: Problem[Any], algorithm: str | None, say: Words) -> None:
        require_problem(problem)
        super().__init__(say)
        self.offer(problem, algorithm or ("astar" if problem.h else "bfs"))
        self.problem = problem
        ends = []
        if isinstance(problem, Route) and not too_big(problem):
            nodes = sorted(problem.roads.nodes, key=alphabetical)
            towns = {problem.look.label(node): node for node in nodes}
            if len(towns) < len(nodes):
                towns = {repr(node): node for node in nodes}
            several = {say("widget.goals"): problem.goals} if problem.goals[1:] else {}
            self.start = self.menu("start", towns, problem.start)
            self.goal = self.menu(
                "goal", several | towns, problem.goals if several else problem.goals[0]
            )
            ends = [self.start, self.goal]
        self._has_ends = bool(ends)
        self.rules = {
            rule: self.menu(rule, {say("widget.default"): ""} | {v: v for v in values}, "")
            for rule, values in CHOICES.items()
        }
        self.box.children = [
            self.row(self.algorithm, *ends, *self.rules.values(), self.weight, self.depth),
            self.message,
            self.player,
        ]
        self.tell(self.update())

    def search(self) -> str:
        problem = self.problem
        if isinstance(problem, Route) and self._has_ends:
            problem = problem.between(self.start.value, self.goal.value)
        rules = {rule: menu.value for rule, menu in self.rules.items() if menu.value}
        self.run = self.chosen(problem, **rules)
        if self.run.method.task.h and problem.h is not self.problem.h:
            return self.say("widget.straight_line" if problem.h else "widget.no_h")
        return ""
