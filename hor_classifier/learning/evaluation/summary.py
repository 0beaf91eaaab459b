"""An evaluation's results, in words and tables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from hor_classifier.learning.text import Cell, Section, paragraphs

Results = Mapping[str, Any]

TITLES = {
    "average_precision": "average precision",
    "f1": "F1",
    "precision": "precision",
    "recall": "recall",
    "false_alarms_per_scan": "false alarms a scan",
    "accuracy": "accuracy",
    "roc_auc": "ROC AUC",
    "log_loss": "log loss",
    "brier": "Brier score",
    "calibration_error": "calibration error",
}
TRACKING_TITLES = {
    "people": "people",
    "idf1": "IDF1",
    "hota": "HOTA",
    "mota": "MOTA",
    "id_switches": "id switches",
    "handovers": "handovers",
    "velocity_error": "velocity error, m/s",
    "position_coverage": "positions in their 95% ellipse",
    "velocity_coverage": "velocities in their 95% ellipse",
}
HEADLINE = ("average_precision", "f1", "precision", "recall", "false_alarms_per_scan")


def summarize(results: Results) -> str:
    """`Evaluation.results()` for a terminal."""
    return paragraphs([*sections(results), conditions(results), *warnings(results)])


def sections(results: Results) -> list[Section]:
    scores, inputs = results["scores"], results["inputs"]
    found = [
        Section(
            "Scores",
            [["", *scores]]
            + [
                [title, *(level[key] for level in scores.values())]
                for key, title in TITLES.items()
                if all(key in level for level in scores.values())
            ],
        )
    ]
    if tracking := results.get("tracking"):
        rows = [[title, tracking[key]] for key, title in TRACKING_TITLES.items()]
        found.append(Section("Tracking", [["", "where labels have ids"], *rows]))
    found += [_confusion(level, each, results["positive_class"]) for level, each in scores.items()]
    if len(results["classes"]["names"]) > 2:
        found.append(_classes(results["classes"]))
    found += [
        score_table(f"{level.capitalize()} by range", bands)
        for level, bands in results["by_range"].items()
        if bands
    ]
    if "people" in scores and len(inputs) > 1:
        people = {
            f"{number}. {each['name']}": each["people"] for number, each in enumerate(inputs, 1)
        }
        found.append(score_table("People by recording", people))
    if "segments" in scores:
        header: list[Cell] = ["", "labelled scans", "labels", "on a segment", "labelled region"]
        keys = ("name", "labelled_scans", "labels", "matched", "region")
        found.append(Section("Recordings", [header, *([each[k] for k in keys] for each in inputs)]))
    return found


def score_table(title: str, scores: Mapping[str, Mapping[str, Any]]) -> Section:
    """The headline scores, a row for each name."""
    keys = [key for key in HEADLINE if all(key in each for each in scores.values())]
    rows = [
        [name, each["true_positives"] + each["false_negatives"], *(each[key] for key in keys)]
        for name, each in scores.items()
    ]
    return Section(title, [["", "to find", *(TITLES[key] for key in keys)], *rows])


def conditions(results: Results) -> str:
    text = f"Decisions are taken at probability {results['min_probability']:g}."
    if "people" in results["scores"]:
        text += f" The match distance for people is {results['match_distance']:g} m."
    return text


def warnings(results: Results) -> list[str]:
    seen = ", ".join(each["name"] for each in results["inputs"] if each["trained_on"])
    return [f"{results['name']} was trained on {seen}, so these scores flatter it."] if seen else []


def _confusion(level: str, scores: Mapping[str, int], positive: str) -> Section:
    rows: list[list[Cell]] = [
        ["", f"said {positive}", "said other"],
        [f"was {positive}", scores["true_positives"], scores["false_negatives"]],
        ["was other", scores["false_positives"], scores["true_negatives"]],
    ]
    return Section(f"Confusion matrix of {level}", rows)


def _classes(classes: Mapping[str, Any]) -> Section:
    names, counts = classes["names"], np.array(classes["confusion"])
    header = ["", *(f"said {name}" for name in names)]
    rows = [[f"was {name}", *map(round, row)] for name, row in zip(names, counts, strict=True)]
    accuracy = counts.trace() / counts.sum()
    title = f"All classes: accuracy {accuracy:.3f}, log loss {classes['log_loss']:.3f}"
    return Section(title, [header, *rows])
