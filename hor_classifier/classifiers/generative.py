"""Classifiers that model each class's features, and so can draw new examples."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.estimator import Estimator


class Generative(Estimator):
    """A prior over the classes and a density for each."""

    prior_: Floats

    def sample(self, count: int, seed: int | None = None) -> tuple[Floats, NDArray[Any]]:
        """Draw `(count, d)` features and their labels from the fitted model."""
        rng = np.random.default_rng(seed)
        target = rng.choice(len(self.classes_), count, p=self.prior_ / self.prior_.sum())
        X = np.empty((count, self._width))
        for k in range(len(self.classes_)):
            X[target == k] = self._draw(k, int((target == k).sum()), rng)
        return X, self.classes_[target]

    @abstractmethod
    def _draw(self, class_index: int, count: int, rng: np.random.Generator) -> Floats: ...

    def _log_prior(self) -> Floats:
        require((self.prior_ > 0).all(), "prior must be positive")
        return np.log(self.prior_)
