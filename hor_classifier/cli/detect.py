"""`detect`: run a model over a bag or a feature table."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hor_classifier.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="a bag of scans or features, or a CSV table"
    )
    options.add_scan_topic(parser)
    options.add_model(parser)
    options.add_decision(parser)
    options.add_csv_output(parser)


def run(args: Namespace) -> None:
    from hor_classifier.detector import Detector
    from hor_classifier.learning.streams import Stream
    from hor_classifier.perception.scan import Scan
    from hor_classifier.recordings import Frame, export, read_scans, read_table
    from hor_classifier.recordings.spreadsheet import is_csv

    detector = Detector.load(args.model, args.prior)
    with options.csv_output(args.output, [args.input, args.model]) as file:
        if is_csv(args.input):
            file.writelines(export.table_posteriors(read_table(args.input), detector))
            return
        stream = Stream(
            str(args.input), lambda: map(Frame, read_scans(args.input, args.scan_topic))
        )
        outputs = stream.play(
            lambda scan: (
                detector.detect(scan) if isinstance(scan, Scan) else detector.classify(scan)
            )
        )
        results = (result for _, _, result in outputs)
        if detector.model.grouping:
            file.writelines(export.people(results, args.min_probability))
        else:
            file.writelines(export.segment_posteriors(results, detector.model))
