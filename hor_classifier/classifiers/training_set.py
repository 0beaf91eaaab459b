"""Checked, weighted rows for a classifier to learn from."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hor_classifier.arrays import Floats, Ints
from hor_classifier.classifiers.checks import MAX_MAGNITUDE, checked_features, require
from hor_classifier.classifiers.sampling import thinned_weights

MAX_CLASSES = 100


class TrainingSet(NamedTuple):
    """`(n, d)` features, each row's index into `classes`, and its positive weight.

    Logistic regression adds a row's `offset`, if there is one, to the log-odds that it fits.
    """

    X: Floats
    target: Ints
    weight: Floats
    classes: NDArray[Any]
    offset: Floats | None = None

    def rows(self, chosen: Any) -> TrainingSet:
        X, target, weight, classes, offset = self
        offset = None if offset is None else offset[chosen]
        return TrainingSet(X[chosen], target[chosen], weight[chosen], classes, offset)

    def members(self) -> list[Ints]:
        """The row numbers of each class."""
        return [np.flatnonzero(self.target == k) for k in range(len(self.classes))]

    def thinned(self, limit: int) -> TrainingSet:
        """At most `limit` rows, of the usual weight. The commonest classes give up rows first."""
        if len(self.X) <= limit:
            return self
        weight = thinned_weights(self.target, self.weight, limit)
        few = self._replace(weight=weight).rows(weight > 0)
        kept = np.bincount(few.target) / np.bincount(self.target)
        return few.reweighted(kept * self.class_weights())

    def reweighted(self, class_weights: Floats) -> TrainingSet:
        """The same rows, with each class's weights scaled to the given total."""
        return self._replace(
            weight=self.weight * (class_weights / self.class_weights())[self.target]
        )

    def class_weights(self) -> Floats:
        return np.bincount(self.target, self.weight, len(self.classes)).astype(float)

    def class_priors(self) -> Floats:
        priors: Floats = self.class_weights() / self.weight.sum()
        return priors

    def center_and_scale(self) -> tuple[Floats, Floats]:
        """Each feature's mean and standard deviation; that of a constant feature is 1."""
        center = np.average(self.X, axis=0, weights=self.weight)
        scale = np.sqrt(np.average((self.X - center) ** 2, axis=0, weights=self.weight))
        return center, np.where(
            scale > np.maximum(1e-11 * abs(center), 1 / MAX_MAGNITUDE), scale, 1
        )


def binary_training_set(
    X: Floats, for_weight: Floats, against_weight: Floats, offset: Floats | None = None
) -> TrainingSet:
    """Rows that count both for the second of two classes and against it, as a probability does."""
    weight = np.append(against_weight, for_weight)
    target, row = np.divmod(np.flatnonzero(weight), len(X))
    offset = None if offset is None else offset[row]
    return TrainingSet(X[row], target, weight[weight > 0], np.arange(2), offset)


def checked_training_set(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
) -> TrainingSet:
    """The rows that carry weight, with their labels as indices."""
    features, labels = checked_features(X), np.asarray(y)
    rows = len(features)
    weight = np.ones(rows) if sample_weight is None else np.asarray(sample_weight, dtype=float)
    require(features.size, "there are no examples to learn from")
    require(labels.shape == (rows,), f"{rows} rows need {rows} labels, not {labels.shape}")
    require(weight.shape == (rows,), f"{rows} rows need {rows} weights, not {weight.shape}")
    require(weight.min() >= 0 and weight.max() < np.inf, "weights must be finite and not negative")
    require((labels == labels).all(), "a label is NaN")
    if not weight.all():
        features, labels, weight = features[weight > 0], labels[weight > 0], weight[weight > 0]
    classes = np.unique(labels)
    require(
        2 <= len(classes) <= MAX_CLASSES,
        f"need examples of 2 to {MAX_CLASSES} classes, but found {len(classes)}",
    )
    return TrainingSet(features, classes.searchsorted(labels), weight, np.array(classes.tolist()))
