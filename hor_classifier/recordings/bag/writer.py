"""Writing scans, with their labels and transforms, as a ROS 2 bag."""

from __future__ import annotations

import cmath
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.interfaces import (
    Qos,
    QosDurability,
    QosHistory,
    QosLiveliness,
    QosReliability,
    QosTime,
)
from rosbags.rosbag2 import StoragePlugin, Writer

from hor_classifier.errors import InputError
from hor_classifier.files import atomic_output
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.transforms import ODOM_FRAME, Link, Placement
from hor_classifier.recordings.bag.reader import TF, TF_STATIC, is_static, open_bag, typestore
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.inputs import Recording
from hor_classifier.recordings.labels import reader as labels

SCAN_TOPIC = "/scan"
# How RViz draws the markers; sizes in metres.
_PERSON_SIZE, _ARROW_SIZE, _BLUE = (0.4, 0.4, 0.4), (0.05, 0.1, 0.1), (0.1, 0.5, 0.9, 1.0)
_NO_LIMIT = QosTime(0, 0)
# tf2 hears static transforms only from a publisher that keeps them for late subscribers.
_LATCHED = Qos(
    QosHistory.KEEP_LAST,
    100,
    QosReliability.RELIABLE,
    QosDurability.TRANSIENT_LOCAL,
    _NO_LIMIT,
    _NO_LIMIT,
    QosLiveliness.AUTOMATIC,
    _NO_LIMIT,
    avoid_ros_namespace_conventions=False,
)

_Record = tuple[int, str, Any]  # when it was received, the topic, and the message


def write_bag(path: str | Path, frames: Iterable[Frame], source: Recording | None = None) -> None:
    """Write a new MCAP bag from which `read_frames` gives these frames back.

    It holds the transforms of the `source` of the frames, or else their odometry.
    """
    if Path(path).exists():
        raise InputError(f"{path} exists already; choose another output")
    with (
        atomic_output(path) as draft,
        Writer(draft, version=8, storage_plugin=StoragePlugin.MCAP) as writer,
    ):
        connect = cache(partial(writer.add_connection, typestore=typestore()))
        for received_ns, topic, message in _records(frames, source):
            kind = message.__msgtype__
            qos = (_LATCHED,) if topic.endswith(TF_STATIC) else ()
            connection = connect(topic, kind, offered_qos_profiles=qos)
            writer.write(connection, received_ns, typestore().serialize_cdr(message, kind))


def _records(frames: Iterable[Frame], source: Recording | None) -> Iterator[_Record]:
    transforms = _transforms_of(source) if source else iter(())
    upcoming = next(transforms, None)
    clock = 0
    for frame in frames:
        if not isinstance(scan := frame.scan, Scan):
            raise InputError("only scans can be written to a bag, not features")
        # A bag is read in the order of its clock, which so must not follow a stamp back.
        clock = max(clock + 1, scan.received_ns or scan.stamp_ns)
        while upcoming and upcoming[0] <= clock:
            yield upcoming
            upcoming = next(transforms, None)
        if frame.odometry and not source:
            placement = Placement.from_pose(frame.odometry)
            link = Link(scan.stamp_ns, ODOM_FRAME, scan.frame_id, placement)
            yield clock, f"/{TF}", _transforms([link])
        header = _header(scan.stamp_ns, scan.frame_id)
        yield clock, SCAN_TOPIC, _laser_scan(header, scan)
        for topic, message in _labels(header, frame):
            yield clock, topic, message
    if upcoming:
        yield upcoming
        yield from transforms


def _transforms_of(source: Recording) -> Iterator[_Record]:
    with open_bag(source.bag) as bag:
        for topic, received_ns, links in bag.links(bag.scan_topic(source.scan_topic)):
            name = TF_STATIC if is_static(topic) else TF
            yield received_ns, f"/{name}", _transforms(links)


def _labels(header: Any, frame: Frame) -> Iterator[tuple[str, Any]]:
    if frame.labels is not None:
        seen = frame.labels if frame.hidden is None else frame.labels[~frame.hidden]
        yield labels.LABELS_TOPIC, _new("PoseArray", header, list(map(_pose, seen)))
        if frame.ids is not None or frame.hidden is not None:
            markers = _new("MarkerArray", list(_markers(header, frame)))
            yield labels.LABELS_TOPIC + labels.TRACKS_SUFFIX, markers
    if frame.region.holes:
        doubts = _new("PoseArray", header, list(map(_pose, frame.region.holes)))
        yield labels.LABELS_TOPIC + labels.DOUBTS_SUFFIX, doubts


def _markers(header: Any, frame: Frame) -> Iterator[Any]:
    """A cylinder for each person, and an arrow as long as their next second's walk."""
    marker = partial(replace, _blank_marker(), header=header, color=_new("ColorRGBA", *_BLUE))
    yield marker(action=labels.DELETE_ALL)
    for index, place in enumerate(() if frame.labels is None else frame.labels):
        identity = -1 - index if frame.ids is None else int(frame.ids[index])
        hidden = frame.hidden is not None and frame.hidden[index]
        yield marker(
            ns=labels.HIDDEN_NAMESPACE if hidden else "people",
            id=identity,
            type=labels.CYLINDER,
            pose=_pose(place),
            scale=_new("Vector3", *_PERSON_SIZE),
        )
        if frame.velocities is not None and cmath.isfinite(velocity := frame.velocities[index]):
            yield marker(
                ns=labels.VELOCITY_NAMESPACE,
                id=identity,
                type=labels.ARROW,
                points=[_point(place), _point(place + velocity)],
                scale=_new("Vector3", *_ARROW_SIZE),
            )


@cache
def _blank_marker() -> Any:
    return _new(
        "Marker",
        header=None,
        ns="",
        id=0,
        type=labels.ARROW,
        action=labels.ADD,
        pose=_pose(0j),
        scale=_new("Vector3", 0.0, 0.0, 0.0),
        color=None,
        lifetime=_new("Duration", 0, 0),
        frame_locked=False,
        points=[],
        colors=[],
        texture_resource="",
        texture=_new("CompressedImage", _header(0, ""), "", np.empty(0, np.uint8)),
        uv_coordinates=[],
        text="",
        mesh_resource="",
        mesh_file=_new("MeshFile", "", np.empty(0, np.uint8)),
        mesh_use_embedded_materials=False,
    )


def _laser_scan(header: Any, scan: Scan) -> Any:
    ranges = np.asarray(scan.ranges, np.float32)
    return _new(
        "LaserScan",
        header=header,
        angle_min=scan.angle_min,
        angle_max=scan.angle_min + scan.angle_increment * (len(ranges) - 1),
        angle_increment=scan.angle_increment,
        time_increment=scan.time_increment,
        scan_time=0.0,
        range_min=scan.range_min,
        range_max=scan.range_max,
        ranges=ranges,
        intensities=np.empty(0, np.float32),
    )


def _transforms(links: Iterable[Link]) -> Any:
    stamped = []
    for stamp_ns, parent, child, placement in links:
        parts = _new("Vector3", *placement[:3]), _new("Quaternion", *placement[3:])
        header = _header(stamp_ns, parent)
        stamped.append(_new("TransformStamped", header, child, _new("Transform", *parts)))
    return _new("TFMessage", stamped)


def _header(stamp_ns: int, frame_id: str) -> Any:
    return _new("Header", _new("Time", *divmod(stamp_ns, 10**9)), frame_id)


def _pose(place: complex) -> Any:
    return _new("Pose", _point(place), _new("Quaternion", 0.0, 0.0, 0.0, 1.0))


def _point(place: complex) -> Any:
    return _new("Point", place.real, place.imag, 0.0)


def _new(name: str, /, *values: Any, **fields: Any) -> Any:
    return _message_types()[name](*values, **fields)


@cache
def _message_types() -> dict[str, Any]:
    return {name.split("/")[-1]: kind for name, kind in typestore().types.items()}
