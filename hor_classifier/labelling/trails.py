"""Everything that the detector follows in a recording, played forwards and then backwards."""

from __future__ import annotations

import pickle
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.detector import Detector
from hor_classifier.model import Model
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.settings import RobotSettings
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.playback import detect, play
from hor_classifier.result import Result

IN_MEMORY = 64 * 2**20  # bytes of scans kept for the way back; more go to a temporary file
END_OF_TIME = 2**63 - 1  # ns: stamps are counted back from here


class Viewpoint(NamedTuple):
    """Which scanner took a scan, when, and where it stood by the detector's odometry."""

    scanner: str
    time_ns: int
    pose: Pose
    grounded: float  # 0 to 1: how well the robot's own motion was known


@dataclass(frozen=True, eq=False)
class Trail:
    """The sightings of one track, in the order of the recording."""

    scans: Ints
    places: Points  # in the scanner's frame
    ground: Points
    seconds: Floats
    log_odds: Floats
    grounded: Floats
    was_free: Floats


class Playthrough(NamedTuple):
    viewpoints: dict[int, Viewpoint]  # by the number of each usable scan
    forwards: list[Trail]
    backwards: list[Trail]


def follow(frames: Iterable[Frame], name: str, robot: RobotSettings) -> Playthrough:
    """Run the shipped detector both ways: what one learns late, the other knows early."""
    detector = partial(Detector, Model.load(), **vars(robot))
    viewpoints: dict[int, Viewpoint] = {}
    with SpooledTemporaryFile(IN_MEMORY) as spool:
        starts: list[int] = []

        def forwards() -> Iterator[tuple[int, Result]]:
            for number, frame, result in play(frames, name, partial(detect, detector())):
                viewpoints[number] = view = _view_of(result.observation)
                starts.append(spool.tell())
                pickle.dump((number, _reversed(frame, view.time_ns)), spool)
                yield number, result

        there = _trails(forwards())
        back = _trails(_backwards(detector(), spool, starts))
    return Playthrough(viewpoints, there, back)


def _reversed(frame: Frame, time_ns: int) -> Frame:
    """As if time ran backwards, within the sweep too."""
    scan, stamp_ns = frame.scan, time_ns and END_OF_TIME - time_ns
    if isinstance(scan, Scan):
        scan = replace(scan, stamp_ns=stamp_ns, time_increment=-scan.time_increment, received_ns=0)
    else:
        scan = replace(scan, stamp_ns=stamp_ns, time_ns=stamp_ns)
    return Frame(scan, odometry=frame.odometry)


def _view_of(seen: Observation) -> Viewpoint:
    time_ns = seen.stamp_ns if seen.time_ns is None else seen.time_ns
    return Viewpoint(seen.frame_id, time_ns, *(seen.odometry or (Pose(), 0.0)))


def _backwards(
    detector: Detector, spool: IO[bytes], starts: list[int]
) -> Iterator[tuple[int, Result]]:
    for start in reversed(starts):
        spool.seek(start)
        number, frame = pickle.load(spool)
        yield number, detect(detector, frame)


def _trails(results: Iterable[tuple[int, Result]]) -> list[Trail]:
    table = array("d")
    for number, result in results:
        people, seen = result.people, result.observation
        _, time_ns, pose, grounded = _view_of(seen)
        was_free = seen.features[:, seen.names.index("was_free")].tolist()
        candidates = people.id.tolist(), people.position.tolist(), people.log_odds.tolist()
        for identity, place, log_odds, members in zip(*candidates, people.members, strict=True):
            if len(members) and identity >= 0:
                ground, free = pose.apply(place), max(was_free[each] for each in members)
                where = place.real, place.imag, ground.real, ground.imag
                table.extend((identity, number, *where, time_ns / 1e9, log_odds, grounded, free))
    rows = np.frombuffer(table).reshape(-1, 10)
    rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
    tracks = np.split(rows, np.flatnonzero(np.diff(rows[:, 0])) + 1) if len(rows) else []
    return [
        Trail(scans.astype(np.intp), x + 1j * y, east + 1j * north, *rest)
        for _, scans, x, y, east, north, *rest in map(np.transpose, tracks)
    ]
