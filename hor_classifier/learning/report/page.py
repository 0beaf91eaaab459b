"""Put the report's parts together. Every piece of text passes through `escape`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from pathlib import Path
from string import Template

from hor_classifier.files import atomic_output
from hor_classifier.learning.evaluation import Evaluation, summary
from hor_classifier.learning.report import score_plots
from hor_classifier.learning.report.feature_plots import Explanation
from hor_classifier.learning.report.plotting import Drawing, render
from hor_classifier.learning.report.scenes import scenes_json
from hor_classifier.learning.text import Section, format_cell
from hor_classifier.learning.training.trained import CurvePoint, Trained


def write_report(path: str | Path, evaluation: Evaluation) -> None:
    """Write the page. It shows scans if the evaluation kept snapshots."""
    _write(Path(path), "Evaluation", evaluation)


def write_training_report(path: str | Path, trained: Trained) -> None:
    """Write the page for the held-out data, with the account of training and a learning curve."""
    held_out = trained.held_out[-1]
    curve = trained.learning_curve()
    account = escape(" ".join([trained.method(), *trained.warnings()]))
    training = f"<h2>Training</h2><p>{account}</p>{_tables(trained.sections())}"
    _write(Path(path), f"Held-out scores: {held_out.name}", held_out.own, training, curve)


def _write(
    path: Path,
    title: str,
    evaluation: Evaluation,
    training: str = "",
    curve: Sequence[CurvePoint] = (),
) -> None:
    results, model = evaluation.results(), evaluation.model
    explanation = Explanation(evaluation)
    scenes = scenes_json(evaluation)
    about = f"{model.classifier_name} on {len(model.feature_names)} features"
    page = Template(_asset("page.html")).substitute(
        style=_asset("style.css"),
        title=escape(title),
        subtitle=escape(f"Model: {about}. {summary.conditions(results)}"),
        warnings="".join(f'<p class="warning">{escape(w)}</p>' for w in summary.warnings(results)),
        tiles=_tiles(results),
        player=Template(_asset("player.html")).substitute(scenes=scenes) if scenes else "",
        script=_asset("player.js") if scenes else "",
        plots=_plots(evaluation, explanation, curve),
        training=training,
        tables=_tables(summary.sections(results)),
        positive=escape(model.positive_class),
        features=render(explanation.draw_features, 12, 0.6 + 1.65 * explanation.rows),
    )
    with atomic_output(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def _plots(evaluation: Evaluation, explanation: Explanation, curve: Sequence[CurvePoint]) -> str:
    levels, threshold = evaluation.levels, evaluation.options.min_probability
    plots: dict[str, tuple[Drawing, str]] = {
        "Precision and recall": (
            partial(score_plots.draw_precision_recall, levels, threshold),
            f"Each threshold is one point. The dot marks probability {threshold:g}.",
        ),
        "ROC": (
            partial(score_plots.draw_roc, levels),
            "Flatters a model where the positive class is rare.",
        ),
        "Reliability": (
            partial(score_plots.draw_reliability, levels),
            "Above the diagonal the model is too timid; below it, too bold.",
        ),
    }
    if len(explanation.effects) > 1:
        plots["Decision boundary"] = (
            explanation.draw_boundary,
            "Over the two strongest features, with the others as in borderline examples.",
        )
    if curve:
        plots["Learning curve"] = (
            partial(score_plots.draw_learning_curve, curve),
            "A wide gap is overfitting. While the unseen loss still falls, more data will help.",
        )
    return "".join(
        f'<figure class="card"><h3>{title}</h3><img alt="{title}" src="{render(draw)}">'
        f"<figcaption>{caption}</figcaption></figure>"
        for title, (draw, caption) in plots.items()
    )


def _tiles(results: summary.Results) -> str:
    level, scores = next(iter(results["scores"].items()))
    return "".join(
        f'<div class="card"><b>{format_cell(scores[key])}</b>{summary.TITLES[key]}'
        f"<small>{level}</small></div>"
        for key in summary.HEADLINE
        if key in scores
    )


def _tables(sections: Iterable[Section]) -> str:
    cards = []
    for title, (header, *rows) in sections:
        lines = [_row("th", header), *(_row("td", row) for row in rows)]
        table = f"<table>{''.join(lines)}</table>"
        cards.append(f'<div class="card"><h3>{escape(title)}</h3>{table}</div>')
    return f'<div class="tables">{"".join(cards)}</div>'


def _row(tag: str, cells: Iterable[str | int | float]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(format_cell(cell))}</{tag}>' for cell in cells)}</tr>"


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")
