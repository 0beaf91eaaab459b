"""Writing scans and their labels as a ROS 2 bag."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from hor_classifier.errors import InputError
from hor_classifier.files import atomic_output
from hor_classifier.perception.scan import Scan
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.labels.sources import DOUBTS_SUFFIX, LABELS_TOPIC

SCAN_TOPIC = "/scan"
DOUBTS_TOPIC = LABELS_TOPIC + DOUBTS_SUFFIX


def write_bag(path: str | Path, frames: Iterable[Frame]) -> None:
    """Write a new MCAP bag with /scan, /labels and, for regions with holes, /labels_doubtful."""
    if Path(path).exists():
        raise InputError(f"{path} exists already; choose another output")
    store = get_typestore(Stores.ROS2_HUMBLE)
    types: dict[str, Any] = {name.split("/")[-1]: kind for name, kind in store.types.items()}
    with (
        atomic_output(path) as draft,
        Writer(draft, version=8, storage_plugin=StoragePlugin.MCAP) as writer,
    ):
        connect = cache(partial(writer.add_connection, typestore=store))
        clock = 0
        for frame in frames:
            if not isinstance(frame.scan, Scan):
                raise InputError("only scans can be written to a bag, not features")
            # A bag is read in the order of its clock, which so must not follow a stamp back.
            clock = max(clock + 1, frame.scan.stamp_ns)
            scan = _laser_scan(types, frame.scan)
            messages = {SCAN_TOPIC: scan}
            if frame.labels is not None:
                messages[LABELS_TOPIC] = _pose_array(types, scan.header, frame.labels)
            if frame.region.holes:
                messages[DOUBTS_TOPIC] = _pose_array(types, scan.header, frame.region.holes)
            for topic, message in messages.items():
                kind = message.__msgtype__
                writer.write(connect(topic, kind), clock, store.serialize_cdr(message, kind))


def _laser_scan(types: dict[str, Any], scan: Scan) -> Any:
    ranges = np.asarray(scan.ranges, np.float32)
    return types["LaserScan"](
        header=types["Header"](types["Time"](*divmod(scan.stamp_ns, 10**9)), scan.frame_id),
        angle_min=scan.angle_min,
        angle_max=scan.angle_min + scan.angle_increment * (len(ranges) - 1),
        angle_increment=scan.angle_increment,
        time_increment=0.0,
        scan_time=0.0,
        range_min=scan.range_min,
        range_max=scan.range_max,
        ranges=ranges,
        intensities=np.empty(0, np.float32),
    )


def _pose_array(types: dict[str, Any], header: Any, points: Iterable[complex]) -> Any:
    upright = types["Quaternion"](0.0, 0.0, 0.0, 1.0)
    poses = [types["Pose"](types["Point"](p.real, p.imag, 0.0), upright) for p in points]
    return types["PoseArray"](header, poses)
