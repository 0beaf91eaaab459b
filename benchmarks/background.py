"""What `train --background` gains in a building: `python benchmarks/background.py FOLDER`.

Each recording's first 60% is trained on and the rest is scored, against a model that was trained
in the same way in a simulated room. Each cell gives the false alarms a scan, and the recall of
simulated people in the scored part.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from run import show

from hor_classifier import Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation.evaluator import EvaluationOptions, evaluate_streams
from hor_classifier.learning.training.trainer import TrainingOptions, simulate, train
from hor_classifier.recordings import Frame, Recording, write_bag
from hor_classifier.simulation import scenes

sys.path.insert(0, str(Path(__file__).parents[1] / "training"))
import sources

BUILDINGS = (
    "negative_2.bag (/left_scan)",
    "negative_2.bag (/rear_scan)",
    "fr079.clf.bz2",
    "intel.clf.bz2",
)
MAX_SCANS = 2000


def trained_on(frames: list[Frame]) -> Model:
    with TemporaryDirectory() as folder:
        write_bag(bag := Path(folder, "bag"), frames)
        return train([Recording(bag, background=True)], TrainingOptions(jobs=-1)).model


def log_odds(streams: list[Stream], model: Model, of_people: bool) -> np.ndarray:
    verdicts = evaluate_streams(streams, model, EvaluationOptions()).levels["people"]
    return verdicts.log_odds[verdicts.truth == of_people]


def rows(data: Path) -> Iterator[tuple[str, ...]]:
    yield "Recording", "Stranger", "Own", "Own, at the stranger's recall"
    stranger = trained_on(list(scenes.simulate(seed=1, seconds=60, people=0)))
    for stream in sources.backgrounds(data / "train"):
        if stream.name not in BUILDINGS:
            continue
        frames = list(islice(stream.frames(), MAX_SCANS))
        split = len(frames) * 6 // 10
        empty = [Stream(stream.name, frames[split:].copy, background=True)]
        peopled = simulate(empty, seed=1, clips=40, rooms=0)
        theirs, own = (
            (log_odds(empty, model, False), log_odds(peopled, model, True))
            for model in (stranger, trained_on(frames[:split]))
        )
        matched = np.sort(own[1])[np.count_nonzero(theirs[1] < 0)]
        cells = (
            f"{(alarms >= least).sum() / (len(frames) - split):.2f}, {(people >= least).mean():.0%}"
            for (alarms, people), least in ((theirs, 0), (own, 0), (own, matched))
        )
        yield stream.name, *cells


if __name__ == "__main__":
    show(rows(Path(sys.argv[1])))
