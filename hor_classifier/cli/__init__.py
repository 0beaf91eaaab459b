"""The `hor-classifier` command.

Each command is a module here with `add_arguments(parser)` and `run(args)`. Heavy imports wait
until `run`, so that help and usage errors come at once.
"""

from __future__ import annotations

import argparse
import logging
import os
import re
import shlex
import shutil
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from hor_classifier import __version__
from hor_classifier.errors import InputError

PROGRAM = "hor-classifier"
COMMANDS = {
    "demo": "Do the whole job, on a simulated recording or your own.",
    "info": "Show what is in a bag, what looks wrong, and what to run next.",
    "label": "Label whoever walks in a bag.",
    "train": "Fit a model to recordings or feature tables.",
    "detect": "List the people in a bag, or the posteriors of a table's rows.",
    "evaluate": "Score a model against labels.",
    "compare": "Cross-validate several classifiers on the same folds.",
    "features": "Export a bag's segments as a feature table.",
    "watch": "Show a running node's tracks as a live table.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 2 for a mistake that the user can put right."""
    args = _parser().parse_args(argv)
    logging.basicConfig(format=f"{PROGRAM}: %(message)s")
    # Unwinding on SIGTERM, as on Ctrl-C, removes half-written output.
    on_terminate = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status: int | None = args.run(args)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:
        # The reader, such as `head`, has left; Python would fail again flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (InputError, OSError) as error:
        print(f"{PROGRAM}: error: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    finally:
        signal.signal(signal.SIGTERM, on_terminate)


def invocation() -> str:
    """How to begin a suggested command. After `make demo`, the program is not on the PATH."""
    started = Path(sys.argv[0])
    if shutil.which(PROGRAM):
        return PROGRAM
    if started.match("hor_classifier/__main__.py"):
        return shlex.join([sys.executable, "-m", "hor_classifier"])
    return shlex.quote(sys.argv[0]) if started.name == PROGRAM else PROGRAM


def printable(text: str) -> str:
    """One line in which text from a file cannot command the terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM, description="Tell people from furniture in 2D laser scans."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True, parser_class=_CommandParser)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, description=summary).set_defaults(command=name)
    return parser


class _CommandParser(argparse.ArgumentParser):
    """Imports its command only once it is chosen."""

    def parse_known_args(self, *args: Any, **kwargs: Any) -> Any:
        command = import_module(f"{__name__}.{self.get_default('command')}")
        command.add_arguments(self)
        self.set_defaults(run=command.run)
        # Lets `--region -80,12,8` through, which argparse would take for an unknown flag.
        self._negative_number_matcher = re.compile(r"-\.?\d")
        return super().parse_known_args(*args, **kwargs)
