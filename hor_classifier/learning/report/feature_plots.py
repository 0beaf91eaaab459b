"""Plots of why a model decides as it does. They ask it only for log-odds, so they fit any."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from scipy.special import expit

from hor_classifier.arrays import Floats
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.evaluation.evaluator import Evaluation, classify_rows
from hor_classifier.learning.report.plotting import INK, OTHER, POSITIVE, SECOND, literal

MAX_FEATURES = 48
COLUMNS = 6
_STEPS = 32
_BORDERLINE_ROWS = 8
_PALETTE = (OTHER, SECOND, "#1f9d6b", "#8a5cc2", "#c9a100", "#d1589b")


class Effect(NamedTuple):
    """How the log-odds change as one feature runs over `values`; `spread` ranks the features."""

    column: int
    values: Floats
    change: Floats
    spread: float


class Explanation:
    """The model's behaviour around the examples that it was least sure of."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._model = evaluation, evaluation.model
        self._examples = evaluation.examples
        doubt = np.abs(evaluation.segments.probability - evaluation.options.min_probability)
        self._borderline = self._examples.features[np.argsort(doubt)[:_BORDERLINE_ROWS]]
        self._sample = thin(self._examples, 900)
        effects = map(self._effect, range(len(self._examples.names)))
        self.effects = sorted(effects, key=lambda effect: -effect.spread)[:MAX_FEATURES]
        self.rows = math.ceil(len(self.effects) / COLUMNS)

    def draw_features(self, figure: Figure) -> None:
        """For each feature, its density in each class and its effect, all on one scale."""
        height = figure.get_figheight()
        figure.subplots_adjust(top=1 - 0.65 / height, bottom=0.3 / height, hspace=0.6, wspace=0.15)
        reach = 1.1 * max(np.abs(effect.change).max() for effect in self.effects) or 1.0
        classes = {name: self._examples[self._examples.labels == name] for name in self._colours}
        for place, effect in enumerate(self.effects):
            axes = figure.add_subplot(self.rows, COLUMNS, place + 1, ylim=(-reach, reach))
            for name, examples in classes.items():
                self._draw_density(axes, examples, effect, self._colours[name])
            axes.plot(effect.values, effect.change, color=INK, linewidth=1.6)
            axes.set_title(self._name(effect), loc="left", fontsize=9.5, y=1.0, pad=3)
            axes.locator_params(nbins=3)
            axes.tick_params(labelsize=8, length=0, labelleft=place % COLUMNS == 0)
            axes.set_ylabel("" if place % COLUMNS else "log-odds")
            axes.grid(False, axis="x")
        figure.legend(*self._legend(), loc="upper left", ncol=len(self._colours))

    def draw_boundary(self, figure: Figure) -> None:
        """The probability over the two features that matter most."""
        first, second = self.effects[:2]
        axes = figure.add_subplot(xlabel=self._name(first), ylabel=self._name(second))
        x, y = np.meshgrid(first.values, second.values)
        log_odds = self._log_odds([first.column, second.column], np.c_[x.ravel(), y.ravel()])
        probability = expit(log_odds).reshape(x.shape)
        axes.contourf(x, y, probability, np.linspace(0, 1, 11), cmap="Oranges", alpha=0.3)
        threshold = self._evaluation.options.min_probability
        if probability.min() < threshold < probability.max():
            axes.contour(x, y, probability, [threshold], colors=INK, linewidths=1.6)
        for name, colour in self._colours.items():
            rows = self._sample.features[self._sample.labels == name]
            axes.plot(rows[:, first.column], rows[:, second.column], ".", color=colour, ms=3)
        axes.set(xlim=first.values[[0, -1]], ylim=second.values[[0, -1]])
        axes.grid(False)
        axes.legend(*self._legend(), loc="upper right", frameon=True, edgecolor="none")

    def _effect(self, column: int) -> Effect:
        seen = self._sample.features[:, column]
        low, high = np.quantile(seen, [0.01, 0.99])
        margin = 0.03 * (high - low) or 0.5 * abs(low) or 0.5
        values = np.linspace(low - margin, high + margin, _STEPS)
        log_odds = self._log_odds([column], values[:, None])
        typical = np.interp(seen, values, log_odds)
        return Effect(column, values, log_odds - typical.mean(), float(typical.std()))

    def _log_odds(self, columns: list[int], values: Floats) -> Floats:
        """The mean log-odds of the borderline rows, with `columns` set to each row of `values`."""
        rows = np.tile(self._borderline, (len(values), 1, 1))
        rows[:, :, columns] = values[:, None, :]
        prior = self._evaluation.options.prior
        log_odds, _ = classify_rows(self._model, rows.reshape(-1, rows.shape[2]), prior)
        return np.asarray(log_odds.reshape(len(values), -1).mean(axis=1))

    @staticmethod
    def _draw_density(axes: Axes, examples: Examples, effect: Effect, colour: str) -> None:
        column = examples.features[:, effect.column]
        density, edges = np.histogram(column, effect.values, weights=examples.weights)
        heights = 0.85 * density / (density.max() or 1)
        along_the_bottom = axes.get_xaxis_transform()
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.35, transform=along_the_bottom)

    @property
    def _colours(self) -> dict[str, str]:
        """A colour for the positive class, which is drawn last, and for the first few others."""
        positive = self._model.positive_class
        others = (name for name in self._model.classes if name != positive)
        return {**dict(zip(others, _PALETTE, strict=False)), positive: POSITIVE}

    def _legend(self) -> tuple[list[Patch], list[str]]:
        # The space keeps matplotlib from hiding a name that starts with an underscore.
        names = [f" {literal(name)}" for name in self._colours]
        return [Patch(color=colour, alpha=0.7) for colour in self._colours.values()], names

    def _name(self, effect: Effect) -> str:
        return literal(self._examples.names[effect.column])
