"""The flags that `train`, `evaluate` and `compare` share."""

from __future__ import annotations

from argparse import ArgumentParser

from hor_classifier.cli import options


def add_examples(parser: ArgumentParser) -> None:
    """Add --features, --positive-class and --seed."""
    parser.add_argument(
        "--features",
        type=lambda text: tuple(text.replace(", ", ",").split(",")),
        default=("default",),
        metavar="NAMES",
        help="default (all, with motion and tracking), single_scan, textbook, "
        "or feature names separated by commas",
    )
    parser.add_argument(
        "--positive-class",
        metavar="CLASS",
        help="the class of a table whose log-odds matter (default: person, or else the last)",
    )
    parser.add_argument("--seed", type=int, default=0, help="for sampling and simulation")


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="parallel workers; -1 for all (default: 1)"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def add_report(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--report",
        type=options.user_path,
        metavar="HTML",
        help="also write a self-contained page, to look at scans and scores",
    )
