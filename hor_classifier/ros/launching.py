"""Turns a node's settings into launch arguments whose defaults override nothing."""

from __future__ import annotations

import dataclasses
import sys
from pathlib import Path
from typing import Any, List  # noqa: UP035

import yaml
from launch.actions import DeclareLaunchArgument, GroupAction, OpaqueFunction
from launch.conditions import IfCondition
from launch.events.process import ProcessExited
from launch.logging import get_logger
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from hor_classifier.ros.parameters import misspellings
from launch import LaunchContext, LaunchDescription


def node_actions(executable: str, name: str, settings: Any, **options: Any) -> list[Any]:
    """An argument for each field of the dataclass `settings`, the common ones, and the node."""
    fields = dataclasses.fields(settings)
    descriptions = {
        **{field.name: field.metadata["meaning"] for field in fields},
        "use_sim_time": "Take the time from /clock.",
        "params_file": "A parameter file or model file. The other arguments override it.",
        "namespace": "The node's namespace.",
        "namespace_tf": "With true, /tf and /tf_static are those inside the namespace.",
    }
    kinds = {field.name: type(field.default) for field in fields} | {"use_sim_time": bool}

    def start(context: LaunchContext) -> list[Node]:
        given = context.launch_configurations
        values = {key: _value(given[key], kind) for key, kind in kinds.items() if given[key]}
        node = Node(
            package="hor_classifier",
            executable=executable,
            name=name,
            namespace=given["namespace"],
            parameters=[*_files(given["params_file"]), values],
            remappings=tf_remappings(context),
            output="screen",
            **options,
        )
        return [node]

    arguments = [
        DeclareLaunchArgument(argument, default_value="", description=description)
        for argument, description in descriptions.items()
    ]
    return [*arguments, OpaqueFunction(function=start)]


def runs_alone(launch_file: str) -> bool:
    """Whether `ros2 launch` was given this file, and not a larger one that includes it."""
    return any(Path(argument).name == Path(launch_file).name for argument in sys.argv)


def describe(launch_file: str, *actions: Any) -> LaunchDescription:
    """Scoped, or our empty defaults would replace those of files included later, such as Nav2's."""
    if runs_alone(launch_file):
        actions += (OpaqueFunction(function=_warn_of_typos, args=[actions]),)
    return LaunchDescription([GroupAction(actions)])


def tf_remappings(context: LaunchContext) -> list[tuple[str, str]]:
    wanted = IfCondition(context.launch_configurations["namespace_tf"] or "false").evaluate(context)
    return [("/tf", "tf"), ("/tf_static", "tf_static")] if wanted else []


def pass_on_failure(event: ProcessExited, context: LaunchContext) -> None:
    """An `on_exit` handler. Without it, `ros2 launch` ends with status 0 whatever happened."""
    if event.returncode and not context.is_shutdown:
        raise RuntimeError(f"{event.process_name} failed with status {event.returncode}")


def _warn_of_typos(context: LaunchContext, actions: list[Any]) -> None:
    """Launch ignores an argument that nothing declares."""
    names = [action.name for action in actions if isinstance(action, DeclareLaunchArgument)]
    for doubt in misspellings(context.launch_configurations, names):
        get_logger("hor_classifier").warning(doubt)


def _value(text: str, kind: type) -> ParameterValue:
    if kind is tuple:
        items = [item.strip(" '\"") for item in text.strip("[]").split(",")]
        return ParameterValue(items, value_type=List[str])  # noqa: UP006  (launch knows no list[str])
    typed = text if kind is str else yaml.safe_load(text)
    return ParameterValue(typed, value_type=type(typed))


def _files(name: str) -> list[Path]:
    """launch_ros only warns of a missing file, and would start the node on its defaults."""
    paths = [Path(name).expanduser()] if name else []
    if paths and not paths[0].is_file():
        raise FileNotFoundError(f"params_file {name} does not exist")
    return paths
