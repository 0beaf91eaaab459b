"""Posteriors for classifiers that only give a decision value (Platt 1999)."""

from __future__ import annotations

import copy
import sys
from abc import abstractmethod
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import checked_features, require
from hor_classifier.classifiers.estimator import Estimator, in_blocks
from hor_classifier.classifiers.logistic import Logistic
from hor_classifier.classifiers.quadric import Boundary, Quadric
from hor_classifier.classifiers.sampling import time_blocks
from hor_classifier.classifiers.training_set import TrainingSet

_FOLDS = 3
_ROWS_PER_FOLD = 10_000


class Calibrated(Estimator):
    """Decides on standardised features, then maps the decision by logistic regression.

    That map is fitted to decisions on held-out rows, since those on training rows are too sure.
    """

    max_examples: int = sys.maxsize  # The decision is fitted to at most this many rows.

    def _check_settings(self) -> None:
        require(self.max_examples > 0, f"max_examples must be positive, not {self.max_examples}")

    @abstractmethod
    def _fit_decision(self, examples: TrainingSet) -> None: ...

    @abstractmethod
    def _decide(self, Z: Floats) -> Floats:
        """`(n, scores)` decision values for standardised features."""

    def axes(self) -> Mapping[str, str]:
        return {"center": "feature", "scale": "feature", "gain": "score score", "offset": "score"}

    def decision_function(self, X: ArrayLike) -> Floats:
        """Decision values before calibration: `(n, 1)` for two classes, else `(n, K)`."""
        return in_blocks(self._decide, (checked_features(X) - self.center_) / self.scale_)

    def _fit(self, examples: TrainingSet) -> None:
        self.center_, self.scale_ = examples.center_and_scale()
        examples = examples._replace(X=(examples.X - self.center_) / self.scale_)
        self._fit_decision(examples.thinned(self.max_examples))
        held_out = self._held_out_decisions(examples).reweighted(examples.class_weights())
        platt = Logistic(l2=0.1, standardize=True).fit(held_out.X, held_out.target, held_out.weight)
        self.gain_, self.offset_ = platt.weights_, platt.intercept_

    def _held_out_decisions(self, examples: TrainingSet) -> TrainingSet:
        """A sample of the examples, with a decision in place of each one's features."""
        count = min(_FOLDS, *map(len, examples.members()))
        if count == 1:  # A class of one example cannot be held out.
            return examples._replace(X=in_blocks(self._decide, examples.X))
        # Runs of rows, since neighbouring scans are near copies.
        order = np.arange(len(examples.X), dtype=float)
        fold = time_blocks(order, examples.target, examples.target, count)
        # Thinned in proportion, a rival sees the same balance of classes as this classifier.
        limit = self.max_examples * (count - 1) // count
        parts = []
        for index in range(count):
            rival = copy.copy(self)
            rival._fit_decision(examples.rows(fold != index).thinned(limit))
            held = examples.rows(fold == index).thinned(_ROWS_PER_FOLD)
            parts.append((in_blocks(rival._decide, held.X), held.target, held.weight))
        decisions, target, weight = map(np.concatenate, zip(*parts, strict=True))
        return TrainingSet(decisions, target, weight, examples.classes)

    def _prepare(self) -> None:
        require((self.scale_ > 0).all(), "scale must be positive")

    def _scores(self, X: Floats) -> Floats:
        return self._decide((X - self.center_) / self.scale_) @ self.gain_ + self.offset_

    def _linear_boundary(self, weights: Floats, intercept: Floats, *pair: int) -> Boundary:
        """The calibrated boundary, for a decision of the form `Z @ weights + intercept`."""
        linear = (weights / self.scale_[:, None]) @ self.gain_
        constant = intercept @ self.gain_ + self.offset_
        return Quadric(constant, linear, center=self.center_).boundary(*pair)


def one_against_rest(examples: TrainingSet) -> Floats:
    """`(n, scores)` targets: +1 for a row's own class and -1 for the others."""
    count = len(examples.classes)
    scored = np.arange(1 if count == 2 else 0, count)
    return np.where(examples.target[:, None] == scored, 1.0, -1.0)
