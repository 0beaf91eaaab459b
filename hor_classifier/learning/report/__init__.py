"""One self-contained HTML page: a viewer of scans, scores and the reasons for them."""

from hor_classifier.learning.report.page import (
    write_detection_report,
    write_report,
    write_training_report,
)

__all__ = ["write_detection_report", "write_report", "write_training_report"]
