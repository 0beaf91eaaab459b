"""Which of two models to use, from how they did on held-out scans at equal recall."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hor_classifier.learning.evaluation import Evaluation

# Two rates of false alarms count as alike within this share, or this many a scan.
ALIKE_SHARE, ALIKE_RATE = 0.1, 0.01
ALIKE_F1 = 0.01
TIMID = 0.4  # A model that needs a lower threshold than this misses people at the usual one.


class HeldOut(NamedTuple):
    """How the new model did on data kept out of the fit, and for scans the one it would replace."""

    name: str
    own: Evaluation
    shipped: Evaluation | None = None


class EqualRecall(NamedTuple):
    """The old model's recall at 0.5, and the probability at which the new one has as much.

    `old` and `new` are their false alarms a scan there; infinite for a recall never reached.
    """

    recall: float
    probability: float
    old: float
    new: float


class Verdict(NamedTuple):
    is_better: bool
    sentence: str


def at_equal_recall(alarms: HeldOut, people: HeldOut) -> EqualRecall:
    """Count false alarms in the first, at thresholds set by the people of the second."""
    assert alarms.shipped
    assert people.shipped
    old, new = (each.levels["people"] for each in (people.shipped, people.own))
    found = np.count_nonzero(old.log_odds[old.truth] >= 0)
    # Of the thresholds that find as many, the nearest to the old model's: a higher one would
    # shed false alarms that the old model could shed as well.
    ranked = [math.inf, *np.sort(new.log_odds[new.truth])[::-1], -math.inf]
    threshold = float(min(max(0, np.nextafter(ranked[found + 1], math.inf)), ranked[found]))

    def rate(evaluation: Evaluation, least: float) -> float:
        verdicts = evaluation.levels["people"]
        count = np.count_nonzero(verdicts.log_odds[~verdicts.truth] >= least)
        return float(count / evaluation.labelled_scans) if least > -math.inf else math.inf

    recall = float(found / max(old.truth.sum(), 1))
    rates = rate(alarms.shipped, 0), rate(alarms.own, threshold)
    return EqualRecall(recall, float(expit(threshold)), *rates)


def judge(real: HeldOut, people: HeldOut) -> Verdict:
    """Compare on `real` scans. `people` is the same, or those scans with simulated people."""
    assert real.shipped
    recall, probability, old, new = at_equal_recall(real, people)
    rival, kind = real.shipped.name, "" if people is real else " of simulated people"
    same = f"at equal recall ({recall:.2f}{kind}) on held-out scans"
    rates = f"{new:.2f} false alarms a scan against {old:.2f}"
    alike = max(ALIKE_SHARE * old, ALIKE_RATE)
    if math.isinf(new):
        reason = f"the new model never reaches its recall ({recall:.2f}{kind}) on held-out scans"
        return Verdict(False, f"Keep {rival}: {reason}.")
    if new > old + alike:
        return Verdict(False, f"Keep {rival}: {same}, the new model raises {rates}.")
    if new < old - alike:
        is_bolder = real.own.scores("people")["false_alarms_per_scan"] > old
        advice = f", with min_probability {min(probability, 0.99):.2g}"
        setting = advice if probability < TIMID or is_bolder else ""
        return Verdict(True, f"Use the new model{setting}: {same}, it raises {rates} for {rival}.")
    new_f1, old_f1 = (each.scores("people")["f1"] for each in (real.own, real.shipped))
    if new_f1 > old_f1 + ALIKE_F1:
        gain = f"its F1 is {new_f1:.2f} against {old_f1:.2f} for {rival}"
        return Verdict(True, f"Use the new model: {gain}, with about as many false alarms {same}.")
    return Verdict(False, f"Keep {rival}: {same}, the new model is no better, with {rates}.")
