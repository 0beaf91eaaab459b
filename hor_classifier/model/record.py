"""A trained model, and its file: a ROS 2 parameter file of plain numbers."""

from __future__ import annotations

import dataclasses
import os
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers import Classifier, restore
from hor_classifier.classifiers.contract import log_softmax
from hor_classifier.errors import InputError, ModelError
from hor_classifier.files import atomic_output
from hor_classifier.model.migrations import from_format_1
from hor_classifier.model.parameter_file import format_parameters, read_parameters
from hor_classifier.model.schema import PREFIX, Fields, plain, state_sections
from hor_classifier.perception.features.extractor import FEATURES
from hor_classifier.perception.settings import Grouping, Segmentation
from hor_classifier.perception.tracking.settings import Tracking

FORMAT_VERSION = 2
SHIPPED = ("default", "single_scan", "naive_bayes")

_STAGES = {"segmentation": Segmentation, "grouping": Grouping, "tracking": Tracking}
# The last key. Its name differs between models, so that two files merged by ROS leave two.
_END = "end_of_model_"


@dataclass(frozen=True, eq=False)
class Model:
    """A classifier over named features, with the settings of the stages around it.

    `classes` name the classifier's columns. `calibration` is a scale and an offset for the
    log-odds of `positive_class`, after which they hold where that class has the base rate `prior`.
    """

    classifier_name: str
    classifier: Classifier
    feature_names: tuple[str, ...]
    classes: tuple[str, ...]
    positive_class: str
    prior: float
    calibration: tuple[float, float] = (1.0, 0.0)
    segmentation: Segmentation | None = None
    grouping: Grouping | None = None
    tracking: Tracking | None = None
    training: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for title, names in ("feature_names", self.feature_names), ("classes", self.classes):
            if not names or not all(names) or len(set(names)) < len(names):
                raise ModelError(f"{title} must be distinct and not empty")
        if self.positive_class not in self.classes:
            raise ModelError(f"positive_class {self.positive_class!r} is not in {self.classes}")
        if not 0 < self.prior < 1:
            raise ModelError(f"prior must lie between 0 and 1, not {self.prior}")
        if len(self.calibration) != 2 or not all(abs(value) < 1e6 for value in self.calibration):
            raise ModelError(f"calibration must be a scale and an offset, not {self.calibration}")
        if self.tracking and not self.grouping:
            raise ModelError("tracking needs grouping")
        if self.segmentation and (unknown := set(self.feature_names) - set(FEATURES)):
            raise ModelError(f"scans have no feature named {', '.join(sorted(unknown))}")
        self._try_classifier()

    def _try_classifier(self) -> None:
        width = len(self.feature_names)
        try:
            with np.errstate(over="raise", invalid="raise"):
                posteriors = self.classifier.predict_proba(np.zeros((1, width)))
        except (ArithmeticError, IndexError, TypeError, ValueError) as error:
            raise ModelError(
                f"the classifier fails on the {width} named features: {error}"
            ) from error
        if posteriors.shape != (1, len(self.classes)) or not np.isfinite(posteriors).all():
            raise ModelError(f"the classifier gives no posterior for each of {self.classes}")

    def log_odds(self, X: Floats) -> Floats:
        """Calibrated log-odds of the positive class, `(n,)`, for finite `(n, d)` features."""
        scale, offset = self.calibration
        return self.classifier.log_odds(X, self.classes.index(self.positive_class)) * scale + offset

    def posteriors(self, X: Floats, log_odds: Floats) -> Floats:
        """`(n, K)` posteriors: the positive class has `log_odds`, and the others share the rest."""
        positive = self.classes.index(self.positive_class)
        posteriors = np.empty((len(log_odds), len(self.classes)))
        log_rest = -np.logaddexp(0.0, log_odds)
        posteriors[:, positive] = np.exp(log_odds + log_rest)
        if len(self.classes) == 2:
            posteriors[:, 1 - positive] = np.exp(log_rest)
        else:
            others = np.arange(len(self.classes)) != positive
            log_shares = log_softmax(self.classifier.predict_log_proba(X)[:, others])
            posteriors[:, others] = np.exp(log_shares + log_rest[:, None])
        return posteriors

    @classmethod
    def load(cls, name_or_path: str | os.PathLike[str] = "default") -> Model:
        """A shipped model by its name, or the model in a file. Raises only ModelError."""
        if name_or_path in SHIPPED:
            path = Path(__file__).parents[1] / "models" / f"{name_or_path}.yaml"
        else:
            path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111  (never raises)
        try:
            if not path.is_file():
                raise InputError(f"no model file {path}; shipped models are {', '.join(SHIPPED)}")
            parameters = read_parameters(path)
        except (InputError, OSError) as error:
            raise ModelError(str(error)) from error
        try:
            return cls.from_parameters(parameters)
        except ModelError as error:
            raise ModelError(f"{path}: {error}") from error

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, Any]) -> Model:
        """Check and build a model from `model.*` parameters, as ROS gives them."""
        fields = Fields(parameters)
        if _checked_version(fields) == 1:
            from_format_1(fields)
        name = fields.take("classifier_name", str)
        values: dict[str, Any] = {
            "feature_names": fields.take_list("feature_names", str),
            "classes": fields.take_list("classes", str),
            "positive_class": fields.take("positive_class", str),
            "prior": fields.take("prior", float),
            "calibration": fields.take_list("calibration", float),
            **{
                stage: fields.take_settings(stage, kind)
                for stage, kind in _STAGES.items()
                if fields.has(stage)
            },
            "training": fields.take_section("training"),
        }
        state = fields.take_state()
        if fields.left:
            raise ModelError(f"unknown keys: {', '.join(sorted(fields.left)):.200}")
        return cls(name, restore(name, state), **values)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model. `path` is replaced only by a file that loads."""
        labels = {"feature": self.feature_names, "class": self.classes}
        tree = {
            "format_version": FORMAT_VERSION,
            "classifier_name": self.classifier_name,
            "feature_names": list(self.feature_names),
            "classes": list(self.classes),
            "positive_class": self.positive_class,
            "prior": float(self.prior),
            "calibration": [float(value) for value in self.calibration],
            **{stage: _settings_section(getattr(self, stage)) for stage in _STAGES},
            "training": {key: plain(key, value) for key, value in self.training.items()},
            **state_sections(self.classifier, labels),
        }
        tree[f"{_END}{zlib.crc32(repr(tree).encode()):08x}"] = True
        with atomic_output(Path(path)) as temporary:
            temporary.write_text(format_parameters({"model": tree}), encoding="utf-8")
            if temporary.is_file():  # Not a pipe.
                self.from_parameters(read_parameters(temporary))


def _settings_section(settings: Any) -> dict[str, Any]:
    """Each value in the type of its default, as ROS tells 1 from 1.0."""
    section = {}
    for each in dataclasses.fields(settings) if settings else ():
        convert: Any = (
            _settings_section if dataclasses.is_dataclass(each.default) else type(each.default)
        )
        section[each.name] = convert(getattr(settings, each.name))
    return section


def _checked_version(fields: Fields) -> int:
    """Refuse another format, a file that is cut short, and two files merged."""
    version = fields.take("format_version", int)
    if not 1 <= version <= FORMAT_VERSION:
        raise ModelError(
            f"the model has format version {version}, but this release reads 1 to "
            f"{FORMAT_VERSION}; update hor_classifier or train the model again"
        )
    ends = [name for name in fields.left if name.startswith(PREFIX + _END)]
    if len(ends) > 1:
        raise ModelError("two models were given at once; give one")
    if not ends or fields.left.pop(ends[0]) is not True:
        raise ModelError(f"the model is cut short: its last line, '{_END}...: true', is missing")
    return version
