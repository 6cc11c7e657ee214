"""Writes a drawing as SVG for the player, whose script changes a group's mark by its class."""

import base64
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
        closed = "Z" * (shape.role in ("head", "box", "ring"))
        return f"<path class='{shape.role}' d='M{points}{closed}'/>"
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


def standalone(drawing: Drawing, label: str) -> str:
    """An ``<img>`` of a drawing. It is quicker to make than a PNG, and keeps its styles inside."""
    text = "text{font-family:'DejaVu Sans',Verdana,sans-serif;text-anchor:middle}"
    style = (
        f"<style>{text}.left{{text-anchor:start}}.bold{{font-weight:bold}}{stylesheet()}</style>"
    )
    head = "<svg xmlns='http://www.w3.org/2000/svg' style='background:#fff'"
    whole = svg(drawing, label).replace("<svg", head, 1).replace("</svg>", f"{style}</svg>")
    data = base64.b64encode(whole.encode()).decode()
    size = f"width:{1.25 * drawing.width:.0f}px;max-width:100%"
    return f"<img src='data:image/svg+xml;base64,{data}' alt='{escape(label)}' style='{size}'>"
