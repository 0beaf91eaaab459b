"""Labelled recordings: people ray-cast into simulated rooms or into real scans."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.motion import History
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segments import Segmentation, segment
from hor_classifier.perception.sweep import Sweep, clean
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import HIP, SHIN
from hor_classifier.simulation.crowd import Crowd
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.rooms import room
from hor_classifier.simulation.scanner import NOBODY, Scanner
from hor_classifier.simulation.shapes import NOTHING, post

REACH = 12.0  # m: how far from the scanner people roam
MIN_HITS = 2  # a person hit by fewer beams is out of view, and gets no label


def simulate(seed: int, seconds: float = 30.0, people: int = 3) -> Iterator[Frame]:
    """People in a furnished room, seen at shin height from a slowly driving robot."""
    rng = np.random.default_rng(seed)
    robot = Mover(0j, 0.0, cruise=0.4, mean_rest=6.0, turn_rate=0.6, clearance=0.5)
    return film(rng, room(rng, 0.3), Scanner(), robot, people, 0.3, seconds)


def random_scene(seed: Sequence[int], scans: int) -> Iterator[Frame]:
    """A recording in which the building, scanner, robot and crowd are all drawn at random."""
    rng = np.random.default_rng(seed)
    height, scanner = random_height(rng), Scanner.random(rng)
    kind = rng.choice(["room", "hall", "corridor", "yard"], p=[0.45, 0.2, 0.2, 0.15])
    robot = Mover(
        0j,
        rng.uniform(0, math.tau),
        cruise=rng.uniform(0.2, 1.1),
        rest=math.inf if rng.random() < 0.3 else 0.0,
        mean_rest=2.0,
        turn_rate=rng.uniform(0.3, 1.5),
        acceleration=1.0,
        clearance=0.5,
    )
    fixtures = NOTHING
    if rng.random() < 0.15:
        corner = complex(*rng.uniform([-0.5, 0.15], [0.4, 0.35]))
        mast = post(rng.uniform(0.015, 0.06))
        fixtures = np.concatenate([mast + corner, mast + corner.conjugate()])
    people = rng.choice([1, 2, 3, 5, 9])
    edges = room(rng, height, kind)
    return film(rng, edges, scanner, robot, people, height, scans / scanner.rate, fixtures)


def random_height(rng: np.random.Generator) -> float:
    """Most scanners sit below the knee."""
    return float(rng.uniform(SHIN, 0.45) if rng.random() < 0.65 else rng.uniform(0.45, HIP + 0.15))


def film(
    rng: np.random.Generator,
    edges: Points,
    scanner: Scanner,
    robot: Mover,
    people: int,
    height: float,
    seconds: float,
    fixtures: Points = NOTHING,
) -> Iterator[Frame]:
    """Drive the robot, with `fixtures` bolted to it, among these edges and a crowd."""
    dt, crowd = 1 / scanner.rate, None
    bearings = scanner.angle_min + scanner.increment * np.arange(scanner.beams)
    for index in range(round(seconds * scanner.rate)):
        behind, _ = scanner.cast(robot.pose.inverse().apply(edges), np.full(len(edges), NOBODY), robot.spin)
        space = Space(robot.pose, bearings, behind, min(REACH, scanner.range_max))
        crowd = crowd or Crowd(rng, people, height, space)
        crowd.advance(dt, space)
        ranges, hit, places = _cast_crowd(crowd, scanner, robot.pose, fixtures, robot.spin)
        hit[behind < ranges] = NOBODY
        ranges = scanner.degrade(np.minimum(ranges, behind), rng)
        yield _label(scanner.scan(ranges, index * dt), hit, places, crowd)
        robot.advance(dt, space, np.array([p.mover.position for p in crowd.people]), rng)


def populate(background: Iterable[Frame], seed: Sequence[int], scans_a_crowd: int) -> Iterator[Frame]:
    """Ray-cast people into real people-free scans, on ground that scan matching holds still."""
    rng = np.random.default_rng(seed)
    history, crowd, last = History(), None, 0
    for frame in background:
        scan = frame.scan
        sweep = clean(scan)
        history.update(scan.stamp_ns, sweep, segment(sweep, Segmentation()))
        behind = np.full(sweep.beam_count, np.inf)
        behind[sweep.beams] = sweep.ranges
        bearings = scan.angle_min + scan.angle_increment * np.arange(len(behind))
        space = Space(history.pose, bearings, behind, min(REACH, scan.range_max))
        if crowd is None:
            crowd = Crowd(rng, rng.choice([2, 3, 5]), random_height(rng), space)
            like = replace(Scanner.random(rng), noise=_noise_of(sweep) * rng.uniform(0.9, 1.5))
        scanner = replace(like, beams=len(behind), angle_min=scan.angle_min, increment=scan.angle_increment, range_max=min(scan.range_max, 100))
        crowd.advance(min(max((scan.stamp_ns - last) / 1e9, 0), 1.0) if last else 0, space)
        last = scan.stamp_ns
        ranges, hit, places = _cast_crowd(crowd, scanner, history.pose)
        is_front = ranges < behind
        hit[~is_front] = NOBODY
        is_touched = is_front | np.roll(is_front, 1) | np.roll(is_front, -1)
        ranges = np.where(is_touched, scanner.degrade(np.minimum(ranges, behind), rng), behind)
        yield replace(_label(replace(scan, ranges=ranges), hit, places, crowd), region=frame.region)


def _noise_of(sweep: Sweep) -> float:
    bends = np.abs(np.diff(sweep.ranges, 2))
    return float(np.clip(np.median(bends) / 1.65, 0.002, 0.03)) if len(bends) else 0.01


def _cast_crowd(crowd: Crowd, scanner: Scanner, pose: Pose, fixtures: Points = NOTHING, spin: float = 0.0):
    parts, owners, back = [fixtures], [NOBODY], pose.inverse()
    for index, person in enumerate(crowd.people):
        placed = back.compose(person.mover.pose)
        parts += [placed.apply(person.body.outline()), placed.apply(person.luggage)]
        owners += [index, NOBODY]
    return *scanner.cast(np.concatenate(parts), np.repeat(owners, [len(p) for p in parts]), spin), None


def _label(scan: Scan, hit: Ints, places, crowd: Crowd) -> Frame:
    ranges = np.asarray(scan.ranges)
    hit = np.where(np.isfinite(ranges), hit, NOBODY)
    beams = np.flatnonzero(hit >= 0)
    points = ranges[beams] * np.exp(1j * (scan.angle_min + scan.angle_increment * beams))
    labels, owner = [], np.full(len(hit), NOBODY)
    for index, person in enumerate(crowd.people):
        mine = hit[beams] == index
        if mine.sum() >= MIN_HITS:
            person.unseen = 0.0
            owner[beams[mine]] = len(labels)
            labels.append(points[mine].mean())
    return Frame(scan, np.array(labels, complex), person_beams=owner)
