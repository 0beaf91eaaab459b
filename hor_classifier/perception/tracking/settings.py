"""The tracker's numbers, as a model file holds them. Training starts from these defaults."""

from __future__ import annotations

from dataclasses import dataclass

from hor_classifier.perception.settings import Settings, setting, weight

_POSITIVE = (0.001, 100.0)
_COST = (0.0, 100.0)
_SHARE = (0.0, 0.999)


@dataclass(frozen=True)
class TrackWeights(Settings):
    """The log-odds that a track is a person: each weight times its cue. See `Evidence`."""

    constant: float = weight(0.24, "before any evidence")
    now: float = weight(0.16, "looks, in this scan")
    recent: float = weight(0.21, "looks, just now")
    lifelong: float = weight(0.39, "looks, over time")
    new: float = weight(-1.14, "only just seen")
    paired: float = weight(1.11, "shows two legs")
    apart: float = weight(-1.39, "two things that stay far apart")
    walked: float = weight(1.7, "has crossed the floor")
    held: float = weight(0.34, "looked more human while it moved")
    rigid: float = weight(-3.13, "kept its outline as it moved")
    swing: float = weight(1.92, "legs swing")
    appeared: float = weight(1.04, "stands where nothing stood")
    swaying: float = weight(1.48, "sways on the spot")
    static: float = weight(-0.55, "stands where something long stood")
    strayed: float = weight(-1.22, "moved onto something fixed")
    jitter: float = weight(-3.39, "jumps about")
    flicker: float = weight(-6.97, "comes and goes in plain view")
    crowding: float = weight(-0.51, "keeps very close to someone")
    lost: float = weight(-9.79, "time missing, though not hidden")


@dataclass(frozen=True)
class Tracking(Settings):
    """How people are followed. Costs and gains are log-likelihoods."""

    # Motion and measurement
    acceleration: float = setting(0.6, "How freely a walker changes pace, m²/s³.", _POSITIVE)
    rest_acceleration: float = setting(0.15, "The same for someone who stands.", _POSITIVE)
    persistence: float = setting(4.0, "Seconds for which a velocity tends to last.", _POSITIVE)
    first_speed: float = setting(0.9, "Spread of a newcomer's velocity, m/s.", _POSITIVE)
    noise: float = setting(0.06, "Error of the centre of a whole body, m.", _POSITIVE)
    noise_per_metre: float = setting(0.008, "And this much more for each metre of range.", (0, 1))
    leg_noise: float = setting(0.08, "And this much more where one leg alone is seen.", (0, 1))
    stride_noise: float = setting(0.12, "And then this much more for each m/s.", (0, 1))
    lasting_error: float = setting(0.5, "Share of a leg's variance that stays in a track.", _SHARE)

    # Association
    detection_gain: float = setting(3.5, "For explaining any segment at all.", _COST)
    part_gain: float = setting(1.5, "For explaining each further one.", _COST)
    looks_gain: float = setting(0.6, "For each unit of a segment's log-odds.", _COST)
    change_cost: float = setting(0.8, "For each unit of them lost while out of sight.", _COST)
    span_cost: float = setting(5.0, "For each metre of span beyond a stance.", _COST)
    size_cost: float = setting(1.5, "For a rigid thing that takes on another size.", _COST)
    static_cost: float = setting(5.0, "For a walker who takes what was there before.", _COST)
    leaving_cost: float = setting(2.0, "For a fixed thing that takes something new.", _COST)
    overlap_cost: float = setting(15.0, "For two bodies in the same place.", _COST)
    personal_space: float = setting(0.6, "Metres apart at which that cost ends.", _POSITIVE)

    # Existence and identity
    seen_in_the_open: float = setting(0.8, "Chance to see someone in clear view.", _SHARE)
    seen_in_silence: float = setting(0.3, "The same where beams give no return.", _SHARE)
    lifetime: float = setting(4.0, "Seconds for which someone unseen tends to stay.", _POSITIVE)
    max_unseen: float = setting(1.5, "Seconds for which someone unseen is published.", (0, 60))
    min_log_odds: float = setting(-2.0, "Less likely bodies start no track.", (-1000, 1000))
    elbow_room: float = setting(0.5, "Metres round a person in which none starts.", _POSITIVE)
    twin_gain: float = setting(1.0, "For two tracks in one state being one person.", _COST)
    return_gain: float = setting(4.0, "For a newcomer being someone who was lost.", _COST)

    weights: TrackWeights = TrackWeights()
