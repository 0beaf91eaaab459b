"""`compare`: cross-validate several classifiers on the same folds."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hor_classifier.cli import learning_options, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument(
        "--classifier",
        action="append",
        dest="classifiers",
        metavar="NAME",
        help="a classifier to compare; may be repeated (default: all)",
    )
    parser.add_argument("--folds", type=int, default=5, metavar="N", help="(default: 5)")
    learning_options.add_examples(parser)
    learning_options.add_json(parser)
    learning_options.add_jobs(parser)


def run(args: Namespace) -> None:
    from hor_classifier.classifiers import names
    from hor_classifier.learning.comparison import compare
    from hor_classifier.learning.options import TrainingOptions
    from hor_classifier.learning.text import to_json

    chosen = TrainingOptions(
        features=args.features, positive_class=args.positive_class, seed=args.seed, jobs=args.jobs
    )
    comparison = compare(options.inputs(args), args.classifiers or names(), chosen, args.folds)
    print(to_json(comparison.results()) if args.json else comparison.summary())
