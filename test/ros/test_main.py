import signal
import sys
from subprocess import PIPE, Popen

import pytest


@pytest.mark.parametrize(("node", "status"), [("classifier_node", 0), ("trainer_node", 130)])
def test_ctrl_c_during_the_imports_ends_a_node_cleanly(ros, node, status):
    command = [sys.executable, "-X", "importtime", "-m", "hor_classifier.ros", node]
    with Popen(command, stderr=PIPE, text=True) as process:
        next(line for line in process.stderr if "numpy" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == status
