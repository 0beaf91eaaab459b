"""`evaluate`: score a model against labels."""

from __future__ import annotations

import math
import sys
from argparse import ArgumentParser, Namespace

from hor_classifier.cli import learning_options, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_inputs(parser)
    options.add_model(parser)
    options.add_decision(parser)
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
        help="exit with status 1 unless average precision reaches this, from 0 to 1",
    )
    learning_options.add_json(parser)
    learning_options.add_report(parser)
    learning_options.add_jobs(parser)


def run(args: Namespace) -> int:
    from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
    from hor_classifier.learning.evaluation.summary import summarize
    from hor_classifier.learning.text import to_json
    from hor_classifier.model import Model

    inputs = options.inputs(args, outputs=[args.report])
    chosen = EvaluationOptions(
        min_probability=args.min_probability,
        prior=args.prior,
        match_distance=args.match_distance,
        snapshots=bool(args.report),
        jobs=args.jobs,
    )
    evaluation = evaluate(inputs, Model.load(args.model), chosen)
    if args.report:
        from hor_classifier.learning.report import write_report

        write_report(args.report, evaluation)
    results = evaluation.results()
    print(to_json(results) if args.json else summarize(results))

    level, scores = next(iter(results["scores"].items()))
    reached = scores["average_precision"]
    if args.min_ap is None or reached >= args.min_ap:
        return 0
    found = "undefined, with nothing to find" if math.isnan(reached) else f"{reached:.4f}"
    print(f"average precision of {level} is {found}; {args.min_ap:g} is required", file=sys.stderr)
    return 1
