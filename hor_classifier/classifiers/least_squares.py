"""The linear discriminant fitted by least squares (Bishop 2006, section 4.1.3)."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.calibrated import Calibrated, one_against_rest
from hor_classifier.classifiers.quadric import Boundary
from hor_classifier.classifiers.training_set import TrainingSet


class LeastSquares(Calibrated):
    """Linear regression on targets of +1 and -1."""

    def axes(self) -> Mapping[str, str]:
        return {**super().axes(), "intercept": "score", "weights": "feature score"}

    def _fit_decision(self, examples: TrainingSet) -> None:
        design = np.column_stack([np.ones(len(examples.X)), examples.X])
        weighted = design.T * examples.weight
        targets = one_against_rest(examples)
        # Of all solutions this gives the shortest, so duplicate columns do no harm.
        solution = np.linalg.lstsq(weighted @ design, weighted @ targets, rcond=1e-12)[0]
        self.intercept_: Floats = solution[0]
        self.weights_: Floats = solution[1:]

    def _decide(self, Z: Floats) -> Floats:
        return Z @ self.weights_ + self.intercept_

    def boundary(self, class_index: int = 1, other_index: int = 0) -> Boundary:
        """The log-odds of one class against another."""
        return self._linear_boundary(self.weights_, self.intercept_, class_index, other_index)
