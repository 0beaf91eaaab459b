"""The executables. Without an installed one, run `python -m hor_classifier.ros classifier_node`."""

import signal
import sys
from functools import partial
from importlib import import_module

from hor_classifier.ros import ENDING_SIGNALS

MODULES = {"classifier_node": "classifier.node", "trainer_node": "trainer", "player_node": "player"}


def start(executable: str) -> int:
    """Importing a node takes a second or more, and a signal waits until the node can handle it."""
    signal.pthread_sigmask(signal.SIG_BLOCK, ENDING_SIGNALS)
    status: int = import_module(f"hor_classifier.ros.{MODULES[executable]}").main()
    return status


classifier_node = partial(start, "classifier_node")
trainer_node = partial(start, "trainer_node")
player_node = partial(start, "player_node")

if __name__ == "__main__":
    sys.exit(start(sys.argv[1]))
