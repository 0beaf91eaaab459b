"""From a user's inputs to a scored model."""

from hor_classifier.learning.options import TrainingOptions
from hor_classifier.learning.training.trained import Trained
from hor_classifier.learning.training.trainer import train

__all__ = ["Trained", "TrainingOptions", "train"]
