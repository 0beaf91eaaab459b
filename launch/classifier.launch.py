"""Start the classifier node. `ros2 launch hor_classifier classifier.launch.py -s` lists options."""

from hor_classifier.ros.launching import describe, node_actions
from hor_classifier.ros.settings import Settings
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(*node_actions("classifier_node", "hor_classifier", Settings))
