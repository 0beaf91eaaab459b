import os
import pty
import signal
import subprocess
import sys
from select import select

import pytest

pytest.importorskip("rclpy")

from hor_classifier.cli.watch import CLEAR_SCREEN

WATCH = (sys.executable, "-m", "hor_classifier", "watch")


def watch(node, output, scan, heard):
    """What `watch --once` gives, while the node goes on answering that scan."""
    topic = f"{node.client.get_namespace()}/hor_classifier/{output}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*WATCH, topic, "--once"], **pipes) as process:
        try:
            node.client.wait(lambda: node.play([scan], heard) and process.poll() is not None, "it")
        finally:
            process.kill()
        return process.returncode, process.stdout.read(), process.stderr.read()


def test_the_table_lists_the_people_and_another_cloud_is_refused(start_node, scans, expect):
    node = start_node(model_file="single_scan")
    heard = node.listen("tracks")
    people = expect(scans[-1:], "single_scan")[0].people
    places = [f"{x:.2f}" for x in people.x[people.probability >= 0.5]]
    status, output, _ = watch(node, "tracks", scans[-1], heard)
    title, headings, *rows = output.strip().splitlines()
    assert (status, title.split()[1:4]) == (0, [str(len(places)), "frame:", "laser"])
    assert "unseen (s)" in headings
    assert sorted(row.split()[2] for row in rows) == sorted(places) != []
    status, _, errors = watch(node, "posteriors", scans[-1], heard)
    assert (status, "holds no tracks" in errors) == (2, True)


def test_a_terminal_is_redrawn_with_the_topics_that_exist_until_ctrl_c(start_node):
    node, screen = start_node(), ""
    terminal, device = pty.openpty()
    with subprocess.Popen(WATCH, stdout=device) as process:
        try:
            while f"{node.client.get_namespace()}/hor_classifier/tracks" not in screen:
                assert select([terminal], [], [], 30)[0]
                screen += os.read(terminal, 4096).decode()
                assert screen.count(CLEAR_SCREEN) < 120
        finally:
            process.send_signal(signal.SIGINT)
    assert screen.startswith(f"{CLEAR_SCREEN}waiting for messages on /hor_classifier/tracks")
    assert process.returncode == 130
