import shlex
import subprocess
import sys

import pytest

from hor_classifier.cli import COMMANDS, invocation, main
from hor_classifier.recordings import write_bag
from hor_classifier.simulation.scenes import simulate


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


def test_a_tilde_that_the_shell_left_means_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_bag(tmp_path / "my bag", simulate(seed=1, seconds=1.0))
    assert main(["detect", "~/my bag", "--output=~/people.csv"]) == 0
    assert (tmp_path / "people.csv").read_text().startswith("stamp_ns,")


def test_suggested_commands_run_where_the_program_is_not_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "argv", ["my env/bin/hor-classifier"])
    assert invocation() == "'my env/bin/hor-classifier'"
    monkeypatch.setattr(sys, "argv", ["site-packages/hor_classifier/__main__.py"])
    assert shlex.split(invocation()) == [sys.executable, "-m", "hor_classifier"]
