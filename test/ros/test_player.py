import pytest

pytest.importorskip("rclpy")
pytest.importorskip("tf2_msgs")
pytest.importorskip("rosidl_runtime_py")

from geometry_msgs.msg import TransformStamped
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

from hor_classifier import Detector
from hor_classifier.perception.scan import stamp_of
from hor_classifier.recordings import Recording, read_scans, read_unlabelled, write_bag
from hor_classifier.recordings.playback import detect
from hor_classifier.ros.player import LATCHED
from hor_classifier.simulation.shapes import NOTHING


def test_a_looping_bag_under_simulated_time(start_node, replay, bag, expect, assert_posteriors):
    node = start_node(use_sim_time=True, odom_frame="")
    heard, results = node.listen("posteriors"), expect(list(read_scans(bag)))
    with replay(node, bag, "-p", "rate:=5", "-p", "loop:=true") as player:
        clock = node.client.listen("clock", Clock)
        node.client.wait(lambda: len(heard) > 2 * len(results), "the second round")
    assert player.returncode == 0
    again = [stamp_of(cloud) for cloud in heard].index(results[0].observation.stamp_ns, 1)
    assert_posteriors(heard[again : again + len(results)], results)
    assert heard[-1].header.stamp in [tick.clock for tick in clock]


def test_a_ros1_bag_with_two_scanners_and_transforms(start_node, replay, shared_data):
    bag = shared_data / "train" / "mir" / "both_scanners.bag"
    lasers = ["front_laser_link", "back_laser_link"]
    node = start_node(target_frame="odom", scan_topics=lasers)
    base = Header(frame_id="base_footprint")  # The bag has the odometry, but not the mounts.
    mounts = [TransformStamped(header=base, child_frame_id=laser) for laser in lasers]
    node.publisher("tf_static", TFMessage, LATCHED).publish(TFMessage(transforms=mounts))
    posteriors, tracks = node.listen("posteriors"), node.listen("tracks")
    with replay(node, bag, "-p", "rate:=3"):
        node.client.wait(lambda: len(tracks) > 100, "people in the target frame")
    assert {cloud.header.frame_id for cloud in posteriors} == set(lasers)
    assert {cloud.header.frame_id for cloud in tracks} == {"odom"}
    assert stamp_of(tracks[-1]) > stamp_of(tracks[0])


def test_the_node_and_the_bag_agree_on_odometry(
    start_node, replay, walkers, expect, assert_posteriors, tmp_path
):
    # With only a walker in view, the features rest on the wheels.
    write_bag(
        bag := tmp_path / "drive", walkers(4, lambda t: complex(t + 2), speed=1, room=NOTHING)
    )
    frames, detector = list(read_unlabelled(Recording(bag))), Detector.load()
    assert all(frame.odometry for frame in frames)
    node = start_node()
    heard = node.listen("posteriors")
    with replay(node, bag, "-p", "rate:=2"):
        status = node.diagnose(lambda status: status["processed"] != "0")
        node.client.wait(lambda: len(heard) == len(frames), "every answer")
    assert_posteriors(heard, [detect(detector, frame) for frame in frames])
    with pytest.raises(AssertionError):
        assert_posteriors(heard, expect([frame.scan for frame in frames]))
    assert status["wheel odometry (%)"] == "100"
