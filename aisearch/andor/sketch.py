"""Turns problems and their ways into a scene's panel, without unfolding what is shared."""

from collections.abc import Hashable, Mapping
from itertools import count

from aisearch.andor.graph import top_down
from aisearch.andor.reduction import Parts
from aisearch.costs import written
from aisearch.scene import Edge, Mark, Panel, Scene, Vertex
from aisearch.states import Look
from aisearch.words import Words

MARKS: tuple[Mark, ...] = (
    "current", "open", "closed", "primitive", "solved", "dead", "unsolvable", "dropped", "cut"
)  # fmt: skip


class Sketch:
    """``vertices`` has each problem's vertex, and ``strokes[problem][n]`` all that draws a way."""

    def __init__(self, start: Hashable, ways: Mapping[Hashable, list[Parts]], look: Look) -> None:
        def below(problem: Hashable) -> list[Hashable]:
            return [sub for parts in ways.get(problem, ()) for sub, _ in parts]

        # A shared problem hangs from its deepest parent, so that its other edges lead down too.
        place = {problem: i for i, problem in enumerate(top_down(start, below))}
        tangled = sum(len(below(problem)) for problem in place) >= len(place)

        def has_joint(problem: Hashable, parts: Parts) -> bool:
            """Where its arc might cross another way's edges, a way starts from a dot of its own."""
            return tangled and len(ways[problem]) > 1 and len(parts) > 1

        level, home = {start: 0}, {}
        for problem in place:
            drops = [(s, 1 + has_joint(problem, p)) for p in ways.get(problem, ()) for s, _ in p]
            for i, (sub, drop) in enumerate(drops):
                if place[sub] > place[problem] and level.get(sub, 0) < level[problem] + drop:
                    level[sub], home[sub] = level[problem] + drop, (problem, i)
        ids = count()
        self.vertices = {p: Vertex(next(ids), look.label(p), board=look.picture(p)) for p in place}
        self.strokes: dict[Hashable, list[list[Vertex | Edge]]] = {}
        self.panel = panel = Panel("tree", vertices=[self.vertices[start]])
        costs = any(cost != 1 for own in ways.values() for parts in own for _, cost in parts)
        queue = [start]
        for problem in queue:
            own, places = ways.get(problem, []), count()
            self.strokes[problem] = [[] for _ in own]
            for parts, strokes in zip(own, self.strokes[problem], strict=True):
                source, bundle = self.vertices[problem], next(ids) if len(parts) > 1 else None
                if has_joint(problem, parts):
                    joint = Vertex(next(ids), "")
                    strokes += [joint, stem := Edge(next(ids), source.id, joint.id)]
                    panel.vertices.append(source := joint)
                    panel.edges.append(stem)
                for sub, cost in parts:
                    edge = Edge(next(ids), source.id, self.vertices[sub].id, written(cost) * costs)
                    edge.bundle, edge.cross = bundle, home.get(sub) != (problem, next(places))
                    if edge.cross:
                        edge.arrows = "forward"
                    else:
                        queue.append(sub)
                        panel.vertices.append(self.vertices[sub])
                    panel.edges.append(edge)
                    strokes.append(edge)

    def edges(self, problem: Hashable, way: int) -> list[Edge]:
        return [stroke for stroke in self.strokes[problem][way] if isinstance(stroke, Edge)]

    def add_to(self, scene: Scene, say: Words, cut: str = "unknown") -> None:
        scene.panels.append(self.panel)
        scene.legend = {mark: say(f"legend.{mark}") for mark in MARKS}
        scene.legend |= {
            "current": say("andor.legend-current"),
            "dropped": say("andor.legend-dropped"),
            "cut": say(f"andor.legend-{cut}"),
        }
        scene.lines = {"hope": say("andor.legend-hope"), "solution": say("andor.legend-solution")}
