"""The example's settings for pointcloud_to_laserscan, on the cloud of a simulated 16-ring lidar."""

import math
from pathlib import Path

import numpy as np
import yaml

from hor_classifier import Detector, Scan
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import box, post

EXAMPLE = Path(__file__).parents[2] / "examples" / "pointcloud_to_laserscan.yaml"
MOUNT = 0.6  # m above the floor
SLOPES = np.tan(np.radians(np.arange(-15, 16, 2)))
LIDAR = Scanner(beams=1800, angle_min=-math.pi, increment=math.tau / 1800)


def cloud(solids, rng):
    """Each point's bearing, distance and z, for upright solids given as (outline, bottom, top)."""
    distance = np.tile(np.where(SLOPES < 0, -MOUNT / SLOPES, np.inf)[:, None], LIDAR.beams)
    for outline, bottom, top in solids:
        reach, _ = LIDAR.cast(outline)
        height = MOUNT + np.outer(SLOPES, reach)
        distance = np.where(
            (bottom < height) & (height < top), np.minimum(distance, reach), distance
        )
    distance += rng.normal(0, 0.015, distance.shape)
    bearing = LIDAR.angle_min + LIDAR.increment * np.arange(LIDAR.beams)
    return np.tile(bearing, len(SLOPES)), distance.ravel(), (distance * SLOPES[:, None]).ravel()


def flatten(points, time, min_height, max_height, angle_increment, range_min, range_max):
    """What pointcloud_to_laserscan does: the nearest point of the band, at each bearing."""
    bearing, distance, z = points
    kept = (min_height <= z) & (z <= max_height) & (range_min <= distance) & (distance <= range_max)
    ranges = np.full(math.ceil(math.tau / angle_increment), np.inf)
    bins = ((bearing[kept] + math.pi) % math.tau / angle_increment).astype(int)
    np.minimum.at(ranges, bins, distance[kept])
    return Scan(ranges, -math.pi, angle_increment, range_min, range_max, round(1e9 * (1 + time)))


def test_walkers_are_found_from_one_to_seven_metres_and_a_table_is_not():
    settings = yaml.safe_load(EXAMPLE.read_text())["pointcloud_to_laserscan"]["ros__parameters"]
    table = [(post(0.025, -2 + corner), 0, 0.7) for corner in (0, -1.2, 0.8j, -1.2 + 0.8j)]
    room = [(box(20, 16, 0j), 0, 3), (box(1.3, 0.9, -2.6 + 0.4j), 0.7, 0.75), *table]
    rng, detector, found, phantoms = np.random.default_rng(0), Detector.load(), [], 0
    for time in np.arange(0, 6, 0.1):
        places = np.array([1 + time + 0.7j, -0.5 + (time - 7) * 1j])
        solids = list(room)
        for place, heading in zip(places, (1, 1j), strict=True):
            leg = heading * complex(0.2 * math.sin(math.tau * time), 0.1)
            solids += [(post(0.06, place + side), 0, 0.85) for side in (leg, -leg)]
            solids.append((post(0.2, place), 0.85, 1.7))
        people = detector.detect(flatten(cloud(solids, rng), time, **settings)).people
        is_near = abs(np.subtract.outer(places, people.position[people.probability > 0.5])) < 0.5
        found += is_near.any(axis=1).tolist()
        phantoms += np.count_nonzero(~is_near.any(axis=0))
    assert np.mean(found) > 0.85
    assert phantoms <= 3
