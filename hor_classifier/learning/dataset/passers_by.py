"""Find who walked through a "people-free" recording, so that they are not learnt as furniture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from hor_classifier.detector import Detector
from hor_classifier.learning.dataset.streams import FrameMaker, Stream
from hor_classifier.recordings import Frame
from hor_classifier.recordings.bag.reader import warn_once
from hor_classifier.recordings.playback import detect

MIN_PROBABILITY = 0.95
MIN_SPEED = 0.3  # m/s
MIN_WALK = 1.0  # m
# Scans remembered of a track that has not yet walked; a post may be tracked for hours.
MAX_WAIT = 1000


@dataclass
class _Trail:
    """Where a track was seen from the scanner, by scan number, and how far it surely walked."""

    start: complex
    stamp_ns: int
    places: dict[int, complex] = field(default_factory=dict)
    walked: float = 0.0
    strayed: float = 0.0

    def extend(self, number: int, stamp_ns: int, place: complex, speed: float) -> None:
        self.walked += (speed > MIN_SPEED) * speed * (stamp_ns - self.stamp_ns) / 1e9
        self.strayed = max(self.strayed, abs(place - self.start))
        self.stamp_ns, self.places[number] = stamp_ns, place
        if not self.is_walker and len(self.places) > MAX_WAIT:
            del self.places[next(iter(self.places))]

    @property
    def is_walker(self) -> bool:
        # Furniture keeps still over the ground, and the robot's own parts beside the scanner.
        return min(self.walked, self.strayed) > MIN_WALK


def without_passers_by(stream: Stream) -> Stream:
    """A background with a hole in its region around all whom the shipped model saw walking."""
    if not stream.background:
        return stream
    holes: dict[int, tuple[complex, ...]] = {}
    for trail in _walkers(stream):
        for number, place in trail.places.items():
            holes[number] = (*holes.get(number, ()), place)
    if holes:
        warn_once(f"{stream.name}: left out what looks like a passer-by in {len(holes)} scans")
    return stream._replace(frames=partial(_with_holes, stream.frames, holes))


def _walkers(stream: Stream) -> list[_Trail]:
    detector = Detector.load()
    walkers: dict[int, _Trail] = {}
    trails_of: dict[str, dict[int, _Trail]] = {}  # by scanner, as each is tracked on its own
    for number, frame, result in stream.play(partial(detect, detector)):
        people, stamp_ns = result.people, frame.scan.stamp_ns
        speeds = abs(people.velocity) * (people.probability > MIN_PROBABILITY)
        previous = trails_of.get(frame.scan.frame_id, {})
        trails = trails_of[frame.scan.frame_id] = {}
        tracks = zip(people.id.tolist(), people.position.tolist(), speeds.tolist(), strict=True)
        for identity, place, speed in tracks:
            trail = trails[identity] = previous.get(identity) or _Trail(place, stamp_ns)
            trail.extend(number, stamp_ns, place, speed)
            if trail.is_walker:
                walkers[identity] = trail
    return list(walkers.values())


def _with_holes(frames: FrameMaker, holes: Mapping[int, tuple[complex, ...]]) -> Iterator[Frame]:
    for number, frame in enumerate(frames()):
        region = replace(frame.region, holes=frame.region.holes + holes.get(number, ()))
        yield replace(frame, region=region)
