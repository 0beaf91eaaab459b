"""The tracker's numbers, as a model file holds them. Training starts from these defaults."""

from __future__ import annotations

from dataclasses import dataclass

from hor_classifier.perception.settings import Settings, setting, weight

_POSITIVE = (0.001, 100.0)
_COST = (0.0, 100.0)
_SHARE = (0.0, 0.999)


@dataclass(frozen=True)
class TrackWeights(Settings):
    """The log-odds that a track is a person: each weight times its cue. See `Evidence`.

    The defaults were fitted to the `default` classifier of format 1, whose models get them.
    """

    constant: float = weight(0.20, "before any evidence")
    now: float = weight(0.29, "looks, in this scan")
    recent: float = weight(0.31, "looks, just now")
    lasting: float = weight(0.20, "looks, over time")
    new: float = weight(-0.92, "only just seen")
    lone: float = weight(-0.66, "one unchanging thing")
    apart: float = weight(-1.28, "two things that stay far apart")
    walked: float = weight(1.99, "has crossed the floor")
    rigid: float = weight(-4.08, "kept its outline as it moved")
    swing: float = weight(1.72, "legs swing")
    appeared: float = weight(1.24, "stands where nothing stood")
    swaying: float = weight(1.43, "sways on the spot")
    static: float = weight(-1.42, "stands where something long stood")
    strayed: float = weight(-1.25, "moved onto something fixed")
    jitter: float = weight(-4.61, "jumps about")
    flicker: float = weight(-9.89, "comes and goes in plain view")
    lost: float = weight(-13.56, "time missing, though not hidden")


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
    detection_gain: float = setting(1.0, "For explaining any segment at all.", _COST)
    open_gain: float = setting(4.0, "And this more for someone in the open.", _COST)
    part_gain: float = setting(1.5, "For explaining each further one.", _COST)
    looks_gain: float = setting(0.4, "For each unit of a segment's log-odds.", _COST)
    change_cost: float = setting(0.5, "Poor looks cost this much more after an absence,", _COST)
    staying_gain: float = setting(0.25, "and this much less where someone stopped.", _COST)
    stance: float = setting(0.45, "Metres across the legs of someone who stands.", _POSITIVE)
    stride: float = setting(0.4, "And this many more for each m/s.", _POSITIVE)
    span_cost: float = setting(12.0, "For each metre beyond that.", _COST)
    size_cost: float = setting(1.5, "For a rigid thing that takes on another size.", _COST)
    static_cost: float = setting(5.0, "For a walker who takes what was there before.", _COST)
    leaving_cost: float = setting(2.0, "For a fixed thing that takes something new.", _COST)
    overlap_cost: float = setting(16.0, "For two bodies in the same place.", _COST)
    personal_space: float = setting(0.5, "Metres apart at which that cost ends.", _POSITIVE)
    stride_space: float = setting(0.4, "And this many more for two lone legs.", (0, 10))

    # Existence and identity
    seen_in_the_open: float = setting(0.8, "Chance to see someone in clear view.", _SHARE)
    seen_in_silence: float = setting(0.3, "The same where beams give no return.", _SHARE)
    lifetime: float = setting(4.0, "Seconds for which someone unseen tends to stay.", _POSITIVE)
    max_unseen: float = setting(1.5, "Seconds for which someone unseen is published.", (0, 60))
    min_log_odds: float = setting(-2.5, "Less likely bodies start no track.", (-1000, 1000))
    elbow_room: float = setting(0.6, "Metres round a person in which none starts.", _POSITIVE)
    return_gain: float = setting(4.0, "For a newcomer being someone who was lost.", _COST)

    weights: TrackWeights = TrackWeights()
