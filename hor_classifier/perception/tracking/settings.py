"""The tracker's numbers, as a model file holds them."""

from __future__ import annotations

from dataclasses import dataclass

from hor_classifier.perception.settings import Settings, setting, weight

_POSITIVE = (0.001, 100.0)
_COST = (0.0, 100.0)
_CHANCE = (0.0, 0.999)


@dataclass(frozen=True)
class TrackWeights(Settings):
    """The log-odds that a track is a person: each weight times its cue."""

    constant: float = weight(-0.8, "before any evidence")
    now: float = weight(0.2, "looks, in this scan")
    recent: float = weight(0.8, "looks, in the last half second")
    lasting: float = weight(0.5, "looks, in the last few seconds")
    new: float = weight(-0.9, "only just seen")
    walked: float = weight(2.0, "has moved across the floor")
    looks_walking: float = weight(0.5, "looks, while it moved")
    held: float = weight(0.8, "looked more like a person while it moved")
    gait: float = weight(1.0, "outline changed as it moved")
    rigid: float = weight(0.0, "kept its outline as it moved")
    swing: float = weight(3.0, "legs swing")
    static: float = weight(0.0, "stands where something has long stood")
    walker_static: float = weight(0.0, "has moved onto something that was there before")
    flicker: float = weight(0.0, "comes and goes in plain view")
    crowding: float = weight(-2.0, "keeps very close to someone else")
    unseen: float = weight(-4.0, "time out of sight")
    missed: float = weight(0.0, "not in this scan")
    lifetime: float = weight(0.0, "looks, since it was first seen")
    speed: float = weight(0.0, "")
    distance: float = weight(0.0, "")
    span: float = weight(0.0, "")
    paired: float = weight(0.0, "")
    age: float = weight(0.0, "")
    travel: float = weight(0.0, "")
    grounded: float = weight(0.0, "")
    fit: float = weight(0.0, "")


@dataclass(frozen=True)
class Tracking(Settings):
    """How people are followed. Costs and gains are log-likelihoods."""

    acceleration: float = setting(0.6, "How freely a walker changes pace, m²/s³.", _POSITIVE)
    rest_acceleration: float = setting(0.15, "The same for someone who stands.", _POSITIVE)
    persistence: float = setting(4.0, "Seconds for which a velocity tends to last.", _POSITIVE)
    noise: float = setting(0.06, "Error of the centre of a whole body, m.", _POSITIVE)
    noise_per_metre: float = setting(0.008, "And this much more for each metre of range.", (0, 1))
    leg_noise: float = setting(0.12, "And this much more where one leg alone is seen.", (0, 1))

    detection_gain: float = setting(4.0, "For explaining any segment at all.", _COST)
    part_gain: float = setting(1.5, "For explaining each further one.", _COST)
    looks_gain: float = setting(0.6, "For each unit of a segment's log-odds.", _COST)
    span_cost: float = setting(5.0, "For each metre of span beyond a stance.", _COST)
    static_cost: float = setting(5.0, "For a walker who takes what was there before.", _COST)
    leaving_cost: float = setting(2.0, "For a fixed thing that takes something new.", _COST)
    overlap_cost: float = setting(15.0, "For two bodies in the same place.", _COST)
    personal_space: float = setting(
        0.6, "Metres between centres at which that cost ends.", _POSITIVE
    )

    seen_in_the_open: float = setting(0.8, "Chance to see someone in clear view.", _CHANCE)
    seen_in_silence: float = setting(0.3, "The same where beams give no return.", _CHANCE)
    lifetime: float = setting(4.0, "Seconds for which someone unseen tends to stay.", _POSITIVE)
    max_unseen: float = setting(1.5, "Seconds for which someone unseen is published.", (0, 60))
    min_log_odds: float = setting(-2.0, "Less likely bodies start no track.", (-1000, 1000))
    elbow_room: float = setting(0.5, "Metres round a person in which none starts.", _POSITIVE)
    return_gain: float = setting(4.0, "For a newcomer being someone who was lost.", _COST)

    weights: TrackWeights = TrackWeights()
