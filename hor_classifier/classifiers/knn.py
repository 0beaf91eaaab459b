"""The nearest-neighbour rule (Cover and Hart 1967)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.calibrated import Calibrated
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.training_set import TrainingSet

_TIE = 1e-9  # Distances this close differ by rounding alone.


@dataclass(eq=False)
class NearestNeighbours(Calibrated):
    """The `k` nearest of at most `max_examples` stored rows vote, and so do any tied with them."""

    k: int = 5
    max_examples: int = 4000

    search_grid = tuple({"k": k} for k in (5, 15, 45))

    def _check_settings(self) -> None:
        super()._check_settings()
        require(self.k > 0, f"k must be positive, not {self.k}")

    def axes(self) -> Mapping[str, str]:
        return {**super().axes(), "examples": "example feature", "votes": "example class"}

    def _fit_decision(self, examples: TrainingSet) -> None:
        self.examples_ = examples.X
        self.votes_ = np.eye(len(examples.classes))[examples.target] * examples.weight[:, None]

    def _prepare(self) -> None:
        super()._prepare()
        require(self.votes_.min() >= 0 and self.votes_.any(axis=1).all(), "votes must be positive")

    def _decide(self, Z: Floats) -> Floats:
        distances = squared_distances(Z, self.examples_)
        rank = min(self.k, len(self.examples_)) - 1
        reach = np.partition(distances, rank, axis=1)[:, rank, None]
        votes = (distances <= reach * (1 + _TIE) + _TIE) @ self.votes_
        # Half a vote for every class keeps a unanimous decision finite.
        log_shares: Floats = np.log(votes / votes.sum(axis=1, keepdims=True) + 0.5 / self.k)
        return np.diff(log_shares) if votes.shape[1] == 2 else log_shares


def squared_distances(first: Floats, second: Floats) -> Floats:
    """From each row of `first` to each of `second`, by one matrix product."""
    distances = (-2 * first) @ second.T
    distances += np.einsum("nd,nd->n", first, first)[:, None]
    distances += np.einsum("md,md->m", second, second)
    return distances.clip(0.0, None, out=distances)
