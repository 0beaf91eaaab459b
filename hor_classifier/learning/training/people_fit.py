"""Fit the weights that turn segments' log-odds into calibrated log-odds of people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from functools import partial
from itertools import dropwhile, islice
from typing import NamedTuple, TypeVar

import numpy as np

from hor_classifier.arrays import Floats, Mask
from hor_classifier.classifiers.newton import fit_weights
from hor_classifier.classifiers.training_set import binary_training_set
from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.labels import match_people
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.dataset.synthetic import NON_PERSON_WEIGHT, STANDING_WEIGHT
from hor_classifier.learning.parallel import run_all
from hor_classifier.learning.training.shares import held_to_shares
from hor_classifier.model import Model
from hor_classifier.perception.scored import People
from hor_classifier.perception.settings import BodyWeights
from hor_classifier.perception.tracking.settings import TrackWeights
from hor_classifier.recordings import Frame
from hor_classifier.recordings.playback import detect

MAX_SCANS, EVERY = 3000, 2  # of one recording: ample for twenty weights
ROUNDS = 2  # as the score steers association, and so changes the tracks that it is fitted to
STIFFNESS = 5.0  # holds the weights near their start where examples are few
# Shares of the weight beside simulated candidates. Without real backgrounds, the score would take
# real clutter for people.
REAL_SHARES = {"labelled": 0.25, "background": 0.25}

Weights = TypeVar("Weights", BodyWeights, TrackWeights)


class _Candidates(NamedTuple):
    cues: Floats
    is_person: Mask
    kind: str  # simulated, or one of REAL_SHARES


def fit_people_stages(model: Model, streams: Sequence[Stream], jobs: int = 1) -> Model:
    """Refit the weights of the model's grouping, and then of its tracking if it has any."""
    grouping, tracking = model.grouping, model.tracking
    assert grouping, "only a model that groups segments has people"

    def refit(trial: Model, start: Weights) -> Weights:
        tasks = [partial(_candidates, trial, stream) for stream in streams]
        parts = [each for each in run_all(tasks, jobs, "scoring people") if each]
        # One scan cannot show that a look-alike never moves, and missing people is worse.
        return _fit(parts, start, 1.0 if tracking else NON_PERSON_WEIGHT)

    weights = refit(replace(model, tracking=None), grouping.weights)
    model = replace(model, grouping=replace(grouping, weights=weights))
    for _ in range(ROUNDS if tracking else 0):
        assert model.tracking
        tracking = replace(model.tracking, weights=refit(model, model.tracking.weights))
        model = replace(model, tracking=tracking)
    return model


def _candidates(model: Model, stream: Stream) -> _Candidates | None:
    played = stream.play(partial(detect, Detector(model)))
    labelled = dropwhile(lambda step: step[1].labels is None, played)
    # A scan without a time is not tracked, and so has other cues.
    stage = model.tracking or model.grouping
    names = stage and tuple(asdict(stage.weights))
    rows, kind = [], "background" if stream.background else "labelled"
    for _, frame, result in islice(labelled, 0, MAX_SCANS, EVERY):
        people = result.people
        if frame.person_beams is not None:
            kind = "simulated"
        if frame.labels is not None and len(people) and people.cue_names == names:
            rows.append(_judged(people, frame))
    if not rows:
        return None
    cues, is_person = map(np.concatenate, zip(*rows, strict=True))
    return _Candidates(cues, is_person, kind)


def _judged(people: People, frame: Frame) -> tuple[Floats, Mask]:
    counted, hit, _, _ = match_people(people.position, people.log_odds, frame)
    if "lost" in people.cue_names:
        # Whether someone hidden is still there is a matter of existence, and not of the score.
        counted &= people.cues[:, people.cue_names.index("lost")] >= people.unseen / 2
    return people.cues[counted], hit[counted]


def _fit(parts: Sequence[_Candidates], start: Weights, non_person_weight: float) -> Weights:
    """Logistic regression for a change to `start`. The first cue is the constant."""
    if not parts:
        return start
    cues = np.concatenate([part.cues for part in parts])
    is_person = np.concatenate([part.is_person for part in parts])
    if is_person.all() or not is_person.any():
        return start
    weights, first = _balanced(parts), np.array(astuple(start))
    weights[~is_person] *= non_person_weight
    if isinstance(start, TrackWeights):
        staticness = cues[:, list(asdict(start)).index("static")]
        weights *= 1 + (STANDING_WEIGHT - 1) * staticness * is_person
    rows = binary_training_set(cues[:, 1:], weights * is_person, weights * ~is_person, cues @ first)
    constant, change = fit_weights(rows, np.asarray, np.full(len(first) - 1, STIFFNESS))
    return type(start)(*(first + np.append(constant, change)).round(3).tolist())


def _balanced(parts: Sequence[_Candidates]) -> Floats:
    """The candidates' weights, with each kind of real recording held to its share."""
    totals: Counter[str] = Counter()
    for part in parts:
        totals[part.kind] += len(part.cues)
    simulated = totals.pop("simulated", 0)
    held = held_to_shares(totals, simulated, REAL_SHARES)
    factors = {kind: total / totals[kind] for kind, total in held.items() if total}
    return np.concatenate([np.full(len(part.cues), factors.get(part.kind, 1.0)) for part in parts])
