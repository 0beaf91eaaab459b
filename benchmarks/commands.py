"""The command line: start-up, `detect` on a bag, training and the demo."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from detector import MODELS, ROUNDS, Row, times

from hor_classifier.cli import main
from hor_classifier.recordings import read_scans, write_bag
from hor_classifier.simulation.scenes import simulate

COMMAND = ("-m", "hor_classifier")


def measure(bag: Path | None) -> Iterator[Row]:
    """`detect` is timed on `bag`, or else on a simulated one."""
    yield "Task", "Time", "Beside"
    numpy = _run("-c", "import numpy", repeats=9)
    load = "from hor_classifier import Detector; Detector.load()"
    for name, arguments in ("--help", (*COMMAND, "--help")), ("Detector.load()", ("-c", load)):
        seconds = _run(*arguments, repeats=9)
        yield name, f"{1000 * seconds:.0f} ms", f"{seconds / numpy:.2f}x importing numpy"
    with TemporaryDirectory() as folder:
        empty, output = Path(folder, "empty"), Path(folder, "output")
        write_bag(empty, simulate(seed=7, seconds=120, people=0))
        yield _detect(bag or empty, output)
        training = _run(*COMMAND, "train", "--background", str(empty), "--output", str(output))
        yield "train --background, two minutes of scans", f"{training:.0f} s", ""
        yield "demo", f"{_run(*COMMAND, 'demo', folder=folder):.0f} s", ""


def _detect(bag: Path, output: Path) -> Row:
    scans = list(read_scans(bag))
    fastest = alone = float("inf")
    for _ in range(ROUNDS):
        began = time.perf_counter()
        main(["detect", str(bag), "--output", str(output)])
        fastest = min(fastest, 1e6 * (time.perf_counter() - began) / len(scans))
        alone = min(alone, times(MODELS["default"], scans, passes=1).mean())
    return (
        f"detect {bag.name}",
        f"{fastest:.0f} µs a scan",
        f"{fastest - alone:+.0f} µs on Detector",
    )


def _run(*arguments: str, repeats: int = 1, folder: str | None = None) -> float:
    """The least wall time, in seconds, of a new Python with these arguments."""
    taken = []
    for _ in range(repeats):
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True, cwd=folder)
        taken.append(time.perf_counter() - began)
    return min(taken)
