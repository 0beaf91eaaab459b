"""`watch`: a running node's tracks as a table, since `ros2 topic echo` prints a cloud as bytes."""

from __future__ import annotations

import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from importlib.util import find_spec
from typing import Any

from hor_classifier.cli import printable
from hor_classifier.errors import InputError

PERIOD = 0.25  # s between tables
MAX_SILENCE = 3.0  # s, after which a table is out of date
CLEAR_SCREEN = "\x1b[H\x1b[J"
COLUMNS = {  # each field's heading and format
    "id": ("id", "d"),
    "probability": ("person", ".0%"),
    "x": ("x (m)", ".2f"),
    "y": ("y (m)", ".2f"),
    "vx": ("vx (m/s)", ".2f"),
    "vy": ("vy (m/s)", ".2f"),
    "yaw": ("yaw (rad)", ".2f"),
    "age": ("age (s)", ".1f"),
    "unseen": ("unseen (s)", ".1f"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "topic",
        nargs="?",
        default="/hor_classifier/tracks",
        metavar="TOPIC",
        help="the node's tracks (default: %(default)s)",
    )
    parser.add_argument("--once", action="store_true", help="print one table and end")


def run(args: Namespace) -> None:
    if not find_spec("rclpy"):
        raise InputError("watch needs ROS 2: source its setup.bash first")
    from hor_classifier.ros.client import overhear

    is_live = sys.stdout.isatty() and not args.once
    began, shown = time.monotonic(), ""
    latest: dict[str, tuple[float, Any]] = {}  # by frame: scanners that are not fused take turns
    with closing(overhear(args.topic, PERIOD)) as periods:
        for clouds, topics in periods:
            now = time.monotonic()
            latest |= {cloud.header.frame_id: (now, cloud) for cloud in clouds}
            latest = {frame: each for frame, each in latest.items() if now - each[0] < MAX_SILENCE}
            if latest:
                text = "\n\n".join(table(cloud) for _, cloud in latest.values())
            elif is_live or now - began > MAX_SILENCE:
                others = ", ".join(name for name in topics if name.endswith("/tracks")) or "none"
                text = f"waiting for messages on {args.topic}; tracks that exist: {others}"
            else:
                continue
            if is_live:
                lines = text.splitlines()[: shutil.get_terminal_size().lines - 1]
                print(CLEAR_SCREEN + "\n".join(lines), flush=True)
            elif text != shown:
                print(text, end="\n\n", file=sys.stdout if latest else sys.stderr, flush=True)
            if args.once and latest:
                return
            shown = text


def table(cloud: Any) -> str:
    from hor_classifier.perception.cloud import read_cloud
    from hor_classifier.perception.scan import stamp_of

    people = read_cloud(cloud)
    if missing := [name for name in COLUMNS if name not in (people.dtype.names or ())]:
        raise InputError(f"this topic holds no tracks: its cloud lacks {', '.join(missing)}")
    rows = [[heading for heading, _ in COLUMNS.values()]] + [
        [format(person[name], style) for name, (_, style) in COLUMNS.items()]
        for person in people[people["id"].argsort()]
    ]
    widths = [max(len("-00.00"), *map(len, column)) for column in zip(*rows, strict=True)]
    frame = printable(cloud.header.frame_id)
    title = f"people: {len(people)}  frame: {frame}  stamp: {stamp_of(cloud) / 1e9:.2f}"
    return "\n".join([title, *("  ".join(map(str.rjust, row, widths)) for row in rows)])
