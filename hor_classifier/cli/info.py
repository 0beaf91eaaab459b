"""`info`: look into a bag."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hor_classifier.cli import invocation, options, printable
from hor_classifier.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bag", type=options.user_path, metavar="BAG", help="a ROS 1 or ROS 2 bag")
    options.add_scan_source(parser)


def run(args: Namespace) -> None:
    from hor_classifier.recordings.survey import survey

    found = survey(args.bag, args.scan_topic, args.odom_frame)
    sections = {
        "Topics": found.topics,
        "Scanners": found.scanners,
        "Labels": found.labels,
        "Looks wrong": found.problems,
        "Next": [f"{invocation()} {command}" for command in found.commands],
    }
    for heading, lines in sections.items():
        print(heading, *map(printable, lines or ["none"]), sep="\n  ")
    if not found.scanners:
        raise InputError(f"{args.bag} cannot be used: {'; '.join(found.problems)}")
