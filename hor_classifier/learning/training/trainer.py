"""Training, from a user's inputs to a scored model: the one path of `train` and `trainer_node`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from hor_classifier.classifiers import create
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.examples import Examples, thin
from hor_classifier.learning.dataset.extraction import extract
from hor_classifier.learning.dataset.labels import PERSON
from hor_classifier.learning.dataset.loading import Dataset, load_dataset
from hor_classifier.learning.dataset.streams import Input, Stream
from hor_classifier.learning.dataset.synthetic import (
    CLIPS,
    NON_PERSON_WEIGHT,
    ROOMS,
    STANDING_WEIGHT,
    simulated_sequences,
)
from hor_classifier.learning.evaluation.evaluator import evaluate, evaluate_outcomes
from hor_classifier.learning.evaluation.replay import Outcome
from hor_classifier.learning.options import EvaluationOptions, TrainingOptions, format_settings
from hor_classifier.learning.parallel import run_all
from hor_classifier.learning.training import adaptation
from hor_classifier.learning.training.fitting import (
    candidates,
    fit_classifier,
    fit_model,
    positive_class,
)
from hor_classifier.learning.training.people_fit import fit_people_stages
from hor_classifier.learning.training.shares import held_to_shares
from hor_classifier.learning.training.trained import Method, Trained
from hor_classifier.learning.training.verdict import HeldOut, Verdict, judge
from hor_classifier.model import Model
from hor_classifier.perception.features.motion import MOTION_FEATURES
from hor_classifier.perception.settings import Grouping
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.recordings import Recording

# Shares of the weight beside simulated examples, so that hours of empty corridor drown nobody.
REAL_SHARES = {"labelled": 0.3, "background": 0.15}
# Tracks need longer scenes than segments do, and make do with this share of the clips.
TRACK_SECONDS, TRACK_CLIPS = 20.0, 0.1
TEST_CLIPS = 12  # of held-out scans that get simulated people


def train(
    inputs: Sequence[Input], options: TrainingOptions | None = None, snapshots: bool = False
) -> Trained:
    """Fit a model to four fifths of the inputs, judge it on the rest, then refit it to all.

    `snapshots` keeps held-out scans for a report.
    """
    options = options or TrainingOptions()
    _check(inputs, options)
    start = adaptation.starting_model(inputs, options)
    real = load_dataset(inputs, options, start)
    fitting, testing, kind = real.split() if options.hold_out else (real, None, "")

    scenes, simulated = [], None
    if options.simulate and real.segmentation:
        amounts = options.scenes or (adaptation.SCENES if start else (CLIPS, ROOMS))
        scenes = simulate(fitting.streams, options.seed, options.jobs, *amounts)
        names = real.examples.names
        simulated = extract(scenes, real.segmentation, names, options.seed, options.jobs)

    if start:
        model, method = _adapt(start, fitting, simulated, options)
    else:
        model, method = _fit(fitting, scenes, simulated, options)
    held_out = _test(model, start, testing, options, snapshots) if testing else []
    verdict = Verdict(True, "")
    if held_out and held_out[0].shipped:
        verdict = judge(held_out[0], held_out[-1])

    examples = real.examples if start else blend(real.examples, simulated, options.seed)
    is_start = bool(start) and not verdict.is_better
    if start and is_start:
        model = start
    elif testing:
        refitted = method.fit(examples)
        model = replace(model, classifier=refitted.classifier, prior=refitted.prior)

    data = real.examples, simulated, examples
    trained = Trained(model, options, method, *data, kind, held_out, verdict.sentence, is_start)
    return replace(trained, model=replace(model, training=trained.provenance()))


def simulate(
    streams: Sequence[Stream], seed: int, jobs: int, clips: int, rooms: int, seconds: float = 0.0
) -> list[Stream]:
    """Simulated people, in `clips` of the backgrounds among `streams` and in simulated `rooms`."""
    backgrounds = [stream.labelled_frames for stream in streams if stream.background]
    sequences = simulated_sequences(backgrounds, seed, clips, rooms, seconds)
    names = ["clip"] * (len(sequences) - rooms) + ["room"] * rooms
    tasks = [Stream(name, frames).in_memory for name, frames in zip(names, sequences, strict=True)]
    scenes = run_all(tasks, jobs, "simulating")
    # A clip of a background may hold no usable scan.
    return [scene for scene in scenes if any(scene.frames())]


def blend(real: Examples, simulated: Examples | None, seed: int) -> Examples:
    """Join the two, with real recordings of people and of nobody each held to their share."""
    if simulated is None:
        return real
    real, simulated = (
        rows.weighted(np.where(rows.labels == PERSON, 1, NON_PERSON_WEIGHT))
        for rows in (real, simulated)
    )
    if "unmoved" in simulated.names:
        is_still = simulated.features[:, simulated.names.index("unmoved")] > 0.5
        is_standing = is_still & (simulated.labels == PERSON)
        simulated = simulated.weighted(np.where(is_standing, STANDING_WEIGHT, 1))
    has_people = np.isin(real.recording, real.recording[real.labels == PERSON])
    kinds = {"labelled": real[has_people], "background": real[~has_people]}
    totals = {kind: rows.weights.sum() for kind, rows in kinds.items() if len(rows)}
    held = held_to_shares(totals, simulated.weights.sum(), REAL_SHARES)
    parts = [rows.weighing(held.get(kind, 0.0)) for kind, rows in kinds.items()]
    return thin(Examples.join([*parts, simulated]), seed=seed)


def _adapt(
    start: Model, real: Dataset, simulated: Examples | None, options: TrainingOptions
) -> tuple[Model, Method]:
    if simulated is None:
        positive_class(real.examples, options)  # Refuses examples of one class.
    else:
        # In a clip, what is no person is the user's furniture, about which the start may be wrong.
        rooms = [source.recording for source in simulated.sources if source.name == "room"]
        simulated = simulated[np.isin(simulated.recording, rooms) | (simulated.labels == PERSON)]
    method = Method(
        partial(adaptation.adapt, start, simulated),
        f"Adapted {_rival_name(options)}, keeping its calibration and its way of finding people.",
        {"start": Path(options.start or "default").name},
    )
    return method.fit(real.examples), method


def _fit(
    real: Dataset, scenes: Sequence[Stream], simulated: Examples | None, options: TrainingOptions
) -> tuple[Model, Method]:
    examples = blend(real.examples, simulated, options.seed)
    model, trial = fit_model(examples, options, real.examples.sources)
    if real.streams:
        model = _add_people_stages(model, real, scenes, options)

    settings, features = format_settings(trial.settings), len(examples.names)
    tried = len(candidates(options, features))
    classifier = f"{options.classifier} {settings}".strip()
    chosen = f", the best of {tried} settings on inner folds" if tried > 1 else ""
    return model, Method(
        partial(fit_classifier, options=options, trial=trial),
        f"Fitted {classifier} to {features} features{chosen}.",
        {"settings": settings, "inner_log_loss": round(trial.log_loss, 4)},
    )


def _add_people_stages(
    model: Model, real: Dataset, scenes: Sequence[Stream], options: TrainingOptions
) -> Model:
    """Group segments into people and calibrate those. A model that uses motion also tracks."""
    tracking = Tracking() if set(model.feature_names) & set(MOTION_FEATURES) else None
    model = replace(model, segmentation=real.segmentation, grouping=Grouping(), tracking=tracking)
    if tracking and scenes:
        clips, rooms = options.scenes or (CLIPS, ROOMS)
        amounts = round(clips * TRACK_CLIPS), rooms, TRACK_SECONDS
        scenes = simulate(real.streams, options.seed + 2, options.jobs, *amounts)
    return fit_people_stages(model, [*real.streams, *scenes], options.jobs)


def _check(inputs: Sequence[Input], options: TrainingOptions) -> None:
    """Refuse bad options before the long work."""
    create(options.classifier, **options.settings)
    has_recordings = any(isinstance(each, Recording | Stream) for each in inputs)
    if has_recordings and (options.positive_class or PERSON).lower() != PERSON:
        raise InputError(f"the positive class of recordings is always {PERSON}")


def _rival_name(options: TrainingOptions) -> str:
    is_usual = (options.start or "none").lower() in ("none", "default")
    return "the shipped default" if is_usual else Path(options.start or "").name


def _test(
    model: Model, start: Model | None, part: Dataset, options: TrainingOptions, snapshots: bool
) -> list[HeldOut]:
    """The user's own data first, and last whatever has people to find."""
    scoring = EvaluationOptions(snapshots=snapshots, jobs=options.jobs, robot=options.robot)
    if not part.streams:
        own = evaluate_outcomes([Outcome(part.examples)], model, scoring)
        return [HeldOut("your rows", replace(own, name="this model"))]
    models = {"this model": model}
    if model.segmentation:
        models[_rival_name(options)] = start or Model.load()

    def test_on(title: str, streams: Sequence[Stream]) -> HeldOut:
        found = [
            replace(evaluate(streams, each, scoring), name=name) for name, each in models.items()
        ]
        return HeldOut(title, *found)

    held_out = [test_on("your recordings", part.streams)]
    if model.segmentation and not part.examples.count(PERSON):
        # Without real people, only simulated ones can show that recall has not been lost.
        empty = [stream._replace(background=True) for stream in part.streams]
        simulated = simulate(empty, options.seed + 1, options.jobs, TEST_CLIPS, rooms=0)
        held_out.append(test_on("simulated people", simulated))
    return held_out
