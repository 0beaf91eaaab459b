"""The busiest messages in CDR, the form that rclpy's raw subscriptions and publishers use.

Building and converting their Python objects would take longer than finding the people.
After a 4-byte preamble, each number is aligned to its size; strings and lists begin with a length.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from struct import pack, unpack_from

import numpy as np

from hor_classifier.perception.cloud import FIELD_TYPES, Cloud
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.transforms import Link, normalised

LITTLE_ENDIAN = b"\0\1\0\0"
PREAMBLE = len(LITTLE_ENDIAN)


def decode_scan(data: bytes | bytearray, topic: str = "", received_ns: int = 0) -> Scan:
    """A sensor_msgs/LaserScan, whose ranges are a view of `data`."""
    order = _byte_order(data)
    stamp_ns, frame_id, at = _decode_header(data, order, PREAMBLE)
    first, _, step, time_step, _, near, far, count = unpack_from(order + "7fI", data, at)
    ranges = np.frombuffer(data, order + "f4", count, at + 32)
    return Scan(ranges, first, step, near, far, stamp_ns, frame_id, time_step, topic, received_ns)


def decode_links(data: bytes) -> list[Link]:
    """A tf2_msgs/TFMessage."""
    order, links, at = _byte_order(data), [], PREAMBLE + 4
    for _ in range(unpack_from(order + "I", data, PREAMBLE)[0]):
        stamp_ns, parent, at = _decode_header(data, order, at)
        child, at = _decode_string(data, order, at)
        at += (PREAMBLE - at) % 8
        placement = normalised(*unpack_from(order + "7d", data, at))
        links.append(Link(stamp_ns, parent, child, placement))
        at += 7 * 8
    return links


def encode_cloud(stamp_ns: int, frame_id: str, cloud: Cloud) -> bytes:
    """A sensor_msgs/PointCloud2 of one row, from a little-endian structured array."""
    shape = pack("<2I", 1, len(cloud))
    sizes = pack("<3I", cloud.itemsize, cloud.nbytes, cloud.nbytes)
    header, is_bigendian, is_dense = _encode_header(stamp_ns, frame_id), bytes(4), bytes(1)
    parts = header, shape, _encode_fields(cloud.dtype), is_bigendian, sizes, cloud.tobytes()
    return b"".join(parts) + is_dense


def encode_poses(stamp_ns: int, frame_id: str, poses: Sequence[Sequence[float]]) -> bytes:
    """A geometry_msgs/PoseArray, from each pose's x, y, z, qx, qy, qz and qw."""
    start = _encode_header(stamp_ns, frame_id) + pack("<I", len(poses))
    padding = bytes((PREAMBLE - len(start)) % 8 if poses else 0)
    return b"".join([start, padding, *[pack("<7d", *pose) for pose in poses]])


def _byte_order(data: bytes | bytearray) -> str:
    return "<" if data[1] & 1 else ">"


def _decode_header(data: bytes | bytearray, order: str, at: int) -> tuple[int, str, int]:
    seconds, nanoseconds = unpack_from(order + "iI", data, at)
    return seconds * 10**9 + nanoseconds, *_decode_string(data, order, at + 8)


def _decode_string(data: bytes | bytearray, order: str, at: int) -> tuple[str, int]:
    """The text without its closing zero, and the next multiple of 4 after it."""
    end = at + 4 + unpack_from(order + "I", data, at)[0]
    return data[at + 4 : end - 1].decode(errors="replace"), end + -end % 4


def _encode_header(stamp_ns: int, frame_id: str) -> bytes:
    return LITTLE_ENDIAN + pack("<iI", *divmod(stamp_ns, 10**9)) + _encode_string(frame_id)


@lru_cache(maxsize=64)
def _encode_string(text: str) -> bytes:
    encoded = text.encode() + b"\0"
    return pack("<I", len(encoded)) + encoded + bytes(-len(encoded) % 4)


@lru_cache(maxsize=16)
def _encode_fields(layout: np.dtype[np.void]) -> bytes:
    datatypes = {code: datatype for datatype, code in FIELD_TYPES.items()}
    fields = [
        _encode_string(name) + pack("<IB3xI", offset, datatypes[dtype.str[1:]], 1)
        for name, (dtype, offset, *_) in (layout.fields or {}).items()
    ]
    return pack("<I", len(fields)) + b"".join(fields)
