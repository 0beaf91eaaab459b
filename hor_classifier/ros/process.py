"""A node's process, from its arguments to its exit status."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import rclpy
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.logging import get_logger
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from hor_classifier.errors import InputError
from hor_classifier.files import yaml_bytes
from hor_classifier.model.parameter_file import MODEL_WORDS
from hor_classifier.ros import ENDING_SIGNALS

STEADY = Clock(clock_type=ClockType.STEADY_TIME)  # for timers: simulated time may stand still

_signals: list[int] = []


def run(name: str, work: Callable[[], None], *, endless: bool = False) -> int:
    """Do `work` inside ROS. A user's mistake gives one error and status 2.

    `endless` work ends normally once `is_stopping`. A signal interrupts any other with status 130.
    """

    def take_signal(number: int, _frame: object) -> None:
        _signals.append(number)
        if not endless:
            raise KeyboardInterrupt

    _on_signal(take_signal)
    try:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)  # Held back during the imports.
        start_ros()
        work()
    except (InputError, OSError) as error:
        get_logger(name).error(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        _on_signal(signal.SIG_IGN)  # A terminal and `ros2 launch` each send their own.
        rclpy.try_shutdown()
    return 0


def is_stopping() -> bool:
    return bool(_signals)


def spin(node: Node) -> None:
    """Serve the node until a signal comes, and finish the callback that is under way."""
    # Python notices a signal only once the executor wakes.
    node.create_timer(1.0, lambda: None, clock=STEADY)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    while not is_stopping():
        executor.spin_once()
    executor.shutdown()
    node.destroy_node()


def parameter_files() -> list[Path]:
    return [Path(path) for flag, path in pairwise(sys.argv) if flag == "--params-file"]


def start_ros(context: rclpy.Context | None = None) -> None:
    """Initialise ROS from the command line, refusing a parameter file that is damaged."""
    for path in parameter_files():
        # ROS accepts an empty file, which would leave the default model running in its place.
        if b"ros__parameters" not in yaml_bytes(path, MODEL_WORDS):
            raise InputError(f"{path} holds no ros__parameters: it is empty or cut short")
    try:
        # rclpy's signal handlers shut ROS down in mid-callback, and can crash on a second signal.
        rclpy.init(context=context, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise InputError(str(error).partition(", at /")[0]) from error


def _on_signal(handler: Any) -> None:
    for number in ENDING_SIGNALS:
        signal.signal(number, handler)
