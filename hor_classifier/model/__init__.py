"""A trained model: the record, its schema and migrations, and its ROS 2 parameter file."""

from hor_classifier.model.record import FORMAT_VERSION, SHIPPED, Model

__all__ = ["FORMAT_VERSION", "SHIPPED", "Model"]
