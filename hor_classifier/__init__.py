"""Tell people from furniture in 2D laser scans.

Names load on first use, so that the command line starts without numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hor_classifier.detector import Detector
    from hor_classifier.errors import InputError, ModelError
    from hor_classifier.model import Model
    from hor_classifier.perception.observation import Observation
    from hor_classifier.perception.pose import Pose
    from hor_classifier.perception.scan import Scan

__version__ = "2.0.0"
__all__ = ["Detector", "InputError", "Model", "ModelError", "Observation", "Pose", "Scan"]

_MODULES = {
    "Detector": "detector",
    "InputError": "errors",
    "Model": "model",
    "ModelError": "errors",
    "Observation": "perception.observation",
    "Pose": "perception.pose",
    "Scan": "perception.scan",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
