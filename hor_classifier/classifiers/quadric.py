"""Scores that are linear or quadratic in the features, and the boundaries between them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats


class Boundary(NamedTuple):
    """The log-odds `constant + linear @ x + x @ quadratic @ x`, in the features' own units.

    The two classes are equally likely where it is zero.
    """

    constant: float
    linear: Floats
    quadratic: Floats


class Quadric(NamedTuple):
    """`K` scores `constant[k] + z @ linear[:, k] + z @ quadratic[k] @ z`, of `z = x - center`.

    `quadratic` is `(K, d, d)`, or `(K, d)` if diagonal. Centring avoids cancellation.
    """

    constant: Floats
    linear: Floats
    quadratic: Floats | None = None
    center: Floats | None = None

    def __call__(self, X: Floats) -> Floats:
        z = X if self.center is None else X - self.center
        scores = z @ self.linear
        scores += self.constant
        if self.quadratic is None:
            return scores
        if self.quadratic.ndim == 2:
            scores += (z * z) @ self.quadratic.T
        else:
            scores += np.einsum("knd,nd->nk", z @ self.quadratic, z)
        return scores

    def simplified(self) -> Quadric:
        """The same posteriors for less work: two scores become their difference."""
        if len(self.constant) != 2:
            return self
        quadratic = None if self.quadratic is None else np.diff(self.quadratic, axis=0)
        return Quadric(np.diff(self.constant), np.diff(self.linear), quadratic, self.center)

    def boundary(self, class_index: int, other_index: int) -> Boundary:
        contrast = np.zeros(max(len(self.constant), 2))
        contrast[class_index] += 1
        contrast[other_index] -= 1
        # A lone score is that of the second class, the first one's being zero.
        contrast = contrast[-len(self.constant) :]
        linear = self.linear @ contrast
        center = np.zeros_like(linear) if self.center is None else self.center
        quadratic = np.zeros_like(linear)
        if self.quadratic is not None:
            quadratic = np.tensordot(contrast, self.quadratic, 1)
        if quadratic.ndim == 1:
            quadratic = np.diag(quadratic)
        quadratic = (quadratic + quadratic.T) / 2
        constant = self.constant @ contrast - center @ linear + center @ quadratic @ center
        return Boundary(float(constant), linear - 2 * quadratic @ center, quadratic)
