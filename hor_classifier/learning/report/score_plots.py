"""Plots of how well a model scores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

from hor_classifier.arrays import Floats
from hor_classifier.learning.evaluation.metrics import Verdicts, reliability, score
from hor_classifier.learning.report.plotting import OTHER, POSITIVE, SECOND
from hor_classifier.learning.training.trained import CurvePoint

Levels = Mapping[str, Verdicts]

_COLOURS = {"people": POSITIVE, "segments": SECOND, "rows": SECOND}
_MAX_POINTS = 400


def draw_precision_recall(levels: Levels, min_probability: float, figure: Figure) -> None:
    axes = _unit_axes(figure, "recall", "precision")
    for level, verdicts in levels.items():
        if (found := verdicts.candidates).positives:
            precision, recall, _ = precision_recall_curve(
                found.truth, found.log_odds, sample_weight=found.weights
            )
            _line(axes, recall * found.positives / verdicts.positives, precision, level)
            chosen = score(verdicts, min_probability)
            axes.plot(chosen.recall, chosen.precision, "o", color=_COLOURS[level], mec="white")
    _legend(axes)


def draw_roc(levels: Levels, figure: Figure) -> None:
    axes = _unit_axes(figure, "false positive rate", "recall")
    axes.plot([0, 1], [0, 1], ":", color=OTHER)
    for level, verdicts in levels.items():
        if verdicts.has_both:
            false, true, _ = roc_curve(
                verdicts.truth, verdicts.ranks, sample_weight=verdicts.weights
            )
            _line(axes, false, true, level)
    _legend(axes)


def draw_reliability(levels: Levels, figure: Figure) -> None:
    axes = _unit_axes(figure, "probability given", "share that was right")
    axes.plot([0, 1], [0, 1], ":", color=OTHER)
    for level, verdicts in levels.items():
        predicted, observed, mass = reliability(verdicts)
        if len(mass):
            _line(axes, predicted, observed, level)
            axes.scatter(predicted, observed, 6 + 120 * mass / mass.sum(), _COLOURS[level])
    _legend(axes)


def draw_learning_curve(points: Sequence[CurvePoint], figure: Figure) -> None:
    axes = figure.add_subplot(xlabel="examples fitted", ylabel="log loss", xscale="log")
    rows, seen, unseen = zip(*points, strict=True)
    axes.plot(rows, unseen, "o-", color=POSITIVE, label="unseen examples")
    axes.plot(rows, seen, "o-", color=SECOND, label="fitted examples")
    axes.set_xticks(rows, [f"{count:,}" for count in rows])
    axes.minorticks_off()
    axes.set_ylim(bottom=0)
    _legend(axes)


def _unit_axes(figure: Figure, x: str, y: str) -> Axes:
    return figure.add_subplot(xlabel=x, ylabel=y, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))


def _line(axes: Axes, x: Floats, y: Floats, level: str) -> None:
    """Plot a curve by points spread evenly along it, however many it has."""
    length = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    kept = np.unique(length.searchsorted(np.linspace(0, length[-1], _MAX_POINTS)))
    axes.plot(x[kept], y[kept], color=_COLOURS[level], label=level, linewidth=1.8)


def _legend(axes: Axes) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend()
