import math
import subprocess
import sys
from pathlib import Path
from select import select

import pytest
import yaml

pytest.importorskip("rclpy")

from geometry_msgs.msg import Twist

from hor_classifier.recordings import read_scans, write_bag
from hor_classifier.ros.classifier.messages import RINGS_ABOVE_FLOOR
from hor_classifier.ros.classifier.publishers import OUTPUTS
from hor_classifier.ros.client import node_process, scan_message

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


def example(node, name, *ros_args):
    pytest.importorskip("sensor_msgs_py")
    return node_process(node.client.get_namespace(), *ros_args, program=[EXAMPLES / name])


def await_subscribers(node, count):
    topic = f"{node.client.get_namespace()}/hor_classifier/tracks"
    node.client.wait(lambda: node.client.count_subscribers(topic) == count, "the example")


@pytest.mark.parametrize("ending", ["they vanish", "the scans stop"])
def test_the_follower_drives_at_its_person_and_stops_without_them(
    start_node, replay, walkers, expect, tmp_path, ending
):
    def leader(time):
        return complex(2 + 0.5 * time, 1) if time < 3 else None

    def bystander(time):
        return complex(1.5 + 0.5 * time, -1.5)

    write_bag(bag := tmp_path / "walk", walkers(5 if "vanish" in ending else 3, leader, bystander))
    people = expect(list(read_scans(bag))[:20])[-1].people
    (chosen,) = people.id[(people.y > 0) & (people.probability > 0.5)]
    node = start_node()
    tracks, commands = node.listen("tracks"), []
    with example(node, "follow_person.py", "-p", f"person:={chosen}", "-p", "frame:=laser"):
        node.client.subscribe("cmd_vel", Twist, lambda twist: commands.append((len(tracks), twist)))
        await_subscribers(node, 2)
        with replay(node, bag) as player:
            node.client.wait(lambda: player.poll() is not None, "the bag's end")
        count = len(commands)
        node.client.wait(lambda: len(commands) > count + 10, "commands after the end")
    following = [twist for scans, twist in commands if 20 <= scans < 30]
    assert following
    assert all(0.4 < twist.linear.x <= 0.6 and 0.4 < twist.angular.z < 0.8 for twist in following)
    assert all(twist == Twist() for scans, twist in commands if scans >= 40)
    assert commands[-1][1] == Twist()


def test_the_counter_counts_each_crossing_of_the_line(start_node, replay, walkers, tmp_path, capfd):
    paths = [
        lambda t: complex(1.0 + t, 0.7) if t < 3.5 else complex(4.5, 0.7),  # crosses, going away
        lambda t: complex(max(7.0 - t, 1.0), -0.7) if t > 1 else None,  # crosses, coming near
        lambda t: complex(min(1.0 + t, 5.0), 3.0),  # passes the line's end
        lambda t: complex(min(t - 2.5, 2.5 + 0.1 * math.sin(3 * t)), -1.8),  # stops on it
    ]
    write_bag(bag := tmp_path / "door", walkers(7, *paths))
    node = start_node()
    with example(node, "count_people.py", "-p", "line:=[2.5, -2.0, 2.5, 1.5]"):
        await_subscribers(node, 1)
        with replay(node, bag, "-p", "rate:=3") as player:
            node.client.wait(lambda: player.poll() is not None, "the bag's end")
    assert capfd.readouterr().out.splitlines() == [
        "to the left: 0  to the right: 1",
        "to the left: 1  to the right: 1",
    ]


def test_the_counter_takes_a_line_in_whole_numbers(start_node):
    node = start_node()
    node.diagnose()
    with example(node, "count_people.py", "-p", "line:=[2, -1, 2, 1]") as counter:
        await_subscribers(node, 1)
        assert counter.poll() is None


def test_the_nav2_snippet_only_adds_to_the_defaults():
    snippet = yaml.safe_load((EXAMPLES / "nav2.yaml").read_text())
    costmap = snippet["local_costmap"]["local_costmap"]["ros__parameters"]
    layer, monitor = costmap["people_layer"], snippet["collision_monitor"]["ros__parameters"]
    types = {out.topic.replace("~", "/hor_classifier"): out.type_name for out in OUTPUTS}
    assert costmap["plugins"] == ["voxel_layer", "people_layer", "inflation_layer"]
    assert layer["observation_sources"].split() == monitor["observation_sources"]
    for sources in layer, monitor:
        assert sources["scan"]["topic"] == "/scan"
        assert types[sources["people"]["topic"]] == layer["people"]["data_type"]
    assert layer["scan"]["clearing"] and layer["scan"]["inf_is_valid"]
    people = monitor["people"]
    assert people["min_height"] < min(RINGS_ABOVE_FLOOR) < people["max_height"]
    assert people["source_timeout"] == 0
