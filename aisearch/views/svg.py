"""Writes a drawing as SVG for the player, whose script changes a group's mark by its class."""

from functools import cache
from html import escape
from typing import get_args

from aisearch.scene import Mark
from aisearch.views.ink import ROLES, Drawing, Group, Line, Pen, Rect, Shape, pen


def svg(drawing: Drawing, label: str = "") -> str:
    size = f"{drawing.width:.0f} {drawing.height:.0f}"
    groups = "".join(map(_group, drawing.groups))
    return f"<svg viewBox='0 0 {size}' role='img' aria-label='{escape(label)}'>{groups}</svg>"


def _n(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _group(group: Group) -> str:
    id = f" id='{group.id}'" if group.id else ""
    move = f" transform='translate({_n(group.x)} {_n(group.y)})'" if group.x or group.y else ""
    return f"<g{id} class='{group.mark}'{move}>{''.join(map(_shape, group.shapes))}</g>"


def _shape(shape: Shape) -> str:
    if isinstance(shape, Rect):
        _, x, y, width, height, radius = shape
        box = f"x='{_n(x)}' y='{_n(y)}' width='{_n(width)}' height='{_n(height)}'"
        round = f" rx='{_n(radius)}'" if radius else ""
        return f"<rect class='{shape.role}' {box}{round}/>"
    if isinstance(shape, Line):
        points = " ".join(f"{_n(x)} {_n(y)}" for x, y in shape.points)
        return f"<path class='{shape.role}' d='M{points}{'Z' * (shape.role == 'head')}'/>"
    classes = shape.role + " left" * (not shape.centred) + " bold" * shape.bold
    place = f"x='{_n(shape.x)}' y='{_n(shape.baseline)}' font-size='{_n(shape.size)}'"
    return f"<text class='{classes}' {place}>{escape(shape.text, quote=False)}</text>"


@cache
def stylesheet() -> str:
    """The pens, as CSS."""
    rules = ["g.hidden{display:none}"]
    for role in ROLES:
        usual = pen(role, "plain")
        rules.append(f"g>.{role}{{{_css(usual)}}}")
        for mark in get_args(Mark):
            if mark != "hidden" and pen(role, mark) != usual:
                rules.append(f"g.{mark}>.{role}{{{_css(pen(role, mark))}}}")
    return "".join(rules)


def _css(ink: Pen | None) -> str:
    fill, stroke, width, dashes = ink or Pen()
    dash = " ".join(map(_n, dashes)) or "none"
    colours = f"fill:{fill or 'none'};stroke:{stroke or 'none'}"
    return f"{colours};stroke-width:{width:g};stroke-dasharray:{dash}"
