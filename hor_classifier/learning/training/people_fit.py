"""Fit the weights that turn segments' log-odds into calibrated log-odds of people."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from functools import partial
from itertools import dropwhile, islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from hor_classifier.arrays import Floats, Mask
from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.labels import match_people
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.people import PEOPLE_FEATURES, PeopleFinder
from hor_classifier.perception.settings import BodyWeights, Grouping, RobotSettings
from hor_classifier.perception.tracking.settings import Tracking, TrackWeights
from hor_classifier.recordings import Frame
from hor_classifier.recordings.playback import detect

MAX_SCANS = 3000  # of one recording: ample for a few dozen weights
STIFFNESS = 30.0  # holds the weights near their start where examples are few
REAL_SHARE = 0.3  # of the weight of all candidates, where some are simulated

Weights = TypeVar("Weights", BodyWeights, TrackWeights)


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
    weights = _fit(_replay(grouping, None, sequences), grouping.weights)
    grouping = replace(grouping, weights=weights)
    if tracking:
        candidates = _replay(grouping, tracking, sequences)
        tracking = replace(tracking, weights=_fit(candidates, tracking.weights))
    return replace(model, grouping=grouping, tracking=tracking)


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
    rows: list[NDArray[Any]] = [np.zeros((0, 2 + len(astuple((tracking or grouping).weights))))]
    for steps in filter(None, sequences):
        finder = PeopleFinder(steps[0].seen.names, grouping, tracking, RobotSettings())
        for frame, seen, log_odds, is_real in steps:
            people = finder.find(seen, log_odds, None, None)
            if frame.labels is not None and len(people):
                counted, hit, *_ = match_people(people.position, people.log_odds, frame)
                rows.append(np.column_stack((hit, [is_real] * len(hit), people.cues))[counted])
    table = np.concatenate(rows)
    return _Candidates(table[:, 2:], table[:, 0] > 0, table[:, 1] > 0)


def _fit(candidates: _Candidates, start: Weights) -> Weights:
    """Logistic regression, drawn towards `start`."""
    cues, truth, is_real = candidates
    weights, first = np.ones(len(truth)), np.array(astuple(start))
    if is_real.any() and not is_real.all():
        weights[is_real] = REAL_SHARE / (1 - REAL_SHARE) * (~is_real).sum() / is_real.sum()

    def loss_and_gradient(fitted: Floats) -> tuple[float, Floats]:
        log_odds, change = cues @ fitted, fitted - first
        loss = weights @ (np.logaddexp(0, log_odds) - truth * log_odds)
        gradient = (weights * (expit(log_odds) - truth)) @ cues
        return float(loss + STIFFNESS * change @ change / 2), gradient + STIFFNESS * change

    fitted = minimize(loss_and_gradient, first, jac=True, method="L-BFGS-B", tol=1e-12).x
    return type(start)(*fitted.round(3).tolist())
