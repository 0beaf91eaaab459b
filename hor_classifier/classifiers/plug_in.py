"""Classifiers that other packages register under the `hor_classifier.classifiers` entry point."""

from __future__ import annotations

from importlib.metadata import EntryPoint, entry_points
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import checked_features
from hor_classifier.classifiers.contract import Classifier, State
from hor_classifier.classifiers.training_set import checked_training_set

# About the log of the smallest float: a posterior of zero must still have finite log-odds.
_LOG_FLOOR = -700.0


def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="hor_classifier.classifiers")}


class PlugIn(Classifier):
    """Completes another package's classifier, which so needs no base class and no input checks."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.classes_ = np.asarray(getattr(inner, "classes_", ()))
        self.search_grid = getattr(inner, "search_grid", self.search_grid)

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> PlugIn:
        features, target, weight, classes, _ = checked_training_set(X, y, sample_weight)
        self.inner.fit(features, classes[target], sample_weight=weight)
        self.classes_ = np.asarray(self.inner.classes_)
        return self

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        features = checked_features(X)
        if not len(features):
            return np.empty((0, len(self.classes_)))
        log_posteriors: Floats = np.maximum(self.inner.predict_log_proba(features), _LOG_FLOOR)
        return log_posteriors

    def state(self) -> State:
        return dict(self.inner.state())
