import shutil
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from hor_classifier import Detector, InputError
from hor_classifier.learning.dataset import extraction
from hor_classifier.learning.dataset.extraction import extract
from hor_classifier.learning.dataset.loading import load_dataset
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.options import TrainingOptions
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings import Recording, read_frames, read_scans, write_bag

FEW = TrainingOptions(features=("range", "width"))


def test_training_sees_the_features_that_the_detector_computes(empty_bag):
    detector = Detector.load()
    model, stream = detector.model, Stream.of(Recording(empty_bag, background=True))
    examples = extract([stream], model.segmentation, model.feature_names)
    detected = [detector.detect(scan).segments.features for scan in read_scans(empty_bag)]
    assert np.array_equal(examples.features, np.concatenate(detected))


def test_a_long_recording_is_thinned_evenly_and_keeps_its_base_rate(people_bag, monkeypatch):
    whole = load_dataset([Recording(people_bag)], FEW).examples
    monkeypatch.setattr(extraction, "MAX_ROWS", 600)
    thinned = load_dataset([Recording(people_bag)], FEW).examples
    assert len(thinned) <= 600 < len(whole) / 4
    for name in whole.classes:
        assert thinned.count(name) == pytest.approx(whole.count(name))
    middle = np.average(thinned.moment, weights=thinned.weights)
    assert middle == pytest.approx(whole.moment.mean(), rel=0.1)


def test_labels_that_miss_the_segments_are_refused(people_bag, tmp_path):
    frames = read_frames(Recording(people_bag))
    write_bag(tmp_path / "turned", (replace(f, labels=f.labels * 1j) for f in frames))
    with pytest.raises(InputError, match=r"turned: only \d+ of \d+ labels lie on a segment"):
        load_dataset([Recording(tmp_path / "turned")], FEW)


def test_a_renamed_copy_has_the_same_fingerprint(people_bag, empty_bag, tmp_path):
    copy = shutil.copytree(people_bag, tmp_path / "copy")
    bags = [Recording(bag) for bag in (people_bag, copy, empty_bag)]
    original, renamed, other = load_dataset(bags, FEW).examples.sources
    assert original.fingerprint == renamed.fingerprint != other.fingerprint


def test_an_unusable_scan_is_skipped_with_a_warning(people_bag, caplog):
    frames = list(read_frames(Recording(people_bag)))[:5]
    frames[2] = replace(frames[2], scan=replace(frames[2].scan, angle_increment=0.0))
    examples = extract([Stream("damaged", partial(iter, frames))], Segmentation(), ("width",))
    assert set(examples.moment) == {0, 1, 3, 4}
    assert "damaged: skipped 1 scans" in caplog.text


def test_unlabelled_rows_of_a_table_are_left_out(write_table):
    table = write_table(size=[1, 2, 3], label=["a", "", "b"])
    assert load_dataset([table], TrainingOptions()).examples.features.ravel().tolist() == [1, 3]


def test_tables_and_recordings_do_not_mix(write_table, people_bag):
    with pytest.raises(InputError, match="recordings or tables, not both"):
        load_dataset([write_table(size=[1], label=["a"]), Recording(people_bag)], FEW)


def test_an_unknown_feature_is_named(people_bag):
    with pytest.raises(InputError, match=r"lacks the features colour; it has .*width"):
        load_dataset([Recording(people_bag)], TrainingOptions(features=("width", "colour")))


def test_a_column_named_default_does_not_hide_the_others(write_table):
    table = write_table(size=[1, 2], default=[0, 1], label=["a", "b"])
    assert load_dataset([table], TrainingOptions()).examples.names == ("size", "default")


def test_a_table_may_be_named_by_a_string(write_table):
    table = write_table(size=[1, 2], label=["a", "b"])
    assert len(load_dataset([str(table), table], TrainingOptions()).examples) == 4
