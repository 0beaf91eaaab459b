"""Start the classifier node. `ros2 launch hor_classifier classifier.launch.py -s` lists options."""

from hor_classifier.ros.classifier.settings import ClassifierSettings
from hor_classifier.ros.launching import describe, node_actions, pass_on_failure, runs_alone
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    # A failure must not bring down the rest of a robot's launch file.
    on_exit = pass_on_failure if runs_alone(__file__) else None
    actions = node_actions("classifier_node", "hor_classifier", ClassifierSettings, on_exit=on_exit)
    return describe(__file__, *actions)
