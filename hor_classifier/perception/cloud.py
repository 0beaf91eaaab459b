"""PointCloud2 as a numpy structured array, for messages from rclpy and rosbags alike."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hor_classifier.arrays import Points
from hor_classifier.errors import InputError
from hor_classifier.perception.observation import Observation, Odometry
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import MAX_BEAMS, stamp_of

Cloud = NDArray[np.void]

# The datatypes of sensor_msgs/PointField.
FIELD_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 8: "f8"}
POSITION_FIELDS = ("x", "y", "z")
ODOMETRY_FIELDS = ("odometry_x", "odometry_y", "odometry_yaw", "odometry_confidence")
VARIANCE_FIELD = "odometry_velocity_variance"


def read_cloud(message: Any) -> Cloud:
    """The points of a PointCloud2 in any layout, with every field that holds a single number."""
    if message.height * message.width > MAX_BEAMS:
        raise InputError(f"the cloud has more than the limit of {MAX_BEAMS:,} points")
    order = ">" if message.is_bigendian else "<"
    fields = [
        field for field in message.fields if field.count <= 1 and field.datatype in FIELD_TYPES
    ]
    try:
        layout = np.dtype(
            {
                "names": [field.name for field in fields],
                "formats": [order + FIELD_TYPES[field.datatype] for field in fields],
                "offsets": [field.offset for field in fields],
                "itemsize": message.point_step,
            }
        )
        shape = (message.height, message.width)
        strides = (max(message.row_step, message.width * message.point_step), message.point_step)
        if len(message.data) < message.height * message.width * message.point_step:
            raise ValueError("its data is shorter than its points")
        return np.ndarray(shape, layout, message.data, strides=strides).ravel()
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"the cloud is malformed: {error}") from error


def make_cloud(
    position: Points, columns: Mapping[str, ArrayLike], types: Mapping[str, str] | None = None
) -> Cloud:
    """Points of `x, y, z` and `columns`: float32, as RViz and PCL expect, but for `types`."""
    layout = [(name, (types or {}).get(name, "<f4")) for name in (*POSITION_FIELDS, *columns)]
    cloud = np.zeros(len(position), layout)
    cloud["x"], cloud["y"] = position.real, position.imag
    for name, values in columns.items():
        cloud[name] = values
    return cloud


def cloud_from_observation(observation: Observation) -> Cloud:
    """A point for each segment, with its features and the scanner's odometry in full precision."""
    columns: dict[str, ArrayLike] = dict(
        zip(observation.names, observation.features.T, strict=True)
    )
    if observation.odometry is not None:
        pose, confidence = observation.odometry
        columns.update(zip(ODOMETRY_FIELDS, (*pose[:3], confidence), strict=True))
        columns[VARIANCE_FIELD] = observation.velocity_variance
    return make_cloud(observation.position, columns, dict.fromkeys(columns, "<f8"))


def observation_from_cloud(message: Any) -> Observation:
    """Read a features cloud. Without `x` and `y` fields, the positions are NaN."""
    cloud = read_cloud(message)
    columns = {name: cloud[name].astype(np.float64) for name in cloud.dtype.names or ()}
    position = np.empty(len(cloud), np.complex128)
    position.real, position.imag, _ = (columns.pop(name, np.nan) for name in POSITION_FIELDS)
    travelled = [columns.pop(name) for name in ODOMETRY_FIELDS if name in columns]
    variances = columns.pop(VARIANCE_FIELD, np.zeros(0))
    variance = float(variances.max(initial=0.0, where=np.isfinite(variances)))
    odometry = None
    if len(cloud) and len(travelled) == len(ODOMETRY_FIELDS) and np.isfinite(travelled).all():
        x, y, yaw, confidence = (float(column[0]) for column in travelled)
        odometry = Odometry(Pose(x, y, yaw), min(max(confidence, 0.0), 1.0))
    features = np.reshape(list(columns.values()), (len(columns), len(cloud))).T
    header = stamp_of(message), message.header.frame_id
    return Observation(
        position, tuple(columns), features, *header, odometry, velocity_variance=variance
    )
