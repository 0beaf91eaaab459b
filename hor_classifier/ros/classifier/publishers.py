"""The classifier node's output topics. Each is computed only while it has a subscriber."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from operator import attrgetter
from typing import Any, NamedTuple

from rclpy.node import Node

from hor_classifier.ros.classifier import messages
from hor_classifier.ros.classifier.messages import ProcessedScan
from hor_classifier.ros.classifier.topics import advertise

DEPTH = 100  # Reliable, and deep enough for the burst that follows a pause.


class Output(NamedTuple):
    topic: str
    package: str
    type_name: str
    build: Callable[[ProcessedScan], Any]
    applies: Callable[[ProcessedScan], bool] = attrgetter("has_people")

    @property
    def message_type(self) -> Any:
        return getattr(import_module(f"{self.package}.msg"), self.type_name)


OUTPUTS = [
    Output("~/posteriors", "sensor_msgs", "PointCloud2", messages.posteriors, bool),
    Output("~/people", "geometry_msgs", "PoseArray", messages.people),
    Output("~/people_cloud", "sensor_msgs", "PointCloud2", messages.people_cloud),
    Output("~/tracks", "sensor_msgs", "PointCloud2", messages.tracks),
    Output("~/social_people", "people_msgs", "People", messages.social_people),
    Output("~/detections", "vision_msgs", "Detection3DArray", messages.detections),
    Output(
        "~/scan_without_people",
        "sensor_msgs",
        "LaserScan",
        messages.scan_without_people,
        attrgetter("has_beams"),
    ),
    Output("~/features", "sensor_msgs", "PointCloud2", messages.features, bool),
    Output("~/markers", "visualization_msgs", "MarkerArray", messages.markers),
]


def available_outputs() -> list[Output]:
    return [output for output in OUTPUTS if find_spec(output.package)]


class Publishers:
    """One for each output whose messages are installed, in the order in which they are served."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._publishers = []
        available = available_outputs()
        for output in OUTPUTS:
            if output in available:
                publisher = advertise(node, output.message_type, output.topic, DEPTH)
                self._publishers.append((output, publisher))
            else:
                node.get_logger().info(f"{output.package} is missing, so {output.topic} is off")

    def publish(self, processed: ProcessedScan) -> None:
        for output, publisher in self._publishers:
            if publisher.get_subscription_count() and output.applies(processed):
                publisher.publish(output.build(processed))

    def close(self) -> None:
        for _, publisher in self._publishers:
            self._node.destroy_publisher(publisher)
