"""Labels for any recording, from who walks in it at some time."""

from hor_classifier.labelling.labeller import Labelling, label_recording

__all__ = ["Labelling", "label_recording"]
