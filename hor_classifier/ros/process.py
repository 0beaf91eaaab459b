"""A node's process, from its arguments to its exit status."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import rclpy
from rclpy.logging import get_logger
from rclpy.signals import SignalHandlerOptions

from hor_classifier.errors import InputError


def run(name: str, work: Callable[[], None], *, endless: bool = False) -> int:
    """Do `work` inside ROS. A user's mistake gives one error and status 2.

    A signal is the normal end of `endless` work. It interrupts any other with status 130.
    """
    for number in signal.SIGINT, signal.SIGTERM:
        # rclpy's own handlers end endless work, by shutting ROS down between two callbacks.
        signal.signal(number, signal.SIG_IGN if endless else signal.default_int_handler)
    try:
        start_ros(signals=SignalHandlerOptions.ALL if endless else SignalHandlerOptions.NO)
        _until_shutdown(work)
    except (InputError, OSError) as error:
        get_logger(name).error(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        rclpy.try_shutdown()
    return 0


def _until_shutdown(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        if rclpy.ok():  # After a shutdown, whichever call into ROS was under way raises.
            raise


def parameter_files() -> list[Path]:
    return [Path(path) for flag, path in pairwise(sys.argv) if flag == "--params-file"]


def start_ros(
    context: rclpy.Context | None = None, signals: SignalHandlerOptions | None = None
) -> None:
    """Initialise ROS from the command line, refusing a parameter file that is damaged."""
    try:
        rclpy.init(context=context, signal_handler_options=signals)
    except RuntimeError as error:
        raise InputError(str(error).partition(", at /")[0]) from error
    for path in parameter_files():
        # ROS accepts an empty file, which would leave the default model running in its place.
        if b"ros__parameters" not in path.read_bytes():
            raise InputError(f"{path} holds no ros__parameters: it is empty or cut short")
