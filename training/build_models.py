"""Rebuild the shipped models from the public training recordings: `make models [DATA=FOLDER]`."""

from __future__ import annotations

from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

import sources
from threadpoolctl import threadpool_limits

import hor_classifier
from hor_classifier.learning.training import TrainingOptions, train

SPLINE = {"basis": "spline", "knot_count": 10, "l2": 6.0}
# Real clutter teaches more than drawn furniture does, so most scenes are clips of real places.
SCENES = 720, 280
RECIPES = {
    "default": TrainingOptions("logistic", SPLINE, scenes=SCENES),
    # Only a model that sees motion can afford to doubt the rooms' many look-alikes.
    "single_scan": TrainingOptions("logistic", SPLINE, ("single_scan",), scenes=(900, 100)),
    # As in the textbook: real labelled scans alone.
    "naive_bayes": TrainingOptions("naive_bayes", {}, ("textbook",), simulate=False),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of training recordings")
    parser.add_argument("names", nargs="*", default=list(RECIPES), help="models to build")
    parser.add_argument("--output", type=Path, default=Path(*hor_classifier.__path__, "models"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--share", type=float, default=1.0, help="of the scenes, for a quick trial")
    args = parser.parse_intermixed_args()

    labelled = [stream.in_memory() for stream in sources.labelled(args.data)]
    more = sources.whole_views(args.data) + sources.backgrounds(args.data)
    more = [stream.in_memory() for stream in more]
    for name in args.names:
        # A search for passers-by would hide the last model's false alarms from the next.
        recipe = replace(RECIPES[name], start="none", hold_out=False, passers_by=False)
        recipe = replace(recipe, seed=args.seed, jobs=args.jobs)
        if recipe.scenes:
            recipe = replace(recipe, scenes=[round(args.share * each) for each in recipe.scenes])
        trained = train(labelled + more * recipe.simulate, recipe)
        trained.model.save(args.output / f"{name}.yaml")
        print(f"{name}: {trained.method()}", flush=True)


if __name__ == "__main__":
    # Sums in one thread come out the same each time.
    with threadpool_limits(1):
        main()
