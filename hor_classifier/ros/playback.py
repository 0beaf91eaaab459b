"""Scans through a real classifier node, for the demo."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

import rclpy
from rclpy.signals import SignalHandlerOptions

from hor_classifier.perception.scan import Scan
from hor_classifier.ros.client import Client, node_process, scan_message


def people_heard(scans: Iterable[Scan], model_file: str) -> Iterator[list[complex]]:
    """Where the node finds people in each scan, played as fast as it answers."""
    # No robot must take these scans for its own.
    namespace = f"/hor_demo_{os.getpid()}"
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        with node_process("-r", f"__ns:={namespace}", "-p", f"model_file:={model_file}"):
            client = Client(namespace)
            heard = client.listen("hor_classifier/people")
            client.connect(client.scanner)
            for scan in scans:
                people = client.ask(client.scanner, scan_message(scan), heard)
                heard.clear()
                yield [complex(pose.position.x, pose.position.y) for pose in people.poses]
    finally:
        rclpy.shutdown()
