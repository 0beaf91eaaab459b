"""Support vector machines (Cortes and Vapnik 1995): fitted by scikit-learn, run in numpy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.calibrated import Calibrated, one_against_rest
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.knn import squared_distances
from hor_classifier.classifiers.quadric import Boundary
from hor_classifier.classifiers.training_set import TrainingSet

_AXES = {
    "linear": {"weights": "feature score"},
    "rbf": {"vectors": "vector feature", "weights": "vector score"},
}


@dataclass(eq=False)
class SupportVectorMachine(Calibrated):
    """One machine for each class against the rest, with a `linear` or `rbf` kernel.

    `C` is the cost of a margin error. The RBF kernel is `exp(-gamma * |u - v|**2 / d)`. Fitting
    takes quadratic time, so it uses at most `max_examples` rows.
    """

    kernel: str = "rbf"
    C: float = 1.0
    gamma: float = 1.0
    max_examples: int = 4000

    search_grid = (
        {"kernel": "linear", "C": 0.1},
        {"kernel": "rbf", "C": 1.0},
        {"kernel": "rbf", "C": 10.0},
    )

    def _check_settings(self) -> None:
        super()._check_settings()
        require(self.kernel in _AXES, f"kernel must be linear or rbf, not {self.kernel!r}")
        require(0 < self.C < np.inf, f"C must be positive, not {self.C}")
        require(0 < self.gamma < np.inf, f"gamma must be positive, not {self.gamma}")

    def axes(self) -> Mapping[str, str]:
        return {**super().axes(), "intercept": "score", **_AXES[self.kernel]}

    def _fit_decision(self, examples: TrainingSet) -> None:
        from sklearn.svm import SVC

        targets = one_against_rest(examples)
        duals = np.zeros_like(targets)
        self.intercept_ = np.zeros(targets.shape[1])
        for k, target in enumerate(targets.T):
            machine = SVC(kernel=self.kernel, C=self.C, gamma=self.gamma / examples.X.shape[1])
            machine.fit(examples.X, target, examples.weight)
            duals[machine.support_, k] = machine.dual_coef_[0]
            self.intercept_[k] = machine.intercept_[0]
        if self.kernel == "linear":
            self.weights_ = examples.X.T @ duals
        else:
            support = duals.any(axis=1)
            self.vectors_, self.weights_ = examples.X[support], duals[support]

    def _decide(self, Z: Floats) -> Floats:
        if self.kernel == "rbf":
            Z = np.exp(squared_distances(Z, self.vectors_) * (-self.gamma / Z.shape[1]))
        return Z @ self.weights_ + self.intercept_

    def boundary(self, class_index: int = 1, other_index: int = 0) -> Boundary:
        """The log-odds of one class against another."""
        require(self.kernel == "linear", "only the linear kernel has boundary coefficients")
        return self._linear_boundary(self.weights_, self.intercept_, class_index, other_index)
