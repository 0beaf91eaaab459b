import pytest

pytest.importorskip("rclpy")
pytest.importorskip("tf2_msgs")
pytest.importorskip("rosidl_runtime_py")

from geometry_msgs.msg import TransformStamped
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

from hor_classifier.perception.scan import stamp_of
from hor_classifier.recordings import read_scans
from hor_classifier.ros.client import node_process
from hor_classifier.ros.player import LATCHED


def play(node, bag, *ros_args):
    namespace = f"__ns:={node.client.get_namespace()}"
    arguments = ["-r", namespace, "-p", f"bag:='{bag}'", *ros_args]
    return node_process(*arguments, program=["-m", "hor_classifier.ros", "player_node"])


def test_a_looping_bag_under_simulated_time(start_node, bag, expect, assert_posteriors):
    node = start_node(use_sim_time=True)
    heard, results = node.listen("posteriors"), expect(list(read_scans(bag)))
    with play(node, bag, "-p", "rate:=5", "-p", "loop:=true") as player:
        clock = node.client.listen("/clock", Clock)
        node.client.wait(lambda: len(heard) > 2 * len(results), "the second round")
    assert player.returncode == 0
    again = [stamp_of(cloud) for cloud in heard].index(results[0].observation.stamp_ns, 1)
    assert_posteriors(heard[again : again + len(results)], results)
    assert heard[-1].header.stamp in [tick.clock for tick in clock]


def test_a_ros1_bag_with_two_scanners_and_transforms(start_node, shared_data):
    bag = shared_data / "train" / "mir" / "both_scanners.bag"
    lasers = ["front_laser_link", "back_laser_link"]
    node = start_node(target_frame="odom", scan_topics=lasers)
    base = Header(frame_id="base_footprint")  # The bag has the odometry, but not the mounts.
    mounts = [TransformStamped(header=base, child_frame_id=laser) for laser in lasers]
    node.publisher("/tf_static", TFMessage, LATCHED).publish(TFMessage(transforms=mounts))
    posteriors, tracks = node.listen("posteriors"), node.listen("tracks")
    with play(node, bag, "-p", "rate:=3"):
        node.client.wait(lambda: len(tracks) > 100, "people in the target frame")
    assert {cloud.header.frame_id for cloud in posteriors} == set(lasers)
    assert {cloud.header.frame_id for cloud in tracks} == {"odom"}
    assert stamp_of(tracks[-1]) > stamp_of(tracks[0])
