"""Fit the weights that turn segments' log-odds into calibrated log-odds of people."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from hor_classifier.arrays import Floats, Mask
from hor_classifier.detector import Detector
from hor_classifier.learning.labels import match_people
from hor_classifier.learning.streams import Stream, detect
from hor_classifier.learning.synthetic import NON_PERSON_WEIGHT
from hor_classifier.model import Model
from hor_classifier.perception.grouping import Grouping
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.people import PeopleFinder
from hor_classifier.perception.tracker import Tracking
from hor_classifier.recordings import Frame

MAX_SCANS = 3000  # of one recording: ample for a dozen weights
STIFFNESS = 30.0  # holds the weights near their defaults where examples are few
MIN_REAL_CANDIDATES = 200  # of each kind, to calibrate on
# A few real recordings show few kinds of furniture and of standing, so they move a model this far.
SCALES, SHIFTS = (0.5, 1.7), (-0.35, 0.35)
USUAL_SCALE = 1.5  # where there are no real labels to measure it on


class _Step(NamedTuple):
    frame: Frame  # the labels, without the ranges
    seen: Observation
    log_odds: Floats
    is_real: bool


class _Candidates(NamedTuple):
    cues: Floats
    is_person: Mask
    is_real: Mask


def fit_people_stages(model: Model, streams: Iterable[Stream]) -> Model:
    """Refit the weights of the model's grouping, and then of its tracking if it has any."""
    grouping, tracking = model.grouping, model.tracking
    assert grouping, "only a model that groups segments has people"
    sequences = [_score_segments(model, stream) for stream in streams]
    candidates = _replay(grouping, None, sequences)
    weights = _fit(candidates, grouping.weights)
    if tracking is None:
        return replace(model, grouping=replace(grouping, weights=_calibrate(weights, candidates)))
    grouping = replace(grouping, weights=weights)
    candidates = _replay(grouping, tracking, sequences)
    weights = _calibrate(_fit(candidates, tracking.weights), candidates)
    return replace(model, grouping=grouping, tracking=replace(tracking, weights=weights))


def _score_segments(model: Model, stream: Stream) -> list[_Step]:
    """Keep only what the people stages read, so that they can be replayed cheaply."""
    detector = Detector(replace(model, grouping=None, tracking=None))
    names = ("width",) if "width" in model.feature_names else ()
    columns = [model.feature_names.index(name) for name in names]
    steps = []
    for _, frame, result in islice(stream.play(partial(detect, detector)), MAX_SCANS):
        seen = result.observation
        seen = replace(seen, names=names, features=seen.features[:, columns])
        is_real = frame.person_beams is None
        frame = replace(frame, scan=seen, person_beams=None)
        steps.append(_Step(frame, seen, result.segments.log_odds, is_real))
    return steps


def _replay(
    grouping: Grouping, tracking: Tracking | None, sequences: Sequence[Sequence[_Step]]
) -> _Candidates:
    rows = [np.zeros((0, 2 + len((tracking or grouping).weights)))]
    for steps in sequences:
        finder = PeopleFinder(grouping, tracking)
        for frame, seen, log_odds, is_real in steps:
            people = finder.find(seen, log_odds, None, None)
            if frame.labels is not None and len(people):
                counted, hit, _ = match_people(people.position, people.log_odds, frame)
                rows.append(np.column_stack((hit, [is_real] * len(hit), people.cues))[counted])
    table = np.concatenate(rows)
    return _Candidates(table[:, 2:], table[:, 0] > 0, table[:, 1] > 0)


def _fit(candidates: _Candidates, defaults: tuple[float, ...]) -> tuple[float, ...]:
    """Logistic regression drawn towards `defaults`. No cue but the constant may change sign."""
    cues, truth = candidates.cues, candidates.is_person
    weights = np.where(truth | candidates.is_real, 1, NON_PERSON_WEIGHT)

    def loss_and_gradient(fitted: Floats) -> tuple[float, Floats]:
        log_odds, change = cues @ fitted, fitted - defaults
        loss = weights @ (np.logaddexp(0, log_odds) - truth * log_odds)
        gradient = (weights * (expit(log_odds) - truth)) @ cues
        return float(loss + STIFFNESS * change @ change / 2), gradient + STIFFNESS * change

    signs = [(0, None) if default > 0 else (None, 0) for default in defaults[1:]]
    bounds = [(None, None), *signs]
    return _rounded(minimize(loss_and_gradient, defaults, jac=True, bounds=bounds, tol=1e-12).x)


def _calibrate(weights: tuple[float, ...], candidates: _Candidates) -> tuple[float, ...]:
    """Scale and shift the log-odds to fit real labels, where there are enough.

    The simulator poses harder cases than most buildings do, which leaves a model too timid.
    Real labels have mistakes, which would dominate the log loss, so this fits the Brier score.
    """
    log_odds = candidates.cues[candidates.is_real] @ weights
    truth = candidates.is_person[candidates.is_real]
    if min(truth.sum(), (~truth).sum()) < MIN_REAL_CANDIDATES:
        is_mostly_real = 2 * len(truth) >= len(candidates.is_real)
        return weights if is_mostly_real else _rounded(USUAL_SCALE * np.array(weights))

    def brier(fitted: Floats) -> float:
        return float(np.sum((expit(fitted[0] * (log_odds + fitted[1])) - truth) ** 2))

    scale, shift = minimize(brier, [1.0, 0.0], bounds=[SCALES, SHIFTS]).x
    return _rounded(scale * np.array([weights[0] + shift, *weights[1:]]))


def _rounded(weights: Floats) -> tuple[float, ...]:
    return tuple(weights.round(3).tolist())
