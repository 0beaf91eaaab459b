"""The classifier node."""
