"""The other side of the topics: start a classifier node, send it scans, and listen."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import time
from array import array
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any
from unittest.mock import patch

import numpy as np
import rclpy
from geometry_msgs.msg import PoseArray
from rcl_interfaces.srv import ListParameters
from rclpy.exceptions import NameValidationException
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import LaserScan, PointCloud2

from hor_classifier.errors import InputError
from hor_classifier.perception.scan import Scan

PATIENCE = 30.0  # s
CLASSIFIER = ("-m", "hor_classifier.ros", "classifier_node")
GLOBAL_TOPICS = ("tf", "tf_static", "clock", "diagnostics")
DOMAINS = range(1, 102)  # those whose ports are safe on Linux, without the default


def people_heard(scans: Iterable[Scan], model_file: str) -> Iterator[list[complex]]:
    """Where a new node finds people in each scan, played as fast as it answers."""
    model = f"model_file:={json.dumps(model_file, ensure_ascii=False)}"  # ROS reads it as YAML.
    # Its warnings, as of a wait for scans, do not apply to this use.
    arguments = ("-p", model, "--log-level", "error")
    with isolated_ros() as namespace, node_process(namespace, *arguments):
        client = Client(namespace)
        heard = client.listen("hor_classifier/people", PoseArray)
        client.connect(client.scanner)
        for scan in scans:
            people = client.ask(client.scanner, scan_message(scan), heard)
            heard.clear()
            yield [complex(pose.position.x, pose.position.y) for pose in people.poses]


def overhear(topic: str, period: float) -> Generator[tuple[list[PointCloud2], list[str]]]:
    """For each period, the clouds that came on a running robot's topic, and its topics' names."""
    with _ros():
        node = Node(f"hor_watch_{os.getpid()}", enable_rosout=False, start_parameter_services=False)
        heard: list[PointCloud2] = []
        try:
            # Best effort, so that a slow terminal never holds the robot up.
            node.create_subscription(PointCloud2, topic, heard.append, qos_profile_sensor_data)
        except NameValidationException as error:
            raise InputError(f"{topic!r} is not the name of a topic") from error
        while True:
            due = time.monotonic() + period
            while (left := due - time.monotonic()) > 0:
                rclpy.spin_once(node, timeout_sec=left)
            names = (name for name, _ in node.get_topic_names_and_types())
            yield heard.copy(), [name for name in names if node.count_publishers(name)]
            heard.clear()


def isolated_environment() -> dict[str, str]:
    """Variables that keep ROS on this machine, and out of the domain of a robot running on it."""
    usual = os.environ.get("ROS_DOMAIN_ID")
    domains = [domain for domain in map(str, DOMAINS) if domain != usual]
    variables = {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "ROS_DOMAIN_ID": domains[os.getpid() % len(domains)],
    }
    if os.environ.get("ROS_DISTRO") == "humble":  # It knows no range, and the others warn of this.
        variables["ROS_LOCALHOST_ONLY"] = "1"
    return variables


@contextmanager
def isolated_ros() -> Iterator[str]:
    """Start ROS where no robot listens, and give a namespace to work in."""
    with patch.dict(os.environ, isolated_environment()), _ros():
        yield f"/hor_{os.getpid()}"


@contextmanager
def node_process(
    namespace: str, *ros_args: str, program: Sequence[str] = CLASSIFIER, log: IO[Any] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a node with all its topics in `namespace`, and end it as Ctrl-C would."""
    rules = [f"__ns:={namespace}", *(f"/{topic}:={topic}" for topic in GLOBAL_TOPICS)]
    remaps = [word for rule in rules for word in ("-r", rule)]
    command = [sys.executable, *program, "--ros-args", *remaps, *ros_args]
    with subprocess.Popen(command, stderr=log) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


@contextmanager
def _ros() -> Iterator[None]:
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield
    finally:
        rclpy.shutdown()


def scan_message(scan: Scan) -> LaserScan:
    ranges = array("f", np.asarray(scan.ranges, np.float32).tobytes())
    message = LaserScan(
        angle_min=float(scan.angle_min),
        angle_max=float(scan.angle_min + scan.angle_increment * (len(ranges) - 1)),
        angle_increment=float(scan.angle_increment),
        time_increment=float(scan.time_increment),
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
