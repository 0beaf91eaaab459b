"""What the launch_testing files share. They run in a folder that holds the bag `room`."""

import unittest

import launch_testing.actions
import launch_testing.asserts
import rclpy
from ament_index_python import get_package_share_path
from launch.actions import IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource

from hor_classifier.ros.client import Client
from launch import LaunchDescription

NAMESPACE = "hor_launch_test"


def describe(name, **arguments):
    path = get_package_share_path("hor_classifier") / "launch" / f"{name}.launch.py"
    source = PythonLaunchDescriptionSource(str(path))
    arguments |= {"namespace": NAMESPACE, "namespace_tf": "true"}
    include = IncludeLaunchDescription(source, launch_arguments=arguments.items())
    return LaunchDescription([include, launch_testing.actions.ReadyToTest()])


class ClientCase(unittest.TestCase):
    def setUp(self):
        rclpy.init(args=[])  # In the domain that test_launch_files.py chose.
        self.addCleanup(rclpy.shutdown)
        self.client = Client(NAMESPACE)
