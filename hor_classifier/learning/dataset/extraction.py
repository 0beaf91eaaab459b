"""Examples from recordings and tables, through the detector's own feature code."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hor_classifier.arrays import Floats, Mask, Points
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import MAX_ROWS, Examples, Source, fingerprint, thin
from hor_classifier.learning.dataset.labels import NON_PERSON, PERSON, label_segments
from hor_classifier.learning.dataset.streams import Stream, observe
from hor_classifier.learning.parallel import run_all
from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings import Frame, Table

# Stamps may freeze or jump, so the seconds between scans are held within those of real scanners.
_MIN_PERIOD, _MAX_PERIOD = 0.01, 1.0
# A frame's arrays cost as much memory as a few rows, however few rows they hold.
_ROWS_A_FRAME = 4


class ExampleBuilder:
    """Labels each frame's segments, and thins them to about `limit` rows as it goes."""

    def __init__(self, name: str, names: tuple[str, ...], limit: int, seed: int = 0) -> None:
        self._name, self._names, self._limit, self._seed = name, names, limit, seed
        self._digest = hashlib.sha256()
        self._kept: list[Examples] = []
        self._pending: list[tuple[Floats, Mask, Points, int]] = []
        self._load = 0
        self._scans = self._labelled_scans = self._labels = self._matched = self._stamp_ns = 0
        self.seconds = 0.0  # of labelled scans so far

    def add(
        self, number: int, frame: Frame, position: Points, features: Floats, cut: Segments | None
    ) -> None:
        """Take the frame's segments: their position, features and, from a scan, their points."""
        content = frame.scan.ranges if isinstance(frame.scan, Scan) else frame.scan.position.real
        self._digest.update(np.asarray(content, np.float32).tobytes())
        period = (frame.scan.stamp_ns - self._stamp_ns) / 1e9 if self._scans else 0.0
        self._scans, self._stamp_ns = number + 1, frame.scan.stamp_ns
        if frame.labels is None:
            return
        self.seconds += min(max(period, _MIN_PERIOD), _MAX_PERIOD)
        person, known, labels, matched = label_segments(frame, position, cut)
        self._labelled_scans += 1
        self._labels += labels
        self._matched += matched

        self._pending.append((features[known], person[known], position[known], number))
        self._load += len(self._pending[-1][0]) + _ROWS_A_FRAME
        if self._load > self._limit:
            self._flush()

    def finish(self) -> Examples:
        if not self._labelled_scans:
            raise InputError(
                f"{self._name}: no scan has labels; make some with `hor-classifier label`, "
                "or give it as a background if nobody is in it"
            )
        counts = self._scans, self._labelled_scans, self._labels, self._matched
        source = Source(self._name, fingerprint(self._digest.digest()), *counts, self.seconds)
        if self._pending:
            self._flush()
        (examples,) = self._kept
        recording = np.full(len(examples), source.recording)
        return replace(examples, recording=recording, sources=(source,))

    def _flush(self) -> None:
        """Join the pending frames' rows to those kept, and thin them all."""
        features, person, position, numbers = zip(*self._pending, strict=True)
        moment = np.repeat(np.array(numbers, float), [len(each) for each in person])
        rows = Examples(
            self._names,
            np.concatenate(features),
            labels=np.where(np.concatenate(person), PERSON, NON_PERSON),
            weights=np.ones(len(moment)),
            recording=np.zeros(len(moment), np.int64),
            moment=moment,
            distance=np.abs(np.concatenate(position)),
        )
        self._kept = [thin(Examples.join([*self._kept, rows]), self._limit, self._seed)]
        self._pending, self._load = [], 0


def row_limit(inputs: int) -> int:
    """How many rows each of several inputs may keep, so that memory does not grow with them."""
    return min(MAX_ROWS, 3 * MAX_ROWS // inputs)


def extract(
    streams: Sequence[Stream],
    segmentation: Segmentation | None,
    names: tuple[str, ...],
    seed: int = 0,
    jobs: int = 1,
) -> Examples:
    """The labelled segments of all streams, thinned to at most `MAX_ROWS`."""
    limit = row_limit(len(streams))
    tasks = [partial(_extract_one, stream, segmentation, names, limit, seed) for stream in streams]
    return thin(Examples.join(run_all(tasks, jobs, "extracting features")), seed=seed)


def _extract_one(
    stream: Stream, segmentation: Segmentation | None, names: tuple[str, ...], limit: int, seed: int
) -> Examples:
    extractor = FeatureExtractor(segmentation, names) if segmentation else None
    builder = ExampleBuilder(stream.name, names, limit, seed)
    for number, frame, (observation, cut) in stream.play(partial(observe, extractor)):
        features = observation.features[:, columns_of(names, observation.names, stream.name)]
        builder.add(number, frame, observation.position, features, cut)
    return builder.finish()


def table_examples(table: Table, names: tuple[str, ...], limit: int, seed: int = 0) -> Examples:
    """The labelled rows of a table, thinned to at most `limit`."""
    if table.labels is None or not (labelled := table.labels != "").any():
        raise InputError(f"{table.path}: no row has a class in a column named label")
    count = len(table.labels)
    source = Source(table.path.name, fingerprint(np.sort(table.features, axis=None).tobytes()))

    recording = np.full(count, source.recording)
    if table.recording is not None:
        recordings, index = np.unique(table.recording, return_inverse=True)
        recording = np.array([int(fingerprint(name.encode()), 16) for name in recordings])[index]
    moment = np.zeros(count) if table.stamp_ns is None else table.stamp_ns.astype(float)
    if not np.ptp(moment):
        # Rows are then in time order within their class at best: many tables are sorted by it.
        for rows in (table.labels == label for label in np.unique(table.labels)):
            moment[rows] = np.linspace(0, 1, rows.sum(), endpoint=False)

    features = table.select(names)
    weights, distance = np.ones(count), np.full(count, np.nan)
    examples = Examples(names, features, table.labels, weights, recording, moment, distance)
    return thin(replace(examples[labelled], sources=(source,)), limit, seed)


def columns_of(names: Sequence[str], available: Sequence[str], where: str) -> list[int]:
    """Where each of `names` lies among the `available` features."""
    if missing := [name for name in names if name not in available]:
        raise InputError(
            f"{where} lacks the features {', '.join(missing)}; it has {', '.join(available)}"
        )
    return [available.index(name) for name in names]
