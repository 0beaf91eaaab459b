"""Random rooms and furniture, as edges at the height of the scan plane."""

from __future__ import annotations

import cmath
import math

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.simulation.shapes import NOTHING, box, drum, line, oval, post, random_folds

SEAT, TABLE_TOP = 0.45, 0.75  # m above the floor


def four_legs(length: float, width: float, leg: Points) -> Points:
    return (leg + box(length, width)[:, :1, None]).reshape(-1, 2)


def chair(rng: np.random.Generator, height: float) -> Points:
    size = rng.uniform(0.38, 0.5)
    if height > SEAT + 0.05:
        return oval(rng.uniform(0.02, 0.06), size / 2, -size / 2)
    if height > SEAT - 0.05:
        return box(size, size)
    if rng.random() < 0.3:
        return post(0.03)
    return four_legs(size, size, post(rng.uniform(0.01, 0.025)))


def table(rng: np.random.Generator, height: float) -> Points:
    length, width, leg = rng.uniform(0.8, 2), rng.uniform(0.6, 1), rng.uniform(0.03, 0.08)
    parts = [four_legs(length, width, box(leg, leg)) if height < TABLE_TOP else NOTHING]
    for side in rng.choice([1j, -1j], rng.integers(5)):
        place = complex(rng.uniform(-length, length) / 2, 0) + side * rng.uniform(0.4, 0.9) * width
        parts.append(chair(rng, height) * -side * cmath.rect(1, rng.normal(0, 0.3)) + place)
    return np.concatenate(parts)


def pillar(rng: np.random.Generator, height: float) -> Points:
    radius = math.exp(rng.uniform(math.log(0.02), math.log(0.3)))
    return post(radius) if rng.random() < 0.6 else box(2 * radius, 2 * radius)


def waste_bin(rng: np.random.Generator, height: float) -> Points:
    return post(rng.uniform(0.1, 0.25))


def railing(rng: np.random.Generator, height: float) -> Points:
    one, pitch = post(rng.uniform(0.012, 0.06)), rng.uniform(0.3, 1.5)
    return np.concatenate([one + pitch * index for index in range(rng.integers(3, 9))])


def cabinet(rng: np.random.Generator, height: float) -> Points:
    return box(rng.uniform(0.25, 1.8), rng.uniform(0.2, 0.8))


def panel(rng: np.random.Generator, height: float) -> Points:
    return box(rng.uniform(0.2, 1.0), 0.03)


def heap(rng: np.random.Generator, height: float) -> Points:
    """Bags, plants and whatever else is left in a corner."""
    places = rng.normal(0, 0.2, (rng.integers(3, 8), 2)) @ [1, 1j]
    sizes = np.exp(rng.uniform(math.log(0.015), math.log(0.2), (len(places), 2)))
    return np.concatenate(
        [
            oval(along, across, place, random_folds(rng, 0.2)[0])
            for (along, across), place in zip(sizes, places, strict=True)
        ]
    )


def tangle(rng: np.random.Generator) -> Points:
    """Castors, cables, stems or wire legs, which a scanner smears into a ragged clump."""
    places = rng.normal(0, rng.uniform(0.02, 0.1, 2), (rng.integers(4, 16), 2)) @ [1, 1j]
    return np.concatenate([post(rng.uniform(0.004, 0.02), place) for place in places])


def bollards(rng: np.random.Generator) -> Points:
    """Two to four leg-sized posts, or a table's thick legs, further apart than people stand."""
    one, count, pitch = post(rng.uniform(0.035, 0.09)), rng.integers(2, 5), rng.uniform(0.4, 0.8)
    corners = np.exp(2j * np.pi * np.arange(count) / count) * pitch / (2 * np.sin(np.pi / count))
    return np.concatenate([one + corner for corner in corners])


def parcels(rng: np.random.Generator) -> Points:
    """Small boxes, put down beside each other."""
    sizes = np.exp(rng.uniform(math.log(0.05), math.log(0.4), (rng.integers(1, 4), 2)))
    turns = np.exp(1j * rng.normal(0, 0.4, len(sizes)))
    places = sizes[:, 0].cumsum() - sizes[:, 0].sum() / 2 + 1j * rng.normal(0, 0.06, len(sizes))
    boxes = zip(sizes, turns, places, strict=True)
    return np.concatenate([box(*size) * turn + place for size, turn, place in boxes])


def furniture(rng: np.random.Generator, height: float) -> Points:
    """One piece, turned at random about the origin."""
    kinds = (
        chair,
        chair,
        table,
        table,
        pillar,
        pillar,
        waste_bin,
        railing,
        cabinet,
        cabinet,
        panel,
        heap,
    )
    return kinds[rng.integers(len(kinds))](rng, height) * cmath.rect(1, rng.uniform(0, math.tau))


def decoy(rng: np.random.Generator, height: float, bins: float) -> Points:
    """A bin with the chance `bins`, and else a leg-sized post or some clutter."""
    if rng.random() < bins:
        return drum(rng.uniform(0.1, 0.25))
    kind = rng.random()
    if kind < 0.25:
        return post(rng.uniform(0.035, 0.09))
    if kind < 0.92:
        piece = (bollards, tangle, parcels)[rng.integers(3)](rng)
    else:
        piece = (chair, chair, table)[rng.integers(3)](rng, height)
    return piece * cmath.rect(1, rng.uniform(0, math.tau))


def column(rng: np.random.Generator, nearest: float, farthest: float) -> Points:
    """A pillar or a drum, 0.25 to 1.5 m across, with its surface this far from the origin."""
    radius = math.exp(rng.uniform(math.log(0.125), math.log(0.75)))
    bearing = rng.normal(0, 1.2)
    return drum(radius) + cmath.rect(radius + rng.uniform(nearest, farthest), bearing)


def vehicle(rng: np.random.Generator, height: float) -> Points:
    """Something rigid that glides: a box, a cart on four legs, or a round robot."""
    length, width, kind = rng.uniform(0.3, 0.9), rng.uniform(0.25, 0.6), rng.random()
    if kind < 0.55:
        return box(length, width)
    if kind < 0.75:
        return four_legs(length, width, post(rng.uniform(0.012, 0.03)))
    return drum(rng.uniform(0.24, 0.35))  # A smaller one cannot be told from a long skirt.


def wheelchair(rng: np.random.Generator, height: float) -> Points:
    """With its rider, facing along x."""
    half = rng.uniform(0.25, 0.31)
    if height > SEAT + 0.15:
        arms = [oval(0.16, 0.04, 0.05 + side * half) for side in (1j, -1j)]
        return np.concatenate([oval(0.13, 0.19, -0.08), box(0.04, 0.42, -0.24), *arms])
    wheel = 2 * math.sqrt(max(0.3**2 - (height - 0.3) ** 2, 0.01))
    shin = oval(0.065, rng.uniform(0.045, 0.065), 0.3 + 0.08j)
    side = np.concatenate([box(wheel, 0.03, -0.12 + 1j * half), post(0.015, 0.2 + 0.2j), shin])
    return np.concatenate([side, side.conj(), box(0.42, 0.42) if height > SEAT else NOTHING])


def wall(rng: np.random.Generator, start: complex, end: complex, features: float) -> Points:
    """A wall with doorways, recesses and buttresses, `features` of them to the metre."""
    length = abs(end - start)
    corners, along = [0j], rng.exponential(1 / features)
    while along < length - 1.2:
        span, depth = (rng.uniform(0.7, 1.1), rng.choice([-0.1, -0.25, -2.5]))
        if rng.random() < 0.4:
            span, depth = rng.uniform(0.08, 0.6), rng.uniform(0.05, 0.4)
        corners += [along, along + 1j * depth, along + span + 1j * depth, along + span]
        along += span + 0.1 + rng.exponential(1 / features)
    return line(*corners, length) * (end - start) / length + start


def room(rng: np.random.Generator, height: float, kind: str = "room") -> Points:
    """A `room`, `hall`, `corridor` or `yard` (no walls), with the origin left clear."""
    (shortest, longest), (narrowest, widest), density = {
        "room": ((5, 12), (4, 9), 0.35),
        "hall": ((12, 24), (10, 18), 0.1),
        "corridor": ((20, 50), (1.8, 3.5), 0.08),
        "yard": ((15, 30), (15, 30), 0.04),
    }[kind]
    length, width = rng.uniform(shortest, longest), rng.uniform(narrowest, widest)
    centre = complex(*(rng.uniform(-1, 1, 2) * [length / 2 - 1, width / 2 - 0.8]))
    parts = [NOTHING]
    if kind != "yard":
        features = rng.choice([0.01, 0.3, 0.6], p=[0.2, 0.5, 0.3])
        parts += [wall(rng, start, end, features) for start, end in box(length, width, centre)]
    for _ in range(round(length * width * density * rng.uniform(0.2, 1))):
        place = complex(*(rng.uniform(-0.5, 0.5, 2) * [length, width]))
        piece = furniture(rng, height) + place + centre
        if len(piece) and min(np.abs(piece).min(), abs(piece.mean())) > 0.7:
            parts.append(piece)
    return np.concatenate(parts)
