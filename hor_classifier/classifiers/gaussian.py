"""Bayes' rule over Gaussian classes, fitted by maximum likelihood (Bishop 2006, section 4.2)."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import Examples, require
from hor_classifier.classifiers.generative import Generative
from hor_classifier.classifiers.quadric import Boundary, Quadric

# No class is narrower than this share of a feature's variance over all classes.
_VARIANCE_FLOOR = 1e-9


class Gaussian(Generative):
    """One Gaussian a class. Subclasses differ in the form of its covariance."""

    mean_: Floats
    _quadric: Quadric

    @abstractmethod
    def _fit_spread(self, deviations: list[Floats], variance: Floats) -> None:
        """Fit to each class's `D`, whose `D.T @ D` is its covariance, given overall variances."""

    def _fit(self, examples: Examples) -> None:
        self.prior_ = examples.class_priors()
        means, deviations = [], []
        for k in range(len(self.classes_)):
            X, _, weight, _ = examples.rows(examples.target == k)
            # Measured from a member, a constant feature's mean is exact.
            means.append(X[0] + np.average(X - X[0], axis=0, weights=weight))
            deviations.append((X - means[-1]) * np.sqrt(weight / weight.sum())[:, None])
        self.mean_ = np.array(means)
        self._fit_spread(deviations, examples.center_and_scale()[1] ** 2)

    def _scores(self, X: Floats) -> Floats:
        return self._quadric(X)

    def boundary(self, class_index: int = 1, other_index: int = 0) -> Boundary:
        """The log-odds of one class against another."""
        return self._quadric.boundary(class_index, other_index)


@dataclass(eq=False)
class NaiveBayes(Gaussian):
    """Features independent within a class. With `shared_variance` the boundary is linear."""

    shared_variance: bool = False

    def axes(self) -> Mapping[str, str]:
        return {"prior": "class", "mean": "class feature", "variance": "class feature"}

    def _fit_spread(self, deviations: list[Floats], variance: Floats) -> None:
        own = np.array([(rows**2).sum(axis=0) for rows in deviations])
        if self.shared_variance:
            own[:] = self.prior_ @ own
        self.variance_ = np.maximum(own, _VARIANCE_FLOOR * variance)

    def _prepare(self) -> None:
        require((self.variance_ > 0).all(), "variance must be positive")
        center = self.mean_.mean(axis=0)
        offset, precision = self.mean_ - center, 1 / self.variance_
        constant = self._log_prior() - (offset**2 * precision - np.log(precision)).sum(axis=1) / 2
        # What all classes share cancels in Bayes' rule; left in, it would swamp the rest.
        quadratic = (precision.min(axis=0) - precision) / 2
        self._quadric = Quadric(constant, (offset * precision).T, quadratic, center)

    def _draw(self, class_index: int, count: int, rng: np.random.Generator) -> Floats:
        mean = self.mean_[class_index]
        return rng.normal(mean, np.sqrt(self.variance_[class_index]), (count, len(mean)))
