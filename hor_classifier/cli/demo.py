"""`demo`: the whole job, on a simulated recording or the user's own."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from hor_classifier.cli import options
from hor_classifier.errors import InputError

if TYPE_CHECKING:
    from hor_classifier.perception.scan import Scan
    from hor_classifier.recordings import Recording

TRAINING_ROOMS = 20
SECONDS_A_ROOM, SECONDS_OF_TEST = 3.0, 15.0
LINES = 15  # about how many of the node's answers are printed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bag", nargs="?", type=Path, metavar="BAG", help="run the shipped model on this bag instead"
    )
    options.add_scan_topic(parser)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("hor_demo"),
        metavar="FOLDER",
        help="where the model and the report go (default: hor_demo)",
    )


def run(args: Namespace) -> None:
    from hor_classifier.recordings import Recording

    if args.bag:
        recording = Recording(args.bag.expanduser(), args.scan_topic)
        _play(recording, "default")
        _report(recording, "default", args.output)
        return
    with TemporaryDirectory() as folder:
        tour, unseen = _simulate(Path(folder))
        model_file = _train(tour, args.output)
        _play(unseen, model_file)
        _report(unseen, model_file, args.output)


def _simulate(folder: Path) -> tuple[Recording, Recording]:
    from hor_classifier.recordings import Recording, write_bag
    from hor_classifier.simulation.scenes import simulate

    _announce(f"Simulating people in {TRAINING_ROOMS} furnished rooms to train on, and one to test")
    minute = 60 * 10**9
    tour = (
        replace(frame, scan=replace(frame.scan, stamp_ns=frame.scan.stamp_ns + room * minute))
        for room in range(1, TRAINING_ROOMS + 1)
        for frame in simulate(room, SECONDS_A_ROOM)
    )
    write_bag(folder / "tour", tour)
    write_bag(folder / "unseen_room", simulate(0, SECONDS_OF_TEST))
    return Recording(folder / "tour"), Recording(folder / "unseen_room")


def _train(tour: Recording, output: Path) -> str:
    from hor_classifier.learning.training import TrainingOptions, train

    _announce("Training")
    output.mkdir(parents=True, exist_ok=True)
    trained = train([tour], TrainingOptions(simulate=False))
    trained.model.save(path := output.resolve() / "model.yaml")
    print(f"{trained.summary()}\nWrote {path}")
    return str(path)


def _play(recording: Recording, model_file: str) -> None:
    from hor_classifier.recordings.bag import LASER_SCAN, open_bag

    with open_bag(recording.bag) as bag:
        topic = bag.scan_topic(recording.scan_topic)
    if topic.type != LASER_SCAN:
        raise InputError(f"{recording} holds features; the demo needs scans")
    if find_spec("rclpy"):
        from hor_classifier.ros.client import people_heard

        _announce(f"Playing {recording.bag.name} to classifier_node, and listening on ~/people")
        answers = people_heard(_usable_scans(recording), model_file)
    else:
        _announce(f"ROS is not available: running the detector on {recording.bag.name} offline")
        answers = _people_offline(_usable_scans(recording), model_file)
    counts = []
    for number, people in enumerate(answers):
        counts.append(len(people))
        if number % (topic.messages // LINES + 1) == 0:
            places = "  ".join(f"({person.real:5.2f}, {person.imag:5.2f})" for person in people)
            print(f"scan {number:5}: {places or 'nobody'}", flush=True)
    print(f"{len(counts)} scans answered, {sum(map(bool, counts))} of them with people in view.")


def _usable_scans(recording: Recording) -> Iterator[Scan]:
    """The node would not answer the others."""
    from hor_classifier.learning.streams import Stream
    from hor_classifier.perception.scan import Scan
    from hor_classifier.perception.sweep import clean
    from hor_classifier.recordings import Frame, read_scans

    stream = Stream(
        recording.bag.name, lambda: map(Frame, read_scans(recording.bag, recording.scan_topic))
    )
    checked = stream.play(lambda scan: isinstance(scan, Scan) and clean(scan))
    return (frame.scan for _, frame, _ in checked if isinstance(frame.scan, Scan))


def _people_offline(scans: Iterable[Scan], model_file: str) -> Iterator[list[complex]]:
    from hor_classifier.detector import Detector

    detector = Detector.load(model_file)
    for scan in scans:
        people = detector.detect(scan).people
        yield people.position[people.probability >= 0.5].tolist()


def _report(recording: Recording, model_file: str, output: Path) -> None:
    from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
    from hor_classifier.learning.report import write_report
    from hor_classifier.model import Model

    _announce("Scoring the model against the recording's labels")
    try:
        evaluation = evaluate(
            [recording], Model.load(model_file), EvaluationOptions(snapshots=True)
        )
    except InputError as error:  # Most bags have no labels.
        print(f"No report: {error}")
        return
    output.mkdir(parents=True, exist_ok=True)
    write_report(path := output.resolve() / "report.html", evaluation)
    print(f"{evaluation.summary()}\nOpen {path.as_uri()}")


def _announce(step: str) -> None:
    print(f"\n== {step}", flush=True)
