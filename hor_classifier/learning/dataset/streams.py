"""Streams of frames that can be played again, in part, and in another process."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from hor_classifier.errors import ModelError
from hor_classifier.learning.parallel import progress
from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.recordings import Frame, Recording, read_frames
from hor_classifier.recordings.playback import play

T = TypeVar("T")
FrameMaker = Callable[[], Iterable[Frame]]


class Stream(NamedTuple):
    """A name to show, and a picklable function that plays the frames from the start."""

    name: str
    frames: FrameMaker
    background: bool = False

    @classmethod
    def of(cls, recording: Recording, folders: int = 0) -> Stream:
        # Few directories: the name goes into model files, which people share.
        path = Path(*recording.bag.resolve().parts[-1 - folders :])
        name = str(replace(recording, bag=path))
        return cls(name, partial(read_frames, recording), recording.background)

    @classmethod
    def all_of(cls, recordings: Sequence[Recording]) -> list[Stream]:
        """Each named by as much of its path as tells it from the others."""
        paths, streams = [each.bag.resolve().parts for each in recordings], []
        for recording, path in zip(recordings, paths, strict=True):
            rivals, folders = set(paths) - {path}, 0
            while rivals := {
                each for each in rivals if each[-1 - folders :] == path[-1 - folders :]
            }:
                folders += 1
            streams.append(cls.of(recording, folders))
        return streams

    def first_scan(self) -> Scan | Observation:
        return next(self.play(lambda frame: frame.scan))[2]

    def labelled_frames(self) -> Iterator[Frame]:
        return (frame for frame in self.frames() if frame.labels is not None)

    def excerpt(self, start: int, stop: int, lead_in: int = 0) -> Stream:
        """Frames `start` to `stop`, after `lead_in` earlier ones as unlabelled history."""
        return self._replace(frames=partial(_excerpt, self.frames, start, stop, lead_in))

    def in_memory(self) -> Stream:
        """The same frames, made once: simulating them costs more than detecting in them."""
        return self._replace(frames=partial(iter, [_compact(frame) for frame in self.frames()]))

    def play(self, process: Callable[[Frame], T]) -> Iterator[tuple[int, Frame, T]]:
        """Number and process each frame. Like the node, skip a scan that cannot be used."""
        return play(progress(self.frames(), self.name, " scans"), self.name, process)


Input = Recording | Stream | Path  # A path is a feature table's.


def observe(
    extractor: FeatureExtractor | None, frame: Frame
) -> tuple[Observation, Segments | None]:
    """A scan's features and segments; recorded features pass through, and have no segments."""
    if isinstance(frame.scan, Observation):
        return frame.scan, None
    if extractor is None:
        raise ModelError("this model was fitted to features alone, and cannot read scans")
    return extractor.observe(frame.scan, frame.odometry)


def _compact(frame: Frame) -> Frame:
    """Ranges at the precision of a LaserScan, and person numbers in two bytes."""
    if not isinstance(frame.scan, Scan) or frame.person_beams is None:
        return frame
    scan = replace(frame.scan, ranges=np.asarray(frame.scan.ranges, np.float32))
    return replace(frame, scan=scan, person_beams=frame.person_beams.astype(np.int16))


def _excerpt(frames: FrameMaker, start: int, stop: int, lead_in: int) -> Iterator[Frame]:
    for number, frame in islice(enumerate(frames()), max(0, start - lead_in), stop):
        yield frame if number >= start else replace(frame, labels=None)
