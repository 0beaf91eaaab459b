"""Score a model against labelled recordings or tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from hor_classifier.arrays import Floats
from hor_classifier.detector import classify_rows
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples
from hor_classifier.learning.dataset.extraction import row_limit, table_examples
from hor_classifier.learning.dataset.loading import split_inputs
from hor_classifier.learning.dataset.streams import Input
from hor_classifier.learning.evaluation.metrics import Verdicts, class_log_loss, confusion, score
from hor_classifier.learning.evaluation.replay import Outcome, replay
from hor_classifier.learning.evaluation.summary import summarize
from hor_classifier.learning.evaluation.tracks import TrackCounts
from hor_classifier.learning.options import EvaluationOptions
from hor_classifier.learning.parallel import run_all
from hor_classifier.model import Model
from hor_classifier.recordings import read_table


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A model's verdicts on all inputs. `segments` and `posteriors` follow `examples`, by row."""

    model: Model
    options: EvaluationOptions
    outcomes: Sequence[Outcome]
    examples: Examples
    segments: Verdicts
    posteriors: Floats
    name: str = "The model"

    @property
    def levels(self) -> dict[str, Verdicts]:
        """The verdicts on people, where there are any, and on segments or a table's rows."""
        people = [outcome.people for outcome in self.outcomes if outcome.people is not None]
        rows = {"segments" if self.outcomes[0].region else "rows": self.segments}
        return {"people": Verdicts.join(people), **rows} if people else rows

    def scores(self, level: str) -> dict[str, float]:
        """The scores of one of the `levels`."""
        return self._scores(self.levels[level], self.labelled_scans)

    @property
    def labelled_scans(self) -> int:
        return sum(source.labelled_scans for source in self.examples.sources)

    def results(self) -> dict[str, Any]:
        """Every figure, as plain values."""
        scans, classes = self.labelled_scans, self.model.classes
        return {
            "name": self.name,
            "classifier": self.model.classifier_name,
            "positive_class": self.model.positive_class,
            "min_probability": self.options.min_probability,
            "match_distance": self.options.match_distance,
            "prior": self.options.prior or self.model.prior,
            "inputs": [self._input_results(outcome) for outcome in self.outcomes],
            "scores": {level: self.scores(level) for level in self.levels},
            **_tracking_results(self.outcomes),
            "by_range": {
                level: {band: self._scores(part, scans) for band, part in each.by_range().items()}
                for level, each in self.levels.items()
            },
            "classes": {
                "names": classes,
                "confusion": confusion(self.examples, self.posteriors, classes).tolist(),
                "log_loss": class_log_loss(self.examples, self.posteriors, classes),
            },
        }

    def summary(self) -> str:
        return summarize(self.results())

    def _input_results(self, outcome: Outcome) -> dict[str, Any]:
        source = outcome.examples.sources[0]
        trained_on = source.fingerprint in self.model.training.get("fingerprints", ())
        results = {**asdict(source), "trained_on": trained_on}
        if outcome.region:
            results["region"] = str(outcome.region)
        if outcome.people is not None:
            results["people"] = self._scores(outcome.people, source.labelled_scans)
        return results | _tracking_results([outcome])

    def _scores(self, verdicts: Verdicts, scans: int) -> dict[str, float]:
        scores = score(verdicts, self.options.min_probability)
        rate = {"false_alarms_per_scan": scores.false_positives / scans} if scans else {}
        return {**scores._asdict(), **rate}


def _tracking_results(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """The scores of tracks over all inputs whose people have ids, or that have nobody."""
    counts = [outcome.tracks for outcome in outcomes if outcome.tracks]
    if not any(each.people.any() for each in counts):
        return {}
    return {"tracking": TrackCounts.join(counts).scores()._asdict()}


def evaluate(
    inputs: Sequence[Input], model: Model, options: EvaluationOptions | None = None
) -> Evaluation:
    """Replay recordings through the detector, or classify the rows of tables."""
    options = options or EvaluationOptions()
    tables, streams = split_inputs(inputs)
    limit = row_limit(len(inputs))
    if tables:
        parts = (table_examples(read_table(path), model.feature_names, limit) for path in tables)
        return evaluate_outcomes([Outcome(examples) for examples in parts], model, options)
    tasks = [partial(replay, stream, model, options, limit) for stream in streams]
    return evaluate_outcomes(run_all(tasks, options.jobs, "evaluating"), model, options)


def evaluate_outcomes(
    outcomes: Sequence[Outcome], model: Model, options: EvaluationOptions
) -> Evaluation:
    examples = Examples.join([outcome.examples for outcome in outcomes])
    if not len(examples):
        raise InputError("no segment lies in the labelled region, so there is nothing to score")
    if unknown := [name for name in examples.classes if name not in model.classes]:
        raise InputError(
            f"the model knows the classes {', '.join(model.classes)}, "
            f"but the labels hold {', '.join(unknown):.200}"
        )
    log_odds, posteriors = classify_rows(model, examples.features, options.prior)
    truth = examples.labels == model.positive_class
    segments = Verdicts(log_odds, truth, examples.weights, examples.distance)
    return Evaluation(model, options, outcomes, examples, segments, posteriors)
