"""Every output of people, read as users read it, with transforms from tf2's own broadcasters."""

from dataclasses import replace

import numpy as np
import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseArray, TransformStamped
from harness import NAMESPACE, ClientCase, describe
from launch_ros.actions import SetRemap
from sensor_msgs.msg import PointCloud2
from sensor_msgs_py.point_cloud2 import read_points
from tf2_ros import StaticTransformBroadcaster, TransformBroadcaster
from vision_msgs.msg import Detection3DArray

from hor_classifier import Detector, Pose
from hor_classifier.recordings import read_scans
from hor_classifier.ros.client import scan_message
from launch import LaunchDescription

MOUNT = Pose(0.25)


def generate_test_description():
    arguments = {"target_frame": "base", "odom_frame": "wheels", "memory": "2", "robot_radius": "0"}
    ours = describe("classifier", **arguments)
    return LaunchDescription([SetRemap("~/social_people", "/people"), *ours.entities])


def link(parent, child, x, stamp_ns=0):
    stamped = TransformStamped(child_frame_id=child)
    stamped.header.frame_id, stamped.transform.translation.x = parent, x
    stamped.header.stamp.sec, stamped.header.stamp.nanosec = divmod(stamp_ns, 10**9)
    return stamped


class TestOutputs(ClientCase):
    def play(self, scans, heard):
        """Returns the detector's own people for the last scan, from a robot that stands still."""
        remaps = ["--ros-args", "-r", "/tf:=tf", "-r", "/tf_static:=tf_static"]
        robot = rclpy.create_node("robot", namespace=NAMESPACE, cli_args=remaps)
        self.addCleanup(robot.destroy_node)
        static, wheels = StaticTransformBroadcaster(robot), TransformBroadcaster(robot)
        static.sendTransform(link("base", "laser", MOUNT.x))
        for publisher in static.pub_tf, wheels.pub_tf, self.client.scanner:
            self.client.connect(publisher)
        detector = Detector.load(memory=2, robot_radius=0)
        for scan in scans:
            wheels.sendTransform(link("wheels", "base", 0.0, scan.stamp_ns))
            self.client.ask(self.client.scanner, scan_message(scan), heard)
            people = detector.detect(scan, MOUNT, MOUNT).people
        chosen = people.probability >= 0.5
        assert chosen.any()
        return replace(people, table=people.table[chosen])

    def test_tracks_people_and_detections_before_and_after_a_loop(self):
        client, scans = self.client, list(read_scans("room"))[:40]
        poses = client.listen("hor_classifier/people", PoseArray)
        boxes = client.listen("hor_classifier/detections", Detection3DArray)
        tracks = client.listen("hor_classifier/tracks", PointCloud2)
        reports = client.listen("/diagnostics", DiagnosticArray)
        people = self.play(scans * 2, tracks)
        client.wait(lambda: len(poses) == len(boxes) == len(tracks), "the other outputs")
        points = read_points(tracks[-1])
        assert tracks[-1].header.frame_id == "base"
        for name in "x", "y", "vx", "vy", "age", "unseen", "yaw", "velocity_variance":
            np.testing.assert_allclose(points[name], getattr(people, name), atol=1e-3, err_msg=name)
        yaws = [2 * np.arctan2(pose.orientation.z, pose.orientation.w) for pose in poses[-1].poses]
        np.testing.assert_allclose(yaws, np.nan_to_num(people.yaw), atol=1e-3)
        assert [int(box.id) for box in boxes[-1].detections] == points["id"].tolist()

        def shares():
            values = [each for report in reports for each in report.status[0].values]
            return [each.value for each in values if each.key == "wheel odometry (%)"]

        client.wait(lambda: "100" in shares(), "word that the wheels were used")

    def test_social_people_reach_the_topic_that_the_costmap_layer_reads(self):
        try:
            from people_msgs.msg import People
        except ImportError:
            self.skipTest("people_msgs is unreleased, and is not built here")
        heard = self.client.listen("/people", People)
        people = self.play(list(read_scans("room"))[:40], heard)
        found = [(p.position.x, p.position.y, p.velocity.x, p.velocity.y) for p in heard[-1].people]
        expected = np.transpose([people.x, people.y, people.vx, people.vy])
        np.testing.assert_allclose(found, expected, atol=1e-3)
