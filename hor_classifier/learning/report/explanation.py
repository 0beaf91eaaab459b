"""Why a model decides as it does: a curve for each feature, of its effect on the log-odds.

The curves come from asking the model, so they fit any. Those of a spline or a linear model add up
to its log-odds exactly.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hor_classifier.arrays import Floats
from hor_classifier.detector import classify_rows
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.report.words import feature_words
from hor_classifier.model import Model

MAX_FEATURES = 48  # that are plotted
MAX_CLASSES = 6  # that have a colour
_STEPS = 32  # along a curve, a density, or a side of the decision boundary
_BORDERLINE_ROWS = 8
_SAMPLE_ROWS = 900
_LEVELS = 256  # A feature's value travels as one byte.


class Explanation:
    """Each curve varies one feature, with the others as in the examples nearest the threshold."""

    def __init__(
        self, model: Model, examples: Examples, prior: float | None, threshold: float
    ) -> None:
        self._model, self._prior, self._examples = model, prior, thin(examples, 20 * _SAMPLE_ROWS)
        self._sample = thin(examples, _SAMPLE_ROWS)
        log_odds, posteriors = classify_rows(model, self._sample.features, prior)
        doubt = np.abs(posteriors[:, model.classes.index(model.positive_class)] - threshold)
        self._borderline = self._sample.features[np.argsort(doubt)[:_BORDERLINE_ROWS]]
        self._curves = [self._curve(column) for column in range(len(model.feature_names))]
        effects = np.array([self._effect(*each) for each in enumerate(self._sample.features.T)])
        self._baseline = float(np.median(log_odds - effects.sum(axis=0)))
        self._strongest = np.argsort(-effects.std(axis=1), kind="stable")[:MAX_FEATURES].tolist()

    def describe(self) -> dict[str, Any]:
        """The features' names, and plots of the strongest."""
        positive, names = self._model.positive_class, self._model.feature_names
        others = [name for name in self._model.classes if name != positive]
        classes = [positive, *others][:MAX_CLASSES]
        is_from_scans = self._model.segmentation is not None
        return {
            "baseline": self._baseline,
            "classes": classes,
            "features": [feature_words(name, is_from_scans) for name in names],
            "plots": [self._plot(column, classes) for column in self._strongest],
            "boundary": self._boundary(classes) if len(self._strongest) > 1 else None,
        }

    def encode(self, features: Floats) -> list[dict[str, NDArray[Any]]]:
        """For each feature, a `code` for each row, and the `value` and `effect` of each code."""
        columns = []
        for column, seen in enumerate(features.T):
            levels = self._levels(column, seen)
            code = ((levels[1:] + levels[:-1]) / 2).searchsorted(seen).astype(np.uint8)
            columns.append({"code": code, "value": levels, "effect": self._effect(column, levels)})
        return columns

    def _levels(self, column: int, seen: Floats) -> Floats:
        """Half follow the values, and half the effect, so that neither is rounded by much."""
        if len(distinct := np.unique(seen).astype(float)) <= _LEVELS:
            return distinct
        shares = np.linspace(0, 1, _LEVELS // 2)
        travel = np.append(0, np.abs(np.diff(self._effect(column, distinct))).cumsum())
        by_effect = distinct[travel.searchsorted(shares * travel[-1])]
        return np.union1d(by_effect, np.sort(seen)[(shares * (len(seen) - 1)).astype(int)])

    def _curve(self, column: int) -> tuple[Floats, Floats]:
        """Values and their effects, which are zero midway between the classes' averages."""
        seen, every = self._sample.features[:, column], self._examples.features[:, column]
        if (knots := getattr(self._model.classifier, "knots_", None)) is not None:
            values = knots[column]
        else:
            reach = np.ptp(every)  # Scans also hold segments that are no examples.
            ends = every.min() - reach, every.min(), every.max(), every.max() + reach
            quantiles = np.quantile(seen, np.linspace(0.01, 0.99, _STEPS))
            values = np.unique([*quantiles, *ends, *self._span(column)])
        log_odds = self._log_odds([column], values[:, None])
        usual, labels = np.interp(seen, values, log_odds), self._sample.labels
        return values, log_odds - np.mean([usual[labels == c].mean() for c in self._sample.classes])

    def _effect(self, column: int, values: Floats) -> Floats:
        return np.asarray(np.interp(values, *self._curves[column]))

    def _span(self, column: int) -> Floats:
        low, high = np.quantile(self._sample.features[:, column], [0.01, 0.99])
        margin = 0.03 * (high - low) or 0.5 * abs(low) or 0.5
        return np.linspace(low - margin, high + margin, _STEPS + 1)

    def _plot(self, column: int, classes: list[str]) -> dict[str, Any]:
        edges, examples = self._span(column), self._examples
        values = np.union1d(edges, self._curves[column][0].clip(edges[0], edges[-1]))
        weights = (examples.weights * (examples.labels == name) for name in classes)
        densities = [
            np.histogram(examples.features[:, column], edges, weights=w)[0] for w in weights
        ]
        return {
            "feature": column,
            "x": values,
            "y": self._effect(column, values),
            "densities": [density / (density.max() or 1) for density in densities],
        }

    def _boundary(self, classes: list[str]) -> dict[str, Any]:
        """The log-odds over the two strongest features, row by row, and a sample of each class."""
        columns = self._strongest[:2]
        x, y = map(self._span, columns)
        grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        samples = (self._sample.features[self._sample.labels == name] for name in classes)
        return {
            "features": columns,
            "x": x,
            "y": y,
            "logOdds": self._log_odds(columns, grid),
            "samples": [{"x": rows[:, columns[0]], "y": rows[:, columns[1]]} for rows in samples],
        }

    def _log_odds(self, columns: list[int], values: Floats) -> Floats:
        """The mean log-odds of the borderline rows, with `columns` set to each row of `values`."""
        rows = np.tile(self._borderline, (len(values), 1, 1))
        rows[:, :, columns] = values[:, None, :]
        log_odds, _ = classify_rows(self._model, rows.reshape(-1, rows.shape[2]), self._prior)
        return np.asarray(log_odds.reshape(len(values), -1).mean(axis=1))
