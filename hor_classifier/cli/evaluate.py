"""`evaluate`: score a model against labels, or several side by side."""

from __future__ import annotations

import math
import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from hor_classifier.cli import learning_options, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument(
        "--model",
        type=os.path.expanduser,
        action="append",
        dest="models",
        metavar="MODEL",
        help="a file, or one of default, single_scan and naive_bayes; "
        "repeat it to score each further model against the first",
    )
    options.add_decision(parser)
    options.add_robot(parser)
    parser.add_argument(
        "--match-distance",
        type=float,
        default=0.5,
        metavar="M",
        help="how far a detection may lie from its person, in metres (default: 0.5)",
    )
    parser.add_argument(
        "--min-ap",
        type=options.probability,
        metavar="AP",
        help="exit with status 1 unless each model's average precision reaches this, from 0 to 1",
    )
    learning_options.add_json(parser)
    learning_options.add_report(parser)
    learning_options.add_jobs(parser)


def run(args: Namespace) -> int:
    from hor_classifier.learning.evaluation import EvaluationOptions, SideBySide, evaluate
    from hor_classifier.learning.text import to_json
    from hor_classifier.model import Model

    inputs = options.inputs(args, outputs=[args.report])
    chosen = EvaluationOptions(
        min_probability=args.min_probability,
        prior=args.prior,
        match_distance=args.match_distance,
        snapshots=bool(args.report),
        jobs=args.jobs,
        robot=options.robot(args),
    )
    models = [(name, Model.load(name)) for name in args.models or ["default"]]
    evaluations = [replace(evaluate(inputs, model, chosen), name=name) for name, model in models]
    if args.report:
        from hor_classifier.learning.report import write_report

        write_report(args.report, *evaluations)
    shown = SideBySide(evaluations) if len(evaluations) > 1 else evaluations[0]
    print(to_json(shown.results()) if args.json else shown.summary())
    if args.min_ap is None:
        return 0

    status = 0
    for evaluation in evaluations:
        level = next(iter(evaluation.levels))
        if not (reached := evaluation.scores(level)["average_precision"]) >= args.min_ap:
            found = "undefined, with nothing to find" if math.isnan(reached) else f"{reached:.4f}"
            problem = f"average precision of {level} is {found}; {args.min_ap:g} is required"
            print(f"{evaluation.name}: {problem}", file=sys.stderr)
            status = 1
    return status
