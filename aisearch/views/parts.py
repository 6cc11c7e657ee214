"""The shapes of one vertex, one edge or one label."""

from math import dist
from typing import NamedTuple

from aisearch.scene import Edge, Point, Vertex
from aisearch.views import fonts
from aisearch.views.ink import Group, Line, Rect, Shape, Text

NAME, SMALL, TINY = 10.0, 8.5, 7.5
PAD = 3.5
# The room that a badge, a tag or the solution's second outline may take around a box.
HALO = 7.0


class Box(NamedTuple):
    """A vertex, drawn around (0, 0)."""

    vertex: Vertex
    width: float
    height: float
    shapes: list[Shape]

    def tag_spots(self, tag: str) -> list[Point]:
        """Where a tag may stand: at the right shoulder, below, or at a side."""
        x, y = self.width / 2, self.height / 2 + HALO
        beside = x + 3 + label_size(tag, TINY)[0] / 2
        return [(x + 2, -y), (0, y), (x + 2, y), (-x - 2, y), (beside, 0), (-beside, 4)]

    def at(self, x: float, y: float, tag: str = "", spot: int = 0) -> list[Group]:
        """The vertex at its place, with its badge, and its tag at one of `tag_spots`."""
        vertex, left, top = self.vertex, x - self.width / 2, y - self.height / 2
        shapes = self.shapes
        if tag := tag or vertex.tag:
            shapes = [*shapes, *label(*self.tag_spots(tag)[spot], tag, "tag", TINY)]
        return [
            Group(shapes, vertex.mark, f"n{vertex.id}", x, y),
            Group(
                badge(vertex.badge),
                "plain" if vertex.badge else "hidden",
                f"b{vertex.id}",
                left,
                top,
            ),
        ]


def box(vertex: Vertex) -> Box:
    if vertex.shape != "box":
        return _player(vertex)
    board = vertex.board
    names = [] if board and board.text else fonts.wrap(vertex.label, NAME, 100)
    lines = [("name", name, SMALL if board else NAME) for name in names]
    lines += [("note", line, SMALL) for line in _note_lines(vertex)]
    if not lines and not board:
        return Box(vertex, 5, 5, [Rect("badge", -2.5, -2.5, 5, 5, 2.5)])
    widths = [fonts.width(text, size) for _, text, size in lines] + [_note_width(vertex)]
    width = max([*widths, board.width * board.zoom if board else 13]) + 2 * PAD
    height = sum(size * 1.15 for _, _, size in lines) + 2 * PAD
    height += board.height * board.zoom + bool(lines) if board else 0
    (*shapes, strike), y = outline(width, height), PAD - height / 2
    if board:
        for tile in board.tiles:
            x0, y0, w, h = (
                n * board.zoom for n in (tile.x - board.width / 2, tile.y, tile.width, tile.height)
            )
            shapes.append(Rect(tile.tone, x0, y + y0, w, h))
            if tile.text:
                shapes.append(
                    Text("digit", x0 + w / 2, y + y0 + h / 2, tile.text, SMALL * board.zoom)
                )
        y += board.height * board.zoom + 1
    for role, text, size in lines:
        shapes.append(Text(role, 0, y + size * 0.575, text, size))
        y += size * 1.15
    return Box(vertex, width, height, [*shapes, strike])


def _note_lines(vertex: Vertex) -> list[str]:
    """The note, with an empty line for each that only an earlier frame fills."""
    lines = vertex.note.split("\n") if vertex.note else []
    return lines + [""] * (vertex.longest.count("\n") + bool(vertex.longest) - len(lines))


def _note_width(vertex: Vertex) -> float:
    return max(fonts.width(line, SMALL) for line in f"{vertex.longest}\n{vertex.note}".split("\n"))


def _player(vertex: Vertex) -> Box:
    """MAX points up, MIN points down, and chance is round. The note goes underneath."""
    notes, half, tall = _note_lines(vertex), max(15, fonts.width(vertex.label, NAME) * 0.8 + 4), 25
    height = tall + (8 + len(notes) * SMALL * 1.15) * bool(notes)
    top, flip = -height / 2, 1 if vertex.shape == "max" else -1
    middle = top + tall / 2

    def figure(role: str, grow: float) -> Shape:
        x, y = half + 1.7 * grow, tall / 2 + grow
        if vertex.shape == "chance":
            x = max(tall / 2, half - 4) + grow
            return Rect(role, -x, middle - y, 2 * x, 2 * y, min(x, y))
        corners = [(0, -y - grow), (x, y), (-x, y), (0, -y - grow)]
        return Line(role, [(dx, middle + flip * dy) for dx, dy in corners])

    name = Text("name", 0, middle + 4.5 * flip * (vertex.shape != "chance"), vertex.label, NAME)
    shapes = [figure("ring", 2.2), figure("box", 0), name]
    for i, note in enumerate(notes):
        shapes.append(Text("note", 0, top + tall + 5 + (i + 0.5) * SMALL * 1.15, note, SMALL))
    return Box(vertex, max(2 * half, _note_width(vertex)), height, shapes)


def outline(width: float, height: float) -> list[Shape]:
    """A box around (0, 0), with all that a mark may add to it. The last shape goes on top."""
    x, y = width / 2, height / 2
    # The cross stands on the lower right corner, clear of the text.
    cross = [(x + dx, y + dy) for dx, dy in ((-4, -4), (4, 4), (0, 0), (-4, 4), (4, -4))]
    return [
        Rect("ring", -x - 2.2, -y - 2.2, width + 4.4, height + 4.4, 6),
        Rect("box", -x, -y, width, height, 4),
        Line("cross", cross),
        Line("strike", [(-x, y), (x, -y)]),
    ]


def badge(text: str) -> list[Shape]:
    """A number on black. It grows to the left, away from the name."""
    width = max(12.0, fonts.width(text, TINY, bold=True) + 4)
    return [
        Rect("badge", 4 - width, -8, width, 12, 6),
        Text("count", 4 - width / 2, -2, text, TINY),
    ]


def label_size(text: str, size: float = SMALL) -> Point:
    return fonts.width(text, size) + 2, size + 1


def label(x: float, y: float, text: str, role: str = "name", size: float = SMALL) -> list[Shape]:
    """Text on a patch of white, so that no line runs through it."""
    width, height = label_size(text, size)
    return [
        Rect("paper", x - width / 2, y - height / 2, width, height, 2),
        Text(role, x, y, text, size),
    ]


def wire(edge: Edge, points: list[Point]) -> Group:
    """An edge's line and arrowheads."""
    heads: list[Shape] = []
    for has_head in (edge.arrows != "", edge.arrows == "both"):
        if has_head:
            x, y = points[-1]
            before = next((p for p in points[::-1] if dist(p, (x, y)) > 5), points[0])
            length = dist(before, (x, y)) or 1
            dx, dy = (x - before[0]) / length, (y - before[1]) / length
            bx, by = x - 7 * dx, y - 7 * dy
            heads.append(
                Line(
                    "head", [(x, y), (bx - 2.8 * dy, by + 2.8 * dx), (bx + 2.8 * dy, by - 2.8 * dx)]
                )
            )
            # The line stops inside the head, so that a thick one leaves the tip sharp.
            points = [
                p for i, p in enumerate(points[:-1]) if i < len(points) / 2 or dist(p, (x, y)) > 6
            ]
            points.append((x - 5 * dx, y - 5 * dy))
        points = points[::-1]
    if edge.mark == "pruned":
        heads += bars(*points[:2])
    return Group([Line("edge", points), *heads], edge.mark, f"n{edge.id}")


def bars(a: Point, b: Point) -> list[Shape]:
    """Two strokes across a line, where it is cut."""
    length = dist(a, b) or 1
    dx, dy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    centres = [(a[0] + at * dx, a[1] + at * dy) for at in (0.6 * length - 1.8, 0.6 * length + 1.8)]
    return [
        Line("bar", [(x - 5.5 * dy, y + 5.5 * dx), (x + 5.5 * dy, y - 5.5 * dx)])
        for x, y in centres
    ]


def edge_label(edge: Edge, x: float, y: float) -> list[Group]:
    """An edge's label, in a group of its own so that it lies above every line."""
    return [Group(label(x, y, edge.label), edge.mark, f"l{edge.id}")] if edge.label else []
