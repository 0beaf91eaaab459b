"""The classifier node's output topics. Each is computed only while it has a subscriber."""

from __future__ import annotations

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, NamedTuple

from geometry_msgs.msg import PoseArray
from rclpy.node import Node
from sensor_msgs.msg import LaserScan, PointCloud2
from visualization_msgs.msg import MarkerArray

from hor_classifier.ros.classifier import messages
from hor_classifier.ros.classifier.markers import markers
from hor_classifier.ros.classifier.report import Findings

DEPTH = 100  # Reliable, and deep enough for the burst that follows a pause.


class Output(NamedTuple):
    topic: str
    message_type: type
    build: Callable[[Findings], Any]
    applies: Callable[[Findings], bool] = lambda _: True


OUTPUTS = [
    Output("~/posteriors", PointCloud2, messages.posteriors),
    Output("~/people", PoseArray, messages.people, Findings.has_people),
    Output("~/people_cloud", PointCloud2, messages.people_cloud, Findings.has_people),
    Output("~/tracks", PointCloud2, messages.tracks, Findings.has_people),
    Output("~/scan_without_people", LaserScan, messages.scan_without_people, Findings.has_beams),
    Output("~/features", PointCloud2, messages.features),
    Output("~/markers", MarkerArray, markers, Findings.has_people),
]


class Outputs:
    """The publishers, in the order in which they are served."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._publishers = [
            (output, node.create_publisher(output.message_type, output.topic, DEPTH))
            for output in available_outputs()
        ]
        if not find_spec("vision_msgs"):
            node.get_logger().warning("vision_msgs is missing, so ~/detections is off", once=True)

    def publish(self, findings: Findings) -> None:
        for output, publisher in self._publishers:
            if publisher.get_subscription_count() and output.applies(findings):
                publisher.publish(output.build(findings))

    def close(self) -> None:
        for _, publisher in self._publishers:
            self._node.destroy_publisher(publisher)


def available_outputs() -> list[Output]:
    if not find_spec("vision_msgs"):
        return OUTPUTS
    from vision_msgs.msg import Detection3DArray

    from hor_classifier.ros.classifier.detections import detections

    return [*OUTPUTS, Output("~/detections", Detection3DArray, detections, Findings.has_people)]
