"""The one OPEN/CLOSED loop. Every search is this loop with its own kind of OPEN."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Generic, NamedTuple

from aisearch.statespace.frontier import CLOSED, REPLACED, Node, Open
from aisearch.statespace.guards import Listed
from aisearch.statespace.problem import Move, S
from aisearch.statespace.repeats import Seen
from aisearch.statespace.rules import Rules

# The node taken (None when a search begins), its moves (None if it was not expanded), the children
# that were not dropped, the size of OPEN afterwards, and the goal if this step found it.
Step = tuple[Node[S] | None, Sequence[Move[S]] | None, Sequence[Node[S]], int, Node[S] | None]


class Task(NamedTuple, Generic[S]):
    """A problem as the loop sees it: its input is checked, and a blind search has no h."""

    starts: Sequence[S]
    is_goal: Callable[[S], bool]
    moves: Listed[S]
    h: Callable[[S], float] | None
    rules: Rules


def open_closed(task: Task[S], OPEN: Open) -> Iterator[Step[S]]:
    """Take a node from OPEN, close it, put its children in OPEN; and report each step."""
    _, is_goal, moves, h, rules = task
    early, seen = rules.goal_test == "generate", Seen(rules.repeats, OPEN)
    goal = yield from begin(task, OPEN, seen)
    while OPEN.entries and not goal:
        node = OPEN.take()
        if node.place == REPLACED:
            OPEN.replaced -= 1
            continue
        node.place, listed, children = CLOSED, None, []
        if not early and is_goal(node.state):
            goal = node
        elif node.depth != OPEN.depth_limit:
            if seen.follows_path:
                seen.enter(node)
            for action, state, cost in (listed := moves(node.state)):
                g, twin = node.g + cost, seen.twins.get(state)
                if twin and ((seen.only_cheaper and g >= twin.g) or seen.drops(node, g, twin)):
                    continue
                children.append(child := Node(state, g, h(state) if h else 0, node, action))
                if OPEN.cuts and OPEN.cuts(child):
                    continue
                if seen.remembers:
                    seen.twins[state] = child
                if early and is_goal(state):
                    goal = child
                    break
            OPEN.add(children)
        yield node, listed, children, len(OPEN.entries) - OPEN.replaced, goal


def begin(task: Task[S], OPEN: Open, seen: Seen) -> Generator[Step[S], None, Node[S] | None]:
    """Put the start in OPEN. If goals are noticed when they are made, it may be the goal."""
    roots = [Node(state, 0, task.h(state) if task.h else 0, None, None) for state in task.starts]
    OPEN.add(roots)
    if seen.remembers:
        seen.twins.update((root.state, root) for root in roots)
    early = task.rules.goal_test == "generate"
    goal = next((root for root in roots if early and task.is_goal(root.state)), None)
    yield None, None, roots, len(roots), goal
    return goal
