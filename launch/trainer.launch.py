"""Train a model: `ros2 launch hor_classifier trainer.launch.py inputs:=BAG output:=model.yaml`."""

from hor_classifier.ros.launching import describe, node_actions, pass_on_failure
from hor_classifier.ros.trainer import NAME, TrainerSettings
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    actions = node_actions("trainer_node", NAME, TrainerSettings, on_exit=pass_on_failure)
    return describe(__file__, *actions)
