"""Training, from a user's inputs to a scored model: the one path of `train` and `trainer_node`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from hor_classifier.classifiers import create
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.extraction import gather, gather_inputs
from hor_classifier.learning.dataset.labels import PERSON
from hor_classifier.learning.dataset.split import Part, split
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.dataset.synthetic import NON_PERSON_WEIGHT, simulated_sequences
from hor_classifier.learning.evaluation.evaluator import (
    Evaluation,
    EvaluationOptions,
    evaluate_outcomes,
    evaluate_streams,
)
from hor_classifier.learning.evaluation.replay import Outcome
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.learning.parallel import run_all
from hor_classifier.learning.training.fitting import fit_classifier, fit_model
from hor_classifier.learning.training.people_fit import fit_people_stages
from hor_classifier.learning.training.trained import HeldOut, Trained, provenance
from hor_classifier.model import Model
from hor_classifier.perception.features.motion import MOTION_FEATURES
from hor_classifier.perception.settings import Grouping, Segmentation
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.recordings import Recording

__all__ = ["Trained", "TrainingOptions", "add_people_stages", "blend", "simulate", "train"]

MAX_REAL_WEIGHT = 2.5  # of one real row, against one simulated


def train(
    inputs: Sequence[Recording | Path], options: TrainingOptions, snapshots: bool = False
) -> Trained:
    """Fit a model to four fifths of the inputs, score it on the rest, then refit it to all.

    `snapshots` keeps held-out scans for a report.
    """
    _check(inputs, options)
    real = gather_inputs(inputs, options)
    fitting, testing, kind = split(real)

    scenes, simulated = [], None
    if options.simulate and real.segmentation:
        scenes = simulate(fitting.streams, options.seed, options.jobs)
        names = real.examples.names
        simulated = gather(scenes, real.segmentation, names, options.seed, options.jobs)

    model, trial = fit_model(blend(fitting.examples, simulated, options.seed), options)
    if real.streams:
        # The scenes hold the backgrounds already; counting those twice would make people rare.
        labelled = [stream for stream in fitting.streams if not (scenes and stream.background)]
        model = add_people_stages(model, real.segmentation, labelled + scenes)
    held_out = _test(model, testing, options, snapshots)

    everything = blend(real.examples, simulated, options.seed)
    refitted = fit_classifier(everything, options, trial)
    model = replace(model, classifier=refitted.classifier, prior=refitted.prior)

    trained = Trained(model, options, trial, real.examples, simulated, everything, kind, held_out)
    return replace(trained, model=replace(model, training=provenance(trained)))


def simulate(streams: Sequence[Stream], seed: int, jobs: int = 1, **amounts: int) -> list[Stream]:
    """Simulated people, in simulated rooms and in the backgrounds among `streams`."""
    backgrounds = [stream.frames for stream in streams if stream.background]
    sequences = enumerate(simulated_sequences(backgrounds, seed, **amounts), 1)
    tasks = [Stream(f"simulation {number}", frames).in_memory for number, frames in sequences]
    scenes = run_all(tasks, jobs, "simulating")
    # A clip of a background may hold no usable scan.
    return [scene for scene in scenes if any(scene.frames())]


def blend(real: Examples, simulated: Examples | None, seed: int) -> Examples:
    """Join the two. Real rows weigh a quarter at most, or empty rooms would drown people."""
    if simulated is None:
        return real
    simulated = simulated.weighted(np.where(simulated.labels == PERSON, 1, NON_PERSON_WEIGHT))
    factor = min(MAX_REAL_WEIGHT, float(simulated.weights.sum() / real.weights.sum()) / 3)
    return thin(Examples.join([real.weighted(factor), simulated]), seed=seed)


def add_people_stages(
    model: Model, segmentation: Segmentation | None, streams: Sequence[Stream]
) -> Model:
    """Group segments into people and calibrate those. A model that uses motion also tracks."""
    tracking = Tracking() if set(model.feature_names) & set(MOTION_FEATURES) else None
    model = replace(model, segmentation=segmentation, grouping=Grouping(), tracking=tracking)
    return fit_people_stages(model, streams)


def _check(inputs: Sequence[Recording | Path], options: TrainingOptions) -> None:
    """Refuse bad options before the long work."""
    create(options.classifier, **options.settings)
    has_recordings = any(isinstance(each, Recording) for each in inputs)
    if has_recordings and (options.positive_class or PERSON).lower() != PERSON:
        raise InputError(f"the positive class of recordings is always {PERSON}")


def _test(model: Model, part: Part, options: TrainingOptions, snapshots: bool) -> list[HeldOut]:
    scoring = EvaluationOptions(jobs=options.jobs)
    if not part.streams:
        return [HeldOut("your rows", evaluate_outcomes([Outcome(part.examples)], model, scoring))]

    def test_on(name: str, streams: Sequence[Stream]) -> HeldOut:
        shipped: Evaluation | None = None
        if model.segmentation:
            shipped = evaluate_streams(streams, Model.load("default"), scoring)
        own = evaluate_streams(streams, model, replace(scoring, snapshots=snapshots))
        return HeldOut(name, own, shipped)

    held_out = [test_on("your recordings", part.replays)]
    if options.simulate and model.segmentation and not part.examples.count(PERSON):
        # Without real people, only simulated ones can show that recall has not been lost.
        simulated = simulate(part.streams, options.seed + 1, options.jobs, clips=10, rooms=8)
        held_out.append(test_on("simulated people", simulated))
    return held_out
