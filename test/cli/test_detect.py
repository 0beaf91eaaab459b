import csv
import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Detector, Model, Pose
from hor_classifier.cli import main
from hor_classifier.recordings import Frame, Recording, read_frames, read_unlabelled, write_bag
from hor_classifier.simulation.body import Body
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import simulate


@pytest.fixture(scope="module")
def frames():
    return list(simulate(1, seconds=2))


@pytest.fixture
def bag(frames, tmp_path):
    write_bag(tmp_path / "bag", frames)
    return tmp_path / "bag"


@pytest.fixture
def detect(capsys):
    def detect(*args):
        assert main(["detect", *map(str, args)]) == 0
        return list(csv.DictReader(capsys.readouterr().out.splitlines()))

    return detect


def stored(bag):
    return read_unlabelled(Recording(bag))


def column(rows, name):
    return np.array([float(row[name]) for row in rows])


def test_rows_are_the_detectors_people(bag, detect):
    rows = detect(bag, "--min-probability", 0, "--prior", 0.3, "--memory", 0)
    detector = Detector.load(prior=0.3, memory=0)
    people = [detector.detect(f.scan, odometry=f.odometry).people for f in stored(bag)]
    assert ",".join(rows[0]) == (
        "stamp_ns,frame_id,x,y,probability,log_odds,id,vx,vy,age,unseen,yaw,velocity_variance,scan"
    )
    for name in list(rows[0])[2:-1]:
        expected = np.concatenate([getattr(found, name) for found in people])
        assert column(rows, name) == pytest.approx(expected, rel=1e-6, nan_ok=True)
    assert column(rows, "scan").tolist() == [n for n, f in enumerate(people) for _ in f.id]
    likely = detect(bag, "--prior", 0.3, "--memory", 0)
    assert likely
    assert likely == [row for row in rows if float(row["probability"]) >= 0.5]


def test_a_table_and_a_model_without_people_give_the_segments_posteriors(bag, detect, tmp_path):
    replace(Model.load(), grouping=None, tracking=None).save(tmp_path / "segments.yaml")
    assert main(["features", str(bag), "--output", str(tmp_path / "table.csv")]) == 0
    from_table = detect(tmp_path / "table.csv")
    from_bag = detect(bag, "--model", tmp_path / "segments.yaml")
    detector = Detector.load()
    expected = np.concatenate(
        [detector.detect(f.scan, odometry=f.odometry).segments.probability for f in stored(bag)]
    )
    assert column(from_table, "p_person") == pytest.approx(expected)
    assert column(from_bag, "p_non_person") == pytest.approx(1 - expected)


def test_an_unusable_scan_is_reported_and_a_frame_id_stays_text(frames, detect, tmp_path, caplog):
    scans = [replace(frame.scan, frame_id="=1+1") for frame in frames]
    scans[0] = replace(scans[0], angle_increment=0.0)
    write_bag(tmp_path / "bag", map(Frame, scans))
    assert {row["frame_id"] for row in detect(tmp_path / "bag")} == {"'=1+1"}
    assert "angle_increment" in caplog.text


@pytest.mark.parametrize(("flags", "speed"), [([], 1), (["--odom-frame", ""], 0)])
def test_wheel_odometry_gives_the_speed_of_someone_followed_in_the_open(
    detect, tmp_path, flags, speed
):
    scanner, rng, body = Scanner(), np.random.default_rng(0), Body(np.random.default_rng(1), 0.3)
    frames = []
    for step in range(50):
        body.step(1.0, 0.1)
        ranges = scanner.measure(scanner.cast(body.outline() + 1.5)[0], rng)
        frames.append(Frame(scanner.scan(ranges, step / 10), odometry=Pose(step / 10)))
    write_bag(tmp_path / "bag", frames)
    assert np.median(column(detect(tmp_path / "bag", *flags), "vx")) == pytest.approx(
        speed, abs=0.2
    )


def test_rows_of_scans_with_no_stamps_serve_as_labels(frames, tmp_path, caplog):
    scans = [replace(f.scan, stamp_ns=0, received_ns=f.scan.stamp_ns) for f in frames]
    write_bag(bag := tmp_path / "bag", map(Frame, scans))
    table = tmp_path / "people.csv"
    assert main(["detect", str(bag), "--output", str(table)]) == 0
    assert ["stamp" in record.message for record in caplog.records] == [True]
    detector = Detector.load()
    for frame in read_frames(Recording(bag, labels=table)):
        people = detector.detect(frame.scan).people
        expected = people.id[people.probability >= 0.5].tolist() or None
        assert (frame.ids if frame.ids is None else frame.ids.tolist()) == expected


def test_a_failure_spoils_neither_input_nor_output(bag, tmp_path):
    part, output = bag / "bag.mcap", tmp_path / "out.csv"
    content = part.read_bytes()
    assert main(["detect", str(part), "--output", str(part)]) == 2
    assert main(["detect", str(bag), "--output", str(part)]) == 2
    assert part.read_bytes() == content
    part.write_bytes(content[:-100])
    output.write_text("old")
    assert main(["detect", str(bag), "--output", str(output)]) == 2
    assert output.read_text() == "old"


def test_an_output_folder_may_be_named_after_a_shipped_model(bag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "default").mkdir()
    assert main(["detect", str(bag), "--output", "default/people.csv"]) == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing_behind(frames, tmp_path, stop):
    write_bag(tmp_path / "bag", frames * 200)
    line = [sys.executable, "-m", "hor_classifier", "detect", tmp_path / "bag", "--output"]
    with subprocess.Popen(
        [*line, tmp_path / "out.csv"],
        stderr=subprocess.PIPE,
        # A shell starts background jobs, and so perhaps this test, with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*/*")):
            time.sleep(0.01)
        process.send_signal(stop)
        assert process.communicate()[1] == b""
    assert process.returncode == 128 + stop
    assert [path.name for path in tmp_path.iterdir()] == ["bag"]


def test_a_report_leaves_the_rows_as_they_are(bag, detect, tmp_path):
    assert detect(bag, "--report", tmp_path / "report.html") == detect(bag)
    assert "People in bag" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("flags", ["--report same --output same", "--report bag/in.html"])
def test_a_report_that_would_spoil_a_file_is_refused(bag, flags, monkeypatch, capsys):
    monkeypatch.chdir(bag.parent)
    assert main(["detect", "bag", *flags.split()]) == 2
    assert not capsys.readouterr().out
