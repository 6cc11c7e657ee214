"""Saves a view, in the format that the file's suffix names."""

import io
import os
from collections.abc import Callable
from pathlib import Path

import matplotlib

from aisearch.errors import InputError, suggestion
from aisearch.views.figure import Picture
from aisearch.views.ink import Drawing
from aisearch.views.player import Player
from aisearch.views.table import Table
from aisearch.views.tikz import tikz


def save(
    path: str | os.PathLike[str],
    draw: Callable[[], Picture],
    table: Callable[[], Table],
    play: Callable[[], Player],
) -> None:
    """Write one file. A save that fails leaves an earlier file whole."""
    writers: dict[str, Callable[[], bytes]] = {
        ".svg": lambda: _image(draw(), "svg"),
        ".png": lambda: draw().png(colours=256, sharp=2.5),
        ".pdf": lambda: _image(draw(), "pdf"),
        ".tex": lambda: tikz(draw().drawing or Drawing()).encode(),
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        ".csv": lambda: table().csv().encode("utf-8-sig"),
        ".md": lambda: table().markdown().encode(),
        ".html": lambda: play().page().encode(),
    }
    target = Path(path).expanduser().resolve()
    if (suffix := target.suffix.lower()) not in writers:
        raise InputError(
            f"Cannot save {target.name!r}: its suffix is not known. {suggestion(suffix, writers)}"
        )
    if not target.parent.is_dir():
        raise InputError(f"Cannot save {str(path)!r}: its folder does not exist. Make it first.")
    content, draft = writers[suffix](), target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _image(figure: Picture, format: str) -> bytes:
    file = io.BytesIO()
    # Text stays text, and with no date or random id, the same run gives the same file.
    with matplotlib.rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "aisearch", "pdf.fonttype": 42}
    ):
        figure.savefig(
            file,
            format=format,
            metadata={"Date" if format == "svg" else "CreationDate": None, "Title": figure.alt},
        )
    return file.getvalue()
