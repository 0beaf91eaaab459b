import shlex
from dataclasses import replace

from hor_classifier.cli import main
from hor_classifier.recordings import Frame, write_bag
from hor_classifier.simulation.scenes import simulate


def test_a_labelled_bag_is_described_and_the_next_command_runs(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frames = list(simulate(1, seconds=1))
    write_bag("my bag", frames)
    assert main(["info", "my bag"]) == 0
    text = capsys.readouterr().out
    assert f"{len(frames[0].scan.ranges)} beams" in text
    assert f"{sum(len(frame.labels) for frame in frames)} positions on {len(frames)} of" in text
    assert "Looks wrong\n  none" in text
    assert "hor-classifier train 'my bag'" in text
    assert main(shlex.split(text.split("Next\n")[1].splitlines()[0])[1:]) == 0
    assert (tmp_path / "people.csv").exists()
    assert (tmp_path / "people.html").exists()


def test_faults_are_listed(tmp_path, capsys):
    scan = next(simulate(1)).scan
    scans = [replace(scan, stamp_ns=tenths * 10**8) for tenths in (1, 2, 3, 3, 4, 50, 20)]
    scans[0] = replace(scans[0], angle_increment=0.0)
    write_bag(tmp_path / "bag", map(Frame, scans))
    assert main(["info", str(tmp_path / "bag")]) == 0
    text = capsys.readouterr().out
    for expected in ("10 Hz", "cannot be used", "jump back", "repeat", "4.6 s", "classifier label"):
        assert expected in text
