"""Logistic regression, and softmax regression for more than two classes."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.estimator import Estimator
from hor_classifier.classifiers.knots import place_knots, rounded
from hor_classifier.classifiers.newton import fit_weights
from hor_classifier.classifiers.quadric import Boundary, Quadric
from hor_classifier.classifiers.spline import Ramps, Spline
from hor_classifier.classifiers.training_set import TrainingSet
from hor_classifier.errors import InputError

_AXES = {
    "linear": {"weights": "feature score"},
    "quadratic": {
        "center": "feature",
        "weights": "feature score",
        "quadratic": "score feature feature",
    },
    "spline": {"knots": "feature knot", "effects": "feature score knot"},
}


@dataclass(eq=False)
class Logistic(Estimator):
    """Log-odds that are `linear`, `quadratic` or a `spline` in the features.

    The fit minimises the summed log loss plus `l2 * |w|**2 / 2`; the intercept is free. With
    `standardize`, `w` are the weights of standardised features, so that units do not matter.
    They never do for a spline, which has `knot_count` knots for each feature.
    """

    basis: str = "linear"
    l2: float = 1.0
    standardize: bool = False
    knot_count: int = 7

    search_grid = tuple(
        {"basis": basis, "l2": l2, "standardize": True}
        for basis in _AXES
        for l2 in (0.1, 3.0, 100.0)
    )

    def _check_settings(self) -> None:
        require(self.basis in _AXES, f"basis must be one of {', '.join(_AXES)}, not {self.basis!r}")
        require(0 <= self.l2 < np.inf, f"l2 must be finite and not negative, not {self.l2}")
        require(2 <= self.knot_count <= 100, f"knot_count must be 2 to 100, not {self.knot_count}")

    def axes(self) -> Mapping[str, str]:
        return {"intercept": "score", **_AXES[self.basis]}

    def _fit(self, examples: TrainingSet) -> None:
        if self.basis == "spline":
            self._fit_spline(examples)
        elif self.basis == "quadratic":
            self._fit_quadratic(examples)
        else:
            self._fit_linear(examples)

    def _units(self, examples: TrainingSet) -> Floats:
        """The unit of each feature in which its weights are penalised."""
        return examples.center_and_scale()[1] if self.standardize else np.ones(examples.X.shape[1])

    def _fit_linear(self, examples: TrainingSet) -> None:
        penalty = self.l2 * self._units(examples) ** 2
        glimpse = examples.rows(slice(None, None, len(examples.X) // 100 + 1))
        center, spread = glimpse.center_and_scale()
        # Centring takes a copy, so it is kept for features so far from zero that they need it.
        center *= abs(center) > 100 * spread
        if center.any():
            examples = examples._replace(X=examples.X - center)
        intercept, self.weights_ = fit_weights(examples, np.asarray, penalty)
        self.intercept_ = intercept - center @ self.weights_

    def _fit_quadratic(self, examples: TrainingSet) -> None:
        self.center_, units = examples.center_and_scale()[0], self._units(examples)
        width = len(units)
        first, second = np.triu_indices(width)

        def monomials(X: Floats) -> Floats:
            return np.vstack([X.T, X.T[first] * X.T[second]]).T

        centred = examples._replace(X=examples.X - self.center_)
        penalty = self.l2 * monomials(units[None])[0] ** 2
        self.intercept_, weights = fit_weights(centred, monomials, penalty)
        self.weights_ = weights[:width]
        self.quadratic_ = np.zeros((weights.shape[1], width, width))
        self.quadratic_[:, first, second] = weights[width:].T

    def _fit_spline(self, examples: TrainingSet) -> None:
        self.knots_ = rounded(place_knots(examples, self.knot_count))
        self._set_curves(*self._fit_curves(examples, self.l2))

    def corrected(self, examples: TrainingSet, l2: float, scale: float) -> Logistic:
        """This spline, plus curves fitted to what the examples' `offset` leaves unexplained.

        The offset is `scale` times this spline's log-odds, plus any constant.
        """
        intercept, effects = self._fit_curves(examples, l2)
        new = copy.copy(self)
        new._set_curves(self.intercept_ + intercept / scale, self.effects_ + effects / scale)
        new._prepare()
        return new

    def _fit_curves(self, examples: TrainingSet, l2: float) -> tuple[Floats, Floats]:
        gaps = np.diff(self.knots_)
        intercept, rises = fit_weights(examples, Ramps(self.knots_), np.full(gaps.size, l2))
        rises = rises.reshape(*gaps.shape, -1).transpose(0, 2, 1)
        return intercept, np.insert(rises.cumsum(axis=2), 0, 0.0, axis=2)

    def _set_curves(self, intercept: Floats, effects: Floats) -> None:
        # Curves that average zero read as evidence for or against, and short numbers read better.
        level = effects.mean(axis=2)
        self.effects_ = (effects - level[:, :, None]).round(4)
        self.intercept_ = (intercept + level.sum(axis=0)).round(4)

    def _prepare(self) -> None:
        self._function: Spline | Quadric
        if self.basis == "spline":
            self._function = Spline(self.knots_, self.effects_, self.intercept_)
        elif self.basis == "quadratic":
            self._function = Quadric(self.intercept_, self.weights_, self.quadratic_, self.center_)
        else:
            self._function = Quadric(self.intercept_, self.weights_)

    def _scores(self, X: Floats) -> Floats:
        return self._function(X)

    def boundary(self, class_index: int = 1, other_index: int = 0) -> Boundary:
        """The log-odds of one class against another."""
        if isinstance(self._function, Spline):
            raise InputError("a spline has no coefficients; read knots_ and effects_ instead")
        return self._function.boundary(class_index, other_index)
