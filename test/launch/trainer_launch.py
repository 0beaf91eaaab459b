import unittest

import launch_testing.markers
from harness import describe

from hor_classifier import Model


@launch_testing.markers.keep_alive
def generate_test_description():
    return describe(
        "trainer", inputs="room", output="model.yaml", classifier="naive_bayes", simulate="false"
    )


class TestTraining(unittest.TestCase):
    def test_a_model_is_written(self, proc_info):
        proc_info.assertWaitForShutdown("trainer_node", timeout=120)
        launch_testing.asserts.assertExitCodes(proc_info)
        assert Model.load("model.yaml").classifier_name == "naive_bayes"
