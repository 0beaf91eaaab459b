"""`detect`: run a model over a bag or a feature table."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

from hor_classifier.cli import learning_options, options
from hor_classifier.errors import InputError

T = TypeVar("T")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=options.user_path,
        metavar="INPUT",
        help="a bag of scans or features, or a CSV table",
    )
    options.add_scan_source(parser)
    options.add_model(parser)
    options.add_decision(parser)
    options.add_robot(parser)
    options.add_csv_output(parser)
    learning_options.add_report(parser)


def run(args: Namespace) -> None:
    from hor_classifier import Detector
    from hor_classifier.files import check_output
    from hor_classifier.learning.dataset.streams import Stream
    from hor_classifier.recordings import Frame, Recording, read_table, read_unlabelled
    from hor_classifier.recordings.playback import detect
    from hor_classifier.recordings.table import writer as export
    from hor_classifier.recordings.table.spreadsheet import is_csv

    def frames() -> Iterator[Frame]:
        recording = Recording(
            args.input, args.scan_topic, odom_frame=args.odom_frame, map_topic=args.map_topic
        )
        return _in_bursts(read_unlabelled(recording))

    detector = Detector.load(args.model, args.prior, **vars(options.robot(args)))
    stream, inputs = Stream(str(args.input), frames), [args.input, *options.model_files(args)]
    played, log = stream.play(partial(detect, detector)), None
    if args.report:
        if is_csv(args.input):
            raise InputError("--report shows scans, and a table has none")
        if args.output and args.report.resolve() == args.output.resolve():
            raise InputError("--report and --output name the same file")
        check_output(args.report, inputs)
        from hor_classifier.learning.evaluation import EvaluationOptions
        from hor_classifier.learning.evaluation.snapshots import ScanLog

        log = ScanLog(stream, detector, EvaluationOptions(args.min_probability, args.prior))
        played = log.play()
    results = _in_bursts((number, result) for number, _, result in played)
    with options.csv_output(args.output, inputs) as file:
        if is_csv(args.input):
            file.writelines(export.table_posteriors(read_table(args.input), detector))
        elif detector.model.grouping:
            file.writelines(export.people(results, args.min_probability))
        else:
            file.writelines(export.segment_posteriors(results, detector.model))
    if log is not None:
        from hor_classifier.learning.report import write_detection_report

        write_detection_report(args.report, log, args.model)


def _in_bursts(items: Iterator[T]) -> Iterator[T]:
    """Run a stage for many scans in a row, which keeps its code in the processor's cache."""
    while burst := list(islice(items, 32)):
        yield from burst
