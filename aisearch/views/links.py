"""What an AND/OR graph adds to a tree: arcs across AND edges, and edges to shared vertices."""

from math import atan2, cos, dist, sin

import numpy as np

from aisearch.scene import Edge, Point
from aisearch.views.ink import Group, Line
from aisearch.views.networks import ALONG, MOST_LABELLED, Array, clipped, inside, label_spots
from aisearch.views.parts import edge_label, wire

RADIUS = 15.0


def arc(wires: list[Group]) -> Line:
    """The arc across edges that leave from one point."""
    lines = [
        shape.points for group in wires for shape in group.shapes[:1] if isinstance(shape, Line)
    ]
    x, y = start = lines[0][0]

    def angles(radius: float) -> list[float]:
        far = (next((p for p in line if dist(p, start) >= radius), line[-1]) for line in lines)
        return [atan2(px - x, py - y) for px, py in far]

    # Between edges that lie close together, the arc moves out until it is long enough to see.
    span = max(angles(RADIUS)) - min(angles(RADIUS))
    shortest = min(dist(line[0], line[-1]) for line in lines)
    radius = max(RADIUS, min(16 / max(span, 0.1), 0.42 * shortest))
    turn = np.linspace(min(angles(radius)), max(angles(radius)), 13).tolist()
    return Line("arc", [(x + radius * sin(a), y + radius * cos(a)) for a in turn])


def cross_links(
    edges: list[Edge],
    boxes: dict[int, tuple[float, ...]],
    lines: list[Group],
    taken: list[tuple[float, ...]],
) -> tuple[list[Group], list[Group]]:
    """Curves that leave a box's bottom and go round the other boxes; and their labels.

    ``boxes`` has each vertex's centre and half size; ``taken`` has those of the other labels.
    """
    obstacles, wires = np.array([*boxes.values(), *taken]), []
    curves: list[Array] = []
    drawn = [
        _dotted(shape.points)
        for group in lines
        for shape in group.shapes[:1]
        if isinstance(shape, Line)
    ]
    careful = len(edges) + len(lines) <= MOST_LABELLED
    for edge in edges:
        source, target = np.array(boxes[edge.source]), np.array(boxes[edge.target])
        down = target[1] - target[3] > source[1] + source[3]
        others = obstacles[(obstacles != target).any(1) & ((obstacles != source).any(1) | ~down)]
        tries = _tries(source, target)
        if careful:
            # Only what lies at the heights of this edge can be in its way.
            top, bottom = sorted((source[1], target[1]))
            points = np.vstack([np.empty((0, 2)), *drawn, *curves])
            points = points[(points[:, 1] > top - 20) & (points[:, 1] < bottom + 60)]
            others = others[(others[:, 1] > top - 60) & (others[:, 1] < bottom + 90)]
            scores = [
                20 * inside(curve[3:], others[:, :2], others[:, 2:] + 4).sum()
                + inside(curve[2:-6], points, np.full(2, 4)).any(1).sum()
                + np.hypot(*np.diff(curve, axis=0).T).sum() / 6
                for curve in tries
            ]
        curves.append(curve := tries[int(np.argmin(scores))] if careful else tries[0])
        ends = np.array([curve[0], target[:2]]), np.array([(0.01, 0.01), target[2:] + 2])
        wires.append(
            wire(edge, [(float(curve[0, 0]), float(curve[0, 1])), *clipped(curve, *ends)[1:]])
        )
    blank = [Edge(0, 0, 0)] * len(drawn)
    spots = label_spots(edges + blank, curves + drawn, obstacles) if careful else []
    return wires, [group for edge, spot in spots for group in edge_label(edge, *spot)]


def _tries(source: Array, target: Array) -> list[Array]:
    """Cubic curves from one box's bottom to another's centre, the most direct first."""
    start, end = source[:2] + np.array((0, source[3])), target[:2]
    pulls: list[tuple[Point, Point]]
    side = 1 if end[0] >= start[0] else -1
    if end[1] - target[3] > start[1]:
        drop = end[1] - start[1]
        sways = [sign * side * by for by in (0, 30, 60, 100, 150, 220) for sign in (1, -1)][1:]
        pulls = [(((end[0] - start[0]) / 3 + s, min(drop / 3, 45)), (s, -drop / 3)) for s in sways]
    else:
        # It leads up or sideways, so it must first swing clear of its own box.
        sways = [
            sign * side * (source[2] + by) for by in (40, 70, 110, 160, 230) for sign in (1, -1)
        ]
        pulls = [((s, 60), (k * s, 10)) for s in sways for k in (1, -0.5)]
    t = ALONG
    return [
        (1 - t) ** 3 * start
        + 3 * t * (1 - t) ** 2 * (start + a)
        + 3 * t**2 * (1 - t) * (end + b)
        + t**3 * end
        for a, b in pulls
    ]


def _dotted(points: list[Point]) -> Array:
    """Evenly spaced points along a line, as many as a curve has."""
    line = np.array(points)
    way = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    return np.column_stack([np.interp(ALONG[:, 0] * way[-1], way, axis) for axis in line.T])
