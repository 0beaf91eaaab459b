"""Scores at every threshold that the reader can set, and the curves that the page plots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_curve, roc_curve

from hor_classifier.arrays import Floats
from hor_classifier.learning.evaluation import Evaluation
from hor_classifier.learning.evaluation.metrics import Verdicts, average_precision, reliability
from hor_classifier.learning.evaluation.snapshots import LOWEST_THRESHOLD, NOBODY, ScanLog
from hor_classifier.learning.training.trained import CurvePoint

_MAX_POINTS = 400


def thresholds_with(chosen: float) -> Floats:
    return np.union1d(np.arange(LOWEST_THRESHOLD, 1, LOWEST_THRESHOLD).round(2), [chosen])


def describe_scores(evaluation: Evaluation, thresholds: Floats) -> dict[str, Any]:
    """The scores and curves of each level, and the scores of each recording's people."""
    scans = [source.labelled_scans for source in evaluation.examples.sources]
    return {
        "levels": [
            {"name": name, **_scores(verdicts, sum(scans), thresholds), **_curves(verdicts)}
            for name, verdicts in evaluation.levels.items()
        ],
        "byRecording": [
            _scores(outcome.people, count, thresholds)
            for outcome, count in zip(evaluation.outcomes, scans, strict=True)
            if outcome.people is not None
        ],
    }


def describe_counts(log: ScanLog, thresholds: Floats) -> dict[str, Any]:
    """What stands in for scores where there are no labels."""
    rows, counts = log.candidates, []
    for threshold in thresholds:
        said = rows[rows["probability"] >= threshold]
        in_view = np.bincount(said["scan"].astype(int), minlength=len(log))
        tracks = np.count_nonzero(np.unique(said["id"]) != NOBODY)
        counts.append((tracks, in_view.max(), in_view.mean(), np.mean(in_view > 0)))
    names = "tracks", "most", "mean", "occupied"
    level = dict(zip(names, np.array(counts, float).T, strict=True))
    if not log.model.tracking:
        del level["tracks"]
    return {"levels": [{"name": "people", **level}], "byRecording": []}


def describe_learning(points: Sequence[CurvePoint]) -> dict[str, Any]:
    rows, seen, unseen = np.array(points, float).reshape(-1, 3).T
    return {"title": "Learning curve", "rows": rows, "seen": seen, "unseen": unseen}


def _scores(verdicts: Verdicts, scans: int, thresholds: Floats) -> dict[str, Any]:
    found, positives = verdicts.candidates, verdicts.positives
    passed = thresholds.searchsorted(found.probability, "right")
    false, hits = (
        np.bincount(passed, found.weights * truth, len(thresholds) + 1)[::-1].cumsum()[-2::-1]
        for truth in (~found.truth, found.truth)
    )
    scores = {"toFind": positives, "misses": positives - hits, "alarms": false.astype(float)}
    with np.errstate(invalid="ignore"):
        if positives:
            scores["averagePrecision"] = average_precision(verdicts)
            scores["f1"] = 2 * hits / (hits + false + positives)
            scores["precision"], scores["recall"] = hits / (hits + false), hits / positives
        scores["falseRate"] = false / verdicts.weights[~verdicts.truth].sum()
    return scores | ({"alarmsPerScan": false / scans} if scans else {})


def _curves(verdicts: Verdicts) -> dict[str, Any]:
    curves = {}
    if (found := verdicts.candidates).positives:
        precision, recall, _ = precision_recall_curve(
            found.truth, found.log_odds, sample_weight=found.weights
        )
        curves["precisionRecall"] = _line(recall * found.positives / verdicts.positives, precision)
    if verdicts.has_both:
        false, true, _ = roc_curve(verdicts.truth, verdicts.ranks, sample_weight=verdicts.weights)
        curves["roc"] = _line(false, true)
    predicted, observed, mass = reliability(verdicts)
    if verdicts.positives and len(mass):
        curves["reliability"] = {"x": predicted, "y": observed, "share": mass / mass.sum()}
    return curves


def _line(x: Floats, y: Floats) -> dict[str, Floats]:
    """Points spread evenly along a curve, however many it has."""
    length = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    kept = np.unique(length.searchsorted(np.linspace(0, length[-1], _MAX_POINTS)))
    return {"x": x[kept], "y": y[kept]}
