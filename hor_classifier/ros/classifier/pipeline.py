"""What a configured classifier node does with each message: convert, classify, publish."""

from __future__ import annotations

import time
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from rclpy.exceptions import NameValidationException
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message
from rclpy.validate_topic_name import validate_topic_name
from sensor_msgs.msg import LaserScan, PointCloud2

from hor_classifier.detector import Detector
from hor_classifier.errors import InputError
from hor_classifier.perception.cloud import observation_from_cloud
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scan import Scan
from hor_classifier.ros.classifier.cdr import decode_scan
from hor_classifier.ros.classifier.diagnostics import Diagnostics
from hor_classifier.ros.classifier.messages import ProcessedScan
from hor_classifier.ros.classifier.publishers import Publishers
from hor_classifier.ros.classifier.queue import CAPACITY, QueuedScan, ScanQueue
from hor_classifier.ros.classifier.settings import ClassifierSettings
from hor_classifier.ros.classifier.topics import Gate, Reader
from hor_classifier.ros.process import STEADY

if TYPE_CHECKING:
    from hor_classifier.ros.classifier.tf import TransformListener

# Sensor-data QoS, but deep: the queue decides what to drop, and counts it.
INPUT_QOS = QoSProfile(depth=CAPACITY, reliability=ReliabilityPolicy.BEST_EFFORT)
TIMEOUT_STEP = 0.025  # s between looks at whether a scan has waited long enough for its transform


class Pipeline:
    """Owns every ROS entity that the node creates. It reads its input from `start` to `stop`."""

    def __init__(
        self, node: Node, settings: ClassifierSettings, detector: Detector, source: str
    ) -> None:
        self._node, self._settings = node, settings
        self._input_type = LaserScan if settings.input == "scan" else PointCloud2
        self._topics = _input_topics(node, settings)
        self._readers: list[Reader] = []
        self._queue = ScanQueue()
        self._diagnostics = Diagnostics(node, self._queue)
        self._while_waiting = Gate()  # open while a scan waits for its transform
        self._tf = self._listen_to_transforms()
        self._placing = self._tf if settings.target_frame else None
        self._timer = node.create_timer(TIMEOUT_STEP, self._work, self._while_waiting, STEADY)
        self._publishers = Publishers(node)
        self.use(detector, source)

    def start(self) -> None:
        node, kind = self._node, self._input_type
        self._readers = [
            Reader(node, kind, topic, INPUT_QOS, partial(self._enqueue, name), self._work)
            for name, topic in self._topics.items()
        ]
        self._diagnostics.start(self._topics, kind)

    def stop(self) -> None:
        while self._readers:
            self._readers.pop().close()
        self._queue.clear()
        self._while_waiting.is_open = False
        self._diagnostics.stop()

    def close(self) -> None:
        self.stop()
        self._node.destroy_timer(self._timer)
        self._publishers.close()
        if self._tf:
            self._tf.close()

    def update(self, settings: ClassifierSettings) -> None:
        """Take on new live settings."""
        self._work(skip=False)  # Scans that came while a model loaded are late, but not lost.
        self._settings = settings
        self._detector.prior = settings.prior or None

    def use(self, detector: Detector, source: str) -> None:
        self._detector = detector
        self._diagnostics.name_model(source, detector.model)

    def _enqueue(self, topic: str, message: bytes, received_ns: int) -> None:
        self._diagnostics.heard(topic)
        scan: Scan | Observation
        try:
            if self._input_type is LaserScan:
                scan = decode_scan(message, topic, received_ns or time.time_ns())
                odometry = self._tf.odometry(scan) if self._tf else None
            else:
                scan = observation_from_cloud(deserialize_message(message, PointCloud2))
                odometry = None
        except Exception as error:
            self._diagnostics.rejected(topic, error)
        else:
            self._queue.put(QueuedScan(scan, message, odometry, time.monotonic()))

    def _work(self, skip: bool = True) -> None:
        # The executor hands over one message at a time, which would hide how far behind we are.
        for reader in self._readers:
            reader.drain()
        if self._placing:
            self._placing.catch_up()
        self._queue.serve(self._is_ready, self._process, skip)
        if self._queue and not self._while_waiting.is_open:
            self._timer.reset()
        self._while_waiting.is_open = bool(self._queue)

    def _is_ready(self, queued: QueuedScan) -> bool:
        return (
            self._placing is None
            or time.monotonic() - queued.taken >= self._settings.transform_timeout
            or self._placing.can_place(queued.scan)
        )

    def _process(self, queued: QueuedScan) -> None:
        scan, detector, pose = queued.scan, self._detector, None
        try:
            if self._placing:
                pose = self._placing.scanner_pose(scan)
                detector.occupancy = self._placing.occupancy(scan)
            if isinstance(scan, Scan):
                result = detector.detect(scan, pose, queued.odometry)
            else:
                result = detector.classify(scan, pose)
            placed = self._placing is None or pose is not None
            self._publishers.publish(
                ProcessedScan(queued.message, detector.model, result, self._settings, placed)
            )
        except Exception as error:  # Whatever one message does, the robot needs the next.
            self._diagnostics.rejected(f"the frame {scan.frame_id!r:.80}", error)
        else:
            self._diagnostics.processed(queued, result)

    def _listen_to_transforms(self) -> TransformListener | None:
        settings = self._settings
        if not (settings.target_frame or (settings.odom_frame and settings.input == "scan")):
            return None
        if not find_spec("tf2_msgs"):
            if settings.target_frame:
                raise InputError("target_frame needs tf2_msgs, which is not installed")
            self._node.get_logger().info("tf2_msgs is missing, so scans alone give the motion")
            return None
        from hor_classifier.ros.classifier.tf import TransformListener

        return TransformListener(
            self._node, settings, self._diagnostics, self._while_waiting, self._work
        )


def _input_topics(node: Node, settings: ClassifierSettings) -> dict[str, str]:
    """By full name. Checked here, since rclpy would hide the reason if activation failed."""
    topics = settings.scan_topics if settings.input == "scan" else (settings.features_topic,)
    if not any(topics):
        name = "scan_topics" if settings.input == "scan" else "features_topic"
        raise InputError(f"{name} names no topic")
    if settings.map_topic and not settings.target_frame:
        raise InputError("map_topic needs a target_frame, in which to place scans on the map")
    try:
        for topic in filter(None, [*topics, settings.map_topic]):
            validate_topic_name(topic)
    except NameValidationException as error:
        raise InputError(str(error)) from error
    return {node.resolve_topic_name(topic): topic for topic in topics}
