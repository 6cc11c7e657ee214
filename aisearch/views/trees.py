"""Lays out a tree with ordered children of unequal widths, and folds one that is too big."""

from collections import Counter
from typing import NamedTuple

from aisearch.scene import Panel, Vertex
from aisearch.views import fonts
from aisearch.views.ink import Drawing, Group, Line
from aisearch.views.links import arc, cross_links
from aisearch.views.parts import HALO, TINY, Box, box, edge_label, label_size, wire

GAP = 11.0
# A tree is folded until it has no more edges across it than this.
MOST_LINKS = 600


class Room(NamedTuple):
    """The most that one tree may take."""

    nodes: int
    width: float
    height: float


class Folded(NamedTuple):
    """A tree's drawing, and how many dropped leaves and other nodes it hides."""

    drawing: Drawing
    dropped: int
    hidden: int


class Tree:
    def __init__(self, panel: Panel) -> None:
        self.vertices = panel.vertices
        self.edges = {edge.target: edge for edge in panel.edges if not edge.cross}
        self.links = [edge for edge in panel.edges if edge.cross]
        self.panel = panel
        self.arcs = any(edge.bundle is not None for edge in panel.edges)
        self.gap = 34.0 if any(edge.label for edge in panel.edges) else 22.0
        self.gap += 12 if self.arcs or any(edge.arrows for edge in panel.edges) else 0
        # Edges that are no part of the tree need room to pass between its boxes.
        self.apart = GAP + (30 if self.links else 12 * self.arcs)
        self._boxes: dict[int, Box] = {}
        self.depth: dict[int, int] = {}
        for vertex in self.vertices:
            edge = self.edges.get(vertex.id)
            self.depth[vertex.id] = self.depth[edge.source] + 1 if edge else 0

    def box(self, vertex: Vertex) -> Box:
        if vertex.id not in self._boxes:
            self._boxes[vertex.id] = box(vertex)
        return self._boxes[vertex.id]

    def fold(self, room: Room) -> Folded:
        """As much as fits. Dropped children go first; the solution and the first nodes stay."""
        if self.fits(self.vertices, room):
            return Folded(self.draw(self.vertices, Counter()), 0, 0)
        alive = [vertex for vertex in self.vertices if vertex.mark != "dropped"]
        levels = room.height / (self.box(alive[0]).height + self.gap)
        wanted = [vertex for vertex in alive if self.depth[vertex.id] + 1 <= max(levels, 1)]
        solution = {edge.target for edge in self.edges.values() if edge.mark == "solution"}
        wanted.sort(key=lambda vertex: vertex.mark != "solution" and vertex.id not in solution)

        def first(n: int) -> list[Vertex]:
            chosen = {vertex.id for vertex in wanted[:n]}
            for id in list(chosen):
                while (edge := self.edges.get(id)) and (id := edge.source) not in chosen:
                    chosen.add(id)
            return sorted((by_id[id] for id in chosen), key=lambda vertex: place[vertex.id])

        by_id = {vertex.id: vertex for vertex in self.vertices}
        place = {id: i for i, id in enumerate(by_id)}
        low, high = 1, min(len(wanted), room.nodes)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.fits(first(middle), room) else (low, middle - 1)
        shown = first(low)
        owner = {vertex.id: vertex.id for vertex in shown}
        hidden: Counter[int] = Counter()
        for vertex in alive:
            if vertex.id not in owner:
                edge = self.edges.get(vertex.id)
                owner[vertex.id] = owner[edge.source] if edge else shown[0].id
                hidden[owner[vertex.id]] += 1
        return Folded(self.draw(shown, hidden), len(self.vertices) - len(alive), hidden.total())

    def fits(self, vertices: list[Vertex], room: Room) -> bool:
        if len(vertices) > room.nodes:
            return False
        ids = {vertex.id for vertex in vertices}
        if sum(edge.source in ids and edge.target in ids for edge in self.links) > MOST_LINKS:
            return False
        levels = 1 + max(self.depth[vertex.id] for vertex in vertices)
        height = levels * (self.box(vertices[0]).height + self.gap)
        return height <= room.height and self.spread(vertices, Counter())[1] <= room.width

    def spread(
        self, vertices: list[Vertex], hidden: Counter[int]
    ) -> tuple[dict[int, float], float]:
        """Each vertex's x, and the whole width. Subtrees stand as close as their outlines allow."""
        children: dict[int | None, list[int]] = {None: [], **{v.id: [] for v in vertices}}
        for vertex in vertices:
            edge = self.edges.get(vertex.id)
            children[edge.source if edge else None].append(vertex.id)
        # For each subtree: its left and right ends at each level, measured from its root.
        outlines: dict[int, list[tuple[float, float]]] = {}
        x: dict[int, float] = {}

        def pack(siblings: list[int]) -> list[tuple[float, float]]:
            whole: list[tuple[float, float]] = []
            for id in siblings:
                outline = outlines.pop(id)
                pairs = zip(whole, outline, strict=False)
                x[id] = max(
                    (right - left + self.apart for (_, right), (left, _) in pairs), default=0
                )
                for level, (left, right) in enumerate(outline):
                    start = whole[level][0] if level < len(whole) else left + x[id]
                    whole[level : level + 1] = [(start, right + x[id])]
            middle = x[siblings[-1]] / 2 if siblings else 0
            for id in siblings:
                x[id] -= middle
            return [(left - middle, right - middle) for left, right in whole]

        for vertex in reversed(vertices):
            edge, drawn = self.edges.get(vertex.id), self.box(vertex)
            half = max(drawn.width, label_size(edge.label)[0] - 6 if edge else 0) / 2
            left = max(half, drawn.width / 2 + fonts.width(vertex.badge, TINY, True) - 8)
            right = max(half, (drawn.width + fonts.width(_tag(vertex, hidden), TINY)) / 2)
            outlines[vertex.id] = [(-left, right), *pack(children[vertex.id])]
        whole = pack(children[None])
        least, most = min(left for left, _ in whole), max(right for _, right in whole)
        for vertex in vertices:
            edge = self.edges.get(vertex.id)
            x[vertex.id] += x[edge.source] if edge else HALO + 2 - least
        return x, most - least + 2 * HALO + 2

    def draw(self, vertices: list[Vertex], hidden: Counter[int]) -> Drawing:
        x, width = self.spread(vertices, hidden)
        heights: dict[int, float] = {}
        for vertex in vertices:
            level = self.depth[vertex.id]
            heights[level] = max(heights.get(level, 0), self.box(vertex).height)
        # A wide fan of edges needs more height, or they would lie on one another.
        extra: dict[int, float] = {}
        for vertex in vertices:
            if edge := self.edges.get(vertex.id):
                level, reach = self.depth[edge.source], abs(x[vertex.id] - x[edge.source])
                extra[level] = max(extra.get(level, 0), min((reach - 60) / 10, 24))
        tops = [2 * HALO]
        for level in range(len(heights)):
            tops.append(tops[-1] + heights[level] + self.gap + extra.get(level, 0))
        wires: dict[int, Group] = {}
        labels: list[Group] = []
        nodes: list[Group] = []
        # The centre and half size of each box, and of each label and badge.
        boxes: dict[int, tuple[float, ...]] = {}
        taken: list[tuple[float, ...]] = []
        for vertex in vertices:
            drawn, top, here = self.box(vertex), tops[self.depth[vertex.id]], x[vertex.id]
            boxes[vertex.id] = here, top + drawn.height / 2, drawn.width / 2, drawn.height / 2
            if edge := self.edges.get(vertex.id):
                bottom = tops[self.depth[edge.source]] + self._boxes[edge.source].height
                # A labelled edge comes down straight at its end, where the label has room.
                lift = 5 * bool(edge.arrows) + 4 * bool(_tag(vertex, hidden))
                knee = [(here, top - 18 - lift)] if edge.label else []
                wires[edge.id] = wire(edge, [(x[edge.source], bottom), *knee, (here, top)])
                labels += edge_label(edge, here, top - 13 - lift)
                taken += [(here, top - 13, label_size(edge.label)[0] / 2, 5)] * bool(edge.label)
            taken += [(here - drawn.width / 2 - 2, top - 2, 5, 5)] * bool(vertex.badge)
            nodes += drawn.at(here, top + drawn.height / 2, _tag(vertex, hidden))
        left, right, height = 0.0, width, tops[-1] - self.gap + HALO
        if links := [e for e in self.links if e.source in boxes and e.target in boxes]:
            curves, more = cross_links(links, boxes, list(wires.values()), taken)
            wires |= {edge.id: curve for edge, curve in zip(links, curves, strict=True)}
            labels += more
            points = [p for c in curves for s in c.shapes if isinstance(s, Line) for p in s.points]
            left = min(left, *(px - 2 * HALO for px, _ in points))
            right = max(right, *(px + 2 * HALO for px, _ in points))
            height = max(height, *(py + HALO for _, py in points))
        bundles: dict[int, list[Group]] = {}
        for edge in self.panel.edges if self.arcs else ():
            if edge.bundle is not None and edge.id in wires:
                bundles.setdefault(edge.bundle, []).append(wires[edge.id])
        for bundle in bundles.values():
            bundle[-1].shapes.append(arc(bundle))
        drawing = Drawing()
        drawing.paste(Drawing(right, height, [*wires.values(), *labels, *nodes]), -left, 0)
        return drawing


def _tag(vertex: Vertex, hidden: Counter[int]) -> str:
    return f"+{hidden[vertex.id]:,}" if hidden[vertex.id] else vertex.tag
