"""One self-contained HTML page of scores, plots and scans."""

from hor_classifier.learning.report.page import write_report, write_training_report

__all__ = ["write_report", "write_training_report"]
