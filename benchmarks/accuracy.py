"""The model card's figures: `make accuracy [DATA=FOLDER]`, or this script with FOLDER [MODEL…]."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from run import show

from hor_classifier import Detector, Model
from hor_classifier.learning.dataset.labels import match_people
from hor_classifier.learning.evaluation import evaluate
from hor_classifier.model import SHIPPED
from hor_classifier.recordings import Frame, Recording, Region
from hor_classifier.simulation.movers import Mover
from hor_classifier.simulation.rooms import room
from hor_classifier.simulation.scenes import Scene, random_scene, simulate

# Where each set's labels are complete.
SETS = {
    "classroom": Region(max_range=30),
    "hallway": Region(-80, 12, 8),
    "office": Region(-45, 135, 8),
    "outdoor": Region(max_range=30),
}
RANGES = np.array([0, 2, 4, 6, 8, 12])
UNUSED_SEED = 999  # by training


def validation(folder: Path, models: dict[str, Model]) -> Iterator[tuple[str, ...]]:
    yield "Model", *SETS, "mean AP", "F1", "recall", "false alarms", "ECE people", "ECE segments"
    sets = [
        [Recording(bag, region=region) for bag in sorted(folder.glob(f"{name}*"))]
        for name, region in SETS.items()
    ]
    for name, model in models.items():
        scores = [evaluate(recordings, model).scores("people") for recordings in sets]
        pooled = evaluate([each for recordings in sets for each in recordings], model)
        mean = {key: np.mean([each[key] for each in scores]) for key in scores[0]}
        percentages = [each["average_precision"] for each in [*scores, mean]]
        yield (
            name,
            *(f"{100 * value:.1f}" for value in [*percentages, mean["f1"], mean["recall"]]),
            f"{mean['false_alarms_per_scan']:.2f}",
            *(
                f"{pooled.scores(level)['calibration_error']:.3f}"
                for level in ("people", "segments")
            ),
        )


def recall_by_range(model: Model) -> Iterator[tuple[str, ...]]:
    yield "Range (m)", *(f"{near} to {far}" for near, far in pairwise(RANGES))
    yield "Furnished halls, 1/3° steps, below the knee", *_recalls(model, _hall)
    yield "Any scanner and place, with look-alikes", *_recalls(model, random_scene)


def _hall(seed: Sequence[int], scans: int) -> Iterator[Frame]:
    rng = np.random.default_rng(seed)
    return Scene(room(rng, Scene.height, "hall"), Mover(0j, 0.0, cruise=0.5)).film(rng, 4, scans)


def _recalls(model: Model, scene: Callable[[Sequence[int], int], Iterator[Frame]]) -> list[str]:
    present, missed = np.zeros((2, len(RANGES) - 1))
    for number in range(100):
        detector = Detector(model)
        for frame in scene((UNUSED_SEED, number), 80):
            people = detector.detect(frame.scan).people
            said = people.log_odds > 0
            lost = match_people(people.position[said], people.log_odds[said], frame).missed
            present += np.histogram(abs(frame.labels), RANGES)[0]
            missed += np.histogram(abs(lost), RANGES)[0]
    return [f"{100 * share:.0f}" for share in 1 - missed / present]


def alarms_in_empty_rooms(model: Model) -> float:
    alarms = []
    for number in range(40):
        detector = Detector(model)
        for frame in simulate(UNUSED_SEED + number, 20, people=0):
            alarms.append((detector.detect(frame.scan).people.log_odds > 0).sum())
    return float(np.mean(alarms))


def main(data: Path, names: list[str]) -> None:
    models = {name: Model.load(name) for name in names or SHIPPED}
    if not names:
        models["default, not tracking"] = replace(models["default"], tracking=None)
    show(validation(data / "validation", models))
    first = next(iter(models.values()))
    show(recall_by_range(first))
    print(f"False alarms a scan in 40 empty furnished rooms: {alarms_in_empty_rooms(first):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
