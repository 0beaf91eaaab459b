"""What is in a bag, what looks wrong with it, and what to do with it next."""

from __future__ import annotations

import math
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from hor_classifier.errors import InputError
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.transforms import ODOM_FRAME
from hor_classifier.recordings.bag.reader import FLATTEN, LASER_SCAN, Bag, Topic, open_bag
from hor_classifier.recordings.frames import Frame
from hor_classifier.recordings.inputs import Recording
from hor_classifier.recordings.labels.pairing import paired_labels
from hor_classifier.recordings.labels.reader import LABEL_TYPES, LABELS_TOPIC
from hor_classifier.recordings.playback import scans_in

_GAP_PERIODS = 5
_COARSEST_DEGREES = 1.5
_FEWEST_RETURNS = 0.1

FOREIGN_LABELS = "add --label-kind legs if each marks a leg, and --region if only part is labelled"


@dataclass
class Survey:
    """Lines of text under each heading, and the commands to run next."""

    topics: list[str] = field(default_factory=list)
    scanners: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)


def survey(path: Path, scan_topic: str | None = None, odom_frame: str = ODOM_FRAME) -> Survey:
    """Of one scan topic, or of all."""
    found = Survey()
    with open_bag(path) as bag:
        width = max((len(topic.name) for topic in bag.topics), default=0)
        found.topics = [f"{t.name:{width}}  {t.messages:8}  {t.type}" for t in bag.topics]
        silent = [topic.name for topic in bag.of_type(LASER_SCAN) if not topic.messages]
        found.problems = [f"{name} holds no message" for name in silent]
        if not bag.scan_topics():
            found.problems.append("no topic holds a LaserScan")
        if not any(topic.messages for topic in bag.scan_topics()):
            found.problems += [f"{topic.name} holds points: {FLATTEN}" for topic in bag.clouds()]
        for topic in [bag.scan_topic(scan_topic)] if scan_topic else bag.scan_topics():
            if topic.messages:
                _survey_scanners(bag, topic, odom_frame, found)
                _survey_labels(bag, topic, odom_frame, found)
    return found


def _survey_scanners(bag: Bag, topic: Topic, odom_frame: str, found: Survey) -> None:
    scanners: defaultdict[str, _Scanner] = defaultdict(_Scanner)
    for _, frame in scans_in(bag, topic, Recording(bag.path, odom_frame=odom_frame)):
        scanners[frame.scan.frame_id].add(frame)
    for frame_id, scanner in scanners.items():
        name = f"{topic.name} in frame '{frame_id}'"
        found.scanners.append(f"{name}: {', '.join(scanner.facts())}")
        found.problems += [f"{name}: {problem}" for problem in scanner.problems()]


def _survey_labels(bag: Bag, scans: Topic, odom_frame: str, found: Survey) -> None:
    """Try each topic that could hold labels on these scans, and suggest the commands that fit."""
    choice = ["--scan-topic", scans.name] if len(bag.scan_topics()) > 1 else []
    choice += ["--odom-frame", odom_frame] if odom_frame != ODOM_FRAME else []
    source = shlex.join([str(bag.path), *choice])
    found.commands.append(f"detect {source} --output people.csv --report people.html")
    standard = bag.find(LABELS_TOPIC, *LABEL_TYPES)
    trainable = False
    for topic in [standard] if standard else bag.of_type(*LABEL_TYPES):
        try:
            people, _ = paired_labels(bag, scans, topic.name)
        except InputError as error:
            (found.problems if standard else found.labels).append(str(error))
            continue
        everyone = [label.id for labels in people.values() for label in labels]
        ids = set(everyone) - {None}
        found.labels.append(
            f"{topic.name}: {len(everyone)} positions on {len(people)} of the "
            f"{scans.messages} scans of {scans.name}, with {len(ids) or 'no'} ids"
        )
        command = f"train {source} --output model.yaml"
        if not standard:  # Another tool made these, by rules of its own.
            command += f" --labels {shlex.quote(topic.name)}  # {FOREIGN_LABELS}"
        found.commands.append(command)
        trainable = True
    if standard and trainable:
        found.commands.append(f"evaluate {source} --report report.html")
    elif scans.type == LASER_SCAN and not trainable:
        found.commands += [
            f"label {source} --output labelled  # if people walk in it",
            f"train --background {source} --output model.yaml  # if nobody stands about",
        ]


class _Scanner:
    """Running totals over the messages of one frame_id."""

    def __init__(self) -> None:
        self._stamps: list[int] = []
        self._beams: Counter[int] = Counter()
        self._returns = self._with_odometry = 0
        self._faults: Counter[str] = Counter()
        self._example: Scan | Observation | None = None

    def add(self, frame: Frame) -> None:
        scan = frame.scan
        self._with_odometry += frame.odometry is not None
        self._stamps.append(scan.stamp_ns)
        try:
            if isinstance(scan, Scan):
                image = RangeImage(scan)
                self._beams[np.size(scan.ranges)] += 1
                self._returns += len(image.returns[0])
            self._example = scan
        except InputError as error:
            self._faults[str(error)] += 1

    def facts(self) -> Iterator[str]:
        yield f"{len(self._stamps)} scans"
        if period := self._period():
            yield f"{1e9 / period:.3g} Hz"
        if isinstance(scan := self._example, Observation):
            yield f"features {', '.join(scan.names)}"
        elif scan:
            fewest, most = min(self._beams), max(self._beams)
            start, step = math.degrees(scan.angle_min), math.degrees(scan.angle_increment)
            yield f"{most} beams" if fewest == most else f"{fewest} to {most} beams"
            yield f"{start:.0f}° to {start + step * (most - 1):.0f}° by {step:.2f}°"
            yield f"{scan.range_min:.3g} to {scan.range_max:.3g} m"
            yield f"{self._return_share():.0%} of beams return"
            share = self._with_odometry / len(self._stamps)
            yield f"wheel odometry for {share:.0%} of scans" if share else "no wheel odometry"

    def problems(self) -> Iterator[str]:
        yield from (f"{n} scans cannot be used: {why}" for why, n in self._faults.most_common(3))
        steps = np.diff(self._stamps)
        if back := np.count_nonzero(steps < 0):
            yield f"stamps jump back by up to {-steps.min() / 1e9:.3g} s, in {back} of the scans"
        if repeats := np.count_nonzero(steps == 0):
            yield f"{repeats} scans repeat the stamp before them, so the bag's clock stands in"
        if gaps := np.count_nonzero(steps > _GAP_PERIODS * self._period()):
            yield f"{gaps} gaps between scans, of up to {steps.max() / 1e9:.3g} s"
        if isinstance(scan := self._example, Scan):
            if abs(math.degrees(scan.angle_increment)) > _COARSEST_DEGREES:
                yield f"beams more than {_COARSEST_DEGREES}° apart miss legs beyond a few metres"
            if self._return_share() < _FEWEST_RETURNS:
                yield "hardly any range lies between range_min and range_max"

    def _period(self) -> float:
        steps = np.diff(self._stamps)
        return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0

    def _return_share(self) -> float:
        return self._returns / max(1, sum(beams * scans for beams, scans in self._beams.items()))
