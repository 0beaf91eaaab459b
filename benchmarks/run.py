"""Time every interface in one run, on one thread: `make bench [DATA=FOLDER]`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import classifiers
import commands
import detector


def show(rows: Iterable[detector.Row]) -> None:
    """Print a Markdown table; the first row is its header."""
    for number, row in enumerate(rows):
        print("|", " | ".join(row), "|", flush=True)
        if number == 0:
            print("|", " | ".join("---" for _ in row), "|")
    print()


def validation_folder(data: str) -> Path | None:
    """A folder that is named must hold the recordings."""
    if not data:
        print("No DATA=FOLDER was given, so what needs the public recordings is left out.\n")
        return None
    if not Path(data, "validation").is_dir():
        sys.exit(f"{data} has no validation/ folder; docs/model-card.md lists its recordings.")
    return Path(data, "validation")


def main(data: str = "") -> None:
    if validation := validation_folder(data):
        show(detector.against_leg_tracker(validation))
    show(detector.scaling())
    races = [
        (race.task, f"{1000 * race.ours:.3g} ms", race.rival, f"{race.speedup:.1f}x")
        for race in classifiers.measure()
    ]
    show([("Task", "Time", "scikit-learn's best", "Speed-up"), *races])
    show(commands.measure(validation and validation / "outdoor"))
    if find_spec("rclpy"):
        import node

        figures = node.measure()
        echo, ours = (figures[f"{name} load at 40 Hz (% of a core)"] for name in ("echo", "node"))
        figures["node load above the echo node's (points of a core)"] = ours - echo
        show([("Node", "Figure"), *((name, f"{x:.1f}") for name, x in figures.items())])
    else:
        print("No ROS, so the node is left out.")


if __name__ == "__main__":
    main(*sys.argv[1:])
