"""The floor for any Python node: it republishes each scan untouched."""

import sys

import rclpy
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

from hor_classifier.ros import process


def echo() -> None:
    node = rclpy.create_node("hor_classifier")  # It stands in for that node.
    publisher = node.create_publisher(LaserScan, "echoed", 10)
    node.create_subscription(LaserScan, "scan", publisher.publish, qos_profile_sensor_data)
    process.spin(node)


if __name__ == "__main__":
    sys.exit(process.run("echo", echo, endless=True))
