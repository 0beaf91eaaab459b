"""Labels as users make them: PoseArray and MarkerArray topics, and CSV files."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from hor_classifier.errors import InputError
from hor_classifier.perception.scan import stamp_of
from hor_classifier.recordings.bag.reader import (
    Bag,
    Topic,
    frame_name,
    header_of,
    listing,
    open_bag,
)
from hor_classifier.recordings.bag.transforms import (
    Vector,
    matrix_of,
    moved,
    quaternion_of,
    vector_of,
)
from hor_classifier.recordings.table.spreadsheet import Sheet, is_csv

LABELS_TOPIC = "/labels"
DOUBTS_SUFFIX = "_doubtful"
POSE_ARRAY = "geometry_msgs/msg/PoseArray"
MARKER_ARRAY = "visualization_msgs/msg/MarkerArray"
LABEL_TYPES = (POSE_ARRAY, MARKER_ARRAY)

# Constants of visualization_msgs/Marker. Lines and text only decorate, and arrows show velocity.
_ADD = 0
_CUBE_SPHERE_CYLINDER_MESH = (1, 2, 3, 10)
_POINT_LISTS = (6, 7, 8)


class Labels(NamedTuple):
    """Everyone present at one moment. An empty `frame` stands for the scanner's."""

    stamp_ns: int
    frame: str
    points: list[Vector]


def read_labels(bag: Bag, source: str | Path | None) -> tuple[list[Labels], list[Labels]]:
    """The labels that `source` names for a bag (see Recording), and the places marked doubtful."""
    if not isinstance(source, Path):
        topic = _named_topic(bag, source or LABELS_TOPIC)
        return _read_topic(bag, topic), _read_doubts(bag, topic)
    if is_csv(source):
        return _read_file(source), []
    with open_bag(source) as other:
        poses = other.of_type(POSE_ARRAY)
        if not (found := other.find(LABELS_TOPIC, *LABEL_TYPES)) and len(poses) != 1:
            raise InputError(f"{source} needs labels on {LABELS_TOPIC}, or one PoseArray topic")
        topic = found or poses[0]
        return _with_stamps(_read_topic(other, topic), other), _read_doubts(other, topic)


def _named_topic(bag: Bag, name: str) -> Topic:
    if topic := bag.find(name, *LABEL_TYPES):
        return topic
    others = bag.of_type(*LABEL_TYPES)
    advice = f"choose among {listing(others)} with --labels" if others else "make some with `label`"
    raise InputError(
        f"{bag.path} has no labels on {name}; {advice}, or use --background if nobody is in it"
    )


def _read_topic(bag: Bag, topic: Topic) -> list[Labels]:
    return list(bag.messages(topic, _from_poses if topic.type == POSE_ARRAY else _from_markers))


def _read_doubts(bag: Bag, labels: Topic) -> list[Labels]:
    topic = bag.find(labels.name + DOUBTS_SUFFIX, *LABEL_TYPES)
    return _read_topic(bag, topic) if topic else []


def _with_stamps(labels: list[Labels], bag: Bag) -> list[Labels]:
    """Labels that have no stamps take them, by order, from the scans of their own bag."""
    if not labels or any(label.stamp_ns for label in labels):
        return labels
    partners = [topic for topic in bag.scan_topics() if topic.messages == len(labels)]
    if len(partners) != 1:
        raise InputError(
            f"{bag.path}: its {len(labels)} labels have no stamps, so it needs one scan topic "
            f"with as many messages; it has {listing(bag.scan_topics())}"
        )
    return [
        Labels(scan.stamp_ns, label.frame or scan.frame, label.points)
        for label, scan in zip(labels, bag.headers(partners[0]), strict=True)
    ]


def _read_file(path: Path) -> list[Labels]:
    """Read rows of stamp_ns, x, y and, if given, frame_id. No x and y means "nobody here"."""
    sheet = Sheet(path)
    stamp, x, y, frame = map(sheet.column, ("stamp_ns", "x", "y", "frame_id"))
    if stamp is None or x is None or y is None:
        raise InputError(
            f"{path} needs the columns stamp_ns, x and y; its header is {', '.join(sheet.names)}"
        )
    moments: defaultdict[tuple[int, str], list[Vector]] = defaultdict(list)
    for row in sheet.rows():
        if not (stamp_ns := sheet.stamp(row, stamp)):
            raise sheet.error("stamp_ns is 0; give the stamp of the scan")
        points = moments[stamp_ns, "" if frame is None else frame_name(row[frame])]
        if row[x] or row[y]:
            points.append((sheet.number(row, x), sheet.number(row, y), 0.0))
    return [Labels(*key, points) for key, points in moments.items()]


def _from_poses(message: Any) -> Labels:
    points = [vector_of(pose.position) for pose in message.poses]
    return Labels(*header_of(message), points)


def _from_markers(message: Any) -> Labels:
    """Each message stands alone: markers of earlier ones do not linger as they do in RViz."""
    shown = [marker for marker in message.markers if marker.action == _ADD]
    frames = {frame_name(marker.header.frame_id) for marker in shown}
    if len(frames) > 1:
        raise InputError(f"a MarkerArray mixes the frames {', '.join(sorted(frames))}")
    points = [point for marker in shown for point in _marked_points(marker)]
    return Labels(max(map(stamp_of, shown or message.markers), default=0), "".join(frames), points)


def _marked_points(marker: Any) -> list[Vector]:
    if marker.type in _CUBE_SPHERE_CYLINDER_MESH:
        return [vector_of(marker.pose.position)]
    if marker.type in _POINT_LISTS:
        pose = matrix_of(vector_of(marker.pose.position), quaternion_of(marker.pose.orientation))
        return moved(pose, [vector_of(point) for point in marker.points])
    return []
