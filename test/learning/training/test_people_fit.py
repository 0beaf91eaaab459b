from dataclasses import replace
from functools import partial

from hor_classifier import Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.dataset.synthetic import SCANS, simulated_sequences
from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
from hor_classifier.learning.training.people_fit import fit_people_stages
from hor_classifier.perception.settings import Grouping
from hor_classifier.simulation.scenes import simulate


def rooms(seeds):
    """As a user's bags would give them: labels, but not which beam hit whom."""

    def frames(seed):
        return (replace(frame, person_beams=None) for frame in simulate(seed, 5, people=4))

    return [Stream(str(seed), partial(frames, seed)) for seed in seeds]


def test_people_are_recalibrated_where_segments_are_not():
    shipped = Model.load("single_scan")
    timid = replace(shipped, calibration=(1.0, -2.5), grouping=Grouping())
    before, after = (
        evaluate(rooms([8, 9]), model, EvaluationOptions()).scores("people")
        for model in (timid, fit_people_stages(timid, rooms(range(6))))
    )
    assert after["calibration_error"] < before["calibration_error"] / 2
    assert after["recall"] > before["recall"] + 0.1


def test_without_candidates_the_weights_stay_as_they_were():
    model = Model.load()
    assert fit_people_stages(model, []).tracking == model.tracking


def test_a_clip_of_a_background_follows_one_scanner():
    def two_scanners():
        for frame in simulate(1, seconds=12, people=0):
            for name in "front", "rear":
                yield replace(frame, scan=replace(frame.scan, frame_id=name))

    clips = [list(make()) for make in simulated_sequences([two_scanners], 0, clips=6, rooms=0)]
    assert [len({frame.scan.frame_id for frame in clip}) for clip in clips] == [1] * 6
    assert max(map(len, clips)) == SCANS
