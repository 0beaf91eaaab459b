"""Labels as users make them: PoseArray and MarkerArray topics, and CSV files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hor_classifier.errors import InputError
from hor_classifier.perception.scan import stamp_of
from hor_classifier.perception.transforms import Placement, Vector, frame_name
from hor_classifier.recordings.bag.reader import Bag, Header, Topic, header_of, listing, open_bag
from hor_classifier.recordings.table.spreadsheet import Sheet, is_csv, plain_name

LABELS_TOPIC = "/labels"
DOUBTS_SUFFIX = "_doubtful"
TRACKS_SUFFIX = "_tracks"  # of a MarkerArray topic that says what a PoseArray cannot
HIDDEN_NAMESPACE, VELOCITY_NAMESPACE = "hidden", "metres_per_second"
POSE_ARRAY = "geometry_msgs/msg/PoseArray"
MARKER_ARRAY = "visualization_msgs/msg/MarkerArray"
LABEL_TYPES = (POSE_ARRAY, MARKER_ARRAY)

# Constants of visualization_msgs/Marker. Lines and text only decorate.
ADD, DELETE_ALL = 0, 3
ARROW, CYLINDER = 0, 3
_CUBE_SPHERE_CYLINDER_MESH = (1, 2, CYLINDER, 10)
_POINT_LISTS = (6, 7, 8)

_WHOLE_NUMBER = re.compile(r"-?\d{1,18}", re.ASCII)


class Mark(NamedTuple):
    """A label as it was given, in space and in any frame."""

    point: Vector
    id: int | None = None
    hidden: bool = False
    velocity: Vector | None = None


class Marks(NamedTuple):
    """Everyone present at one moment. An empty frame stands for the scanner's.

    `scan` is the place in its topic of the scan that they are on, if they say so.
    """

    header: Header
    marks: list[Mark]
    scan: int | None = None


def read_labels(bag: Bag, source: str | Path | None) -> tuple[list[Marks], list[Marks]]:
    """The labels that `source` names for a bag (see Recording), and the places marked doubtful."""
    if not isinstance(source, Path):
        return _read_topics(bag, _named_topic(bag, source or LABELS_TOPIC))
    if is_csv(source):
        return _read_file(source), []
    with open_bag(source) as other:
        poses = other.of_type(POSE_ARRAY)
        if not (found := other.find(LABELS_TOPIC, *LABEL_TYPES)) and len(poses) != 1:
            raise InputError(f"{source} needs labels on {LABELS_TOPIC}, or one PoseArray topic")
        people, doubts = _read_topics(other, found or poses[0])
        return _with_stamps(people, other), doubts


def _named_topic(bag: Bag, name: str) -> Topic:
    if topic := bag.find(name, *LABEL_TYPES):
        return topic
    others = bag.of_type(*LABEL_TYPES)
    advice = f"choose among {listing(others)} with --labels" if others else "make some with `label`"
    raise InputError(
        f"{bag.path} has no labels on {name}; {advice}, or use --background if nobody is in it"
    )


def _read_topics(bag: Bag, labels: Topic) -> tuple[list[Marks], list[Marks]]:
    def read(topic: Topic) -> list[Marks]:
        convert = _from_poses if topic.type == POSE_ARRAY else _from_markers
        return [marks for _, _, marks in bag.records({topic: convert})]

    tracks = bag.find(labels.name + TRACKS_SUFFIX, MARKER_ARRAY)
    doubts = bag.find(labels.name + DOUBTS_SUFFIX, *LABEL_TYPES)
    is_complete = tracks and tracks.messages == labels.messages
    return read(tracks if tracks and is_complete else labels), read(doubts) if doubts else []


def _with_stamps(labels: list[Marks], bag: Bag) -> list[Marks]:
    """Labels that have no stamps take them, by order, from the scans of their own bag."""
    if not labels or any(label.header.stamp_ns for label in labels):
        return labels
    partners = [topic for topic in bag.scan_topics() if topic.messages == len(labels)]
    if len(partners) != 1:
        raise InputError(
            f"{bag.path}: its {len(labels)} labels have no stamps, so it needs one scan topic "
            f"with as many messages; it has {listing(bag.scan_topics())}"
        )
    return [
        Marks(scan._replace(frame=label.header.frame or scan.frame), label.marks)
        for label, scan in zip(labels, bag.headers(partners[0]), strict=True)
    ]


def _from_poses(message: Any, received_ns: int) -> Marks:
    marks = [Mark(_vector(pose.position)) for pose in message.poses]
    return Marks(header_of(message, received_ns), marks)


def _from_markers(message: Any, received_ns: int) -> Marks:
    """Each message stands alone: markers of earlier ones do not linger as they do in RViz."""
    shown = [marker for marker in message.markers if marker.action == ADD]
    frames = {frame_name(each.header.frame_id) for each in shown or message.markers[:1]}
    if len(frames) > 1:
        raise InputError(f"a MarkerArray mixes the frames {', '.join(sorted(frames))}")
    # Other arrows need not be to scale.
    arrows = {each.id: _points(each) for each in shown if each.ns == VELOCITY_NAMESPACE}
    marks = []
    for marker in shown:
        hidden = marker.ns == HIDDEN_NAMESPACE
        if marker.type in _CUBE_SPHERE_CYLINDER_MESH:
            velocity = _vector_along(arrows.get(marker.id, ()))
            marks.append(Mark(_vector(marker.pose.position), marker.id, hidden, velocity))
        elif marker.type in _POINT_LISTS:
            marks += [Mark(point, hidden=hidden) for point in _points(marker)]
    stamp_ns = max(map(stamp_of, shown or message.markers), default=0)
    return Marks(Header(stamp_ns, "".join(frames), received_ns), marks)


def _points(marker: Any) -> list[Vector]:
    placement = Placement.of(marker.pose.position, marker.pose.orientation)
    return [placement.apply(_vector(point)) for point in marker.points]


def _vector_along(arrow: Sequence[Vector]) -> Vector | None:
    return (arrow[1][0] - arrow[0][0], arrow[1][1] - arrow[0][1], 0.0) if len(arrow) == 2 else None


def _vector(message: Any) -> Vector:
    return message.x, message.y, message.z


def _read_file(path: Path) -> list[Marks]:
    """A row for each person. One without x and y means "nobody here"."""
    sheet = Sheet(path)
    stamp, scan, x, y = map(sheet.column, ("stamp_ns", "scan", "x", "y"))
    frame, identity, visible, hidden, vx, vy = map(
        sheet.column, ("frame_id", "id", "visible", "hidden", "vx", "vy")
    )
    if stamp is None or x is None or y is None:
        raise InputError(
            f"{path} needs the columns stamp_ns, x and y; its header is {', '.join(sheet.names)}"
        )
    ids = {} if identity is None else _numbered([row[identity] for row in sheet.rows()])
    moments: defaultdict[tuple[Header, int | None], list[Mark]] = defaultdict(list)
    for row in sheet.rows():
        number = None if scan is None else sheet.whole_number(row, scan)
        if not (stamp_ns := sheet.stamp(row, stamp)) and number is None:
            raise sheet.error("stamp_ns is 0; give the scan's stamp, or its number as `scan`")
        marks = moments[Header(stamp_ns, frame_name(_cell(row, frame)), 0), number]
        if not row[x] and not row[y]:
            continue
        if any(ids) and not _cell(row, identity):
            raise sheet.error("id is blank; give everyone an id, or nobody")
        velocity = None
        if vx is not None and vy is not None and row[vx].lower() not in ("", "nan"):
            velocity = sheet.number(row, vx), sheet.number(row, vy), 0.0
        is_hidden = sheet.flag(row, hidden, False) or not sheet.flag(row, visible, True)
        point = sheet.number(row, x), sheet.number(row, y), 0.0
        marks.append(Mark(point, ids.get(_cell(row, identity)), is_hidden, velocity))
    return [Marks(header, marks, number) for (header, number), marks in moments.items()]


def _cell(row: Sequence[str], column: int | None) -> str:
    return "" if column is None else row[column]


def _numbered(cells: list[str]) -> dict[str, int]:
    """The id that each cell stands for: its own number if all have one, as names get theirs."""
    names = {cell: plain_name(cell) for cell in dict.fromkeys(cells) if cell}
    if all(map(_WHOLE_NUMBER.fullmatch, names.values())):
        return {cell: int(name) for cell, name in names.items()}
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names.values()), 1)}
    return {cell: numbers[name] for cell, name in names.items()}
