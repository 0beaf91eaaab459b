"""Move a model towards a user's examples, as far as that leaves it right about other people.

The model's own probabilities on simulated scenes stand in for the data that it was first fitted
to (Li and Hoiem, 2016), so with no new examples it stays as it is.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.logistic import Logistic
from hor_classifier.classifiers.training_set import binary_training_set
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.labels import NON_PERSON, PERSON
from hor_classifier.learning.dataset.loading import split_inputs
from hor_classifier.learning.dataset.streams import Input
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.model import Model
from hor_classifier.perception.scan import Scan

SCENES = 16, 30  # clips of the user's backgrounds, and rooms
L2 = 10.0  # holds each curve near the start's
# A second of the user's scans weighs at most as much as this many simulated scans.
WEIGHT_OF_A_SECOND = 200.0
# The share of its belief in simulated people that the start may lose, or give to other things.
# That keeps the loss of F1 in other buildings under two points.
MAX_HARM = 0.04
HALF_TRUST = 5.0  # seconds of scans that earn half of that allowance
_NEXT_TO_NOTHING = 0.01
_ROWS = 6000  # of the user's, and of simulated ones
_HOPELESS = -7.0  # log-odds of things that have no bearing on a fit


def starting_model(inputs: Sequence[Input], options: TrainingOptions) -> Model | None:
    """The model that training adapts, if any."""
    if (options.start or "").lower() == "none":
        return None
    usual, streams = TrainingOptions(), split_inputs(inputs)[1]
    changed = [
        name
        for name in ("classifier", "settings", "features")
        if getattr(options, name) != getattr(usual, name)
    ]
    has_scans = bool(streams) and isinstance(streams[0].first_scan(), Scan)
    if not options.start:
        return Model.load() if has_scans and not changed else None

    start = Model.load(options.start)
    is_spline = isinstance(start.classifier, Logistic) and start.classifier.basis == "spline"
    if changed:
        problem = f"it keeps its own {' and '.join(changed)}"
    elif not has_scans:
        problem = "the inputs hold no scans"
    elif not (start.segmentation and start.grouping and start.classes == (NON_PERSON, PERSON)):
        problem = "it does not find people in scans"
    elif not is_spline:
        problem = "its classifier is no logistic spline"
    else:
        return start
    raise InputError(f"cannot adapt {options.start}, as {problem}; start from none instead")


def adapt(start: Model, rehearsed: Examples | None, real: Examples) -> Model:
    """Fit a correction to the `real` examples, and shrink it until it does little harm."""
    spline = start.classifier
    assert isinstance(spline, Logistic)
    real, seconds = _weighted_by_time(real)
    real = _telling(start, real)
    if rehearsed is None:  # Nothing then holds the start in place but the penalty.
        real, rehearsed = real.weighted(1 / WEIGHT_OF_A_SECOND), real[np.zeros(0, np.intp)]
    rehearsed = _telling(start, rehearsed)
    X = np.vstack([real.features, rehearsed.features])
    offset = start.log_odds(X)
    believed = expit(offset[len(real) :])
    target = np.append(real.labels == PERSON, believed)
    allowance = MAX_HARM * seconds / (seconds + HALF_TRUST)

    @cache
    def fit(log_factor: float) -> Model:
        weights = np.append(np.exp(log_factor) * real.weights, rehearsed.weights)
        rows = binary_training_set(X, weights * target, weights * (1 - target), offset)
        return replace(start, classifier=spline.corrected(rows, L2, start.calibration[0]))

    def excess(log_factor: float) -> float:
        """In logarithms, where it is nearly a straight line."""
        after = expit(fit(log_factor).log_odds(rehearsed.features))
        return math.log(max(_harm(rehearsed, believed, after) / allowance, _NEXT_TO_NOTHING))

    least, most = math.log(_NEXT_TO_NOTHING / seconds), math.log(WEIGHT_OF_A_SECOND)
    if excess(most) <= 0:
        return fit(most)
    return start if excess(least) > 0 else fit(brentq(excess, least, most, xtol=0.1))


def _weighted_by_time(examples: Examples) -> tuple[Examples, float]:
    """Rows weighted by the seconds that their scan stands for, and the seconds of all scans."""
    weights, seconds = examples.weights.copy(), 0.0
    for source in {each.recording: each for each in examples.sources}.values():
        rows, period = (
            examples.recording == source.recording,
            source.seconds / source.labelled_scans,
        )
        weights[rows] *= period
        seconds += period * len(np.unique(examples.moment[rows]))
    return replace(examples, weights=weights), seconds


def _telling(start: Model, examples: Examples) -> Examples:
    is_telling = (start.log_odds(examples.features) > _HOPELESS) | (examples.labels == PERSON)
    return thin(examples[is_telling], _ROWS)


def _harm(examples: Examples, before: Floats, after: Floats) -> float:
    """Probability taken from people or given to other things, as a share of people's before."""
    is_person = examples.labels == PERSON
    worse = np.maximum(np.where(is_person, before - after, after - before), 0)
    return float(examples.weights @ worse / max(examples.weights @ (before * is_person), 1))
