"""Labels as users make them: PoseArray and MarkerArray topics, and CSV files."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from hor_classifier.errors import InputError
from hor_classifier.perception.scan import stamp_of
from hor_classifier.recordings.bag import Bag, Topic
from hor_classifier.recordings.spreadsheet import Sheet
from hor_classifier.recordings.transforms import (
    Vector,
    frame_name,
    matrix_of,
    moved,
    quaternion_of,
    vector_of,
)

LABELS_TOPIC = "/labels"
POSE_ARRAY = "geometry_msgs/msg/PoseArray"
MARKER_ARRAY = "visualization_msgs/msg/MarkerArray"

# Constants of visualization_msgs/Marker. Lines and text only decorate, and arrows show velocity.
_ADD = 0
_CUBE_SPHERE_CYLINDER_MESH = (1, 2, 3, 10)
_POINT_LISTS = (6, 7, 8)


class Labels(NamedTuple):
    """Everyone present at one moment. An empty `frame` stands for the scanner's."""

    stamp_ns: int
    frame: str
    points: list[Vector]


def read_label_topic(bag: Bag, topic: Topic) -> list[Labels]:
    convert = _from_poses if topic.type == POSE_ARRAY else _from_markers
    try:
        return [convert(message) for message in bag.messages(topic)]
    except InputError as error:
        raise InputError(f"labels on {topic.name}: {error}") from None


def read_label_file(path: Path) -> list[Labels]:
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
    return Labels(stamp_of(message), frame_name(message.header.frame_id), points)


def _from_markers(message: Any) -> Labels:
    """Each message stands alone: markers of earlier ones do not linger as they do in RViz."""
    shown = [marker for marker in message.markers if marker.action == _ADD]
    frames = {frame_name(marker.header.frame_id) for marker in shown}
    if len(frames) > 1:
        raise InputError(f"one message mixes the frames {', '.join(sorted(frames))}")
    points = [point for marker in shown for point in _marked_points(marker)]
    return Labels(max(map(stamp_of, shown or message.markers), default=0), "".join(frames), points)


def _marked_points(marker: Any) -> list[Vector]:
    if marker.type in _CUBE_SPHERE_CYLINDER_MESH:
        return [vector_of(marker.pose.position)]
    if marker.type in _POINT_LISTS:
        pose = matrix_of(vector_of(marker.pose.position), quaternion_of(marker.pose.orientation))
        return moved(pose, [vector_of(point) for point in marker.points])
    return []
