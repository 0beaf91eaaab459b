"""Play a bag through the classifier: `ros2 launch hor_classifier replay.launch.py bag:=BAG`."""

from pathlib import Path

from launch.actions import DeclareLaunchArgument, OpaqueFunction, SetLaunchConfiguration, Shutdown
from launch.conditions import IfCondition
from launch.events.process import ProcessExited
from launch.substitutions import LaunchConfiguration, PathJoinSubstitution
from launch_ros.actions import Node
from launch_ros.substitutions import FindPackageShare

from hor_classifier.recordings import read_scans
from hor_classifier.recordings.bag.reader import open_bag
from hor_classifier.ros.classifier.settings import ClassifierSettings
from hor_classifier.ros.launching import describe, node_actions, pass_on_failure, tf_remappings
from hor_classifier.ros.player import NAME, PlayerSettings
from launch import LaunchContext, LaunchDescription


def end_replay(event: ProcessExited, context: LaunchContext) -> Shutdown | None:
    pass_on_failure(event, context)
    return None if context.is_shutdown else Shutdown(reason=f"{event.process_name} has ended")


def rviz(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    frame = given["target_frame"] or first_frame(Path(given["bag"]).expanduser())
    layout = PathJoinSubstitution([FindPackageShare("hor_classifier"), "config", "people.rviz"])
    node = Node(
        package="rviz2",
        executable="rviz2",
        namespace=given["namespace"],
        arguments=["-d", layout, "-f", frame.lstrip("/")],
        parameters=[{"use_sim_time": True}],
        remappings=tf_remappings(context),
    )
    return [node]


def first_frame(path: Path) -> str:
    with open_bag(path) as bag:
        topics = bag.scan_topics()
    return next(read_scans(path, topics[0].name if topics else None)).frame_id


def generate_launch_description() -> LaunchDescription:
    return describe(
        __file__,
        DeclareLaunchArgument("rviz", default_value="false", description="Also start RViz."),
        SetLaunchConfiguration("use_sim_time", "true"),
        *node_actions("classifier_node", "hor_classifier", ClassifierSettings, on_exit=end_replay),
        *node_actions("player_node", NAME, PlayerSettings, on_exit=end_replay),
        OpaqueFunction(function=rviz, condition=IfCondition(LaunchConfiguration("rviz"))),
    )
