"""`label`: turn a parked robot's bag into one that can be trained on."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from hor_classifier.cli import invocation, options
from hor_classifier.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bag", type=options.user_path, metavar="BAG", help="people walking past a parked robot"
    )
    options.add_scan_topic(parser)
    parser.add_argument(
        "--output",
        type=options.user_path,
        required=True,
        metavar="NEW_BAG",
        help="folder for the labelled bag; its preview is NEW_BAG/preview.png",
    )


def run(args: Namespace) -> None:
    from hor_classifier.files import atomic_output, check_output
    from hor_classifier.labelling import label_scans, watch
    from hor_classifier.labelling.preview import draw_preview
    from hor_classifier.learning.dataset.streams import Stream
    from hor_classifier.perception.range_image import RangeImage
    from hor_classifier.perception.scan import Scan
    from hor_classifier.recordings import Frame, read_scans, write_bag

    def usable(frame: Frame) -> Scan:
        scan = frame.scan
        if not isinstance(scan, Scan):
            raise InputError("it holds features, and only scans can be labelled")
        RangeImage(scan)
        return scan

    def scans() -> Iterator[Scan]:
        return (scan for _, _, scan in stream.play(usable))

    check_output(args.output, [args.bag])
    if args.output.exists():
        raise InputError(f"{args.output} exists already; choose another output")
    stream = Stream(str(args.bag), lambda: map(Frame, read_scans(args.bag, args.scan_topic)))
    scanners = watch(scans)
    with atomic_output(args.output) as draft:
        write_bag(draft, label_scans(scans(), scanners))
        draw_preview(draft / "preview.png", scanners)

    seen = [figures for sightings in scanners.values() for figures in sightings.figures]
    walkers = sum(any(figure.is_person for figure in figures) for figures in seen)
    doubts = sum(any(figure.is_doubtful for figure in figures) for figures in seen)
    print(f"Of {len(seen)} scans, {walkers} show a walker and {doubts} something doubtful.")
    print("Anyone who never left their place counts as furniture.")
    print(f"Check {args.output / 'preview.png'} by eye, then run:")
    print(" ", invocation(), shlex.join(["train", str(args.output), "--output", "model.yaml"]))
