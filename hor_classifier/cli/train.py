"""`train`: fit a model to recordings or feature tables."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace

from hor_classifier.cli import learning_options, options
from hor_classifier.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument(
        "--output", type=options.user_path, required=True, metavar="YAML", help="model to write"
    )
    parser.add_argument(
        "--from",
        type=os.path.expanduser,
        dest="start",
        metavar="MODEL",
        help="model to adapt, or none to fit a new one (default: the shipped default; "
        "none for tables, and with --classifier, --set or --features)",
    )
    parser.add_argument("--classifier", default="logistic", help="(default: logistic)")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="settings",
        metavar="NAME=VALUE",
        help="fix a classifier setting, such as l2=1, in place of choosing it; may be repeated",
    )
    parser.add_argument(
        "--no-simulate", action="store_false", dest="simulate", help="add no simulated people"
    )
    options.add_robot(parser, with_map=False)
    learning_options.add_examples(parser)
    learning_options.add_report(parser)
    learning_options.add_jobs(parser)


def run(args: Namespace) -> None:
    from hor_classifier.learning.options import TrainingOptions, parse_settings
    from hor_classifier.learning.training import train

    if args.report and args.report.resolve() == args.output.resolve():
        raise InputError("--report and --output name the same file")
    inputs = options.inputs(args, outputs=[args.output, args.report])
    chosen = TrainingOptions(
        classifier=args.classifier,
        settings=parse_settings(args.settings),
        features=args.features,
        positive_class=args.positive_class,
        simulate=args.simulate,
        seed=args.seed,
        jobs=args.jobs,
        start=args.start,
        robot=options.robot(args),
    )
    trained = train(inputs, chosen, snapshots=bool(args.report))
    trained.model.save(args.output)
    if args.report:
        from hor_classifier.learning.report import write_training_report

        write_training_report(args.report, trained)
    print(trained.summary())
