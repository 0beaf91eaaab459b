"""A trained model with the account of its training: for the terminal, and for its file."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from hor_classifier import __version__
from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.evaluation import Evaluation
from hor_classifier.learning.evaluation.summary import HEADLINE, score_table
from hor_classifier.learning.options import TrainingOptions, format_settings
from hor_classifier.learning.text import Cell, Section, paragraphs
from hor_classifier.learning.training.fitting import Trial, candidates
from hor_classifier.model import Model

CLEARLY_WORSE = 0.05


class HeldOut(NamedTuple):
    """How the new model, and for scans the shipped one, did on data kept out of the fit."""

    name: str
    own: Evaluation
    shipped: Evaluation | None = None


@dataclass(frozen=True, eq=False)
class Trained:
    """`real` are the user's own examples; `examples` are all that the classifier was fitted to."""

    model: Model
    options: TrainingOptions
    trial: Trial
    real: Examples
    simulated: Examples | None
    examples: Examples
    held_out_kind: str
    held_out: list[HeldOut]

    def summary(self) -> str:
        return paragraphs([*self.sections(), self.method(), *self.warnings()])

    def sections(self) -> list[Section]:
        found = [self._examples()]
        if any(source.scans for source in self.real.sources):
            header = ["", "scans", "labelled", "labels", "on a segment"]
            rows = [
                (each.name, each.scans, each.labelled_scans, each.labels, each.matched)
                for each in self.real.sources
            ]
            found.insert(0, Section("Recordings", [header, *rows]))
        for name, own, shipped in self.held_out:
            scores = {}
            for level in own.levels:
                scores[f"{level}, this model"] = own.scores(level)
                if shipped:
                    scores[f"{level}, shipped default"] = shipped.scores(level)
            found.append(score_table(f"Held-out scores: {name}", scores))
        return found

    def method(self) -> str:
        model = self.model
        tried = len(candidates(self.options, len(model.feature_names)))
        classifier = f"{model.classifier_name} {format_settings(self.trial.settings)}".strip()
        chosen = f", the best of {tried} settings on inner folds" if tried > 1 else ""
        return (
            f"Fitted {classifier} to {len(model.feature_names)} features{chosen}.\n"
            f"Scored for the class {model.positive_class} at probability 0.5, on held-out "
            f"{self.held_out_kind}; then refitted to everything."
        )

    def warnings(self) -> list[str]:
        name, own, shipped = self.held_out[-1]
        if shipped and own.scores("people")["f1"] < shipped.scores("people")["f1"] - CLEARLY_WORSE:
            return [f"The shipped default has the better F1 on {name}; consider keeping it."]
        return []

    def _examples(self) -> Section:
        sets = {"yours": self.real}
        if self.simulated:
            sets["simulated"] = self.simulated
        rows: list[list[Cell]] = [
            [name, *(round(examples.count(name)) for examples in sets.values())]
            for name in self.model.classes
        ]
        return Section("Examples", [["", *sets], *rows])


def provenance(trained: Trained) -> dict[str, Any]:
    """What the model file says of its training. It holds no date, so rebuilds are identical."""
    record = {
        "version": __version__,
        "inputs": [source.name for source in trained.real.sources],
        "fingerprints": [source.fingerprint for source in trained.real.sources],
        "settings": format_settings(trained.trial.settings),
        "seed": trained.options.seed,
        "simulated": trained.simulated is not None,
        "rows": len(trained.examples),
        "held_out": trained.held_out_kind,
    }
    evaluation = trained.held_out[0].own
    for level in evaluation.levels:
        scores = evaluation.scores(level)
        defined = (key for key in HEADLINE if not math.isnan(scores.get(key, math.nan)))
        record.update({f"{level}_{key}": round(scores[key], 4) for key in defined})
    return record
