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


def main(data: Path) -> None:
    validation, yardstick = data / "validation", data.parent / "tools" / "yardstick.py"
    has_recordings = validation.is_dir() and yardstick.is_file()
    if has_recordings:
        show(detector.against_leg_tracker(validation, yardstick))
    else:
        print(f"No recordings in {data}, so the comparison with leg_tracker is left out.\n")
    show(detector.scaling())
    races = [
        (race.task, f"{1000 * race.ours:.3g} ms", race.rival, f"{race.speedup:.1f}x")
        for race in classifiers.measure()
    ]
    show([("Task", "Time", "scikit-learn's best", "Speed-up"), *races])
    show(commands.measure(validation / "outdoor" if has_recordings else None))
    if find_spec("rclpy"):
        import node

        show([("Node", "Figure"), *((name, f"{x:.1f}") for name, x in node.measure().items())])
    else:
        print("No ROS, so the node is left out.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
