"""Playing a recording: its scans with their labels and odometry, one after another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from hor_classifier.detector import Detector
from hor_classifier.errors import InputError, ModelError, warn_once
from hor_classifier.perception.cloud import observation_from_cloud
from hor_classifier.perception.map_prior import Occupancy, occupancy_of
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.scored import People
from hor_classifier.perception.transforms import ODOM_FRAME, TransformBuffer, frame_name
from hor_classifier.recordings.bag.reader import (
    LASER_SCAN,
    Bag,
    Converter,
    Record,
    Topic,
    is_static,
    links_of,
    listing,
    open_bag,
)
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.inputs import Recording
from hor_classifier.recordings.labels.pairing import Placed, paired_labels
from hor_classifier.recordings.labels.reader import LABEL_TYPES, LABELS_TOPIC
from hor_classifier.result import Result

MAP = "nav_msgs/msg/OccupancyGrid"

T = TypeVar("T")


def read_frames(recording: Recording, require_labels: bool = True) -> Iterator[Frame]:
    """Stream every scan of a recording, with its labels where it has any."""
    with open_bag(recording.bag) as bag:
        topic = bag.scan_topic(recording.scan_topic)
        wanted = require_labels or recording.labels or bag.find(LABELS_TOPIC, *LABEL_TYPES)
        people: Placed = {}
        doubts: Placed = {}
        if wanted and not recording.background:
            people, doubts = paired_labels(bag, topic, recording.labels)
        everyone = [label for labels in people.values() for label in labels]
        ids = any(label.id is not None for label in everyone)
        hidden = ids or any(label.hidden for label in everyone)
        velocities = any(label.velocity is not None for label in everyone)
        for number, frame in scans_in(bag, topic, recording):
            region = recording.region
            if number in doubts:
                region = replace(region, holes=tuple(label.place for label in doubts[number]))
            frame = replace(frame, label_kind=recording.label_kind, region=region)
            labels = [] if recording.background else people.get(number)
            yield frame if labels is None else frame.labelled(labels, ids, hidden, velocities)


def read_unlabelled(recording: Recording) -> Iterator[Frame]:
    """Stream every scan of a recording, without labels."""
    with open_bag(recording.bag) as bag:
        topic = bag.scan_topic(recording.scan_topic)
        for _, frame in scans_in(bag, topic, recording):
            yield frame


def read_scans(bag: str | Path, scan_topic: str | None = None) -> Iterator[Scan | Observation]:
    """Stream a bag's scans, or the observations in a bag that recorded features."""
    frames = read_unlabelled(Recording(Path(bag), scan_topic, odom_frame=""))
    return (frame.scan for frame in frames)


def play(
    frames: Iterable[Frame], name: str, process: Callable[[Frame], T]
) -> Iterator[tuple[int, Frame, T]]:
    """Number and process each frame. Like the node, skip a scan that cannot be used."""
    skipped, number, reason = 0, -1, "it holds no scans"
    for number, frame in enumerate(frames):
        try:
            output = process(frame)
        except ModelError:
            raise
        except InputError as error:
            skipped, reason = skipped + 1, str(error)
            continue
        yield number, frame, output
    if skipped == number + 1:
        raise InputError(f"{name}: {reason}")
    if skipped:
        warn_once(f"{name}: skipped {skipped} scans: {reason}")


def detect(detector: Detector, frame: Frame) -> Result:
    """What the node would make of a frame, with the people in the scanner's frame."""
    pose = None
    if frame.on_map:
        detector.occupancy, pose = frame.on_map
    if isinstance(frame.scan, Observation):
        result = detector.classify(frame.scan, pose)
    else:
        result = detector.detect(frame.scan, pose, frame.odometry)
    if pose:
        _move(result.people, pose.inverse())
    for notice in result.notices:
        warn_once(notice)
    return result


def _move(people: People, pose: Pose) -> None:
    position, velocity = pose.apply(people.position), pose.rotate(people.velocity)
    people.x[:], people.y[:] = position.real, position.imag
    people.vx[:], people.vy[:] = velocity.real, velocity.imag
    people.yaw[:] = np.angle(pose.rotate(np.cos(people.yaw) + 1j * np.sin(people.yaw)))


def scans_in(bag: Bag, topic: Topic, recording: Recording) -> Iterator[tuple[int, Frame]]:
    """Each scan or cloud of features, numbered, with its wheel odometry and place on the map.

    As in the node, these come only from the messages received up to the scan.
    """
    buffer, numbers, map_frame = TransformBuffer(), count(), ""
    occupancy: Occupancy | None = None
    lacks_odometry, lacks_map = bool(recording.odom_frame), bool(recording.map_topic)
    scanner_frame = ""
    records = bag.records(_converters(bag, topic, recording))
    for source, _, content in _last_among_equals(records, topic):
        if source is topic:
            number = next(numbers)
            if content:
                scanner_frame = content.frame_id
                odometry = buffer.odometry(content, recording.odom_frame)
                pose = buffer.odometry(content, map_frame)
                on_map = (occupancy, pose) if occupancy and pose else None
                lacks_odometry, lacks_map = lacks_odometry and not odometry, lacks_map and not pose
                yield number, Frame(content, odometry=odometry, on_map=on_map)
        elif source.type == MAP:
            occupancy, map_frame = content
        else:
            for link in content:
                buffer.add(link, is_static(source))
    if lacks_odometry:
        _explain_missing_odometry(bag, topic, recording.odom_frame, buffer.ancestors(scanner_frame))
    if lacks_map:
        warn_once(f"{bag.path}: no transforms lead from the map to the scans on {topic.name}")


def _explain_missing_odometry(bag: Bag, topic: Topic, wanted: str, above: list[str]) -> None:
    """Many robots have no odometry, but one that is named or plainly there should not go unused."""
    problem = f"{bag.path}: no transforms lead from {wanted} to the scans on {topic.name}"
    if frame_name(wanted) in above:
        warn_once(f"{problem} at their stamps, or the scanner is tilted")
    elif likely := [frame for frame in above if ODOM_FRAME in frame.lower()]:
        warn_once(f"{problem}; try --odom-frame {likely[0]!r:.80}")
    elif wanted != ODOM_FRAME:
        warn_once(problem)


def _converters(bag: Bag, topic: Topic, recording: Recording) -> dict[Topic, Converter]:
    def scan_of(message: Any, received_ns: int) -> Scan | Observation | None:
        if topic.type == LASER_SCAN:
            return Scan.from_message(message, topic.name, received_ns)
        try:
            return observation_from_cloud(message)
        except InputError as error:
            warn_once(f"{bag.path}: skipping a message: {error}")
            return None

    converters: dict[Topic, Converter] = {topic: scan_of}
    if recording.odom_frame or recording.map_topic:
        converters |= dict.fromkeys(bag.transform_topics(topic), links_of)
    if name := recording.map_topic:
        if not (maps := bag.find(name, MAP)):
            raise InputError(f"{bag.path} has no map on {name}; it has {listing(bag.of_type(MAP))}")
        converters[maps] = lambda grid, _: (occupancy_of(grid), grid.header.frame_id)
    return converters


def _last_among_equals(records: Iterable[Record], topic: Topic) -> Iterator[Record]:
    """Let a message of `topic` follow those of other topics that were received with it."""
    held = None
    for record in records:
        if held and (record[0] is topic or record[1] != held[1]):
            yield held
            held = None
        if record[0] is topic:
            held = record
        else:
            yield record
    if held:
        yield held
