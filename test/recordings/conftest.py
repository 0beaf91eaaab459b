import numpy as np
import pytest
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

START = 1_700_000_000_123_456_789
PERIOD = 100_000_000


class Bags:
    """Makes messages, and bags of them in any format, without the package's own writer."""

    def __init__(self, folder, ros1=False):
        self.folder, self.ros1 = folder, ros1
        self.store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_HUMBLE)
        if ros1:
            definition = "geometry_msgs/TransformStamped[] transforms"
            self.store.register(get_types_from_msg(definition, "tf2_msgs/msg/TFMessage"))

    def new(self, name, /, **given):
        """A message in which every field that is not given is zero or empty."""
        name = name.replace("/", "/msg/") if name.count("/") == 1 else name
        for field, (kind, detail) in self.store.fielddefs[name][1]:
            if field in given:
                continue
            if kind.name == "NAME":
                given[field] = self.new(detail)
            elif kind.name == "BASE":
                given[field] = "" if detail[0] == "string" else 0
            else:
                given[field] = [] if detail[0][0].name == "NAME" else np.empty(0, detail[0][1][0])
        return self.store.types[name](**given)

    def stamp(self, index):
        return START + round(index * PERIOD)

    def header(self, index, frame):
        """Stamped like scan `index`, or with zero for None."""
        sec, nanosec = divmod(0 if index is None else self.stamp(index), 10**9)
        stamp = self.new("builtin_interfaces/Time", sec=sec, nanosec=nanosec)
        return self.new("std_msgs/Header", stamp=stamp, frame_id=frame)

    def scans(self, count, frame="laser"):
        return [
            self.new(
                "sensor_msgs/LaserScan",
                header=self.header(index, frame),
                angle_increment=0.01,
                range_max=30.0,
                ranges=np.full(50, 1.0 + index, np.float32),
            )
            for index in range(count)
        ]

    def point(self, at):
        return self.new("geometry_msgs/Point", x=at.real, y=at.imag)

    def pose(self, at):
        return self.new("geometry_msgs/Pose", position=self.point(at))

    def poses(self, index, *points, frame="laser"):
        header, poses = self.header(index, frame), [self.pose(at) for at in points]
        return self.new("geometry_msgs/PoseArray", header=header, poses=poses)

    def tf(self, index, parent, child, at=0j, rotation=(0, 0, 0, 1)):
        transform = self.new(
            "geometry_msgs/Transform",
            translation=self.new("geometry_msgs/Vector3", x=at.real, y=at.imag),
            rotation=self.store.types["geometry_msgs/msg/Quaternion"](*rotation),
        )
        stamped = self.new(
            "geometry_msgs/TransformStamped",
            header=self.header(index, parent),
            child_frame_id=child,
            transform=transform,
        )
        return self.new("tf2_msgs/TFMessage", transforms=[stamped])

    def write(self, topics, name="bag", storage="MCAP", compression=None):
        path = self.folder / name
        if self.ros1:
            writer, serialize = rosbag1.Writer(path), self.store.serialize_ros1
            if compression:
                writer.set_compression(writer.CompressionFormat[compression])
        else:
            writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage])
            serialize = self.store.serialize_cdr
            if compression:
                mode = rosbag2.CompressionMode[compression]
                writer.set_compression(mode, rosbag2.CompressionFormat.ZSTD)
        with writer:
            for topic, messages in topics.items():
                kind = messages[0].__msgtype__ if messages else "sensor_msgs/msg/LaserScan"
                connection = writer.add_connection(topic, kind, typestore=self.store)
                for index, message in enumerate(messages):
                    writer.write(connection, self.stamp(index), serialize(message, kind))
        return path


@pytest.fixture
def bags(tmp_path):
    return Bags(tmp_path)


@pytest.fixture
def ros1_bags(tmp_path):
    return Bags(tmp_path, ros1=True)
