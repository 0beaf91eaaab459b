"""A light record of every scan of a replay, from which a report chooses the scans to show."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property, partial
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.labels import Matches, people_of, to_find
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.options import EvaluationOptions
from hor_classifier.perception.pose import Pose
from hor_classifier.recordings import Frame
from hor_classifier.recordings.playback import detect
from hor_classifier.result import Result

Rows = NDArray[np.void]

LOWEST_THRESHOLD = 0.01  # that a reader can set, unless the evaluation's own is lower
NOBODY = -1  # as an id, and as the probability of a person who had no candidate
USUAL_PERIOD = 0.1  # s between scans, where no clock advances
_JUMP = 1.0  # s

_SCAN = ("time", "x", "y", "yaw", "beams", "segments")
_CANDIDATE = ("scan", "x", "y", "id", "probability", "is_false")
_LABEL = ("scan", "x", "y", "id", "probability", "track")


class ScanLog:
    """What a detector said of each scan. Make it before the detector sees the first.

    It holds no ranges or features: `replay` makes those again for the scans that are wanted.
    """

    def __init__(self, stream: Stream, detector: Detector, options: EvaluationOptions) -> None:
        self.stream, self.model, self.options = stream, detector.model, options
        self.least = min(LOWEST_THRESHOLD, options.min_probability)
        self._detector = deepcopy(detector)
        self.notices: dict[str, None] = {}  # about faulty input, in order and each once
        self._count = 0
        # Flat tables: hours of scans would take far more memory as small arrays.
        self._scans, self._candidates, self._labels = array("d"), array("d"), array("d")

    def __len__(self) -> int:
        return self._count

    def add(self, frame: Frame, result: Result, matches: Matches | None = None) -> None:
        """Note a scan. Only a labelled recording has `matches`."""
        seen, people, probability = result.observation, result.people, result.people.probability
        sizes = seen.image.count if seen.image else 0, len(result.segments)
        self._scans.extend(
            ((seen.time_ns or seen.stamp_ns) / 1e9, *ground_pose(result)[:3], *sizes)
        )

        is_false = np.zeros(len(people), bool)
        if matches is not None:
            is_false = matches.counted & ~matches.hit
            labels, found = people_of(frame), candidate_of_labels(frame, matches)
            columns = np.append(probability, NOBODY)[found], np.append(people.id, NOBODY)[found]
            self._extend(self._labels, to_find(frame, labels), labels, label_ids(frame), *columns)
        shown = probability >= self.least
        self._extend(self._candidates, shown, people.position, people.id, probability, is_false)
        self.notices.update(dict.fromkeys(result.notices))
        self._count += 1

    def play(self) -> Iterator[tuple[int, Frame, Result]]:
        """Fill the log, with no regard to labels. Yields each scan's number, frame and result."""
        for number, frame, result in self._detect():
            self.add(frame, result)
            yield number, frame, result

    def replay(self, wanted: Mask) -> Iterator[tuple[int, Frame, Result]]:
        """The same again, of the scans that are `wanted`."""
        return islice(compress(self._detect(), wanted), int(wanted.sum()))

    @property
    def scans(self) -> Rows:
        return _rows(self._scans, _SCAN)

    @property
    def candidates(self) -> Rows:
        return _rows(self._candidates, _CANDIDATE)

    @property
    def labels(self) -> Rows:
        """The people to find, each with the `probability` and `track` of their candidate."""
        return _rows(self._labels, _LABEL)

    @cached_property
    def seconds(self) -> Floats:
        """Since the first scan, by the detector's clock, but never stepping back."""
        times = self.scans["time"]
        if not np.ptp(times):
            return USUAL_PERIOD * np.arange(len(self), dtype=float)
        # Two scanners on one topic step back and forth, and a bag that loops jumps back.
        steps = np.diff(times, prepend=times[0])
        return np.maximum.accumulate(np.where(steps < -_JUMP, 0, steps).cumsum())

    def _detect(self) -> Iterator[tuple[int, Frame, Result]]:
        return self.stream.play(partial(detect, deepcopy(self._detector)))

    def _extend(self, table: array[float], kept: Mask, place: Points, *more: NDArray[Any]) -> None:
        columns = np.full(len(place), self._count), place.real, place.imag, *more
        table.frombytes(np.array(columns, float).T[kept].tobytes())


def ground_pose(result: Result) -> Pose:
    """The scanner's. A model without motion features takes it to stand still."""
    odometry = result.observation.odometry
    return odometry[0] if odometry else Pose()


def label_ids(frame: Frame) -> Ints:
    if frame.ids is None or frame.label_kind == "legs":
        return np.full(len(people_of(frame)), NOBODY)
    return np.where(frame.ids < 0, NOBODY, frame.ids % (2**31 - 1))  # The page holds 32 bits.


def candidate_of_labels(frame: Frame, matches: Matches) -> Ints:
    """For each labelled person, the index of the candidate that took them, or NOBODY."""
    found, takers = np.full(len(people_of(frame)), NOBODY), np.flatnonzero(matches.person >= 0)
    found[matches.person[takers]] = takers
    return found


def _rows(table: array[float], names: tuple[str, ...]) -> Rows:
    return np.frombuffer(table, [(name, float) for name in names])
