"""A plug-in classifier: the nearer a class's mean, the likelier that class."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class NearestMean:
    # Optional: `train` chooses among these settings on inner folds.
    search_grid = ({"temperature": 1.0}, {"temperature": 3.0})

    def __init__(self, temperature: float = 1.0) -> None:
        self.temperature = temperature

    def fit(self, X: Array, y: Array, sample_weight: Array | None = None) -> NearestMean:
        weight = np.ones(len(X)) if sample_weight is None else sample_weight
        self.classes_ = np.unique(y)
        self.means = np.array([np.average(X, 0, weight * (y == label)) for label in self.classes_])
        self.prior = np.array([np.average(y == label, 0, weight) for label in self.classes_])
        self.scale = X.std(axis=0) + 1e-9
        return self

    def predict_log_proba(self, X: Array) -> Array:
        distances = (((X[:, None] - self.means) / self.scale) ** 2).sum(axis=2)
        excess = distances - distances.min(axis=1, keepdims=True)  # Precise for far points too.
        scores = np.log(self.prior) - excess / self.temperature
        log_posteriors: Array = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        return log_posteriors

    def state(self) -> Mapping[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> NearestMean:
        self = cls(state["temperature"])
        self.classes_, self.prior = state["classes_"], state["prior"]
        self.means, self.scale = state["means"], state["scale"]
        return self
