"""`demo`: the whole job, on a simulated recording or the user's own."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, cast

from hor_classifier.cli import invocation, options, printable
from hor_classifier.errors import InputError

if TYPE_CHECKING:
    from hor_classifier.perception.scan import Scan
    from hor_classifier.recordings import Recording

TRAINING_ROOMS = 20
SECONDS_A_ROOM = 3.0
MAX_PLAYED = 2000  # scans that go through the node; the report takes in all
LINES = 10  # about how many of the node's answers are printed
OPENING_SCAN = 40  # of the report: by then tracks have a history, and trails
SIMULATED = "This data is simulated: the room, the people and the scanner."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bag",
        nargs="?",
        type=options.user_path,
        metavar="BAG",
        help="run the shipped model on this bag instead",
    )
    options.add_scan_source(parser)
    parser.add_argument(
        "--output",
        type=options.user_path,
        default=Path("hor_demo"),
        metavar="FOLDER",
        help="where the model and the report go (default: hor_demo)",
    )


def run(args: Namespace) -> None:
    output = args.output.resolve()
    if args.bag:
        report = _try_bag(args.bag, args.scan_topic, args.odom_frame, output)
    else:
        with TemporaryDirectory() as folder:
            tour, unseen = _simulate(Path(folder))
            model_file = _train(tour, output)
            _play(unseen, model_file)
            report = _score(unseen, model_file, output, note=SIMULATED, scan=OPENING_SCAN)
    _announce(f"Done. Open {report.as_uri()}")


def _try_bag(path: Path, scan_topic: str | None, odom_frame: str, output: Path) -> Path:
    from hor_classifier.recordings import Recording
    from hor_classifier.recordings.bag.reader import LASER_SCAN, open_bag
    from hor_classifier.recordings.labels.reader import LABEL_TYPES, LABELS_TOPIC
    from hor_classifier.recordings.survey import survey

    with open_bag(path) as bag:
        if not scan_topic and len(choices := bag.scan_topics()) > 1:
            scan_topic = choices[0].name
            print(f"This bag has {len(choices)} scan topics; playing {printable(scan_topic)}.")
            print("Choose another with --scan-topic, or with SCAN_TOPIC= for make.")
        if bag.scan_topic(scan_topic).type != LASER_SCAN:
            raise InputError(f"{path} holds features; the demo needs scans")
        is_labelled = bag.find(LABELS_TOPIC, *LABEL_TYPES)
    if path.resolve() in (output, *output.parents):
        raise InputError(f"{output} lies inside the bag; choose another folder with --output")
    output.mkdir(parents=True, exist_ok=True)
    _play(recording := Recording(path, scan_topic, odom_frame=odom_frame), "default")
    if is_labelled:
        return _score(recording, "default", output)
    report = _show(recording, output)
    _announce("To save every detection, or to make a model of your own")
    for command in survey(path, scan_topic, odom_frame).commands:
        print(invocation(), printable(command))
    return report


def _simulate(folder: Path) -> tuple[Recording, Recording]:
    from hor_classifier.recordings import Recording, write_bag
    from hor_classifier.simulation.scenes import cafe_scene, simulate

    _announce(f"Simulating people in {TRAINING_ROOMS} rooms to train on, and in a cafe to test")
    minute = 60 * 10**9
    tour = (
        replace(frame, scan=replace(frame.scan, stamp_ns=frame.scan.stamp_ns + room * minute))
        for room in range(1, TRAINING_ROOMS + 1)
        for frame in simulate(room, SECONDS_A_ROOM)
    )
    write_bag(folder / "tour", tour)
    write_bag(folder / "cafe", cafe_scene())
    return Recording(folder / "tour"), Recording(folder / "cafe")


def _train(tour: Recording, output: Path) -> str:
    from hor_classifier.learning.training import TrainingOptions, train

    _announce("Training: adapting the shipped model to those rooms")
    output.mkdir(parents=True, exist_ok=True)
    trained = train([tour], TrainingOptions(simulate=False))
    trained.model.save(path := output / "model.yaml")
    print(f"{trained.summary()}\nWrote {path}")
    return str(path)


def _play(recording: Recording, model_file: str) -> None:
    from hor_classifier.recordings.bag.reader import open_bag

    with open_bag(recording.bag) as bag:
        length = bag.scan_topic(recording.scan_topic).messages
    scans, name = islice(_usable_scans(recording), MAX_PLAYED), printable(recording.bag.name)
    if length > MAX_PLAYED:
        name = f"the first {MAX_PLAYED:,} scans of {name}"
    if find_spec("rclpy"):
        from hor_classifier.ros.client import people_heard

        _announce(f"Playing {name} to classifier_node, and listening on ~/people")
        answers = people_heard(scans, model_file)
    else:
        _announce(f"ROS is not available: running the detector on {name} offline")
        answers = _people_offline(scans, model_file)
    counts = []
    for number, people in enumerate(answers):
        counts.append(len(people))
        if number % (min(length, MAX_PLAYED) // LINES + 1) == 0:
            places = "  ".join(f"({person.real:5.2f}, {person.imag:5.2f})" for person in people)
            print(f"scan {number:5}: {places or 'nobody'}", flush=True)
    print(f"{len(counts)} scans answered, {sum(map(bool, counts))} of them with people in view.")


def _usable_scans(recording: Recording) -> Iterator[Scan]:
    """The node would not answer the others."""
    from hor_classifier.perception.range_image import RangeImage
    from hor_classifier.perception.scan import Scan
    from hor_classifier.recordings.playback import play, read_unlabelled

    frames, name = read_unlabelled(recording), recording.bag.name
    checked = play(frames, name, lambda frame: RangeImage(cast(Scan, frame.scan)))
    return (cast(Scan, frame.scan) for _, frame, _ in checked)


def _people_offline(scans: Iterable[Scan], model_file: str) -> Iterator[list[complex]]:
    from hor_classifier.detector import Detector

    detector = Detector.load(model_file)
    for scan in scans:
        people = detector.detect(scan).people
        yield people.position[people.probability >= 0.5].tolist()


def _score(recording: Recording, model_file: str, output: Path, **extras: Any) -> Path:
    from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
    from hor_classifier.learning.evaluation.summary import score_table
    from hor_classifier.learning.report import write_report
    from hor_classifier.model import Model

    _announce("Scoring the model against the recording's labels")
    evaluation = evaluate([recording], Model.load(model_file), EvaluationOptions(snapshots=True))
    evaluation = replace(evaluation, name=Path(model_file).name)
    write_report(report := output / "report.html", evaluation, **extras)
    print(score_table("Scores at probability 0.5", evaluation.results()["scores"]))
    return report


def _show(recording: Recording, output: Path) -> Path:
    from hor_classifier.detector import Detector
    from hor_classifier.learning.dataset.streams import Stream
    from hor_classifier.learning.evaluation import EvaluationOptions
    from hor_classifier.learning.evaluation.snapshots import ScanLog
    from hor_classifier.learning.report import write_detection_report
    from hor_classifier.recordings import read_unlabelled

    _announce("Writing the viewer")
    stream = Stream.of(recording)._replace(frames=partial(read_unlabelled, recording))
    log = ScanLog(stream, Detector.load(), EvaluationOptions())
    print(f"{sum(1 for _ in log.play()):,} scans, with their people and tracks.")
    write_detection_report(report := output / "report.html", log, "default")
    return report


def _announce(step: str) -> None:
    print(f"\n== {step}", flush=True)
