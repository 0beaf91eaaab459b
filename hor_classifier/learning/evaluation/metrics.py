"""Scores of a model's verdicts, from scikit-learn's metrics. All but the losses run from 0 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from sklearn import metrics

from hor_classifier.arrays import Floats, Mask
from hor_classifier.learning.dataset.examples import Examples

RANGE_EDGES = (0.0, 1.5, 3.0, 5.0, 8.0, np.inf)
# Most candidates are plainly furniture, and would drown any error that a user could notice.
CALIBRATED_ABOVE = 0.1


@dataclass(frozen=True, eq=False)
class Verdicts:
    """The log-odds given to each candidate, and the truth about it.

    A person for whom there was no candidate has a row with log-odds of -inf.
    """

    log_odds: Floats
    truth: Mask
    weights: Floats
    distance: Floats

    @classmethod
    def join(cls, parts: Sequence[Verdicts]) -> Verdicts:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __getitem__(self, rows: Mask) -> Verdicts:
        return Verdicts(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def probability(self) -> Floats:
        return np.asarray(expit(self.log_odds))

    @property
    def candidates(self) -> Verdicts:
        return self[np.isfinite(self.log_odds)]

    @property
    def ranks(self) -> Floats:
        """Finite scores in the order of the log-odds, which stay apart where probabilities tie."""
        return np.unique(self.log_odds, return_inverse=True)[1].astype(float)

    @property
    def positives(self) -> float:
        return float(self.weights[self.truth].sum())

    @property
    def has_both(self) -> bool:
        return bool(self.truth.any() and not self.truth.all())

    def by_range(self) -> dict[str, Verdicts]:
        bands = {
            f"{near:g} to {far:g} m" if far < np.inf else f"over {near:g} m": self[
                (self.distance >= near) & (self.distance < far)
            ]
            for near, far in pairwise(RANGE_EDGES)
        }
        return {name: band for name, band in bands.items() if len(band.truth)}


class Scores(NamedTuple):
    """NaN marks a score that the data cannot define, such as recall where nobody was."""

    average_precision: float
    f1: float
    precision: float
    recall: float
    accuracy: float
    roc_auc: float
    log_loss: float
    brier: float
    calibration_error: float
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int


def score(verdicts: Verdicts, min_probability: float = 0.5) -> Scores:
    """All scores, with the decisions taken at `min_probability`."""
    tn, fp, fn, tp = decisions(verdicts, min_probability)
    roc_auc = log_loss = brier = np.nan
    if verdicts.has_both:
        weights = verdicts.weights
        roc_auc = metrics.roc_auc_score(verdicts.truth, verdicts.ranks, sample_weight=weights)
    if len((candidates := verdicts.candidates).truth):
        truth, weights = candidates.truth.astype(int), candidates.weights
        probability = candidates.probability
        log_loss = metrics.log_loss(truth, probability, sample_weight=weights, labels=[0, 1])
        brier = metrics.brier_score_loss(truth, probability, sample_weight=weights, pos_label=1)
    predicted, observed, mass = reliability(verdicts)
    return Scores(
        **headline(verdicts, min_probability),
        accuracy=ratio(tp + tn, tp + tn + fp + fn),
        roc_auc=float(roc_auc),
        log_loss=float(log_loss),
        brier=float(brier),
        calibration_error=ratio((mass * np.abs(predicted - observed)).sum(), mass.sum()),
        true_positives=round(tp),
        false_positives=round(fp),
        false_negatives=round(fn),
        true_negatives=round(tn),
    )


def decisions(verdicts: Verdicts, min_probability: float) -> list[float]:
    """The true negatives, false positives, false negatives and true positives."""
    said = (verdicts.probability >= min_probability) & np.isfinite(verdicts.log_odds)
    return [*map(float, np.bincount(2 * verdicts.truth + said, verdicts.weights, minlength=4))]


def headline(verdicts: Verdicts, min_probability: float = 0.5) -> dict[str, Any]:
    """The first four of the `Scores`."""
    _, fp, fn, tp = decisions(verdicts, min_probability)
    return {
        "average_precision": average_precision(verdicts),
        "f1": ratio(2 * tp, 2 * tp + fp + fn) if tp + fn else np.nan,
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, tp + fn),
    }


def average_precision(verdicts: Verdicts) -> float:
    """People without a candidate are recall that no threshold reaches."""
    found = verdicts.candidates
    if not found.positives:
        return ratio(0.0, verdicts.positives)
    among_found = metrics.average_precision_score(
        found.truth, found.log_odds, sample_weight=found.weights
    )
    return float(among_found * found.positives / verdicts.positives)


def reliability(verdicts: Verdicts) -> tuple[Floats, Floats, Floats]:
    """Mean probability, true share and weight in each tenth of probability above the lowest."""
    likely = verdicts[verdicts.probability > CALIBRATED_ABOVE]
    tenth = np.minimum(10 * likely.probability, 9).astype(int)
    predicted, observed, mass = (
        np.bincount(tenth, likely.weights * values).astype(float)
        for values in (likely.probability, likely.truth, 1.0)
    )
    filled = mass > 0
    return predicted[filled] / mass[filled], observed[filled] / mass[filled], mass[filled]


def class_log_loss(examples: Examples, posteriors: Floats, classes: Sequence[str]) -> float:
    """The log loss over all classes, whose order the posteriors' columns follow."""
    order = np.argsort(classes)
    return float(
        metrics.log_loss(
            examples.labels, posteriors[:, order], sample_weight=examples.weights, labels=classes
        )
    )


def confusion(examples: Examples, posteriors: Floats, classes: Sequence[str]) -> Floats:
    """Rows are true classes, and columns the likeliest class."""
    likeliest = np.array(classes)[posteriors.argmax(axis=1)]
    return np.asarray(
        metrics.confusion_matrix(
            examples.labels, likeliest, sample_weight=examples.weights, labels=list(classes)
        )
    )


def ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else np.nan
