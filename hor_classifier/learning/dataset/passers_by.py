"""Keep whoever walks through a background from being learnt as furniture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from hor_classifier.errors import warn_once
from hor_classifier.labelling import label_recording
from hor_classifier.learning.dataset.streams import FrameMaker, Stream
from hor_classifier.learning.parallel import progress
from hor_classifier.perception.settings import RobotSettings
from hor_classifier.recordings import Frame


def without_passers_by(stream: Stream, robot: RobotSettings | None = None) -> Stream:
    """A background with a hole in its region around everyone who may walk at some time.

    What only looks like a person stays: such things are what a background has to teach.
    """
    if not stream.background:
        return stream
    frames = progress(stream.frames(), stream.name, " scans")
    labelling = label_recording(frames, stream.name, robot)
    holes = {n: tuple(places) for n in labelling.viewpoints if (places := labelling.passers_by(n))}
    if holes:
        warn_once(f"{stream.name}: left out what looks like a passer-by in {len(holes)} scans")
    return stream._replace(frames=partial(_with_holes, stream.frames, holes))


def _with_holes(frames: FrameMaker, holes: Mapping[int, tuple[complex, ...]]) -> Iterator[Frame]:
    for number, frame in enumerate(frames()):
        if number in holes:
            region = replace(frame.region, holes=frame.region.holes + holes[number])
            frame = replace(frame, region=region)
        yield frame
