"""Bayes' rule over Gaussian classes, fitted by maximum likelihood (Bishop 2006, section 4.2)."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import require
from hor_classifier.classifiers.generative import Generative
from hor_classifier.classifiers.quadric import Boundary, Quadric
from hor_classifier.classifiers.training_set import TrainingSet

# No class is narrower than this share of a feature's variance over all classes.
_VARIANCE_FLOOR = 1e-9


class Gaussian(Generative):
    """One Gaussian a class. Subclasses differ in the form of its covariance."""

    mean_: Floats
    _quadric: Quadric

    @abstractmethod
    def _fit_spread(self, deviations: list[Floats], variance: Floats) -> None:
        """Fit to each class's `D`, whose `D.T @ D` is its covariance, given overall variances."""

    def _fit(self, examples: TrainingSet) -> None:
        self.prior_ = examples.class_priors()
        means, deviations = [], []
        for rows in examples.members():
            X, weight = examples.X[rows], examples.weight[rows]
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
        self._quadric = Quadric(constant, (offset * precision).T, quadratic, center).simplified()

    def _draw(self, class_index: int, count: int, rng: np.random.Generator) -> Floats:
        mean = self.mean_[class_index]
        return rng.normal(mean, np.sqrt(self.variance_[class_index]), (count, len(mean)))


@dataclass(eq=False)
class QuadraticDiscriminant(Gaussian):
    """A covariance for each class. `shrinkage` blends it with the pooled variances, from 0 to 1."""

    shrinkage: float = 0.0

    search_grid = tuple({"shrinkage": shrinkage} for shrinkage in (0.001, 0.03, 0.3))

    def _check_settings(self) -> None:
        require(0 <= self.shrinkage <= 1, f"shrinkage must be 0 to 1, not {self.shrinkage}")

    def axes(self) -> Mapping[str, str]:
        return {"prior": "class", "mean": "class feature", "covariance": "class feature feature"}

    def _fit_spread(self, deviations: list[Floats], variance: Floats) -> None:
        own = np.array([rows.T @ rows for rows in deviations])
        self.covariance_ = self._regularised(own, np.tensordot(self.prior_, own, 1), variance)

    def _regularised(self, covariance: Floats, pooled: Floats, variance: Floats) -> Floats:
        """Shrunk, and with no direction so narrow that the inverse would fail."""
        shrunk = (1 - self.shrinkage) * covariance + self.shrinkage * np.diag(pooled.diagonal())
        unit = np.sqrt(np.outer(variance, variance))
        values, vectors = np.linalg.eigh(shrunk / unit)
        floored = vectors * np.maximum(values, _VARIANCE_FLOOR)[..., None, :]
        regularised: Floats = floored @ vectors.swapaxes(-1, -2) * unit
        return regularised

    def _prepare(self) -> None:
        roots = np.linalg.cholesky(self.covariance_)
        self._roots = np.broadcast_to(roots, (len(self.classes_), *roots.shape[-2:]))
        whitening = np.linalg.inv(self._roots)
        precision = whitening.swapaxes(1, 2) @ whitening
        center = self.mean_.mean(axis=0)
        offset = self.mean_ - center
        linear = np.einsum("kij,kj->ki", precision, offset)
        log_volume = np.log(self._roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
        constant = self._log_prior() - log_volume - (offset * linear).sum(axis=1) / 2
        quadratic = (precision[0] - precision) / 2
        curved = quadratic if quadratic.any() else None
        self._quadric = Quadric(constant, linear.T, curved, center).simplified()

    def _draw(self, class_index: int, count: int, rng: np.random.Generator) -> Floats:
        noise = rng.standard_normal((count, self._width))
        drawn: Floats = self.mean_[class_index] + noise @ self._roots[class_index].T
        return drawn


class LinearDiscriminant(QuadraticDiscriminant):
    """One covariance for all classes, so that the quadratic terms cancel."""

    def axes(self) -> Mapping[str, str]:
        return {**super().axes(), "covariance": "feature feature"}

    def _fit_spread(self, deviations: list[Floats], variance: Floats) -> None:
        pooled = np.tensordot(self.prior_, [rows.T @ rows for rows in deviations], 1)
        self.covariance_ = self._regularised(pooled, pooled, variance)
