"""`label`: turn a bag into one that can be trained on."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from itertools import islice

from hor_classifier.cli import invocation, options
from hor_classifier.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bag", type=options.user_path, metavar="BAG", help="people walking near the robot"
    )
    options.add_scan_source(parser)
    options.add_robot(parser, with_map=False)
    parser.add_argument(
        "--output",
        type=options.user_path,
        required=True,
        metavar="NEW_BAG",
        help="folder for the labelled bag; its preview is NEW_BAG/preview.png",
    )


def run(args: Namespace) -> None:
    from hor_classifier.files import atomic_output, check_output
    from hor_classifier.labelling import label_recording
    from hor_classifier.labelling.preview import draw_preview
    from hor_classifier.learning.parallel import progress
    from hor_classifier.perception.scan import Scan
    from hor_classifier.perception.transforms import ODOM_FRAME
    from hor_classifier.recordings import Recording, read_unlabelled, write_bag

    check_output(args.output, [args.bag])
    if args.output.exists():
        raise InputError(f"{args.output} exists already; choose another output")
    source = Recording(args.bag, args.scan_topic, odom_frame=args.odom_frame)
    if not all(isinstance(frame.scan, Scan) for frame in islice(read_unlabelled(source), 1)):
        raise InputError(f"{args.bag} holds features, and only scans can be labelled")
    name = str(args.bag)
    frames = progress(read_unlabelled(source), name, " scans")
    labelling = label_recording(frames, name, options.robot(args))
    if not labelling.people:
        raise InputError(f"nobody walks in {name}; if nobody is in it, use `train --background`")
    with atomic_output(args.output) as draft:
        write_bag(draft, labelling.apply(read_unlabelled(source)), source)
        draw_preview(draft / "preview.png", labelling, read_unlabelled(source))

    ids = {label.id for labels in labelling.people.values() for label in labels}
    doubtful = sum(bool(labelling.doubts(number)) for number in labelling.viewpoints)
    print(
        f"Of {len(labelling.viewpoints)} scans, {len(labelling.people)} show a walker "
        f"(ids in all: {len(ids)}) and {doubtful} something doubtful."
    )
    print("Anyone who never walks is doubtful if shaped like a person, and otherwise furniture.")
    print(f"Check {args.output / 'preview.png'} by eye, then run:")
    frame = [] if args.odom_frame == ODOM_FRAME else ["--odom-frame", args.odom_frame]
    command = ["train", str(args.output), *frame, "--output", "model.yaml"]
    print(" ", invocation(), shlex.join(command))
