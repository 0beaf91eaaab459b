"""What a user can choose about training and scoring, in Python, by flags or by ROS parameters."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.labels import MATCH_DISTANCE
from hor_classifier.perception.settings import RobotSettings

Setting = bool | int | float | str
Settings = Mapping[str, Setting]


@dataclass(frozen=True)
class TrainingOptions:
    """How to train. The classifier's settings that `settings` leaves open are chosen on folds.

    `features` holds feature names, or one of `default`, `single_scan` and `textbook`.
    `positive_class` is `person` where there is such a class, and else the last in sorted order.

    `start` is the model to adapt, or `none` to fit a new one. Left open, it is the shipped default
    if the inputs are scans and classifier, settings and features are left as they are.
    `scenes` is how many clips of backgrounds and how many rooms get simulated people.
    Without `hold_out`, the model is fitted once, to everything, and gets no scores or verdict.
    Without `passers_by`, backgrounds are taken to hold nobody, and are not searched.
    """

    classifier: str = "logistic"
    settings: Settings = field(default_factory=dict)
    features: tuple[str, ...] = ("default",)
    positive_class: str | None = None
    simulate: bool = True
    seed: int = 0
    jobs: int = 1
    start: str | None = None
    scenes: tuple[int, int] | None = None
    hold_out: bool = True
    passers_by: bool = True
    robot: RobotSettings = field(default_factory=RobotSettings)

    def __post_init__(self) -> None:
        if not 0 <= self.seed < 2**31:
            raise InputError(f"the seed must lie from 0 to {2**31 - 1}, not {self.seed}")


@dataclass(frozen=True)
class EvaluationOptions:
    """How to score. `snapshots` keeps scans for a report."""

    min_probability: float = 0.5
    prior: float | None = None
    match_distance: float = MATCH_DISTANCE
    snapshots: bool = False
    jobs: int = 1
    robot: RobotSettings = field(default_factory=RobotSettings)

    def __post_init__(self) -> None:
        if not 0 <= self.min_probability <= 1:
            raise InputError(f"min_probability must lie from 0 to 1, not {self.min_probability}")
        if not 0 < self.match_distance < math.inf:
            raise InputError(f"the match distance must be above 0 m, not {self.match_distance}")


def parse_settings(assignments: Iterable[str]) -> dict[str, Setting]:
    """Read classifier settings written as `l2=0.1` or `basis=spline`."""
    settings = {}
    for assignment in assignments:
        name, _, value = map(str.strip, assignment.partition("="))
        if not value:
            raise InputError(f"write a setting as NAME=VALUE, such as l2=0.1, not {assignment!r}")
        settings[name] = _parse_value(value)
    return settings


def format_settings(settings: Settings) -> str:
    return " ".join(f"{name}={str(value).lower()}" for name, value in settings.items())


def _parse_value(text: str) -> Setting:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)
