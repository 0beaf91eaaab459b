import re
import shlex
from dataclasses import replace
from importlib.util import find_spec
from shutil import which
from subprocess import run
from sys import executable

from hor_classifier import Model, cli
from hor_classifier.cli import demo
from hor_classifier.recordings import Frame, write_bag
from hor_classifier.simulation.scenes import simulate

MODULE = [executable, "-m", "hor_classifier"]


def run_demo(*arguments):
    command = [*MODULE, "demo", *arguments]
    done = run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert ("ROS is not available" in done.stdout) == (find_spec("rclpy") is None)
    return done.stdout


def answers(output):
    return re.findall(r"^(?:scan +\d+:|\d+ scans answered).*", output, re.MULTILINE)


def test_the_demo_trains_finds_people_and_reports(tmp_path):
    output = run_demo("--output", tmp_path)
    scans, with_people = map(int, re.findall(r"\d+", answers(output)[-1]))
    assert with_people > scans / 2
    assert Model.load(tmp_path / "model.yaml").classifier_name == "logistic"
    assert (tmp_path / "report.html").as_uri() in output
    assert demo.SIMULATED in (tmp_path / "report.html").read_text()


def test_an_unlabelled_bag_gives_the_same_with_and_without_ros(tmp_path, monkeypatch, capsys):
    frames = [Frame(frame.scan) for frame in simulate(seed=1, seconds=3.0)]
    frames[3] = Frame(replace(frames[3].scan, angle_increment=0.0))
    write_bag(bag := tmp_path / "my bag", frames)
    output = run_demo(bag, "--output", tmp_path / "demo")
    assert f"{len(frames) - 1} scans answered" in output
    program = ["hor-classifier"] if which("hor-classifier") else MODULE
    assert shlex.join([*program, "label", str(bag), "--output", "labelled"]) in output
    assert "People in my bag" in (tmp_path / "demo" / "report.html").read_text()

    monkeypatch.setattr(demo, "find_spec", lambda name: None)
    assert cli.main(["demo", str(bag), "--output", str(tmp_path)]) == 0
    offline = capsys.readouterr().out
    assert "ROS is not available" in offline
    assert answers(offline) == answers(output)


def test_of_several_scanners_it_plays_the_first_and_says_so(
    shared_data, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(demo, "find_spec", lambda name: None)
    assert cli.main(["demo", str(shared_data / "formats" / "two_scanners.bag")]) == 0
    output = capsys.readouterr().out
    assert "playing /front_scan" in output
    assert "331 scans answered" in output
    assert "/rear_scan" not in output
