"""The flags that several commands share, and what they stand for."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from hor_classifier.perception.settings import RobotSettings

if TYPE_CHECKING:
    from hor_classifier.recordings import Recording


def probability(text: str) -> float:
    """An argparse type."""
    if not 0 <= (value := float(text)) <= 1:
        raise ArgumentTypeError(f"{text} is not between 0 and 1")
    return value


def user_path(text: str) -> Path:
    """An argparse type. A shell leaves the ~ in `--output=~/model.yaml`, and in quotes."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises for an unknown user.


def add_scan_source(parser: ArgumentParser) -> None:
    """Add --scan-topic and --odom-frame."""
    parser.add_argument(
        "--scan-topic", metavar="TOPIC", help="topic of scans or features, if the bag has several"
    )
    parser.add_argument(
        "--odom-frame",
        default="odom",
        metavar="FRAME",
        help="frame of wheel odometry, used where the bag's transforms have it; "
        '"" for scans alone (default: odom)',
    )


def add_model(parser: ArgumentParser, role: str = "model to run") -> None:
    parser.add_argument(
        "--model",
        type=os.path.expanduser,
        default="default",
        help=f"{role}: a file, or one of default, single_scan and naive_bayes",
    )


def add_decision(parser: ArgumentParser) -> None:
    """Add --min-probability and --prior."""
    parser.add_argument(
        "--min-probability",
        type=probability,
        default=0.5,
        metavar="P",
        help="least probability at which a candidate is a person (default: 0.5)",
    )
    parser.add_argument(
        "--prior", type=probability, metavar="P", help="base rate to use in place of the model's"
    )


def add_robot(parser: ArgumentParser, with_map: bool = True) -> None:
    """Add a flag for each of RobotSettings, and --map-topic. Read the former with `robot`."""
    for each in fields(RobotSettings):
        if with_map or each.name != "map_trust":
            meaning = each.metadata["meaning"]
            parser.add_argument(
                "--" + each.name.replace("_", "-"),
                type=float,
                default=each.default,
                metavar="N",
                help=f"{meaning[0].lower()}{meaning[1:-1]} (default: {each.default})",
            )
    if with_map:
        parser.add_argument(
            "--map-topic", metavar="TOPIC", help="an OccupancyGrid in the bag (default: no map)"
        )


def robot(args: Namespace) -> RobotSettings:
    names = [each.name for each in fields(RobotSettings) if each.name in args]
    return RobotSettings(**{name: getattr(args, name) for name in names})


def _add_recording(parser: ArgumentParser) -> None:
    add_scan_source(parser)
    parser.add_argument(
        "--labels",
        metavar="SOURCE",
        help="a PoseArray or MarkerArray topic, a CSV of stamp_ns,x,y[,id], or another bag "
        "(default: /labels)",
    )
    parser.add_argument(
        "--label-kind",
        type=str.lower,
        choices=("people", "legs"),
        default="people",
        help="what one label marks (default: people)",
    )
    parser.add_argument(
        "--region",
        metavar="FROM,TO[,FAR[,NEAR]]",
        help="where labels are complete: bearings in degrees, ranges in metres (default: all)",
    )


def add_inputs(
    parser: ArgumentParser,
    kinds: str = "a labelled bag, a CSV feature table, or a YAML list of recordings",
) -> None:
    """Add INPUT..., --background and how bags are read and labelled. Read them with `inputs`."""
    parser.add_argument(
        "inputs",
        nargs="*",
        type=user_path,
        metavar="INPUT",
        help=kinds,
    )
    parser.add_argument(
        "--background",
        action="append",
        default=[],
        type=user_path,
        metavar="BAG",
        help="a bag with nobody in it but passers-by; may be repeated",
    )
    _add_recording(parser)


def inputs(args: Namespace, outputs: Iterable[str | Path | None] = ()) -> list[Recording | Path]:
    """What the flags of `add_inputs` name, once it is sure that `outputs` would spoil none."""
    from hor_classifier.files import check_output
    from hor_classifier.recordings import files_of, resolve

    names = ("scan_topic", "odom_frame", "map_topic", "labels", "label_kind", "region")
    given = {name: getattr(args, name) for name in names if name in args}
    found = resolve(args.inputs, args.background, **given)
    models = model_files(args)
    for output in filter(None, outputs):
        check_output(output, [*args.inputs, *args.background, *models, *files_of(found)])
    return found


def model_files(args: Namespace) -> list[str]:
    """The files that `--model` and `--from` name. A shipped model's name is no path."""
    from hor_classifier.model import SHIPPED

    given = vars(args)
    names = [given.get("model"), given.get("start"), *(given.get("models") or ())]
    return [name for name in names if name not in (None, "none", *SHIPPED)]


def add_csv_output(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--output", type=user_path, metavar="CSV", help="file to write (default: standard output)"
    )


@contextmanager
def csv_output(path: Path | None, inputs: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """The stream that --output stands for. A file appears only once it is complete."""
    from hor_classifier.files import atomic_output, check_output

    if path is None:
        yield sys.stdout
        return
    check_output(path, inputs)
    with atomic_output(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file
