"""The other side of the topics: start a classifier node, and send it scans."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import time
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
import rclpy
from geometry_msgs.msg import PoseArray
from rcl_interfaces.srv import ListParameters
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import LaserScan

from hor_classifier.perception.scan import Scan

PATIENCE = 30.0  # s
CLASSIFIER = ("-m", "hor_classifier.ros", "classifier_node")


def people_heard(scans: Iterable[Scan], model_file: str) -> Iterator[list[complex]]:
    """Where a new node finds people in each scan, played as fast as it answers."""
    model = f"model_file:={json.dumps(model_file, ensure_ascii=False)}"  # ROS reads it as YAML.
    # Its warnings, of outputs that are off and of a wait for scans, do not apply to this use.
    arguments = ("-p", model, "--log-level", "error")
    with isolated_ros() as namespace, node_process("-r", f"__ns:={namespace}", *arguments):
        client = Client(namespace)
        heard = client.listen("hor_classifier/people", PoseArray)
        client.connect(client.scanner)
        for scan in scans:
            people = client.ask(client.scanner, scan_message(scan), heard)
            heard.clear()
            yield [complex(pose.position.x, pose.position.y) for pose in people.poses]


@contextmanager
def isolated_ros() -> Iterator[str]:
    """Start ROS on this machine alone, and give a namespace in which no robot listens."""
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield f"/hor_{os.getpid()}"
    finally:
        rclpy.shutdown()


@contextmanager
def node_process(
    *ros_args: str, program: Sequence[str] = CLASSIFIER, log: IO[Any] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a node in a process of its own, and end it as Ctrl-C would."""
    command = [sys.executable, *program, "--ros-args", *ros_args]
    with subprocess.Popen(command, stderr=log) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


def scan_message(scan: Scan) -> LaserScan:
    ranges = array("f", np.asarray(scan.ranges, np.float32).tobytes())
    message = LaserScan(
        angle_min=float(scan.angle_min),
        angle_max=float(scan.angle_min + scan.angle_increment * (len(ranges) - 1)),
        angle_increment=float(scan.angle_increment),
        range_min=float(scan.range_min),
        range_max=float(scan.range_max),
        ranges=ranges,
    )
    message.header.frame_id = scan.frame_id
    message.header.stamp.sec, message.header.stamp.nanosec = divmod(scan.stamp_ns, 10**9)
    return message


class Client(Node):
    """Plays a best-effort scanner on `scan` to the node named `peer`, and hears its answers."""

    def __init__(self, namespace: str, peer: str = "hor_classifier") -> None:
        super().__init__(
            "client", namespace=namespace, enable_rosout=False, start_parameter_services=False
        )
        self.peer = peer
        self.scanner = self.create_publisher(LaserScan, "scan", qos_profile_sensor_data)

    def subscribe(self, topic: str, message_type: type, callback: Callable[[Any], object]) -> None:
        subscription = self.create_subscription(message_type, topic, callback, 1000)
        self.wait(lambda: self.count_publishers(subscription.topic_name), f"a publisher of {topic}")

    def listen(self, topic: str, message_type: type) -> list[Any]:
        """The list to which that topic's messages are added."""
        heard: list[Any] = []
        self.subscribe(topic, message_type, heard.append)
        return heard

    def connect(self, publisher: Any) -> None:
        """Wait until the publisher's messages are delivered, and the answers to them too."""
        self.wait(publisher.get_subscription_count, f"a subscriber of {publisher.topic_name}")
        self.handshake()

    def handshake(self) -> None:
        """Wait until the node knows this one's topics, as it must once it answers a newer client.

        Each side discovers the other in its own time, and what is sent before that is lost.
        """
        caller = self.create_client(ListParameters, f"{self.peer}/list_parameters")
        self.wait(caller.service_is_ready, "the node's services")

        def is_answered() -> bool:
            answer = caller.call_async(ListParameters.Request())
            rclpy.spin_until_future_complete(self, answer, timeout_sec=1.0)
            return bool(answer.done())

        self.wait(is_answered, "the node's services to answer")
        self.destroy_client(caller)

    def ask(self, publisher: Any, message: Any, heard: list[Any]) -> Any:
        """Publish a message, and return the next one `heard`."""
        count = len(heard)
        publisher.publish(message)
        self.wait(lambda: len(heard) > count, "the node's answer")
        return heard[count]

    def wait(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited {PATIENCE:.0f} s in vain for {what}")
            rclpy.spin_once(self, timeout_sec=0.05)
