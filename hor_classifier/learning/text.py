"""Results as titled tables, which the terminal and the HTML report both show."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

Cell = str | int | float


class Section(NamedTuple):
    """A table whose first row is its header."""

    title: str
    rows: Sequence[Sequence[Cell]]

    def __str__(self) -> str:
        cells = [[format_cell(cell) for cell in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join(["", name.ljust(widths[0]), *map(str.rjust, values, widths[1:])])
            for name, *values in cells
        ]
        return "\n".join([self.title, *lines])


def format_cell(cell: Cell) -> str:
    if isinstance(cell, float):
        return "-" if math.isnan(cell) else f"{cell:.3f}"
    return f"{cell:,}" if isinstance(cell, int) else cell


def paragraphs(parts: Iterable[Section | str]) -> str:
    return "\n\n".join(map(str, parts))


def to_json(results: Any) -> str:
    """Strict JSON: a score that is not defined becomes null."""
    return json.dumps(json.loads(json.dumps(results), parse_constant=lambda _: None), indent=2)
