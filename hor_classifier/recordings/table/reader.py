"""Feature tables: a row for each example, a named column for each feature."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hor_classifier.arrays import Floats
from hor_classifier.errors import InputError, warn_once
from hor_classifier.perception.features.extractor import FEATURES
from hor_classifier.recordings.table.spreadsheet import Sheet, column_key, plain_name

RESERVED = ("label", "recording", "stamp_ns", "frame_id", "x", "y", "z")


@dataclass(frozen=True, eq=False)
class Table:
    """`features` is `(n, len(names))`. The other columns are `(n,)`, or None where absent.

    `labels` are in lower case, and "" for a row that is not labelled.
    """

    path: Path
    names: tuple[str, ...]
    features: Floats
    labels: NDArray[np.str_] | None = None
    recording: NDArray[np.str_] | None = None
    stamp_ns: NDArray[np.int64] | None = None

    def select(self, names: Sequence[str]) -> Floats:
        """The features of those names, in that order, however the header spells them."""
        columns = {column_key(name): index for index, name in enumerate(self.names)}
        if missing := [name for name in names if column_key(name) not in columns]:
            raise InputError(f"{self.path} lacks the feature columns {', '.join(missing)}")
        return self.features[:, [columns[column_key(name)] for name in names]]


def read_table(path: str | Path) -> Table:
    """Read a CSV table. Every named column is a feature, unless reserved or without numbers."""
    sheet = Sheet(Path(path))
    if next(sheet.rows(), None) is None:
        raise InputError(f"{path} has no rows below its header")
    columns = _feature_columns(sheet)
    label, recording, stamp = map(sheet.column, ("label", "recording", "stamp_ns"))
    values, stamps = array("d"), array("q")
    labels, recordings = [], []
    for row in sheet.rows():
        values.extend([sheet.number(row, column) for column in columns])
        if label is not None:
            labels.append(plain_name(row[label]))
        if recording is not None:
            recordings.append(row[recording])
        if stamp is not None:
            stamps.append(sheet.stamp(row, stamp))
    return Table(
        Path(path),
        tuple(_feature_name(sheet.names[column]) for column in columns),
        np.array(values).reshape(-1, len(columns)),
        np.array(labels) if labels else None,
        np.array(recordings) if recordings else None,
        np.array(stamps) if stamps else None,
    )


def _feature_columns(sheet: Sheet) -> list[int]:
    """Notes are left out. Text under the name of a feature that the node computes is a mistake."""
    keys = {index: column_key(name) for index, name in enumerate(sheet.names) if name}
    notes = sheet.without_numbers(i for i, key in keys.items() if key not in (*RESERVED, *FEATURES))
    columns = [index for index, key in keys.items() if key not in RESERVED and index not in notes]
    if not columns:
        raise InputError(f"{sheet.path} has no feature column, only {', '.join(sheet.names)}")
    for index in notes:
        warn_once(f"{sheet.path}: the column {sheet.names[index]!r} has no numbers, so is left out")
    return columns


def _feature_name(cell: str) -> str:
    """A feature that the node computes gets the name it has there; any other keeps its own."""
    return column_key(cell) if column_key(cell) in FEATURES else cell
