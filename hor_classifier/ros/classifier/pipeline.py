"""What a configured classifier node does with each message: convert, classify, publish."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING, Any

from rclpy.exceptions import NameValidationException
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription
from rclpy.validate_topic_name import validate_topic_name
from sensor_msgs.msg import LaserScan, PointCloud2

from hor_classifier.detector import Detector
from hor_classifier.errors import InputError
from hor_classifier.perception.cloud import observation_from_cloud
from hor_classifier.perception.scan import Scan
from hor_classifier.ros.classifier.diagnostics import Health
from hor_classifier.ros.classifier.publishers import Outputs
from hor_classifier.ros.classifier.queue import CAPACITY, Arrival, Inbox
from hor_classifier.ros.classifier.report import Findings
from hor_classifier.ros.classifier.settings import Settings, model_parameters
from hor_classifier.ros.parameters import overrides
from hor_classifier.ros.process import STEADY

if TYPE_CHECKING:
    from hor_classifier.ros.classifier.tf import Locator

# Sensor-data QoS, but deep: the inbox decides what to drop, and counts it.
INPUT_QOS = QoSProfile(depth=CAPACITY, reliability=ReliabilityPolicy.BEST_EFFORT)
RETRY_PERIOD = 0.005  # s between looks for a late transform


class Pipeline:
    """Owns every ROS entity that the node creates. It reads its input from `start` to `stop`."""

    def __init__(self, node: Node, settings: Settings, detector: Detector) -> None:
        self._node = node
        self._input_type = LaserScan if settings.input == "scan" else PointCloud2
        self._topics = _input_topics(node, settings)
        self._inbox = Inbox()
        self._health = Health(node, self._inbox)
        self._locator = _make_locator(node, settings, self._health)
        self._outputs = Outputs(node)
        self._subscriptions: list[Subscription] = []
        self._retry = node.create_timer(RETRY_PERIOD, self._work, clock=STEADY)
        self._retry.cancel()
        self._use(settings, detector)

    def start(self) -> None:
        self._subscriptions = [
            self._node.create_subscription(
                self._input_type, topic, partial(self._on_message, topic), INPUT_QOS
            )
            for topic in self._topics
        ]
        self._health.start(self._topics, self._input_type)

    def stop(self) -> None:
        while self._subscriptions:
            self._node.destroy_subscription(self._subscriptions.pop())
        self._inbox.clear()
        self._retry.cancel()
        self._health.stop()

    def close(self) -> None:
        self.stop()
        self._node.destroy_timer(self._retry)
        self._outputs.close()
        if self._locator:
            self._locator.close()

    def update(self, settings: Settings, detector: Detector | None) -> None:
        """Take on new live settings, and a new detector if one is given."""
        self._work(skip=False)  # Scans that came while a model loaded are late, but not lost.
        self._settings = settings
        self._detector.prior = settings.prior or None
        if detector:
            self._use(settings, detector)

    def _use(self, settings: Settings, detector: Detector) -> None:
        self._settings, self._detector = settings, detector
        inline = model_parameters(overrides(self._node))
        source = "from the parameters" if inline else settings.model_file or "default"
        self._health.name_model(source, detector.model)

    def _on_message(self, topic: str, message: Any) -> None:
        self._accept(topic, message)
        self._work()

    def _accept(self, topic: str, message: Any) -> None:
        self._health.heard(topic)
        self._inbox.put(message)

    def _work(self, skip: bool = True) -> None:
        # The executor hands over one message at a time, which would hide how far behind we are.
        for topic, subscription in zip(self._topics, self._subscriptions, strict=False):
            with subscription.handle:
                for _ in range(CAPACITY):
                    if not (taken := subscription.handle.take_message(self._input_type, False)):
                        break
                    self._accept(topic, taken[0])
        self._inbox.serve(self._is_ready, self._process, skip)
        if self._locator:
            (self._retry.reset if self._inbox else self._retry.cancel)()

    def _is_ready(self, arrival: Arrival) -> bool:
        return (
            self._locator is None
            or time.monotonic() - arrival.time >= self._settings.transform_timeout
            or self._locator.is_ready(arrival.message.header)
        )

    def _process(self, arrival: Arrival) -> None:
        message, detector, pose = arrival.message, self._detector, None
        if self._locator:
            pose = self._locator.scanner_pose(message.header)
            detector.occupancy = self._locator.occupancy(message.header)
        try:
            if self._input_type is LaserScan:
                result = detector.detect(Scan.from_message(message), pose)
            else:
                result = detector.classify(observation_from_cloud(message), pose)
            placed = self._locator is None or pose is not None
            self._outputs.publish(Findings(message, detector.model, result, self._settings, placed))
        except Exception as error:  # Whatever one message does, the robot needs the next.
            self._health.rejected(message.header.frame_id, error)
        else:
            self._health.processed(time.monotonic() - arrival.time)


def _input_topics(node: Node, settings: Settings) -> list[str]:
    """Checked here, since rclpy would hide the reason if subscribing failed on activation."""
    topics = settings.scan_topics if settings.input == "scan" else (settings.features_topic,)
    if not any(topics):
        name = "scan_topics" if settings.input == "scan" else "features_topic"
        raise InputError(f"{name} names no topic")
    try:
        for topic in filter(None, [*topics, settings.map_topic]):
            validate_topic_name(topic)
    except NameValidationException as error:
        raise InputError(str(error)) from error
    return list({node.resolve_topic_name(topic): topic for topic in topics}.values())


def _make_locator(node: Node, settings: Settings, health: Health) -> Locator | None:
    if not settings.target_frame:
        if settings.map_topic:
            raise InputError("map_topic needs a target_frame, in which to place scans on the map")
        return None
    try:
        from hor_classifier.ros.classifier.tf import Locator
    except ModuleNotFoundError as error:
        raise InputError(f"target_frame needs {error.name}, which is not installed") from error
    return Locator(node, settings.target_frame, settings.map_topic, health)
