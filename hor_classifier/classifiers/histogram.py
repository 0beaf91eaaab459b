"""Naive Bayes over boolean or binned features."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Ints
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.generative import Generative
from hor_classifier.classifiers.knots import place_knots
from hor_classifier.classifiers.training_set import TrainingSet


@dataclass(eq=False)
class HistogramBayes(Generative):
    """Each value counts as the nearest of its feature's `bins` levels, which lie at quantiles.

    `smoothing` is added to every count, so that a level never seen in a class is not impossible.
    """

    bins: int = 12
    smoothing: float = 1.0

    search_grid = tuple({"bins": bins} for bins in (5, 12, 30))

    def _check_settings(self) -> None:
        require(2 <= self.bins <= 1000, f"bins must be 2 to 1000, not {self.bins}")
        require(0 < self.smoothing < np.inf, f"smoothing must be positive, not {self.smoothing}")

    def axes(self) -> Mapping[str, str]:
        return {"prior": "class", "levels": "feature bin", "counts": "feature class bin"}

    def _fit(self, examples: TrainingSet) -> None:
        self.prior_ = examples.class_priors()
        self.levels_ = place_knots(examples, self.bins)
        cells = len(self.classes_) * self.bins
        counts = [
            np.bincount(examples.target * self.bins + bins, examples.weight, cells)
            for bins in _bins_of(examples.X, _edges(self.levels_)).T
        ]
        self.counts_ = np.reshape(counts, (len(counts), -1, self.bins))

    def _prepare(self) -> None:
        require((np.diff(self.levels_) >= 0).all(), "levels must rise")
        require((self.counts_ >= 0).all(), "counts must not be negative")
        self._edges = _edges(self.levels_)
        self._constant = self._log_prior()
        smoothed = self.counts_ + self.smoothing
        # A repeated level is padding: no value falls in it, and it gets no probability.
        in_use = np.diff(self.levels_, prepend=-np.inf)[:, None, :] > 0
        total = (smoothed * in_use).sum(axis=2, keepdims=True)
        self._probability = smoothed * in_use / total
        self._log_probability = np.log(smoothed / total)

    def _scores(self, X: Floats) -> Floats:
        evidence = self._log_probability[np.arange(X.shape[1]), :, _bins_of(X, self._edges)]
        scores: Floats = evidence.sum(axis=1) + self._constant
        return scores

    def _draw(self, class_index: int, count: int, rng: np.random.Generator) -> Floats:
        features = zip(self.levels_, self._probability[:, class_index], strict=True)
        return np.transpose([rng.choice(levels, count, p=p) for levels, p in features])


def _edges(levels: Floats) -> Floats:
    return np.where(np.diff(levels) > 0, (levels[:, :-1] + levels[:, 1:]) / 2, np.inf)


def _bins_of(X: Floats, edges: Floats) -> Ints:
    bins: Ints = (X[:, :, None] > edges).sum(axis=2)
    return bins
