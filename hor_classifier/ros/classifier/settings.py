"""The classifier node's parameters, and the detector that they describe."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hor_classifier.detector import Detector
from hor_classifier.errors import InputError, ModelError
from hor_classifier.model import Model
from hor_classifier.perception.settings import RobotSettings, setting
from hor_classifier.perception.transforms import ODOM_FRAME, frame_name


@dataclass(frozen=True)
class ClassifierSettings(RobotSettings):
    """The parameters of classifier_node."""

    model_file: str = setting(
        "",
        "A model file, default, single_scan or naive_bayes. "
        "Empty means the model among the parameters, or else default.",
        live=True,
    )
    min_probability: float = setting(
        0.5, "Least probability at which a candidate is a person.", (0.0, 1.0), live=True
    )
    prior: float = setting(
        0.0,
        "Share of segments that belong to people. 0 keeps the model's.",
        (0.0, 0.999),
        live=True,
    )
    input: str = setting("scan", "What the node reads: scan or features.")
    scan_topics: tuple[str, ...] = setting(("scan",), "The LaserScan topics to read.")
    features_topic: str = setting("features", "The PointCloud2 of features to read.")
    odom_frame: str = setting(
        ODOM_FRAME, "Frame of the wheel odometry, if the transforms have it. Empty uses none."
    )
    target_frame: str = setting(
        "", "Level frame in which people are fused and published. Empty keeps each scan's frame."
    )
    transform_timeout: float = setting(
        0.2, "Seconds for which a scan waits for target_frame.", (0.0, 2.0)
    )
    map_topic: str = setting(
        "", "OccupancyGrid whose obstacles count against a person. Needs target_frame."
    )
    autostart: bool = setting(True, "Configure and activate without a lifecycle manager.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.input not in ("scan", "features"):
            raise InputError(f"input must be scan or features, not {self.input!r}")
        object.__setattr__(self, "target_frame", frame_name(self.target_frame))

    def load_detector(self, inline: Mapping[str, Any]) -> Detector:
        """From `model_file`, or else from the `inline` model among the parameters."""
        if "model" in inline:
            raise ModelError("the parameter model is cut short, or stands where model_file should")
        if inline and self.model_file:
            raise ModelError(
                f"two models were given at once: model_file is {self.model_file}, "
                "and a parameter file holds another; give one"
            )
        model = (
            Model.from_parameters(inline) if inline else Model.load(self.model_file or "default")
        )
        if self.input == "scan" and model.segmentation is None:
            raise ModelError("this model was fitted to a feature table; set input to features")
        robot = {name: getattr(self, name) for name in vars(RobotSettings())}
        return Detector(model, self.prior or None, **robot)
