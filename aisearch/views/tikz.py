"""Writes a drawing as a TikZ document."""

from aisearch.views import fonts
from aisearch.views.ink import Drawing, Line, Pen, Rect, Shape, pen

_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def tikz(drawing: Drawing) -> str:
    """A whole document for XeLaTeX, which can set names in any script."""
    lines, colours, wide = [], set(), False
    for group in drawing.groups:
        for shape in group.shapes:
            if ink := pen(shape.role, group.mark):
                lines.append(_command(shape, ink, group.x, group.y))
                colours |= {colour[1:] for colour in (ink.fill, ink.stroke) if colour}
                wide = wide or any(map(fonts.is_wide, lines[-1]))
    head = [
        "% !TEX program = xelatex",
        r"\documentclass[tikz]{standalone}",
        r"\usepackage{fontspec}",
        r"\setmainfont{DejaVu Sans}[Ligatures=TeXOff]",
        *[r"\usepackage{xeCJK}"] * wide,
        *(rf"\definecolor{{c{colour}}}{{HTML}}{{{colour.upper()}}}" for colour in sorted(colours)),
        r"\begin{document}",
        r"\begin{tikzpicture}[x=1bp, y=-1bp, inner sep=0, line join=round]",
        rf"\useasboundingbox (0,0) rectangle ({drawing.width:.1f},{drawing.height:.1f});",
    ]
    return "\n".join([*head, *lines, r"\end{tikzpicture}", r"\end{document}", ""])


def _command(shape: Shape, ink: Pen, x0: float, y0: float) -> str:
    def at(x: float, y: float) -> str:
        return f"({x0 + x:.1f},{y0 + y:.1f})"

    options = [f"fill=c{ink.fill[1:]}"] if ink.fill else []
    if ink.stroke:
        options.append(f"draw=c{ink.stroke[1:]}, line width={ink.width:g}bp")
    if ink.dashes:
        options.append("dash pattern=on {:g}bp off {:g}bp".format(*ink.dashes))
    if isinstance(shape, Rect):
        options += [f"rounded corners={shape.radius:g}bp"] * bool(shape.radius)
        corner = at(shape.x + shape.width, shape.y + shape.height)
        return rf"\path[{', '.join(options)}] {at(shape.x, shape.y)} rectangle {corner};"
    if isinstance(shape, Line):
        points = [at(*point) for point in shape.points] + ["cycle"] * bool(ink.fill)
        return rf"\path[{', '.join(options)}] {' -- '.join(points)};"
    font = rf"\fontsize{{{shape.size:g}bp}}{{0}}\selectfont" + r"\bfseries" * shape.bold
    style = (
        f"anchor=base{'' if shape.centred else ' west'}, text=c{(ink.fill or '')[1:]}, font={font}"
    )
    return rf"\node[{style}] at {at(shape.x, shape.baseline)} {{{shape.text.translate(_ESCAPES)}}};"
