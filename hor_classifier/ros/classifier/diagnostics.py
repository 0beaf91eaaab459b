"""The node's account of itself: diagnostics, and warnings that do not flood the log."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack
from statistics import fmean

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node

from hor_classifier.errors import InputError
from hor_classifier.model import Model
from hor_classifier.result import Result
from hor_classifier.ros.classifier.queue import QueuedScan, ScanQueue
from hor_classifier.ros.classifier.topics import advertise
from hor_classifier.ros.process import STEADY

MAX_SILENCE = 3.0  # s without a message, after which a topic is reported
WARNING_PERIOD = 10.0  # s between logged warnings of one kind
MAX_NOTICES = 5
MIN_CONFIDENCE = 0.5  # from which the robot's own motion counts as known
UNKNOWN_MOTION = (
    "the robot's own motion is unknown, so people's velocities are too; "
    "set odom_frame to the frame of its wheel odometry"
)


class Diagnostics:
    """Collects figures and problems; each report publishes those since the last."""

    def __init__(self, node: Node, queue: ScanQueue) -> None:
        self._node, self._queue = node, queue
        self._entities = ExitStack()
        self._model = self._input_type = ""
        self._heard_at: dict[str, float] = {}
        self._warned_at: dict[str, float] = {}
        self._notices: deque[str] = deque(maxlen=MAX_NOTICES)
        self._processed = self._rejected = 0
        self._begin_period()

    def name_model(self, source: str, model: Model) -> None:
        self._model = f"{source} ({model.classifier_name}, {len(model.feature_names)} features)"
        note = "" if model.grouping else "; it has no people stage, so no people are published"
        self._node.get_logger().info(f"using the model {self._model}{note}")

    def start(self, topics: Iterable[str], message_type: type) -> None:
        """Expect messages on these topics, and report once a second."""
        node = self._node
        self._publisher = advertise(node, DiagnosticArray, "/diagnostics", 10)
        self._entities.callback(node.destroy_publisher, self._publisher)
        self._entities.callback(
            node.destroy_timer, node.create_timer(1, self._report, clock=STEADY)
        )
        self._heard_at = dict.fromkeys(topics, time.monotonic())
        self._input_type = message_type.__name__
        self._begin_period()

    def stop(self) -> None:
        self._entities.close()

    def heard(self, topic: str) -> None:
        self._heard_at[topic] = time.monotonic()
        self._received += 1

    def processed(self, queued: QueuedScan, result: Result) -> None:
        self._processed += 1
        self._latencies.append(time.monotonic() - queued.taken)
        self._with_wheels += queued.odometry is not None
        if odometry := result.observation.odometry:
            self._motion_known.append(odometry.confidence >= MIN_CONFIDENCE)
        for notice in result.notices:
            self._notices.append(notice)
            self._problems[notice] = notice
            self._node.get_logger().warning(notice)

    def rejected(self, source: str, error: Exception) -> None:
        self._rejected += 1
        reason = error if isinstance(error, InputError) else repr(error)
        self.warn("rejected", f"rejected a message from {source}: {reason}")

    def warn(self, kind: str, text: str) -> None:
        self._problems[kind] = text
        if time.monotonic() - self._warned_at.get(kind, -math.inf) >= WARNING_PERIOD:
            self._warned_at[kind] = time.monotonic()
            self._node.get_logger().warning(text)

    def _report(self) -> None:
        now = time.monotonic()
        if silent := [topic for topic, at in self._heard_at.items() if now - at > MAX_SILENCE]:
            self.warn("silence", self._describe_silence(silent))
        if dropped := self._queue.dropped - self._dropped_before:
            self.warn("behind", f"falling behind: dropped {dropped} scans")
        # A scanner's first scan cannot show motion.
        if len(self._motion_known) > 1 and not any(self._motion_known):
            self.warn("motion", UNKNOWN_MOTION)
        latencies = self._latencies or [math.nan]
        values = {
            "model": self._model,
            "input rate (Hz)": f"{self._received / (now - self._began):.1f}",
            "mean latency (ms)": f"{1000 * fmean(latencies):.2f}",
            "max latency (ms)": f"{1000 * max(latencies):.2f}",
            "wheel odometry (%)": f"{100 * self._with_wheels / len(latencies):.0f}",
            "own motion known (%)": f"{100 * fmean(self._motion_known or [math.nan]):.0f}",
            "processed": self._processed,
            "dropped": self._queue.dropped,
            "rejected": self._rejected,
            "notices": "; ".join(self._notices),
        }
        level = DiagnosticStatus.WARN if self._problems else DiagnosticStatus.OK
        status = DiagnosticStatus(
            level=DiagnosticStatus.ERROR if self._problems and not self._latencies else level,
            name=f"{self._node.get_fully_qualified_name().lstrip('/')}: detection",
            message="; ".join(self._problems.values()) or "running",
            hardware_id="none",
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(array)
        self._begin_period()

    def _begin_period(self) -> None:
        self._began = time.monotonic()
        self._received = self._with_wheels = 0
        self._dropped_before = self._queue.dropped
        self._latencies: list[float] = []
        self._motion_known: list[bool] = []
        self._problems: dict[str, str] = {}

    def _describe_silence(self, topics: list[str]) -> str:
        existing = ", ".join(self._published(self._input_type)) or "none"
        text = (
            f"waiting for messages on {', '.join(topics)}; "
            f"topics of type sensor_msgs/msg/{self._input_type} that exist: {existing}"
        )
        if self._input_type == "LaserScan" and (clouds := self._published("PointCloud2", False)):
            text += (
                f". For the PointCloud2 on {', '.join(clouds)}, "
                "make a scan with pointcloud_to_laserscan"
            )
        return text

    def _published(self, type_name: str, by_other_classifiers: bool = True) -> list[str]:
        """The topics on which others publish that type."""
        node = self._node
        names = [name for name, _ in node.get_topic_names_and_types()]
        skipped = {publisher.topic_name for publisher in node.publishers}
        if not by_other_classifiers:
            skipped.update(n for n in names if f"{n.rpartition('/')[0]}/posteriors" in names)
        return [
            name
            for name in names
            if name not in skipped
            and f"sensor_msgs/msg/{type_name}"
            in [each.topic_type for each in node.get_publishers_info_by_topic(name)]
        ]
