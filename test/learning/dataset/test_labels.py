from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from hor_classifier.learning.dataset.labels import label_segments, match_people, people_of
from hor_classifier.recordings import Frame, Region


def frame_of(labels, **fields):
    return Frame(None, None if labels is None else np.array(labels, complex), **fields)


def classes_of(frame, position, segments=None):
    found = label_segments(frame, np.array(position, complex), segments)
    return "".join(np.where(found.known, np.where(found.person, "P", "n"), "?"))


def test_a_person_is_the_two_nearest_segments_and_other_close_ones_are_unlabelled():
    assert classes_of(frame_of([2]), [2 + 0.1j, 2.4, 2 - 0.15j, 3]) == "P?Pn"


def test_a_wall_beside_a_person_is_not_a_person():
    segments = SimpleNamespace(width=np.array([3.0, 0.12]))
    assert classes_of(frame_of([2]), [2.05, 2 + 0.2j], segments) == "?P"


def test_a_leg_is_the_nearest_segment_only():
    assert classes_of(frame_of([2], label_kind="legs"), [2.1, 2.02, 2.3]) == "?Pn"


def test_segments_outside_the_region_are_never_negative():
    assert classes_of(frame_of([], region=Region(-10, 10, 5)), [2, 2j, 6]) == "n??"


def test_a_scan_without_labels_differs_from_one_with_nobody_in_it():
    assert classes_of(frame_of(None), [2]) == "?"
    assert classes_of(frame_of([]), [2]) == "n"


def test_a_simulated_segment_is_a_person_if_most_of_its_beams_hit_one():
    beams = np.array([0, 0, -1, 5, 0, -1, -1])
    segments = SimpleNamespace(
        beams=np.array([0, 1, 2, 4, 5, 6]), starts=np.array([0, 3]), counts=np.array([3, 3])
    )
    assert classes_of(frame_of([2], person_beams=beams), [2, 2.1], segments) == "Pn"


def test_a_scrap_of_a_simulated_person_is_no_example_either_way():
    frame = frame_of([2, 5], person_beams=np.array([0] * 6 + [0] * 4 + [0] + [1]))
    counts = np.array([6, 4, 1, 1])
    segments = SimpleNamespace(beams=np.arange(12), starts=counts.cumsum() - counts, counts=counts)
    assert classes_of(frame, [2, 2.1, 2.2, 5], segments) == "PP?P"


@pytest.mark.parametrize(("position", "matched"), [([2, 9j], 1), ([], 0)])
def test_only_labels_in_the_region_are_counted(position, matched):
    frame = frame_of([2, 4, 9j], region=Region(-10, 10))
    found = label_segments(frame, np.array(position, complex), None)
    assert (found.labels, found.matched) == (2, matched)


def test_legs_are_paired_closest_first():
    people = people_of(frame_of([1, 1.5, 1.7, 5], label_kind="legs"))
    assert np.sort(people.real) == pytest.approx([1, 1.6, 5])


def test_the_surest_detection_takes_the_person():
    matches = match_people(np.array([2, 2.3 + 0j]), np.array([1.0, 2.0]), frame_of([2, 6]))
    assert matches.counted.tolist() == [True, True]
    assert matches.hit.tolist() == [False, True]
    assert matches.missed.tolist() == [6]


def test_a_detection_of_somebody_just_outside_the_region_is_no_false_alarm():
    frame = frame_of([5.1], region=Region(max_range=5))
    matches = match_people(np.array([4.9 + 0j]), np.array([3.0]), frame)
    assert not matches.counted.any()
    assert not len(matches.missed)


def test_a_hidden_person_is_neither_an_example_nor_a_counter_example():
    frame = replace(frame_of([2, 4]), hidden=np.array([False, True]))
    person, known, labels, _ = label_segments(frame, np.array([2.1, 4.1, 6], complex), None)
    assert (person.tolist(), known.tolist(), labels) == ([1, 0, 0], [1, 0, 1], 1)
