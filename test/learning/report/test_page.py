from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Detector, InputError
from hor_classifier.learning.evaluation.metrics import score as scores_at
from hor_classifier.learning.report import page, scenes, write_report
from hor_classifier.simulation.scenes import crowd_scene


@pytest.fixture(scope="module")
def written(scored_foyer, read_report, tmp_path_factory):
    write_report(path := tmp_path_factory.mktemp("page") / "report.html", scored_foyer)
    return path, read_report(path)


def rows_of(table, position):
    rows = slice(*table["starts"][position : position + 2])
    return {name: column[rows] for name, column in table["columns"].items()}


def test_two_thousand_scans_are_there_whole(written, foyer):
    path, report = written
    (recording,) = report["recordings"]
    assert recording["number"].tolist() == list(range(2000))
    assert path.stat().st_size < 15 * 2**20
    ranges = np.nan_to_num(foyer[1999].scan.ranges, posinf=0)
    assert rows_of(recording["beams"], 1999)["range"] * 0.005 == pytest.approx(ranges, abs=0.003)


def test_scores_at_each_threshold_are_those_of_the_evaluation(written, scored_foyer):
    _, report = written
    for level in report["models"][0]["levels"]:
        for index in 0, 29, 49, 98:
            expected = scores_at(scored_foyer.levels[level["name"]], report["thresholds"][index])
            for name in "f1", "precision", "recall":
                assert level[name][index] == pytest.approx(getattr(expected, name))


def test_a_long_bag_is_bounded_and_keeps_the_scans_around_each_event(
    scored_foyer, read_report, written, tmp_path, monkeypatch
):
    monkeypatch.setattr(scenes, "MAX_BYTES", 1_000_000)
    write_report(path := tmp_path / "report.html", scored_foyer)
    report = read_report(path)
    held = report["recordings"][0]["index"]
    assert path.stat().st_size < 1_000_000 * 4 / 3 + 400_000 < written[0].stat().st_size
    assert np.diff([0, *held, 1999]).max() < 30
    assert report["lists"] == written[1]["lists"]
    for event in (event for each in report["lists"] for event in each["events"]):
        assert set(np.clip(event["scan"] + np.arange(-3, 4), 0, 1999)) <= set(held)


def test_a_bag_that_only_might_fit_is_tried_whole_and_then_cut(
    foyer, score, read_report, tmp_path, monkeypatch
):
    scored, path = score(foyer[:400]), tmp_path / "report.html"
    monkeypatch.setattr(scenes, "MAX_BYTES", 0.6 * scenes._bytes([scored.outcomes[0].log]).sum())
    write_report(path, scored)
    assert len(read_report(path)["recordings"][0]["index"]) == 400
    monkeypatch.setattr(page, "MAX_PAGE_BYTES", limit := path.stat().st_size - 1000)
    write_report(path, scored)
    assert path.stat().st_size < limit


@pytest.mark.parametrize("direction", [1, -1])
def test_returns_lie_on_their_segments_in_a_skewed_sweep(direction, score, read_report, tmp_path):
    def turned(scan):
        first = scan.angle_min + scan.angle_increment * (len(scan.ranges) - 1) * (direction < 0)
        angles = {"angle_min": first, "angle_increment": direction * scan.angle_increment}
        return replace(scan, ranges=scan.ranges[::direction], time_increment=9e-5, **angles)

    frames = [replace(frame, scan=turned(frame.scan)) for frame in crowd_scene(1, 3, True, 3)]
    write_report(tmp_path / "report.html", score(frames))
    (recording,) = read_report(tmp_path / "report.html")["recordings"]
    detector = Detector.load()
    for position, frame in enumerate(frames):
        beams, (run,) = rows_of(recording["beams"], position), recording["runs"]
        points = 0.005 * beams["range"] * np.exp(2j * np.pi * (beams["bearing"] / 2**16))
        segment = rows_of(run["beams"], position)["segment"] - 1.0
        result = detector.detect(frame.scan, odometry=frame.odometry)
        centres = [points[segment == index].mean() for index in range(len(result.segments))]
        assert centres == pytest.approx(result.segments.position, abs=0.02)


def test_side_by_side_needs_the_same_inputs(foyer, score, tmp_path):
    with pytest.raises(InputError, match="same inputs"):
        write_report(tmp_path / "report.html", score(foyer[:3]), score(foyer[3:6]))
