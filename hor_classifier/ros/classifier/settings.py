"""The classifier node's parameters, and the detector that they describe."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hor_classifier.detector import Detector
from hor_classifier.errors import InputError, ModelError
from hor_classifier.model import Model
from hor_classifier.ros.parameters import parameter


@dataclass(frozen=True)
class Settings:
    """The parameters of classifier_node."""

    model_file: str = parameter(
        "",
        "A model file, or a shipped model: default, single_scan or naive_bayes. "
        "Empty means the model among the parameters, or else default.",
        live=True,
    )
    min_probability: float = parameter(
        0.5, "Least probability at which a candidate is a person.", (0.0, 1.0), live=True
    )
    prior: float = parameter(
        0.0,
        "Share of segments that belong to people, in place of the model's. 0 keeps the model's.",
        (0.0, 0.999),
        live=True,
    )
    input: str = parameter("scan", "What the node reads: scan or features.")
    scan_topics: tuple[str, ...] = parameter(("scan",), "The LaserScan topics to read.")
    features_topic: str = parameter("features", "The cloud of features to read.")
    target_frame: str = parameter(
        "", "Level frame in which people are fused and published. Empty keeps each scan's frame."
    )
    transform_timeout: float = parameter(
        0.2, "Seconds for which a scan waits for a late transform.", (0.0, 2.0)
    )
    map_topic: str = parameter(
        "", "OccupancyGrid whose obstacles count against a person. Needs target_frame."
    )
    autostart: bool = parameter(True, "Configure and activate without a lifecycle manager.")

    def __post_init__(self) -> None:
        if self.input not in ("scan", "features"):
            raise InputError(f"input must be scan or features, not {self.input!r}")
        object.__setattr__(self, "target_frame", self.target_frame.lstrip("/"))

    def load_detector(self, given: Mapping[str, Any]) -> Detector:
        """From `model_file`, or else from the `model.*` parameters among those `given`."""
        inline = model_parameters(given)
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
        return Detector(model, self.prior or None)


def model_parameters(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name.partition(".")[0] == "model"}
