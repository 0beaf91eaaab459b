"""Turn the frames of one recording into examples, in bounded memory."""

from __future__ import annotations

import hashlib
from dataclasses import replace

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, Source, fingerprint, thin
from hor_classifier.learning.dataset.labels import NON_PERSON, PERSON, label_segments
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.recordings import Frame

# A frame's arrays cost as much memory as a few rows, however few rows they hold.
_ROWS_A_FRAME = 4


class ExampleBuilder:
    """Labels each frame's segments, and thins them to about `limit` rows as it goes."""

    def __init__(self, name: str, names: tuple[str, ...], limit: int, seed: int = 0) -> None:
        self._name, self._names, self._limit, self._seed = name, names, limit, seed
        self._digest = hashlib.sha256()
        self._parts: list[Examples] = []
        self._load = 0
        self._scans = self._labelled_scans = self._labels = self._matched = 0

    def add(
        self, number: int, frame: Frame, position: Points, features: Floats, cut: Segments | None
    ) -> None:
        """Take the frame's segments: their position, features and, from a scan, their points."""
        content = frame.scan.ranges if isinstance(frame.scan, Scan) else frame.scan.position.real
        self._digest.update(np.asarray(content, np.float32).tobytes())
        self._scans = number + 1
        if frame.labels is None:
            return
        person, known, labels, matched = label_segments(frame, position, cut)
        self._labelled_scans += 1
        self._labels += labels
        self._matched += matched

        count = int(known.sum())
        rows = Examples(
            self._names,
            features[known],
            labels=np.where(person[known], PERSON, NON_PERSON),
            weights=np.ones(count),
            recording=np.zeros(count, np.int64),
            moment=np.full(count, float(number)),
            distance=np.abs(position[known]),
        )
        self._parts.append(rows)
        self._load += count + _ROWS_A_FRAME
        if self._load > self._limit:
            self._parts, self._load = [self._thinned()], 0

    def finish(self) -> Examples:
        if not self._labelled_scans:
            raise InputError(
                f"{self._name}: no scan has labels; make some with `hor-classifier label`, "
                "or give it as a background if nobody is in it"
            )
        counts = self._scans, self._labelled_scans, self._labels, self._matched
        source = Source(self._name, fingerprint(self._digest.digest()), *counts)
        examples = self._thinned()
        recording = np.full(len(examples), source.recording)
        return replace(examples, recording=recording, sources=(source,))

    def _thinned(self) -> Examples:
        return thin(Examples.join(self._parts), self._limit, self._seed)
