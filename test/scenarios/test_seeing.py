"""What the shipped model must make of hard views, drawn from exact circles and lines."""

import math

import numpy as np
import pytest

from hor_classifier import Detector, Scan

NOISE, SHIN = 0.01, 0.06  # m
SEEDS = range(24)
ROOM, HALL, OPEN = (5.0, 4.0), (12.0, 10.0), (math.inf, math.inf)  # to the walls, along x and y
FURNITURE = [
    *((complex(x, y), 0.025) for x in (-4.5, -3.3) for y in (2.8, 3.5)),
    (4.6 - 3.6j, 0.18),
]


def film(circles, walls, degrees, seed, seconds):
    """A parked scanner's full turns at 10 Hz. `circles(time)` gives centres and radii."""
    rng = np.random.default_rng(seed)
    beams = np.exp(1j * np.radians(np.arange(-180, 180, degrees)))
    with np.errstate(divide="ignore"):
        room = np.minimum(walls[0] / abs(beams.real), walls[1] / abs(beams.imag))
    for step in range(round(10 * seconds)):
        centres, radii = zip(*circles(step / 10), *FURNITURE * (walls != OPEN), strict=True)
        along = np.array(centres)[:, None] / beams
        depth = np.square(radii)[:, None] - along.imag**2
        hits = np.where((depth > 0) & (along.real > 0), along.real - np.sqrt(abs(depth)), np.inf)
        ranges = np.minimum(room, hits.min(axis=0)) + rng.normal(0, NOISE, len(beams))
        yield Scan(ranges, -math.pi, math.radians(degrees), 0.05, 20.0, 10**9 + step * 10**8)


def reported(model, scans):
    detector = Detector(model)
    people = (detector.detect(scan).people for scan in scans)
    return [each.position[each.probability > 0.5] for each in people]


def somewhere(seed, nearest, farthest):
    rng = np.random.default_rng([seed, 1])
    return rng.uniform(nearest, farthest) * np.exp(1j * rng.uniform(-math.pi, math.pi))


def facing(place, apart=0.2):
    side = 0.5j * apart * place / abs(place)
    return lambda _: [(place + side, SHIN), (place - side, SHIN)]


def recall_of_standing(model, distances, walls, degrees, apart=0.2, spoil=lambda scan: scan):
    found = []
    for seed in SEEDS:
        place = somewhere(seed, *distances)
        scans = map(spoil, film(facing(place, apart), walls, degrees, seed, 4))
        found += [(abs(people - place) < 0.5).any() for people in reported(model, scans)]
    return np.mean(found)


@pytest.mark.parametrize("walls", [OPEN, ROOM], ids=["nothing behind", "a wall behind"])
def test_shins_5_cm_apart_are_a_person(default_model, walls):
    assert recall_of_standing(default_model, (1, 2), walls, 1, apart=2 * SHIN + 0.05) >= 0.8


def test_a_person_stands_3_m_from_a_coarse_scanner(default_model):
    assert recall_of_standing(default_model, (2.9, 3.1), ROOM, 1) >= 0.8


def test_a_walker_crosses_at_8_5_m(default_model):
    found = []
    for seed in SEEDS:
        middle = somewhere(seed, 8.5, 8.5)
        forward = 1j * middle / abs(middle)

        def place(time, middle=middle, forward=forward):
            return middle + forward * (time - 2.5)

        def legs(time, place=place, forward=forward):
            swing = (0.3 * math.sin(5.2 * time) + 0.1j) * forward
            return [(place(time) + swing, SHIN), (place(time) - swing, SHIN)]

        scans = enumerate(reported(default_model, film(legs, HALL, 0.5, seed, 5)))
        found += [(abs(people - place(step / 10)) < 0.5).any() for step, people in scans]
    assert np.mean(found) >= 0.8


@pytest.mark.parametrize(
    ("radius", "distances", "walls"),
    [(0.5, (0.9, 1.1), OPEN), (0.15, (1, 1.2), OPEN), (0.15, (1, 1.2), ROOM), (0.3, (1, 2), ROOM)],
    ids=["drum", "pillar in the open", "pillar", "column"],
)
def test_a_still_cylinder_is_nobody(default_model, radius, distances, walls):
    for seed in SEEDS:
        circles = [(somewhere(seed, *distances), radius)]
        scans = film(lambda _, circles=circles: circles, walls, 0.5, seed, 4)
        assert not any(map(len, reported(default_model, scans))), seed


@pytest.mark.parametrize("walls", [OPEN, ROOM], ids=["nothing behind", "a wall behind"])
@pytest.mark.parametrize("pitch", [2, 2.5, 4])
def test_regular_holes_hide_nobody(default_model, walls, pitch):
    def with_holes(scan):
        ranges = np.full(round(pitch * len(scan.ranges)), np.inf)
        ranges[(pitch * np.arange(len(scan.ranges))).astype(int)] = scan.ranges
        step = scan.angle_increment / pitch
        return Scan(ranges, scan.angle_min, step, scan.range_min, scan.range_max, scan.stamp_ns)

    dense = recall_of_standing(default_model, (2, 3), walls, 0.5)
    assert dense >= 0.9
    holed = recall_of_standing(default_model, (2, 3), walls, 0.5, spoil=with_holes)
    assert holed == pytest.approx(dense, abs=0.03)
