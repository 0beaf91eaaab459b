"""Labelled rows of features, where they came from, and how to keep their number bounded."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hor_classifier.arrays import Floats, Ints, Mask
from hor_classifier.classifiers.sampling import thinned_weights

# More rows than this no longer change a model, and this many fit in memory with room to spare.
MAX_ROWS = 150_000

_COLUMNS = ("features", "labels", "weights", "recording", "moment", "distance")


def fingerprint(content: bytes) -> str:
    """A hash in hexadecimal, short enough to be read as an int64."""
    return hashlib.sha256(content).hexdigest()[:15]


@dataclass(frozen=True)
class Source:
    """One input. `fingerprint` hashes its scans or rows, so it outlives renaming and conversion.

    Of the `labels` inside the labelled region, `matched` found a segment. The labelled scans
    cover about `seconds`.
    """

    name: str
    fingerprint: str
    scans: int = 0
    labelled_scans: int = 0
    labels: int = 0
    matched: int = 0
    seconds: float = 0.0

    @property
    def recording(self) -> int:
        """Copies of one recording have one number, so that they share a fold."""
        return int(self.fingerprint, 16)


@dataclass(frozen=True, eq=False)
class Examples:
    """`n` rows of `features`, each with a class name in `labels`.

    A row stands for `weights` rows of its input. `recording` and `moment` place it in time, so
    that near copies stay in one fold. `distance` is its range in metres, or NaN in a table.
    """

    names: tuple[str, ...]
    features: Floats
    labels: NDArray[np.str_]
    weights: Floats
    recording: NDArray[np.int64]
    moment: Floats
    distance: Floats
    sources: tuple[Source, ...] = ()

    @classmethod
    def join(cls, parts: Sequence[Examples]) -> Examples:
        """Stack examples of the same features."""
        columns = [np.concatenate([getattr(part, name) for part in parts]) for name in _COLUMNS]
        sources = tuple(source for part in parts for source in part.sources)
        return cls(parts[0].names, **dict(zip(_COLUMNS, columns, strict=True)), sources=sources)

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: Mask | Ints) -> Examples:
        columns: dict[str, Any] = {name: getattr(self, name)[rows] for name in _COLUMNS}
        return replace(self, **columns)

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(np.unique(self.labels).tolist())

    def count(self, label: str) -> float:
        """How many rows of this class the inputs held, before any thinning."""
        return float(self.weights[self.labels == label].sum())

    def weighing(self, total: float) -> Examples:
        """The same rows, with their weights scaled to this total."""
        return self.weighted(total / self.weights.sum()) if len(self) else self

    def weighted(self, factor: float | Floats) -> Examples:
        return replace(self, weights=self.weights * factor)


def thin(examples: Examples, limit: int = MAX_ROWS, seed: int = 0) -> Examples:
    """Keep about `limit` rows at most, sparing rare classes. Each class keeps its total weight."""
    if len(examples) <= limit:
        return examples
    label = np.unique(examples.labels, return_inverse=True)[1]
    weights = thinned_weights(label, examples.weights, limit, seed)
    return replace(examples, weights=weights)[weights > 0]
