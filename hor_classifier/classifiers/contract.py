"""What every classifier provides, built in or plugged in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hor_classifier.arrays import Floats

# Flat: each value is a number, a string, a bool or an array of one of those.
State = Mapping[str, Any]


class Classifier(ABC):
    """Posteriors over `K` classes for `(n, d)` features. Columns follow the sorted `classes_`."""

    classes_: NDArray[Any]
    # The settings among which training chooses.
    search_grid: Sequence[Mapping[str, Any]] = ({},)

    @abstractmethod
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Classifier:
        """Learn from `(n, d)` features and `n` labels; a weight of 2 counts a row twice."""

    @abstractmethod
    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The natural log of the posteriors, `(n, K)`."""

    @abstractmethod
    def state(self) -> State:
        """All that `restore` needs to rebuild the fitted classifier."""

    def axes(self) -> Mapping[str, str]:
        """The axis names of the state's arrays, such as `{"mean": "class feature"}`."""
        return {}

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The posteriors, `(n, K)`."""
        return np.exp(self.predict_log_proba(X))

    def log_odds(self, X: Floats, class_index: int) -> Floats:
        """The log-odds of one class against the rest, `(n,)`. `X` must be finite."""
        return log_odds_of(self.predict_log_proba(X), class_index)


def log_odds_of(scores: Floats, class_index: int) -> Floats:
    """The log-odds of one column of `(n, K)` log-posteriors, which need not be normalised."""
    rest = [k for k in range(scores.shape[1]) if k != class_index]
    log_odds: Floats = scores[:, class_index] - np.logaddexp.reduce(scores[:, rest], axis=1)
    return log_odds


def log_softmax(scores: Floats) -> Floats:
    """Bayes' rule in log space: normalise each row of `(n, K)` scores."""
    # Without the shift, huge scores would round the normaliser away.
    shifted: Floats = scores - scores.max(axis=1, keepdims=True)
    shifted -= np.logaddexp.reduce(shifted, axis=1, keepdims=True)
    return shifted
