"""Fit the weights that turn segments' log-odds into calibrated log-odds of people."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile, islice
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from hor_classifier.arrays import Floats, Mask
from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.labels import match_people
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.dataset.synthetic import NON_PERSON_WEIGHT
from hor_classifier.model import Model
from hor_classifier.perception.leg_pairing import Grouping
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.people import PEOPLE_FEATURES, PeopleFinder
from hor_classifier.perception.tracking.tracker import Tracking
from hor_classifier.recordings import Frame
from hor_classifier.recordings.playback import detect

MAX_SCANS = 3000  # of one recording: ample for a dozen weights
STIFFNESS = 30.0  # holds the weights near their defaults where examples are few
MIN_REAL_CANDIDATES = 200  # of each kind, to calibrate on
# A few real recordings show few kinds of furniture and of standing, so they move a model this far.
SCALES, SHIFTS = (0.5, 1.7), (-0.45, 0.45)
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
    grouping = replace(grouping, weights=_fit(candidates, grouping.weights))
    if tracking:
        candidates = _replay(grouping, tracking, sequences)
        tracking = replace(tracking, weights=_fit(candidates, tracking.weights))

    is_mostly_simulated = 2 * candidates.is_real.sum() < len(candidates.is_real)
    if not is_mostly_simulated:
        return replace(model, grouping=grouping, tracking=tracking)
    return _embolden(model, grouping, tracking, candidates)


def _score_segments(model: Model, stream: Stream) -> list[_Step]:
    """Keep only what the people stages read, so that they can be replayed cheaply."""
    detector = Detector(replace(model, grouping=None, tracking=None))
    names = tuple(name for name in PEOPLE_FEATURES if name in model.feature_names)
    played = dropwhile(lambda step: step[1].labels is None, stream.play(partial(detect, detector)))
    steps = []
    for _, frame, result in islice(played, MAX_SCANS):
        seen = result.observation.select(names)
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
            people = finder.find_in_any_order(seen, log_odds, None, None)
            if frame.labels is not None and len(people):
                counted, hit, *_ = match_people(people.position, people.log_odds, frame)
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


def _embolden(
    model: Model, grouping: Grouping, tracking: Tracking | None, candidates: _Candidates
) -> Model:
    """The simulator poses harder cases than buildings do, which leaves a model too timid."""
    constant, *others = weights = (tracking or grouping).weights
    is_real = candidates.is_real
    scale, shift = _fit_to_real(candidates.cues[is_real] @ weights, candidates.is_person[is_real])
    weights = _rounded(scale * np.array([constant + shift, *others]))
    # Segments are made bolder alike, and grouping takes that out again.
    grouping = replace(grouping, input_scale=grouping.input_scale / scale)
    return replace(
        model,
        calibration=(scale * model.calibration[0], scale * model.calibration[1]),
        grouping=grouping if tracking else replace(grouping, weights=weights),
        tracking=tracking and replace(tracking, weights=weights),
    )


def _fit_to_real(log_odds: Floats, truth: Mask) -> tuple[float, float]:
    """A scale and a shift, by the Brier score: wrong labels would dominate the log loss."""
    if min(truth.sum(), (~truth).sum()) < MIN_REAL_CANDIDATES:
        return USUAL_SCALE, 0.0

    def brier(fitted: Floats) -> float:
        return float(np.sum((expit(fitted[0] * (log_odds + fitted[1])) - truth) ** 2))

    scale, shift = _rounded(minimize(brier, [1.0, 0.0], bounds=[SCALES, SHIFTS]).x)
    return scale, shift


def _rounded(weights: Floats) -> tuple[float, ...]:
    return tuple(weights.round(3).tolist())
