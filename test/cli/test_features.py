import numpy as np
import pytest

from hor_classifier import Detector
from hor_classifier.cli import main
from hor_classifier.recordings import Frame, read_scans, read_table, write_bag
from hor_classifier.simulation.scenes import simulate


@pytest.fixture
def export(tmp_path):
    def export(frames, *flags):
        write_bag(tmp_path / "bag", frames)
        output = tmp_path / "table.csv"
        assert main(["features", str(tmp_path / "bag"), "--output", str(output), *flags]) == 0
        return read_table(output)

    return export


def test_a_table_holds_the_detectors_features_labelled_within_the_region(export, tmp_path):
    table = export(simulate(1, seconds=3), "--region", "-120,120,6")
    detector = Detector.load()
    found = [detector.detect(scan).segments for scan in read_scans(tmp_path / "bag")]
    assert table.names == detector.model.feature_names
    assert np.array_equal(table.features, np.concatenate([each.features for each in found]))
    far = np.concatenate([abs(each.position) > 6 for each in found])
    assert set(table.labels[far]) == {""}
    assert set(table.labels[~far]) >= {"person", "non_person"}


def test_a_bag_without_labels_gives_blank_labels(export):
    assert set(export(Frame(frame.scan) for frame in simulate(1, seconds=1)).labels) == {""}
