"""Giving each scan of a recording its labels."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.errors import InputError
from hor_classifier.recordings.bag.reader import Bag, Header, Topic, open_bag, warn_once
from hor_classifier.recordings.bag.transforms import Transforms, moved
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.inputs import Recording
from hor_classifier.recordings.labels.sources import LABEL_TYPES, LABELS_TOPIC, Labels, read_labels
from hor_classifier.recordings.table.spreadsheet import HARMLESS_ROUNDING_NS, ROUNDED_STAMPS, is_csv

# A walker covers 7 cm in this time: less than a leg's width.
TOLERANCE_NS = 50_000_000


# Both by the index of a scan in its topic.
_Pairs = dict[int, list[Labels]]
_Placed = dict[int, Points]


def read_frames(recording: Recording, require_labels: bool = True) -> Iterator[Frame]:
    """Stream every scan of a recording, with its labels where it has any."""
    with open_bag(recording.bag) as bag:
        topic = bag.scan_topic(recording.scan_topic)
        wanted = require_labels or recording.labels or bag.find(LABELS_TOPIC, *LABEL_TYPES)
        has_labels = wanted and not recording.background
        people, doubts = _paired(bag, topic, recording.labels) if has_labels else ({}, {})
        otherwise = np.empty(0, complex) if recording.background else None
        for index, scan in bag.scans(topic):
            region = recording.region
            if index in doubts:
                region = replace(region, holes=tuple(doubts[index]))
            yield Frame(scan, people.get(index, otherwise), recording.label_kind, region)


def _paired(bag: Bag, topic: Topic, source: str | Path | None) -> tuple[_Placed, _Placed]:
    people, doubts = read_labels(bag, source)
    what = f"the labels of {bag.path} in {source or LABELS_TOPIC}"
    if not people:
        raise InputError(f"{what} are empty")
    scans = bag.headers(topic)
    if isinstance(source, Path) and is_csv(source):
        _refuse_rounded(people, scans, source)
    return _place(people, scans, bag, what), _place(doubts, scans, bag, what) if doubts else {}


def _place(labels: list[Labels], scans: list[Header], bag: Bag, what: str) -> _Placed:
    # Where the headers agree one for one, order also tells apart scans with the same stamp.
    if any(label.stamp_ns for label in labels) and [label[:2] for label in labels] != scans:
        pairs = _pair_by_stamp(labels, scans, what)
    elif len(labels) == len(scans):
        pairs = {index: [label] for index, label in enumerate(labels)}
    else:
        raise InputError(
            f"{what} have no stamps, and cannot be paired by order: "
            f"there are {len(labels)} messages for {len(scans)} scans"
        )
    return _in_scanner_frame(pairs, scans, bag, what)


def _refuse_rounded(labels: list[Labels], scans: list[Header], path: Path) -> None:
    """Stamps that all end in many zeros are trusted only where the scans have the very same."""
    stamps = {label.stamp_ns for label in labels}
    if all(stamp % (10 * HARMLESS_ROUNDING_NS) == 0 for stamp in stamps) and (
        strays := stamps - {scan.stamp_ns for scan in scans}
    ):
        raise InputError(f"{path}: no scan is stamped {min(strays)}; it seems {ROUNDED_STAMPS}")


def _pair_by_stamp(labels: list[Labels], scans: list[Header], what: str) -> _Pairs:
    """Each label goes to each scanner's nearest scan, and each scan keeps its nearest labels."""
    timelines: defaultdict[str, set[int]] = defaultdict(set)
    for scan in scans:
        timelines[scan.frame].add(scan.stamp_ns)
    stamps = {frame: sorted(timeline) for frame, timeline in timelines.items()}
    offers: defaultdict[Header, list[Labels]] = defaultdict(list)
    strays = 0
    for label in labels:
        if not label.frame and label.points and len(stamps) > 1:
            raise InputError(f"{what} need a frame_id, as several scanners share the scan topic")
        frames = [label.frame] if label.frame in stamps else stamps
        nearest = [Header(_nearest(stamps[frame], label.stamp_ns), frame) for frame in frames]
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


def _closest(offers: list[Labels], scan: Header) -> list[Labels]:
    best = min(offers, key=lambda label: abs(label.stamp_ns - scan.stamp_ns))
    return [label for label in offers if label.stamp_ns == best.stamp_ns]


def _in_scanner_frame(pairs: _Pairs, scans: list[Header], bag: Bag, what: str) -> _Placed:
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
