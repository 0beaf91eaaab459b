import subprocess
import sys
from pathlib import Path
from select import select

import pytest
import yaml

pytest.importorskip("rclpy")

from hor_classifier.ros.classifier.messages import RINGS_ABOVE_FLOOR
from hor_classifier.ros.classifier.publishers import OUTPUTS
from hor_classifier.ros.client import scan_message

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_consumer_prints_the_likely_segments(start_node, scans, expect):
    pytest.importorskip("sensor_msgs_py")
    node = start_node(model_file="single_scan")
    segments = expect(scans[-1:], "single_scan")[0].segments
    expected = [f"x={x:.2f}" for x in segments.x[segments.probability >= 0.5]]
    script = [sys.executable, EXAMPLES / "read_posteriors.py"]
    command = [*script, "--ros-args", "-r", f"__ns:={node.client.get_namespace()}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as consumer:

        def has_printed():
            node.client.scanner.publish(scan_message(scans[-1]))
            return select([consumer.stdout], [], [], 0.1)[0]

        try:
            node.client.wait(has_printed, "the consumer")
            printed = [consumer.stdout.readline().split()[1] for _ in expected]
        finally:
            consumer.kill()  # rclpy.spin now and then sleeps through a signal.
    assert printed == expected


def test_the_nav2_snippet_keeps_the_scan_and_reads_a_topic_that_exists():
    snippet = yaml.safe_load((EXAMPLES / "nav2.yaml").read_text())
    layer = snippet["local_costmap"]["local_costmap"]["ros__parameters"]["obstacle_layer"]
    monitor = snippet["collision_monitor"]["ros__parameters"]
    types = {out.topic.replace("~", "/hor_classifier"): out.message_type for out in OUTPUTS}
    assert layer["observation_sources"].split() == monitor["observation_sources"]
    for sources in layer, monitor:
        assert sources["scan"]["topic"] == "/scan"
        assert types[sources["people"]["topic"]].__name__ == layer["people"]["data_type"]
    assert (
        monitor["people"]["min_height"] < min(RINGS_ABOVE_FLOOR) < monitor["people"]["max_height"]
    )
