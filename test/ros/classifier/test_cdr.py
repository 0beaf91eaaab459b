"""Each form is checked against rclpy's own, with names of every length modulo 8."""

import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("rclpy")

from geometry_msgs.msg import PoseArray, TransformStamped
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import LaserScan, PointCloud2

from hor_classifier import Scan
from hor_classifier.perception.cloud import FIELD_TYPES, read_cloud
from hor_classifier.perception.scan import stamp_of
from hor_classifier.perception.transforms import links_in
from hor_classifier.ros.classifier import cdr
from hor_classifier.ros.client import scan_message

NAMES = st.text("ab/é", max_size=12)
STAMPS = st.integers(-(2**31) * 10**9, 2**31 * 10**9 - 1)
FLOATS = st.floats(-1e6, 1e6, width=32)
POSES = st.lists(FLOATS, min_size=7, max_size=7)


@given(st.lists(st.floats(width=32), max_size=9), st.tuples(*[FLOATS] * 4), STAMPS, NAMES, FLOATS)
def test_scans(ranges, limits, stamp_ns, frame_id, time_increment):
    message = scan_message(Scan(ranges, *limits, stamp_ns, frame_id, time_increment))
    ours, theirs = cdr.decode_scan(serialize_message(message)), Scan.from_message(message)
    assert ours.ranges.tobytes() == theirs.ranges.tobytes()
    assert vars(ours) | {"ranges": None} == vars(theirs) | {"ranges": None}


def test_a_scan_from_a_big_endian_machine():
    data = bytes(4) + struct.pack(">iII4s7fI2fI", 1, 2, 2, b"a", *range(7), 2, 1.5, 2.5, 0)
    ours, theirs = cdr.decode_scan(data), Scan.from_message(deserialize_message(data, LaserScan))
    assert ours.ranges.tolist() == theirs.ranges.tolist() == [1.5, 2.5]
    assert vars(ours) | {"ranges": None} == vars(theirs) | {"ranges": None}


@given(st.lists(st.tuples(STAMPS, NAMES, NAMES, POSES), max_size=4))
def test_transforms(links):
    message = pytest.importorskip("tf2_msgs.msg").TFMessage()
    for stamp_ns, parent, child, pose in links:
        message.transforms.append(each := TransformStamped(child_frame_id=child))
        each.header.frame_id = parent
        each.header.stamp.sec, each.header.stamp.nanosec = divmod(stamp_ns, 10**9)
        shift, turn = each.transform.translation, each.transform.rotation
        shift.x, shift.y, shift.z, turn.x, turn.y, turn.z, turn.w = pose
    assert cdr.decode_links(serialize_message(message)) == list(links_in(message))


@given(
    STAMPS,
    NAMES,
    st.dictionaries(NAMES.filter(bool), st.sampled_from(list(FIELD_TYPES.values())), min_size=1),
    st.integers(0, 3),
)
def test_clouds(stamp_ns, frame_id, fields, count):
    cloud = np.arange(count).astype([(name, f"<{code}") for name, code in fields.items()])
    message = deserialize_message(cdr.encode_cloud(stamp_ns, frame_id, cloud), PointCloud2)
    assert (stamp_of(message), message.header.frame_id) == (stamp_ns, frame_id)
    assert (read_cloud(message).dtype, read_cloud(message).tolist()) == (
        cloud.dtype,
        cloud.tolist(),
    )
    assert (message.height, message.row_step, message.is_dense) == (1, cloud.nbytes, False)


@given(STAMPS, NAMES, st.lists(POSES, max_size=3))
def test_poses(stamp_ns, frame_id, poses):
    message = deserialize_message(cdr.encode_poses(stamp_ns, frame_id, poses), PoseArray)
    assert (stamp_of(message), message.header.frame_id) == (stamp_ns, frame_id)
    halves = [(pose.position, pose.orientation) for pose in message.poses]
    assert [[p.x, p.y, p.z, q.x, q.y, q.z, q.w] for p, q in halves] == poses
