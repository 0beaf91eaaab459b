"""Print the segments that are probably part of a person: `python3 examples/read_posteriors.py`."""

from contextlib import suppress

import rclpy
from rclpy.executors import ExternalShutdownException
from sensor_msgs.msg import PointCloud2
from sensor_msgs_py.point_cloud2 import read_points


def show(cloud: PointCloud2) -> None:
    for x, y, p_person in read_points(cloud, field_names=["x", "y", "p_person"]):
        if p_person >= 0.5:
            print(f"{cloud.header.frame_id}: x={x:.2f} y={y:.2f} p={p_person:.2f}", flush=True)


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("read_posteriors")
    node.create_subscription(PointCloud2, "hor_classifier/posteriors", show, 10)
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
