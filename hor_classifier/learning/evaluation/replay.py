"""Play a labelled recording through the detector, and judge what it says."""

from __future__ import annotations

from array import array
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints
from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.dataset.extraction import ExampleBuilder
from hor_classifier.learning.dataset.labels import Matches, match_people
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation.metrics import Verdicts
from hor_classifier.learning.evaluation.snapshots import ScanLog
from hor_classifier.learning.evaluation.tracks import TrackCounter, TrackCounts
from hor_classifier.learning.options import EvaluationOptions
from hor_classifier.model import Model
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scored import People
from hor_classifier.recordings import Frame, Region
from hor_classifier.recordings.playback import detect
from hor_classifier.result import Result

# Errors come in runs, so scores vary as if each block of this many seconds were one sample.
BLOCK_SECONDS = 5.0


class Outcome(NamedTuple):
    """What came of one input. A table has only `examples`.

    `blocks` gives the block of time of each of `people`, and `scans` the labelled scans in each.
    `tracks` needs a model that tracks and labels with ids.
    """

    examples: Examples
    people: Verdicts | None = None
    region: Region | None = None
    log: ScanLog | None = None
    blocks: Ints = np.zeros(0, np.intp)
    scans: Ints = np.zeros(0, np.intp)
    tracks: TrackCounts | None = None


def replay(stream: Stream, model: Model, options: EvaluationOptions, max_rows: int) -> Outcome:
    detector = Detector(model, options.prior, **vars(options.robot))
    builder = ExampleBuilder(stream.name, model.feature_names, max_rows)
    counter = TrackCounter(options.min_probability, options.match_distance)
    log = ScanLog(stream, detector, options) if options.snapshots and model.grouping else None
    rows, scan_blocks = array("d"), array("q")  # Small arrays would take far more memory.
    for number, frame, result in stream.play(partial(detect, detector)):
        segments, people = result.segments, result.people
        builder.add(number, frame, segments.position, segments.features, result.cut)
        matches = match_people(people.position, people.log_odds, frame, options.match_distance)
        if log is not None:
            log.add(frame, result, matches)
        if frame.labels is None:
            continue
        block = int(builder.seconds / BLOCK_SECONDS)
        scan_blocks.append(block)
        rows.frombytes(_verdict_rows(people, matches, block).tobytes())
        if model.tracking and counter.has_ids:
            counter.add(frame, people, matches, _ground_pose(frame, result), block)
    log_odds, truth, distance, blocks = np.array(rows).reshape(-1, 4).T
    verdicts = Verdicts(log_odds, truth > 0, np.ones(len(truth)), distance)
    return Outcome(
        builder.finish(),
        verdicts if model.grouping else None,
        frame.region,
        log,
        blocks.astype(np.intp),
        np.bincount(scan_blocks),
        counter.finish() if model.tracking and counter.has_ids else None,
    )


def _verdict_rows(people: People, matches: Matches, block: int) -> Floats:
    """Log-odds, truth, range and block of the candidates that count, and of people without one."""
    found = zip(people.log_odds, matches.hit, np.abs(people.position), strict=True)
    rows = [(*each, block) for each in compress(found, matches.counted)]
    return np.array(rows + [(-np.inf, True, abs(place), block) for place in matches.missed], float)


def _ground_pose(frame: Frame, result: Result) -> Pose | None:
    estimate = result.observation.odometry
    return frame.odometry or (estimate.pose if estimate else None)
