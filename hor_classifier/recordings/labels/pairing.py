"""Giving each scan of a recording its labels."""

from __future__ import annotations

import cmath
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from hor_classifier.errors import InputError, warn_once
from hor_classifier.perception.transforms import Placement, TransformBuffer
from hor_classifier.recordings.bag.reader import Bag, Header, Topic, is_static
from hor_classifier.recordings.frames import Label
from hor_classifier.recordings.labels.reader import (
    LABELS_TOPIC,
    POSE_ARRAY,
    Mark,
    Marks,
    read_labels,
)
from hor_classifier.recordings.table.spreadsheet import HARMLESS_ROUNDING_NS, ROUNDED_STAMPS, is_csv

# A walker covers 7 cm in this time: less than a leg's width.
TOLERANCE_NS = 50_000_000
SAME_PLACE = 0.01  # m: what a file's few decimals may have cost a position

# Both by the place of a scan in its topic.
_Pairs = dict[int, list[Marks]]
Placed = dict[int, list[Label]]


def paired_labels(bag: Bag, topic: Topic, source: str | Path | None) -> tuple[Placed, Placed]:
    """The people on each labelled scan, and the places that are doubtful."""
    people, doubts = read_labels(bag, source)
    what = f"the labels of {bag.path} in {source or LABELS_TOPIC}"
    if not people:
        raise InputError(f"{what} are empty")
    scans = bag.headers(topic)
    is_file = isinstance(source, Path) and is_csv(source)
    if is_file:
        _refuse_rounded(people, scans, what)

    @cache
    def transforms() -> TransformBuffer:
        buffer = TransformBuffer(keep_all=True)
        for each, _, links in bag.links(topic):
            for link in links:
                buffer.add(link, is_static(each))
        return buffer

    def place(labels: list[Marks]) -> Placed:
        pairs = _pair(labels, scans, what) if labels else {}
        return _in_scanner_frame(pairs, scans, transforms, what)

    placed = _with_usable_ids(place(people))
    if is_file and all(placed.values()) and bag.find(LABELS_TOPIC, POSE_ARRAY):
        try:
            own, own_doubts = paired_labels(bag, topic, None)
        except InputError:  # The file may have been made because they are of no use.
            return placed, {}
        if _names_the_same_people(placed, own):
            return {number: placed.get(number, []) for number in own}, own_doubts
    return placed, place(doubts)


def _names_the_same_people(tracks: Placed, own: Placed) -> bool:
    """Whether a file only adds ids to a bag's labels, which then say what scans are labelled."""
    if not all(label.id is not None for labels in tracks.values() for label in labels):
        return False
    for number, labels in own.items():
        given = [label.place for label in tracks.get(number, ()) if not label.hidden]
        known = [label.place for label in labels if not label.hidden]
        if len(given) != len(known) or not all(
            any(abs(one - other) <= SAME_PLACE for other in given) for one in known
        ):
            return False
    return True


def _with_usable_ids(placed: Placed) -> Placed:
    """Ids mean something only if everyone has one, and none is on two people at once."""
    for labels in placed.values():
        ids = {label.id for label in labels if label.id is not None and label.id >= 0}
        if len(ids) < len(labels):
            return {n: [label._replace(id=None) for label in each] for n, each in placed.items()}
    return placed


def _refuse_rounded(labels: list[Marks], scans: list[Header], what: str) -> None:
    """Stamps that all end in many zeros are trusted only where the scans have the very same."""
    stamps = {label.header.stamp_ns for label in labels if label.scan is None}
    if all(stamp % (10 * HARMLESS_ROUNDING_NS) == 0 for stamp in stamps) and (
        strays := stamps - {scan.stamp_ns for scan in scans}
    ):
        raise InputError(f"{what}: no scan is stamped {min(strays)}; it seems {ROUNDED_STAMPS}")


def _pair(labels: list[Marks], scans: list[Header], what: str) -> _Pairs:
    if labels[0].scan is not None:
        return _pair_by_number(labels, scans, what)
    unstamped = not any(label.header.stamp_ns for label in labels)
    # Where the headers agree one for one, order also tells apart scans with the same stamp.
    if len(labels) == len(scans) and (
        unstamped or [label.header[:2] for label in labels] == [scan[:2] for scan in scans]
    ):
        return {number: [label] for number, label in enumerate(labels)}
    if unstamped and any(scan.stamp_ns for scan in scans):
        raise InputError(
            f"{what} have no stamps, and cannot be paired by order: "
            f"there are {len(labels)} messages for {len(scans)} scans"
        )
    return _pair_by_stamp(labels, scans, what)


def _pair_by_number(labels: list[Marks], scans: list[Header], what: str) -> _Pairs:
    pairs: _Pairs = defaultdict(list)
    for label in labels:
        number, stamp_ns = label.scan or 0, label.header.stamp_ns
        if number >= len(scans) or abs(scans[number].stamp_ns - stamp_ns) > TOLERANCE_NS:
            raise InputError(
                f"{what}: the bag has no scan {number} with the stamp {stamp_ns}; "
                "scans count from 0, or leave the column `scan` out"
            )
        pairs[number].append(label)
    return pairs


class _Timeline:
    """One scanner's scans, by stamp and, among those that share one, by time of reception."""

    def __init__(self, numbers: list[int], scans: list[Header]) -> None:
        self._scans = scans
        self._numbers: defaultdict[int, list[int]] = defaultdict(list)
        for number in numbers:
            self._numbers[scans[number].stamp_ns].append(number)
        self._stamps = sorted(self._numbers)

    def candidates(self, label: Header) -> list[int]:
        """The scans that the label may be on: several, if nothing tells them apart."""
        stamp_ns = _nearest(self._stamps, label.stamp_ns, lambda stamp: stamp)
        if abs(stamp_ns - label.stamp_ns) > TOLERANCE_NS:
            return []
        numbers = self._numbers[stamp_ns]
        if not label.received_ns:
            return numbers
        return [_nearest(numbers, label.received_ns, lambda n: self._scans[n].received_ns)]


def _nearest(items: Sequence[int], time_ns: int, time_of: Callable[[int], int]) -> int:
    index = bisect(items, time_ns, key=time_of)
    return min(items[max(index - 1, 0) : index + 1], key=lambda item: abs(time_of(item) - time_ns))


def _pair_by_stamp(labels: list[Marks], scans: list[Header], what: str) -> _Pairs:
    """Each label goes to each scanner's nearest scan, and each scan keeps its nearest labels."""
    scanners: defaultdict[str, list[int]] = defaultdict(list)
    for number, scan in enumerate(scans):
        scanners[scan.frame].append(number)
    timelines = {frame: _Timeline(numbers, scans) for frame, numbers in scanners.items()}
    offers: _Pairs = defaultdict(list)
    strays = ambiguous = 0
    for label in labels:
        frame = label.header.frame
        if not frame and label.marks and len(timelines) > 1:
            raise InputError(f"{what} need a frame_id, as several scanners share the scan topic")
        choices = [timelines[frame]] if frame in timelines else timelines.values()
        found = [timeline.candidates(label.header) for timeline in choices]
        strays += not any(found)
        ambiguous += any(len(numbers) > 1 for numbers in found)
        for numbers in found:
            if len(numbers) == 1:
                offers[numbers[0]].append(label)
    tolerance = f"within {TOLERANCE_NS // 10**6} ms of a scan"
    shared = "bear a stamp that several scans share; number the scans, from 0, in a column `scan`"
    if not offers and ambiguous:
        raise InputError(f"{what} {shared}")
    if not offers:
        raise InputError(
            f"{what} are not stamped {tolerance}: they begin at {labels[0].header.stamp_ns} ns, "
            f"and the scans at {scans[0].stamp_ns} ns"
        )
    if strays:
        warn_once(f"{what}: {strays} of {len(labels)} are not {tolerance}, and go unused")
    if ambiguous:
        warn_once(f"{what}: {ambiguous} of {len(labels)} go unused, as they {shared}")
    return {number: _closest(each, scans[number]) for number, each in offers.items()}


def _closest(offers: list[Marks], scan: Header) -> list[Marks]:
    best = min(offers, key=lambda label: abs(label.header.stamp_ns - scan.stamp_ns))
    return [label for label in offers if label.header.stamp_ns == best.header.stamp_ns]


def _in_scanner_frame(
    pairs: _Pairs, scans: list[Header], transforms: Callable[[], TransformBuffer], what: str
) -> Placed:
    placed, problem = {}, ""
    for number, groups in pairs.items():
        scan = scans[number]
        labels: dict[complex, Label] = {}  # Two markers in one place are one person.
        for header, marks, _ in groups:
            placement: Placement | None = Placement()
            if marks and header.frame not in ("", scan.frame):
                reach = TOLERANCE_NS / 1e9
                placement = transforms().lookup(scan.frame, header.frame, scan.stamp_ns, reach)
            if placement is None:
                problem = f"/tf and /tf_static do not lead from {header.frame} to {scan.frame}"
                break
            for label in (_seen_from_above(mark, placement) for mark in marks):
                if not cmath.isfinite(label.place):
                    raise InputError(f"{what} hold a position that is not finite")
                labels.setdefault(label.place, label)
        else:
            placed[number] = list(labels.values())
    if problem and not any(placed.values()):
        raise InputError(f"{what} are in another frame than the scans, and {problem}")
    if problem:
        warn_once(
            f"{what}: {len(pairs) - len(placed)} scans stay unlabelled, as at times {problem}"
        )
    return placed


def _seen_from_above(mark: Mark, placement: Placement) -> Label:
    velocity = complex(*placement.rotate(mark.velocity)[:2]) if mark.velocity else None
    return Label(complex(*placement.apply(mark.point)[:2]), mark.id, mark.hidden, velocity)
