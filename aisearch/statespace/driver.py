"""Runs the loop for a user: checks what goes in; counts, records and limits what comes out."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from typing import Any

from aisearch.progress import Progress
from aisearch.run import LIMIT
from aisearch.statespace.frontier import Node, Open
from aisearch.statespace.guards import guard_h, guard_moves
from aisearch.statespace.loop import Step, Task, open_closed
from aisearch.statespace.problem import Heuristic, Moves, Problem, S, require_problem
from aisearch.statespace.result import Method, SearchRun
from aisearch.statespace.rules import Repeats, Rules, alphabetical, settle

# States that grow at every move (a number that doubles, a string that lengthens) would fill the
# memory long before the limit. This is what each node of the limit may weigh, in bytes.
BYTES_A_NODE = 1_000


class GiveUp(Exception):
    """Ends a search that has neither found a goal nor proved that there is none."""

    def __init__(self, reason: str, **values: object) -> None:
        self.why = reason, values


def blind(problem: Problem[S], given: Mapping[str, Any], repeats: Repeats) -> Task[S]:
    """The task of a search that uses no h. ``repeats`` is its default rule."""
    require_problem(problem)
    rules = settle(given, repeats)
    return Task(
        [problem.start], problem.is_goal, lister(problem, problem.moves, rules), None, rules
    )


def informed(
    problem: Problem[S], h: Heuristic[S] | None, given: Mapping[str, Any], repeats: Repeats
) -> Task[S]:
    """The task of a search that uses the given h, or the problem's own."""
    return blind(problem, given, repeats)._replace(h=guard_h(problem, h))


def lister(problem: Problem[S], moves: Moves[S], rules: Rules) -> Callable[[S], Any]:
    """A state's moves, checked, and in the order that the rules ask for."""
    listed = guard_moves(problem, moves, rules.limit)
    if rules.children == "given":
        return listed
    return lambda state: sorted(listed(state), key=lambda move: alphabetical(move[1]))


def search(
    name: str, problem: Problem[S], task: Task[S], OPEN: Open, weight: float = 1
) -> SearchRun[S]:
    """Run the loop once, with this kind of OPEN."""
    run = drive(problem, Method(name, task, OPEN, weight), open_closed(task, OPEN))
    # The run keeps OPEN for its order alone, and should not keep a million nodes alive.
    OPEN.entries.clear()
    return run


def drive(problem: Problem[S], method: Method, steps: Iterable[Step[S]]) -> SearchRun[S]:
    """Follow a search's steps to its end."""
    run = SearchRun(problem=problem, method=method)
    if problem.impossible:
        run.why = problem.impossible, {}
        return run
    try:
        with watch(run.rules.limit) as look_up:
            _follow(run, steps, look_up)
    except GiveUp as stop:
        run.status, run.why = "gave up", stop.why
    return run


def _follow(
    run: SearchRun[S], steps: Iterable[Step[S]], look_up: Callable[[int, object], float]
) -> None:
    rules, record = run.rules, run.steps.append
    limit = inf if rules.limit is None else rules.limit
    room = sys.maxsize if rules.record is None else rules.record
    taken = expanded = generated = largest = 0
    next_look = look_up(0, run.problem.start)
    try:
        for step in steps:
            node, moves, children, waiting, goal = step
            if node:
                taken += 1
                if moves is not None:
                    if goal:
                        moves = moves[: _position(goal, moves)]
                        step = node, moves, children, waiting, goal
                    expanded += 1
                    generated += len(moves)
                    if generated > next_look:
                        if generated > limit:
                            moves = moves[: int(len(moves) + limit - generated)]
                            step, generated = (node, moves, children, 0, None), int(limit)
                            if taken <= room:
                                record(step)
                            raise GiveUp("limit", n=generated)
                        next_look = look_up(generated, node.state)
            if taken <= room:
                record(step)
            if waiting > largest:
                largest = waiting
            if goal:
                run.solve(goal)
                return
    finally:
        run.taken, run.expanded, run.generated, run.max_open = taken, expanded, generated, largest


def _position(child: Node[S], moves: Iterable[tuple[Any, S, float]]) -> int:
    """How many moves it took to make this child: its later siblings were never made."""
    return next(i for i, move in enumerate(moves, 1) if child.came_by(move))


@contextmanager
def watch(limit: int | None) -> Iterator[Callable[[int, object], float]]:
    """Look after a long search: show its progress, and stop it before its states fill the memory.

    It gives a function to call with the nodes generated so far and a recent state, which returns
    the count at which to call it again.
    """
    progress, sizes = Progress(), []
    most = inf if limit is None else limit

    def look_up(generated: int, state: object) -> float:
        progress.update(generated)
        sizes.append(sys.getsizeof(state))
        if sizes[-1] > 8 * sizes[0] and sizes[-1] * generated > max(most, LIMIT) * BYTES_A_NODE:
            raise GiveUp("growing", n=generated)
        return min(most, generated + min(generated + 16, 2048))

    # Nodes form no cycles, yet the collector would scan them again and again: a third of the time.
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0] and 500_000)
    try:
        yield look_up
    except RuntimeError as error:
        # A generator turns a StopIteration from the user's h or is_goal into a RuntimeError.
        cause = error.__cause__
        trace = cause.__traceback__ if isinstance(cause, StopIteration) else None
        if cause and trace and trace.tb_frame.f_globals["__name__"] == open_closed.__module__:
            raise cause from None
        raise
    finally:
        gc.set_threshold(*thresholds)
        progress.close()
