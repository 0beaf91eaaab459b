import shutil
from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Detector, InputError, Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import EvaluationOptions, evaluate, score_tracks
from hor_classifier.learning.training import TrainingOptions, train
from hor_classifier.recordings import Recording, Region, read_frames
from hor_classifier.recordings.playback import detect


def average_precision_by_definition(recording):
    """Written apart from the package's scoring, in plain Python."""
    detector, judged, people = Detector.load(), [], 0
    for frame in read_frames(recording):
        found = detect(detector, frame).people
        if frame.labels is None:
            continue
        free = list(frame.labels)
        hidden = [] if frame.hidden is None else list(frame.labels[frame.hidden])
        people += frame.region.contains(np.setdiff1d(frame.labels, hidden)).sum()
        for index in np.argsort(-found.log_odds):
            place = found.position[index]
            near = [p for p in free if abs(p - place) <= 0.5]
            near.sort(key=lambda p: (p in hidden, abs(p - place)))
            if near:
                free.remove(place := near[0])
            if frame.region.contains(np.array([place]))[0] and place not in hidden:
                judged.append((found.log_odds[index], bool(near)))
    hits = [hit for _, hit in sorted(judged, reverse=True)]
    return sum(sum(hits[: rank + 1]) / (rank + 1) for rank, hit in enumerate(hits) if hit) / people


def assert_agrees_with_the_definition(recording):
    scores = evaluate([recording], Model.load()).scores("people")
    expected = average_precision_by_definition(recording)
    assert scores["average_precision"] == pytest.approx(expected, abs=1e-3)


def test_average_precision_is_as_defined(people_bag):
    assert_agrees_with_the_definition(Recording(people_bag, region=Region(-100, 60, 5)))


def test_average_precision_is_as_defined_on_a_real_recording(shared_data):
    bag = shared_data / "validation" / "hallway_1"
    assert_agrees_with_the_definition(Recording(bag, region=Region(-80, 12, 8)))


def test_the_summary_states_its_region_and_match_distance(people_bag):
    recording = Recording(people_bag, region=Region(-80, 12, 8))
    summary = evaluate([recording], Model.load(), EvaluationOptions(match_distance=0.3)).summary()
    assert "-80° to 12°, within 8 m" in summary
    assert "match distance for people is 0.3 m" in summary


def test_a_higher_prior_raises_recall_and_keeps_the_ranking(people_bag):
    low, high = (
        evaluate([Recording(people_bag)], Model.load(), EvaluationOptions(prior=prior))
        for prior in (0.001, 0.5)
    )
    for level in ("people", "segments"):
        before, after = low.scores(level), high.scores(level)
        assert before["recall"] < after["recall"]
        assert before["average_precision"] == pytest.approx(after["average_precision"])


def test_training_data_is_recognised_under_another_name(people_bag, empty_bag, tmp_path):
    options = TrainingOptions("lda", features=("textbook",), simulate=False)
    model = train([Recording(people_bag)], options).model
    copy = shutil.copytree(people_bag, tmp_path / "renamed")
    summary = evaluate([Recording(copy), Recording(empty_bag)], model).summary()
    assert "The model was trained on renamed, so" in summary


def test_parallel_workers_give_the_same_figures(people_bag, empty_bag):
    inputs, options = [Recording(people_bag), Recording(empty_bag)], EvaluationOptions()
    alone = evaluate(inputs, Model.load(), options)
    assert evaluate(inputs, Model.load(), replace(options, jobs=2)).summary() == alone.summary()


def test_classes_that_the_model_does_not_know_are_refused(write_table):
    model = train([write_table(f=range(40), label=["a", "b"] * 20)], TrainingOptions("lda")).model
    with pytest.raises(InputError, match="knows the classes a, b, but the labels hold c"):
        evaluate([write_table(f=[1, 2], label=["a", "c"])], model)


def test_tracks_are_scored_where_labels_have_ids(people_bag):
    frames, detector = list(read_frames(Recording(people_bag))), Detector.load()
    nameless = [replace(frame, ids=None) for frame in frames]
    results = evaluate(
        [Stream("a", frames.copy), Stream("b", nameless.copy)], Model.load()
    ).results()
    alone = score_tracks((frame, detect(detector, frame).people) for frame in frames)
    assert results["tracking"] == pytest.approx(alone._asdict())
    assert ["tracking" in each for each in results["inputs"]] == [True, False]


def test_bags_of_one_name_are_told_apart_by_their_folders(tmp_path):
    paths = ("monday/run", "tuesday/run", "monday/other", "monday/other")
    streams = Stream.all_of([Recording(tmp_path / path) for path in paths])
    assert [stream.name for stream in streams] == ["monday/run", "tuesday/run", "other", "other"]
