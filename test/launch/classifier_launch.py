import unittest
from pathlib import Path

import launch_testing
import numpy as np
from harness import NAMESPACE, ClientCase, describe
from sensor_msgs.msg import LaserScan, PointCloud2
from sensor_msgs_py.point_cloud2 import read_points

from hor_classifier import Detector
from hor_classifier.recordings import read_scans
from hor_classifier.ros.client import scan_message

PARAMETERS = """
/**:
  ros__parameters: {model_file: naive_bayes, scan_topics: [front], prior: 0.1, target_frame: laser}
"""


def generate_test_description():
    Path("robot.yaml").write_text(PARAMETERS)
    return describe("classifier", params_file="robot.yaml", prior="0.3")


class TestRunning(ClientCase):
    def test_arguments_override_the_file_and_their_defaults_do_not(self):
        client, scan = self.client, next(read_scans("room"))
        heard = client.listen("hor_classifier/posteriors", PointCloud2)
        client.connect(scanner := client.create_publisher(LaserScan, "front", 10))
        points = read_points(client.ask(scanner, scan_message(scan), heard))
        expected = Detector.load("naive_bayes", prior=0.3).detect(scan).segments
        np.testing.assert_allclose(points["p_person"], expected.probability, atol=1e-6)
        assert [client.count_subscribers(topic) for topic in (f"/{NAMESPACE}/tf", "/tf")] == [1, 0]


@launch_testing.post_shutdown_test()
class TestShutdown(unittest.TestCase):
    def test_ctrl_c_gives_status_0(self, proc_info):
        launch_testing.asserts.assertExitCodes(proc_info)
