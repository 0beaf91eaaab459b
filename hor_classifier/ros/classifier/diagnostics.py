"""The node's account of itself: diagnostics, and warnings that do not flood the log."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from contextlib import ExitStack
from statistics import fmean

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node

from hor_classifier.errors import InputError
from hor_classifier.model import Model
from hor_classifier.ros.classifier.queue import Inbox
from hor_classifier.ros.process import STEADY

MAX_SILENCE = 3.0  # s without a message, after which a topic is reported
WARNING_PERIOD = 10.0  # s between logged warnings of one kind


class Health:
    """Collects figures and problems; each report publishes those since the last."""

    def __init__(self, node: Node, inbox: Inbox) -> None:
        self._node, self._inbox = node, inbox
        self._entities = ExitStack()
        self._model = self._input_type = ""
        self._heard_at: dict[str, float] = {}
        self._warned_at: dict[str, float] = {}
        self._processed = self._rejected = 0
        self._begin_period()

    def name_model(self, source: str, model: Model) -> None:
        self._model = f"{source} ({model.classifier_name}, {len(model.feature_names)} features)"
        note = "" if model.grouping else "; it has no people stage, so no people are published"
        self._node.get_logger().info(f"using the model {self._model}{note}")

    def start(self, topics: Iterable[str], message_type: type) -> None:
        """Expect messages on these topics, and report once a second."""
        node = self._node
        self._publisher = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._entities.callback(node.destroy_publisher, self._publisher)
        self._entities.callback(
            node.destroy_timer, node.create_timer(1, self._report, clock=STEADY)
        )
        self._heard_at = dict.fromkeys(topics, time.monotonic())
        self._input_type = f"sensor_msgs/msg/{message_type.__name__}"
        self._begin_period()

    def stop(self) -> None:
        self._entities.close()

    def heard(self, topic: str) -> None:
        self._heard_at[topic] = time.monotonic()
        self._received += 1

    def processed(self, latency: float) -> None:
        self._processed += 1
        self._latencies.append(latency)

    def rejected(self, frame_id: str, error: Exception) -> None:
        self._rejected += 1
        reason = error if isinstance(error, InputError) else repr(error)
        self.warn("rejected", f"rejected a message from the frame {frame_id!r:.80}: {reason}")

    def warn(self, kind: str, text: str) -> None:
        self._problems[kind] = text
        if time.monotonic() - self._warned_at.get(kind, -math.inf) >= WARNING_PERIOD:
            self._warned_at[kind] = time.monotonic()
            self._node.get_logger().warning(text)

    def _report(self) -> None:
        now = time.monotonic()
        if silent := [topic for topic, at in self._heard_at.items() if now - at > MAX_SILENCE]:
            self.warn("silence", self._describe_silence(silent))
        if dropped := self._inbox.dropped - self._dropped_before:
            self.warn("behind", f"falling behind: dropped {dropped} scans")
        latencies = self._latencies or [math.nan]
        values = {
            "model": self._model,
            "input rate (Hz)": f"{self._received / (now - self._began):.1f}",
            "mean latency (ms)": f"{1000 * fmean(latencies):.2f}",
            "max latency (ms)": f"{1000 * max(latencies):.2f}",
            "processed": self._processed,
            "dropped": self._inbox.dropped,
            "rejected": self._rejected,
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
        self._received = 0
        self._dropped_before = self._inbox.dropped
        self._latencies: list[float] = []
        self._problems: dict[str, str] = {}

    def _describe_silence(self, topics: list[str]) -> str:
        node = self._node
        own = {publisher.topic_name for publisher in node.publishers}
        published = [
            name
            for name, types in node.get_topic_names_and_types()
            if self._input_type in types and name not in own and node.count_publishers(name)
        ]
        return (
            f"waiting for messages on {', '.join(map(node.resolve_topic_name, topics))}; "
            f"topics of type {self._input_type} that exist: {', '.join(published) or 'none'}"
        )
