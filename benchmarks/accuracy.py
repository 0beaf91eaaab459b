"""The model card's figures: `make accuracy [DATA=FOLDER]`, or this script with FOLDER [MODEL…].

With no FOLDER, or "", only the simulated tables are given.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from run import show, validation_folder

from hor_classifier import Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import Evaluation, evaluate
from hor_classifier.learning.evaluation.metrics import Verdicts, headline, score
from hor_classifier.model import SHIPPED
from hor_classifier.recordings import Frame, Recording, Region
from hor_classifier.simulation.movers import Mover
from hor_classifier.simulation.rooms import room
from hor_classifier.simulation.scenes import Scene, crowd_scene, random_scene, simulate

RANGES = (0, 2, 4, 6, 8, 12)
CROWDS = (5, 15, 30)
STILL_THERE_NS = 600_000_000
UNUSED_SEED = 999  # by training

PERCENT, COUNT, PLAIN = "{:.1%}", "{:.0f}", "{:.2f}"
COLUMNS = {
    "average_precision": ("AP", PERCENT),
    "f1": ("F1", PERCENT),
    "recall": ("Recall", PERCENT),
    "false_alarms_per_scan": ("False alarms a scan", PLAIN),
    "idf1": ("IDF1", PERCENT),
    "hota": ("HOTA", PERCENT),
    "mota": ("MOTA", PERCENT),
    "id_switches": ("Id switches", COUNT),
    "handovers": ("Handovers", COUNT),
    "velocity_error": ("Velocity error (m/s)", PLAIN),
    "position_coverage": ("Positions in 95% ellipse", PERCENT),
    "velocity_coverage": ("Velocities in 95% ellipse", PERCENT),
}
TITLES = tuple(title for title, _ in COLUMNS.values())

Figures = dict[str, float]
Row = tuple[str, ...]


def validation_sets(folder: Path) -> dict[str, list[Stream]]:
    """Bags whose names share the part before `_` are one set."""
    bags = sorted(path.parent for path in folder.glob("*/region.txt"))
    sets = groupby(bags, lambda bag: bag.name.partition("_")[0])
    return {name: [Stream.of(recording(bag)).in_memory() for bag in group] for name, group in sets}


def recording(bag: Path) -> Recording:
    """A validation bag, with its region, and with ids where they are known."""
    tracks, region = bag / "tracks.csv", Region.parse((bag / "region.txt").read_text())
    return Recording(bag, labels=tracks if tracks.exists() else None, region=region)


def figures(evaluation: Evaluation) -> Figures:
    results = evaluation.results()
    return results.get("tracking", {}) | results["scores"]["people"]


def overall(sets: Sequence[Figures]) -> Figures:
    """Counts are summed over the sets that have them, and the other figures averaged."""
    totals = {}
    for key, (_, style) in COLUMNS.items():
        if values := [each[key] for each in sets if not math.isnan(each.get(key, math.nan))]:
            totals[key] = sum(values) / (1 if style == COUNT else len(values))
    return totals


def calibration_error(evaluations: Iterable[Evaluation], level: str) -> float:
    return score(Verdicts.join([each.levels[level] for each in evaluations])).calibration_error


def cells(found: Figures) -> Iterator[str]:
    for key, (_, style) in COLUMNS.items():
        value = found.get(key, math.nan)
        yield "" if math.isnan(value) else style.format(value).rstrip("%")


def validation(folder: Path, models: dict[str, Model]) -> None:
    """Each set for the first model, and then each model over all sets."""
    sets = validation_sets(folder)
    rows = [("Model", *TITLES, "ECE, people", "ECE, segments")]
    for name, model in models.items():
        evaluations = [evaluate(streams, model) for streams in sets.values()]
        found = [figures(each) for each in evaluations]
        if len(rows) == 1:
            by_set = [(title, *cells(each)) for title, each in zip(sets, found, strict=True)]
            show([(f"Set, for {name}", *TITLES), *by_set])
        errors = (calibration_error(evaluations, level) for level in ("people", "segments"))
        rows.append((name, *cells(overall(found)), *(f"{error:.3f}" for error in errors)))
    show(rows)


def in_crowds(model: Model) -> Iterator[Row]:
    yield "Simulated", *TITLES
    for people in CROWDS:
        for robot in "parked", "driving":
            scenes = simulated(partial(crowd, people, robot == "driving"), 4)
            yield f"{people} people, {robot}", *cells(figures(evaluate(scenes, model)))
    empty = simulated(lambda seed: simulate(sum(seed), 20, people=0), 40)
    yield "Empty furnished rooms", *cells(figures(evaluate(empty, model)))


def recall_by_range(model: Model) -> Iterator[Row]:
    yield "Range (m)", *(f"{near} to {far}" for near, far in pairwise(RANGES))
    places = {
        "Furnished halls, 1/3° steps, below the knee": hall,
        "Any scanner and place, with look-alikes": lambda seed: random_scene(seed, 80),
    }
    for name, scene in places.items():
        people = evaluate(simulated(partial(with_glimpses, scene), 100), model).levels["people"]
        band = np.digitize(people.distance, RANGES)
        recalls = (headline(people[band == index])["recall"] for index in range(1, len(RANGES)))
        yield name, *(f"{100 * recall:.0f}" for recall in recalls)


def simulated(scene: Callable[[Sequence[int]], Iterable[Frame]], count: int) -> list[Stream]:
    return [Stream(str(n), lambda n=n: scene((UNUSED_SEED, n))) for n in range(count)]


def crowd(people: int, driving: bool, seed: Sequence[int]) -> Iterator[Frame]:
    return crowd_scene(sum(seed), people, driving, 20)


def hall(seed: Sequence[int]) -> Iterator[Frame]:
    rng = np.random.default_rng(seed)
    return Scene(room(rng, Scene.height, "hall"), Mover(0j, 0.0, cruise=0.5)).film(rng, 4, 80)


def with_glimpses(
    scene: Callable[[Sequence[int]], Iterable[Frame]], seed: Sequence[int]
) -> Iterator[Frame]:
    """Someone who was in view a moment ago must still be found."""
    seen_ns: dict[int, int] = {}
    for frame in scene(seed):
        now = frame.scan.stamp_ns
        seen_ns |= dict.fromkeys(frame.ids[~frame.hidden], now)
        unseen_ns = np.array([now - seen_ns[person] for person in frame.ids])
        yield replace(frame, hidden=unseen_ns >= STILL_THERE_NS)


def main(data: str = "", *names: str) -> None:
    models = {name: Model.load(name) for name in names or SHIPPED}
    if not names:
        models["default, not tracking"] = replace(models["default"], tracking=None)
    if folder := validation_folder(data):
        validation(folder, models)
    first = next(iter(models.values()))
    show(in_crowds(first))
    show(recall_by_range(first))


if __name__ == "__main__":
    main(*sys.argv[1:])
