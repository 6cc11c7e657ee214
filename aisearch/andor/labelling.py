"""Labels that climb towards the start, and the nodes that are still of use below it."""

from collections.abc import Iterable

from aisearch.andor.graph import Graph, Label, Node, Way
from aisearch.andor.steps import Change


class Labels:
    """Passes each new label on to the ways that need its node."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def spread(self, node: Node) -> tuple[list[Change], list[Way]]:
        """Label a node that was just taken, if it can be, and then its ancestors.

        Returns the new labels, and the ways that have changed: failed, or come to need a new node.
        """
        self.decided: list[Node] = []
        self.changed: list[Way] = []
        if node.primitive:
            self.decide(node, "solved")
        elif not node.ways:
            self.decide(node, "unsolvable")
        for way in node.ways or ():
            if not way.subs:
                self.decide(node, "solved", way)
            for place in [place for place, sub in enumerate(way.subs) if sub.label]:
                self.review(way, place)
        for decided in self.decided:
            for way, place in list(decided.uses):
                self.review(way, place)
        changes = [Change(n, n.label, n.best.number if n.best else None) for n in self.decided]
        return changes, self.changed

    def review(self, way: Way, place: int) -> None:
        """One subproblem of a way has a label. All solved: so is the parent. One not: no way."""
        parent, sub = way.parent, way.subs[place]
        if parent.label or way.dead:
            return
        if not self.graph.serves(sub, parent.depth + 1):
            sub = way.subs[place] = self.graph.attach(way, place)
            self.changed.append(way)
            if sub.label:
                sub.uses.pop()
        if sub.label == "solved":
            way.waiting -= 1
            if not way.waiting:
                self.decide(parent, "solved", way)
        elif sub.label == "unsolvable":
            way.dead = True
            self.changed.append(way)
            parent.live -= 1
            if not parent.live:
                self.decide(parent, "unsolvable")

    def decide(self, node: Node, label: Label, way: Way | None = None) -> None:
        if not node.label:
            node.label, node.best = label, way
            node.height = 1 + max((sub.height for sub in way.subs), default=0) if way else 0
            self.decided.append(node)


class Wanted:
    """The nodes that hang from the start by live ways, with no decided node above them.

    Each has one way as its owner. Counting users instead would let a cycle keep itself wanted.
    """

    def __init__(self, root: Node) -> None:
        self.owner: dict[Node, Way | None] = {root: None}

    def is_live(self, way: Way) -> bool:
        return way.parent in self.owner and not way.parent.label and not way.dead

    def gain(self, ways: Iterable[Way]) -> list[Node]:
        """Want all that hangs under these ways. Returns the leaves that it meets, in order."""
        leaves: list[Node] = []
        stack = [(way, sub) for way in ways if self.is_live(way) for sub in way.subs][::-1]
        while stack:
            way, node = stack.pop()
            if not node.label and node.ways is None:
                leaves.append(node)
            if not node.label and node not in self.owner:
                self.owner[node] = way
                stack += [(w, sub) for w in node.ways or () if not w.dead for sub in w.subs][::-1]
        return leaves

    def lose(self, decided: list[Change], ways: list[Way]) -> list[Node]:
        """Let go of what hung only under these nodes and these ways, and return it."""
        ways = [way for change in decided for way in change.node.ways or ()] + ways
        orphans, ways = [], [way for way in ways if not self.is_live(way)]
        for way in ways:
            for sub in way.subs:
                if not sub.label and self.owner.get(sub) is way:
                    del self.owner[sub]
                    orphans.append(sub)
                    ways.extend(sub.ways or ())
        for node in orphans:
            if node not in self.owner:
                self.gain(next(([way] for way, _ in node.uses if self.is_live(way)), []))
        return [node for node in orphans if node not in self.owner]
