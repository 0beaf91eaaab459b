"""`features`: export the segments of recordings as a table."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hor_classifier.cli import options
from hor_classifier.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    options.add_inputs(parser, "a bag, labelled or not, or a YAML list of recordings")
    options.add_model(parser, "model whose features to compute")
    options.add_csv_output(parser)


def run(args: Namespace) -> None:
    from hor_classifier.learning.dataset.feature_table import feature_table
    from hor_classifier.model import Model

    inputs = options.inputs(args, [args.output])
    recordings = [item for item in inputs if not isinstance(item, Path)]
    if len(recordings) < len(inputs):
        raise InputError("features are exported from bags, not from tables")
    with options.csv_output(args.output) as file:
        file.writelines(feature_table(recordings, Model.load(args.model)))
