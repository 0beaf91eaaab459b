"""Where the features of one scan are written."""

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.compiled import picklable


class FeatureTable:
    """Takes each segment's features in the order of `computed`, and keeps those in `wanted`."""

    def __init__(self, computed: tuple[str, ...], wanted: tuple[str, ...]) -> None:
        columns = [wanted.index(name) if name in wanted else -1 for name in computed]
        self._columns = np.array(columns, np.intp)
        self._width = len(wanted)
        self.start(0)

    def start(self, rows: int) -> Floats:
        """A new array, which the following calls fill."""
        values = np.empty((rows, self._width))
        self._values = values
        self._row, self._next = -1, 0
        return values

    def next_row(self) -> None:
        self._row += 1
        self._next = 0

    def add(self, value: float) -> None:
        column = self._columns[self._next]
        self._next += 1
        if column >= 0:
            self._values[self._row, column] = value


picklable(FeatureTable)
