"""What `train --background` gains and risks: `python benchmarks/background.py FOLDER [MODEL]`.

Each recording's first 60% is trained on. On the rest, false alarms are counted where both models
find as many of the people who are simulated into it. F1 and calibration error are those of the
validation sets. Without recordings in FOLDER, only the simulated buildings are tried.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from accuracy import UNUSED_SEED, Row, calibration_error, overall, validation_sets
from run import show

from hor_classifier import Model
from hor_classifier.learning.dataset.passers_by import without_passers_by
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import evaluate
from hor_classifier.learning.training import TrainingOptions, train
from hor_classifier.learning.training.trainer import simulate
from hor_classifier.learning.training.verdict import HeldOut, at_equal_recall
from hor_classifier.recordings import Frame, Recording
from hor_classifier.simulation.movers import Mover
from hor_classifier.simulation.scenes import Scene
from hor_classifier.simulation.shapes import box, oval, post

sys.path.insert(0, str(Path(__file__).parents[1] / "training"))
import sources

MAX_SCANS = 2000
# Of the shipped model's own training backgrounds, those that it does worst in.
KNOWN = ("negative_2.bag (/left_scan)", "negative_2.bag (/rear_scan)", "fr079.clf.bz2")
NEW = {
    "train/mir/corridor.bag": "/ROBOTLASER1",
    "train/datmo/overtake_ego.bag": None,
    **{f"validation/{bag}": None for bag in ("hallway_2", "empty_1", "empty_2", "office_1")},
}
# A building repeats its furniture. These kinds look like people.
FURNITURE = {
    "stands on two legs": np.concatenate([post(0.055, 0.13j), post(0.055, -0.13j)]),
    "stools": np.concatenate([post(0.045, 0.16 * 1j ** (4 * leg / 3)) for leg in range(3)]),
    "bags in pairs": np.concatenate([oval(0.09, 0.06, 0.05 + 0.15j), oval(0.09, 0.06, -0.15j)]),
}


def real_backgrounds(data: Path) -> Iterator[Stream]:
    yield from (stream for stream in sources.backgrounds(data / "train") if stream.name in KNOWN)
    yield from (
        Stream.of(Recording(data / bag, topic, background=True)) for bag, topic in NEW.items()
    )


def furnished(name: str, seed: int) -> Iterator[Frame]:
    """A drive through a hall with a dozen pieces of one kind."""
    rng = np.random.default_rng([UNUSED_SEED, seed])
    spots = [complex(x, y) for x in (-4.5, -1.5, 1.5, 4.5) for y in (-3, 0, 3)]
    pieces = [
        FURNITURE[name] * np.exp(2j * np.pi * rng.random())
        + spot
        + complex(*rng.uniform(-0.7, 0.7, 2))
        for spot in spots
    ]
    robot = Mover(0j, 0.0, cruise=0.5, mean_rest=2.0, turn_rate=0.8, clearance=0.5)
    return Scene(np.concatenate([box(13, 10), *pieces]), robot).film(rng, 0, MAX_SCANS)


def on_validation(sets: dict[str, list[Stream]], model: Model) -> tuple[float, float]:
    """F1 in points, and the calibration error of people."""
    if not sets:
        return np.nan, np.nan
    evaluations = [evaluate(streams, model) for streams in sets.values()]
    f1 = overall([each.scores("people") for each in evaluations])["f1"]
    return 100 * f1, calibration_error(evaluations, "people")


def trials(data: Path, name: str) -> Iterator[Row]:
    start, sets = Model.load(name), validation_sets(data / "validation")
    f1, error = unchanged = on_validation(sets, start)
    yield "Background", "Seconds", "Adapted", "False alarms, before", "after", "F1", "ECE"
    yield name, "", "", "", "", f"{f1:.1f}", f"{error:.3f}"
    simulated = [
        Stream(f"Simulated {kind}", partial(furnished, kind, seed))
        for seed, kind in enumerate(FURNITURE)
    ]
    for stream in [*(real_backgrounds(data) if sets else ()), *simulated]:
        frames = list(islice(stream.frames(), MAX_SCANS))
        split = len(frames) * 6 // 10
        seen, unseen = (
            Stream(stream.name, part.copy, True) for part in (frames[:split], frames[split:])
        )
        trained = train([seen], TrainingOptions(start=name))

        empty = [without_passers_by(unseen)]
        alarms, people = (
            HeldOut("", evaluate(streams, trained.model), evaluate(streams, start))
            for streams in (empty, simulate(empty, UNUSED_SEED, jobs=1, clips=30, rooms=0))
        )
        rates = at_equal_recall(alarms, people)
        f1, error = unchanged if trained.is_start else on_validation(sets, trained.model)
        yield (
            stream.name,
            f"{trained.real.sources[0].seconds:.0f}",
            "no" if trained.is_start else "yes",
            *(f"{rate:.2f}" for rate in (rates.old, rates.new)),
            f"{f1:.1f}",
            f"{error:.3f}",
        )


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # Notes on passers-by would break up the table.
    show(trials(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "default"))
