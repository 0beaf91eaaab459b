import subprocess
import sys

import pytest

from hor_classifier.cli import COMMANDS, main


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_does_not_wait_for_numpy(command):
    line = [sys.executable, "-X", "importtime", "-m", "hor_classifier", *command, "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("usage: hor-classifier")
    assert "numpy" not in done.stderr


def test_a_mistake_gives_status_2_and_one_harmless_line(capsys):
    assert main(["info", "no\nsuch\x1b[2J.bag"]) == 2
    assert capsys.readouterr() == (
        "",
        "hor-classifier: error: no\\nsuch\\x1b[2J.bag does not exist\n",
    )
