"""Rebuild the shipped models from the public training recordings: `make models [DATA=FOLDER]`.

Every step is seeded, and none reads an earlier model, so each build gives the same files.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import sources
from threadpoolctl import threadpool_limits

import hor_classifier
from hor_classifier.learning.dataset.examples import Source
from hor_classifier.learning.dataset.extraction import gather
from hor_classifier.learning.dataset.feature_sets import choose_features
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.options import TrainingOptions, format_settings
from hor_classifier.learning.training.fitting import fit_model
from hor_classifier.learning.training.trainer import add_people_stages, blend, simulate
from hor_classifier.perception.features.extractor import FEATURES
from hor_classifier.perception.settings import Segmentation

MODELS = Path(hor_classifier.__file__).parent / "models"
SEED, JOBS = 0, -1
CLIPS, ROOMS = 560, 640
SPLINE = {"basis": "spline", "knot_count": 8}
# Bins and pillars look just like hips, and only a model that sees motion can afford to doubt
# such shapes. The single-scan model is shown fewer of them.
SINGLE_SCAN_ROOMS = 100


def build(
    name: str,
    options: TrainingOptions,
    real: list[Stream],
    simulated: list[Stream],
    backgrounds: Sequence[Source],
) -> None:
    options, segmentation = replace(options, seed=SEED, jobs=JOBS), Segmentation()
    names = choose_features(options.features, FEATURES)
    own = gather(real, segmentation, names, SEED, JOBS)
    made = gather(simulated, segmentation, names, SEED, JOBS) if simulated else None
    examples = blend(own, made, SEED)
    model, trial = fit_model(examples, options)
    model = add_people_stages(model, segmentation, real + simulated)
    used = [*own.sources, *backgrounds]
    training = {
        "inputs": [source.name for source in used],
        "fingerprints": [source.fingerprint for source in used],
        "settings": format_settings(trial.settings),
        "seed": SEED,
        "simulated": bool(simulated),
        "rows": len(examples),
    }
    replace(model, training=training).save(MODELS / f"{name}.yaml")
    print(f"wrote {name}.yaml", flush=True)


def main(data: Path) -> None:
    real, backgrounds = sources.labelled(data), sources.backgrounds(data)
    scenes = simulate(backgrounds, SEED, JOBS, clips=CLIPS, rooms=ROOMS)
    fewer_rooms = scenes[: len(scenes) - ROOMS + SINGLE_SCAN_ROOMS]  # The rooms come last.
    # Gathered only for their fingerprints, by which `evaluate` knows them.
    places = gather(backgrounds, Segmentation(), ("width",), SEED, JOBS).sources
    for name, simulated in ("default", scenes), ("single_scan", fewer_rooms):
        build(name, TrainingOptions("logistic", SPLINE, (name,)), real, simulated, places)
    # As in the textbook: real labelled scans alone.
    build("naive_bayes", TrainingOptions("naive_bayes", {}, ("textbook",)), real, [], [])


if __name__ == "__main__":
    # Sums in one thread come out the same each time.
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
