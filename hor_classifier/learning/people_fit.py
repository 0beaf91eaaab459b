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

from hor_classifier.arrays import Floats
from hor_classifier.detector import Detector
from hor_classifier.learning.labels import match_people
from hor_classifier.learning.streams import Stream, detect
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.people import PeopleFinder
from hor_classifier.recordings import Frame

MAX_SCANS = 3000  # of one recording: ample for a dozen weights
STIFFNESS = 30.0  # holds the weights near their defaults where examples are few
REAL_WEIGHT = 2.0  # what a real labelled scan counts for against a simulated one


class _Step(NamedTuple):
    frame: Frame  # the labels, without the ranges
    seen: Observation
    log_odds: Floats
    weight: float


def fit_people_stages(model: Model, streams: Iterable[Stream]) -> Model:
    """Refit the weights of the model's grouping, and then of its tracking if it has any."""
    grouping, tracking = model.grouping, model.tracking
    assert grouping, "only a model that groups segments has people"
    sequences = [_score_segments(model, stream) for stream in streams]
    weights = _fit(replace(model, tracking=None), sequences, grouping.weights)
    model = replace(model, grouping=replace(grouping, weights=weights))
    if tracking:
        weights = _fit(model, sequences, tracking.weights)
        model = replace(model, tracking=replace(tracking, weights=weights))
    return model


def _score_segments(model: Model, stream: Stream) -> list[_Step]:
    """Keep only what the people stages read, so that they can be replayed cheaply."""
    detector = Detector(replace(model, grouping=None, tracking=None))
    names = ("width",) if "width" in model.feature_names else ()
    columns = [model.feature_names.index(name) for name in names]
    steps = []
    for _, frame, result in islice(stream.play(partial(detect, detector)), MAX_SCANS):
        seen = result.observation
        seen = replace(seen, names=names, features=seen.features[:, columns])
        weight = REAL_WEIGHT if frame.person_beams is None and not stream.background else 1.0
        frame = replace(frame, scan=seen, person_beams=None)
        steps.append(_Step(frame, seen, result.segments.log_odds, weight))
    return steps


def _fit(
    model: Model, sequences: Sequence[Sequence[_Step]], start: tuple[float, ...]
) -> tuple[float, ...]:
    rows = []
    for steps in sequences:
        finder = PeopleFinder(model.grouping, model.tracking)
        for frame, seen, log_odds, weight in steps:
            people = finder.find(seen, log_odds, None, None)
            if frame.labels is not None:
                counted, hit, _ = match_people(people.position, people.log_odds, frame)
                rows += [(hit[i], weight, *people.cues[i]) for i in np.flatnonzero(counted)]
    table = np.reshape(rows, (len(rows), 2 + len(start)))
    return _logistic_near(start, table[:, 2:], table[:, 0], table[:, 1])


def _logistic_near(
    start: tuple[float, ...], cues: Floats, truth: Floats, weights: Floats
) -> tuple[float, ...]:
    """Logistic regression drawn towards `start`. No cue but the constant may change its sign."""

    def loss_and_gradient(fitted: Floats) -> tuple[float, Floats]:
        log_odds, change = cues @ fitted, fitted - start
        loss = weights @ (np.logaddexp(0, log_odds) - truth * log_odds)
        gradient = (weights * (expit(log_odds) - truth)) @ cues
        return loss + STIFFNESS * change @ change / 2, gradient + STIFFNESS * change

    bounds = [(None, None), *((0, None) if value > 0 else (None, 0) for value in start[1:])]
    fitted = minimize(loss_and_gradient, start, jac=True, bounds=bounds, tol=1e-12).x
    return tuple(fitted.round(3).tolist())
