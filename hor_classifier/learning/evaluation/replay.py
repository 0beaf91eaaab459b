"""Play a labelled recording through the detector, and judge what it says."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.builder import Collector
from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.dataset.labels import match_people, people_of
from hor_classifier.learning.dataset.streams import Stream, detect
from hor_classifier.learning.evaluation.metrics import CALIBRATED_ABOVE, Verdicts
from hor_classifier.learning.evaluation.snapshots import Reel, Snapshot, errors_at
from hor_classifier.learning.options import EvaluationOptions
from hor_classifier.model import Model
from hor_classifier.recordings import Frame, Region
from hor_classifier.result import Result

_JOIN_EVERY = 1000


class Outcome(NamedTuple):
    """What came of one input. A table has only `examples`."""

    examples: Examples
    people: Verdicts | None = None
    region: Region | None = None
    reel: Reel | None = None


def replay(
    stream: Stream, model: Model, options: EvaluationOptions, max_rows: int, max_snapshots: int
) -> Outcome:
    detector = Detector(model, options.prior)
    collector = Collector(stream.name, model.feature_names, max_rows)
    reel = Reel(max_snapshots) if options.snapshots else None
    judged: list[Verdicts] = []
    joined: list[Verdicts] = []
    for number, frame, result in stream.play(partial(detect, detector)):
        segments = result.segments
        collector.add(number, frame, segments.position, segments.features, result.cut)
        places, verdicts = _judge_people(frame, result, options.match_distance)
        judged.append(verdicts)
        if len(judged) > _JOIN_EVERY:  # Many small arrays take far more memory than one.
            joined, judged = [*joined, Verdicts.join(judged)], []
        if reel is not None:
            snapshot = _snapshot(number, frame, result)
            probability = verdicts.probability
            wrong = (probability >= options.min_probability) != verdicts.truth
            missed, false = wrong & verdicts.truth, wrong & ~verdicts.truth
            reel.add(
                snapshot,
                errors_at(places[missed], probability[missed], snapshot),
                errors_at(places[false], probability[false], snapshot),
            )
    people = Verdicts.join(joined + judged) if model.grouping else None
    return Outcome(collector.finish(), people, frame.region, reel)


def _judge_people(frame: Frame, result: Result, distance: float) -> tuple[Points, Verdicts]:
    """The places and verdicts of the candidates that count, and of the people who had none."""
    position, log_odds = result.people.position, result.people.log_odds
    counted, hit, missed = match_people(position, log_odds, frame, distance)
    places = np.append(position[counted], missed)
    never: Floats = np.full(len(missed), -np.inf)
    truth = np.append(hit[counted], np.ones(len(missed), bool))
    weights = np.ones(len(places))
    return places, Verdicts(np.append(log_odds[counted], never), truth, weights, np.abs(places))


def _snapshot(number: int, frame: Frame, result: Result) -> Snapshot:
    points = result.segments.position if result.cut is None else result.cut.points
    labels = None if frame.labels is None else people_of(frame)
    people = result.people
    likely = people.probability > CALIBRATED_ABOVE
    shown = people.position[likely], people.probability[likely]
    return Snapshot(number, frame.scan.stamp_ns, points, labels, frame.region, *shown)
