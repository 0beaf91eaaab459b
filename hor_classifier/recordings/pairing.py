"""Giving each scan of a recording its labels."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.errors import InputError
from hor_classifier.perception.scan import stamp_of
from hor_classifier.recordings.bag import Bag, Topic, listing, open_bag, warn_once
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.inputs import Recording
from hor_classifier.recordings.labels import (
    LABELS_TOPIC,
    MARKER_ARRAY,
    POSE_ARRAY,
    Labels,
    read_label_file,
    read_label_topic,
)
from hor_classifier.recordings.spreadsheet import HARMLESS_ROUNDING_NS, ROUNDED_STAMPS, is_csv
from hor_classifier.recordings.transforms import Transforms, frame_name, moved

# A walker covers 7 cm in this time: less than a leg's width.
TOLERANCE_NS = 50_000_000


class _Header(NamedTuple):
    stamp_ns: int
    frame: str


# The labels of each labelled scan, by the scan's place in its topic.
_Pairs = dict[int, list[Labels]]


def read_frames(recording: Recording) -> Iterator[Frame]:
    """Stream every scan of a recording, with its labels where it has any."""
    with open_bag(recording.bag) as bag:
        topic = bag.scan_topic(recording.scan_topic)
        labels = {} if recording.background else labels_by_scan(bag, topic, recording.labels)
        otherwise = np.empty(0, complex) if recording.background else None
        for index, scan in enumerate(bag.scans(topic)):
            yield Frame(scan, labels.get(index, otherwise), recording.label_kind, recording.region)


def labels_by_scan(bag: Bag, topic: Topic, source: str | Path | None) -> dict[int, Points]:
    """The labels in `source` (see Recording), in the scanner's frame, by index of scan."""
    scans = _headers(bag, topic)
    if not isinstance(source, Path):
        labels = read_label_topic(bag, _label_topic(bag, source or LABELS_TOPIC))
    elif is_csv(source):
        labels = read_label_file(source)
        _refuse_rounded(labels, scans, source)
    else:
        labels = _read_label_bag(source)
    what = f"{bag.path}: the labels in {source or LABELS_TOPIC}"
    if not labels:
        raise InputError(f"{what} are empty")
    if any(label.stamp_ns for label in labels):
        pairs = _pair_by_stamp(labels, scans, what)
    elif len(labels) == len(scans):
        pairs = {index: [label] for index, label in enumerate(labels)}
    else:
        raise InputError(
            f"{what} have no stamps, and cannot be paired by order: "
            f"there are {len(labels)} messages for {len(scans)} scans on {topic.name}"
        )
    return _in_scanner_frame(pairs, scans, bag, what)


def _headers(bag: Bag, topic: Topic) -> list[_Header]:
    messages = bag.messages(topic)
    return [_Header(stamp_of(message), frame_name(message.header.frame_id)) for message in messages]


def _label_topic(bag: Bag, name: str) -> Topic:
    if topic := bag.find(name, POSE_ARRAY, MARKER_ARRAY):
        return topic
    others = bag.of_type(POSE_ARRAY, MARKER_ARRAY)
    advice = f"choose among {listing(others)} with --labels" if others else "make some with `label`"
    raise InputError(
        f"{bag.path} has no labels on {name}; {advice}, or use --background if nobody is in it"
    )


def _read_label_bag(path: Path) -> list[Labels]:
    """Another bag's labels. Those without stamps take them, by order, from that bag's scans."""
    with open_bag(path) as bag:
        poses = bag.of_type(POSE_ARRAY)
        topic = poses[0] if len(poses) == 1 else None
        if not (topic := bag.find(LABELS_TOPIC, POSE_ARRAY, MARKER_ARRAY) or topic):
            raise InputError(f"{path} needs labels on {LABELS_TOPIC}, or one PoseArray topic")
        labels = read_label_topic(bag, topic)
        if not labels or any(label.stamp_ns for label in labels):
            return labels
        partners = [scans for scans in bag.scan_topics() if scans.messages == len(labels)]
        if len(partners) != 1:
            raise InputError(
                f"{path}: its {len(labels)} labels have no stamps, so it needs one scan topic "
                f"with as many messages; it has {listing(bag.scan_topics())}"
            )
        return [
            Labels(scan.stamp_ns, label.frame or scan.frame, label.points)
            for label, scan in zip(labels, _headers(bag, partners[0]), strict=True)
        ]


def _refuse_rounded(labels: list[Labels], scans: list[_Header], path: Path) -> None:
    """Stamps that all end in many zeros are trusted only where the scans have the very same."""
    stamps = {label.stamp_ns for label in labels}
    if all(stamp % (10 * HARMLESS_ROUNDING_NS) == 0 for stamp in stamps) and (
        strays := stamps - {scan.stamp_ns for scan in scans}
    ):
        raise InputError(f"{path}: no scan is stamped {min(strays)}; it seems {ROUNDED_STAMPS}")


def _pair_by_stamp(labels: list[Labels], scans: list[_Header], what: str) -> _Pairs:
    """Each label goes to each scanner's nearest scan, and each scan keeps its nearest labels."""
    timelines: defaultdict[str, set[int]] = defaultdict(set)
    for scan in scans:
        timelines[scan.frame].add(scan.stamp_ns)
    stamps = {frame: sorted(timeline) for frame, timeline in timelines.items()}
    offers: defaultdict[_Header, list[Labels]] = defaultdict(list)
    strays = 0
    for label in labels:
        if not label.frame and label.points and len(stamps) > 1:
            raise InputError(f"{what} need a frame_id, as several scanners share the scan topic")
        frames = [label.frame] if label.frame in stamps else stamps
        nearest = [_Header(_nearest(stamps[frame], label.stamp_ns), frame) for frame in frames]
        close = [scan for scan in nearest if abs(scan.stamp_ns - label.stamp_ns) <= TOLERANCE_NS]
        strays += not close
        for scan in close:
            offers[scan].append(label)
    tolerance = f"within {TOLERANCE_NS // 10**6} ms of a scan"
    if not offers:
        raise InputError(
            f"{what} are not stamped {tolerance}: they begin at {labels[0].stamp_ns} ns, "
            f"and the scans at {scans[0].stamp_ns} ns"
        )
    if strays:
        warn_once(f"{what}: {strays} of {len(labels)} are not {tolerance}, and go unused")
    return {i: _closest(offers[scan], scan) for i, scan in enumerate(scans) if scan in offers}


def _nearest(stamps: list[int], stamp_ns: int) -> int:
    index = bisect(stamps, stamp_ns)
    return min(stamps[max(index - 1, 0) : index + 1], key=lambda stamp: abs(stamp - stamp_ns))


def _closest(offers: list[Labels], scan: _Header) -> list[Labels]:
    best = min(offers, key=lambda label: abs(label.stamp_ns - scan.stamp_ns))
    return [label for label in offers if label.stamp_ns == best.stamp_ns]


def _in_scanner_frame(
    pairs: _Pairs, scans: list[_Header], bag: Bag, what: str
) -> dict[int, Points]:
    transforms = None
    placed, problem = {}, ""
    for index, labels in pairs.items():
        scan, points = scans[index], []
        for label in labels:
            if not label.points or label.frame in ("", scan.frame):
                points += label.points
                continue
            transforms = transforms or Transforms(bag)
            if (matrix := transforms.lookup(scan.frame, label.frame, scan.stamp_ns)) is None:
                problem = f"/tf and /tf_static do not lead from {label.frame} to {scan.frame}"
                break
            points += moved(matrix, label.points)
        else:
            placed[index] = np.array([*dict.fromkeys(complex(x, y) for x, y, _ in points)], complex)
    if problem and not any(points.size for points in placed.values()):
        raise InputError(f"{what} are in another frame than the scans, and {problem}")
    if problem:
        warn_once(
            f"{what}: {len(pairs) - len(placed)} scans stay unlabelled, as at times {problem}"
        )
    if not all(np.isfinite(points).all() for points in placed.values()):
        raise InputError(f"{what} hold a position that is not finite")
    return placed
