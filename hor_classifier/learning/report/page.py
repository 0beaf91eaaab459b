"""Put a report together: Python writes the data, and the scripts in web/ draw it."""

from __future__ import annotations

import base64
import json
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.detector import classify_rows
from hor_classifier.errors import InputError
from hor_classifier.files import atomic_output
from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.dataset.labels import PERSON_REACH
from hor_classifier.learning.evaluation import Evaluation, EvaluationOptions, SideBySide, summary
from hor_classifier.learning.evaluation.snapshots import ScanLog
from hor_classifier.learning.report import scores
from hor_classifier.learning.report.explanation import Explanation
from hor_classifier.learning.report.packing import pack
from hor_classifier.learning.report.player import describe_recordings
from hor_classifier.learning.report.scenes import RANGE_STEP
from hor_classifier.learning.text import Section, format_cell
from hor_classifier.learning.training.trained import Trained
from hor_classifier.model import Model
from hor_classifier.recordings.frames import HOLE_RADIUS

MAX_PAGE_BYTES = 15 * 2**20
_WEB = Path(__file__).parent / "web"
_SCORED_ROWS = 20_000


class _Subject(NamedTuple):
    """One model of a report. Without `examples`, the segments shown serve to explain it."""

    name: str
    model: Model
    options: EvaluationOptions
    logs: Sequence[ScanLog]
    examples: Examples | None
    scores: dict[str, Any]


def write_report(
    path: str | Path, evaluation: Evaluation, *others: Evaluation, note: str = "", scan: int = 0
) -> None:
    """Write the page, with `others` of the same inputs side by side, and a `note` at the top.

    If the evaluations kept snapshots it shows scans, which are read from the recordings again.
    It opens at that `scan`, or else at the first that was scored.
    """
    evaluations = [evaluation, *others]
    inputs = {tuple(s.fingerprint for s in each.examples.sources) for each in evaluations}
    rules = {(each.options.min_probability, each.options.match_distance) for each in evaluations}
    if len(inputs) > 1 or len(rules) > 1:
        raise InputError("side by side needs the same inputs, min_probability and match_distance")
    subjects = [*map(_subject, evaluations)]
    tables, warnings = _figures(evaluations)
    comparison = _tables(SideBySide(evaluations).sections()) if others else []
    title = f"Evaluation of {_inputs(evaluation)}"
    figures = {"warnings": warnings, "tables": tables, "comparison": comparison}
    _write(path, title, subjects, note=note, opensAt=scan, **figures)


def write_training_report(path: str | Path, trained: Trained) -> None:
    """Write the page for the user's held-out data, with the verdict and a learning curve."""
    if not trained.held_out:
        raise InputError("a report shows held-out data, and this training held none out")
    held_out = trained.held_out[0]
    evaluations = [each for each in (held_out.own, held_out.shipped) if each]
    own, *start = map(_subject, evaluations)
    curve = trained.learning_curve()
    _write(
        path,
        f"Training on {_inputs(held_out.own)}: the held-out part",
        [own._replace(examples=trained.examples), *start],
        verdict=" ".join(trained.warnings()),
        tables=_figures(evaluations)[0],
        training={
            "method": trained.method(),
            "tables": _tables(trained.sections()),
            "curve": scores.describe_learning(curve),
        },
    )


def write_detection_report(path: str | Path, log: ScanLog, model_name: str) -> None:
    """Write the page for a recording without labels."""
    counts = scores.describe_counts(log, scores.thresholds_with(log.options.min_probability))
    subject = _Subject(model_name, log.model, log.options, [log], None, counts)
    _write(path, f"People in {Path(log.stream.name).resolve().name}", [subject])


def _subject(evaluation: Evaluation) -> _Subject:
    options = evaluation.options
    logs = [outcome.log for outcome in evaluation.outcomes if outcome.log is not None]
    described = scores.describe_scores(evaluation, scores.thresholds_with(options.min_probability))
    name, model, examples = evaluation.name, evaluation.model, evaluation.examples
    return _Subject(name, model, options, logs, examples, described)


def _figures(evaluations: Sequence[Evaluation]) -> tuple[list[Any], list[str]]:
    """The tables that the terminal shows, and its warnings."""
    results = [each.results() for each in evaluations]
    groups = [_tables(summary.sections(each)) for each in results]
    return groups, [warning for each in results for warning in summary.warnings(each)]


def _write(path: str | Path, title: str, subjects: Sequence[_Subject], **parts: Any) -> None:
    page = _page(title, parts | _content(subjects, is_hopeful=True))
    if len(page) > MAX_PAGE_BYTES:
        page = _page(title, parts | _content(subjects, is_hopeful=False))
    with atomic_output(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def _content(subjects: Sequence[_Subject], is_hopeful: bool) -> dict[str, Any]:
    options, is_labelled = subjects[0].options, subjects[0].examples is not None
    thresholds = scores.thresholds_with(options.min_probability)
    player: dict[str, Any] = {"recordings": [], "lists": []}
    features: list[list[Floats]] = []
    if all(subject.logs for subject in subjects):
        recordings = list(zip(*(subject.logs for subject in subjects), strict=True))
        player, features = describe_recordings(recordings, thresholds, is_labelled, is_hopeful)
    return {
        "isLabelled": is_labelled,
        "thresholds": thresholds,
        "threshold": thresholds.searchsorted(options.min_probability),
        "lengths": {
            "match": options.match_distance,
            "hole": HOLE_RADIUS,
            "person": PERSON_REACH,
            "rangeStep": RANGE_STEP,
        },
        "models": [
            _describe_model(subject, [shown[index] for shown in features])
            for index, subject in enumerate(subjects)
        ],
        **player,
    }


def _page(title: str, content: dict[str, Any]) -> str:
    data, arrays = pack(content)
    return Template((_WEB / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        style=(_WEB / "style.css").read_text(encoding="utf-8"),
        modules=json.dumps({"imports": {each.stem: _address(each) for each in _modules()}}),
        data=data,
        arrays=arrays,
    )


def _describe_model(subject: _Subject, features: Sequence[Floats]) -> dict[str, Any]:
    """`features` are those of the segments shown, for each recording."""
    model, options = subject.model, subject.options
    shown = np.concatenate([np.zeros((0, len(model.feature_names)), np.float32), *features])
    described = {
        "name": subject.name,
        "about": f"{model.classifier_name} model on {len(model.feature_names)} features",
        "prior": options.prior or model.prior,
        "isOwnPrior": options.prior is None,
        **subject.scores,
    }
    examples = _as_scored(model, shown) if subject.examples is None else subject.examples
    if len(examples):
        explanation = Explanation(model, examples, options.prior, options.min_probability)
        described["explanation"] = explanation.describe()
        described["segmentFeatures"] = explanation.encode(shown)
        described["firstSegments"] = np.cumsum([0, *map(len, features)])
    return described


def _as_scored(model: Model, features: Floats) -> Examples:
    """Segments without labels, each in the class that the model gives it."""
    features = features[:: len(features) // _SCORED_ROWS + 1].astype(float)
    labels = np.array(model.classes)[classify_rows(model, features)[1].argmax(axis=1)]
    ones = np.ones(len(features))
    return Examples(model.feature_names, features, labels, ones, ones.astype(np.int64), ones, ones)


def _inputs(evaluation: Evaluation) -> str:
    names = [source.name for source in evaluation.examples.sources]
    return " and ".join(names) if len(names) < 3 else f"{len(names)} inputs"


def _tables(sections: Iterable[Section]) -> list[dict[str, Any]]:
    return [
        {"title": title, "rows": [[format_cell(cell) for cell in row] for row in rows]}
        for title, rows in sections
    ]


def _modules() -> list[Path]:
    return sorted(_WEB.glob("*.js"))


def _address(module: Path) -> str:
    """A module as a URL, so that the scripts import each other inside the one file."""
    return "data:text/javascript;base64," + base64.b64encode(module.read_bytes()).decode()
