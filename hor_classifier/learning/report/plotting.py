"""The look of the report's plots, and their way into the page."""

from __future__ import annotations

import base64
import io
import warnings
from collections.abc import Callable
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

Drawing = Callable[[Figure], None]

INK, FAINT, GRID = "#1d2733", "#66717f", "#e3e7ec"
POSITIVE, OTHER, SECOND = "#e0561b", "#7d8b9c", "#1668b8"


def render(draw: Drawing, width: float = 3.5, height: float = 3.2) -> str:
    """Draw a figure of that size in inches, and return it as the address of an SVG image."""
    style: dict[Any, Any] = {
        "font.size": 9.5,
        "text.color": INK,
        "axes.labelcolor": FAINT,
        "axes.edgecolor": GRID,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "grid.color": GRID,
        "xtick.color": FAINT,
        "ytick.color": FAINT,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "report",
    }
    svg = io.BytesIO()
    with rc_context(style), warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure((width, height))
        figure.subplots_adjust(0.65 / width, 0.5 / height, 1 - 0.1 / width, 1 - 0.1 / height)
        draw(figure)
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def literal(text: str) -> str:
    """A user's text, made safe from matplotlib's formulas and from XML's control characters."""
    return "".join(filter(str.isprintable, text))[:32].replace("$", r"\$")
