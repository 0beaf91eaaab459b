"""Runs the launch_testing files beside this one. They need the package built by colcon."""

import logging
import os
import re
import subprocess
from pathlib import Path

import pytest

from hor_classifier.recordings import write_bag
from hor_classifier.simulation.scenes import simulate

pytest.importorskip("launch_testing")

from ament_index_python import get_packages_with_prefixes

from hor_classifier.ros.client import isolated_environment

# Importing launch stops every later logger from propagating, which would blind caplog.
logging.setLoggerClass(logging.Logger)

if "hor_classifier" not in get_packages_with_prefixes():
    pytest.skip("no sourced workspace holds hor_classifier", allow_module_level=True)

CONFINED = ("namespace:=hor_launch_test", "namespace_tf:=true")
ROBOT = """
from harness import describe
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, LogInfo
from launch.substitutions import LaunchConfiguration

def generate_launch_description():
    include, _ = describe("classifier", model_file="absent").entities
    later = DeclareLaunchArgument("params_file", default_value="nav2.yaml")
    return LaunchDescription([include, later, LogInfo(msg=LaunchConfiguration("params_file"))])
"""


@pytest.fixture
def run(tmp_path):
    write_bag(tmp_path / "room", simulate(seed=1, seconds=10.0))
    environment = os.environ | isolated_environment()
    # launch_test does not let its file import the harness beside it.
    environment["PYTHONPATH"] = f"{Path(__file__).parent}:{os.environ['PYTHONPATH']}"
    return lambda *command: subprocess.run(
        command, cwd=tmp_path, env=environment, timeout=180, capture_output=True, text=True
    )


@pytest.mark.parametrize("name", ["classifier", "outputs", "trainer", "replay"])
def test_under_launch_testing(run, name):
    done = run("launch_test", Path(__file__).with_name(f"{name}_launch.py"))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["classifier.launch.py", "params_file:=absent.yaml"], "absent.yaml does not exist"),
        (["classifier.launch.py", "model_file:=absent"], "no model file absent"),
        (["trainer.launch.py", "inputs:=absent", "output:=model.yaml"], "absent does not exist"),
        (["replay.launch.py", "bag:=room", "model_file:=absent"], "no model file absent"),
    ],
)
def test_ros2_launch_fails_with_the_reason(run, arguments, reason):
    done = run("ros2", "launch", "hor_classifier", *arguments, *CONFINED)
    assert done.returncode == 1
    assert reason in done.stdout + done.stderr


def test_a_misspelt_argument_draws_a_warning(run):
    arguments = ["bag:=absent", "model:=mine.yaml", "scan_topic:=/front"]
    log = run("ros2", "launch", "hor_classifier", "replay.launch.py", *arguments, *CONFINED).stdout
    assert re.findall(r"did you mean (\w+)", log) == ["model_file", "scan_topics"]


def test_the_launch_file_that_includes_ours_is_left_in_peace(run, tmp_path):
    (tmp_path / "robot.launch.py").write_text(ROBOT)
    done = run("ros2", "launch", "robot.launch.py", "map:=hall.yaml")
    assert "nav2.yaml" in done.stdout
    assert "did you mean" not in done.stdout
    assert done.returncode == 0
