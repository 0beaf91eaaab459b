"""Bags and feature tables in and out, and labels paired with scans."""

from hor_classifier.recordings.bag.writer import write_bag
from hor_classifier.recordings.frames import EVERYWHERE, Frame, Region
from hor_classifier.recordings.inputs import Recording, files_of, resolve
from hor_classifier.recordings.playback import read_frames, read_scans, read_unlabelled
from hor_classifier.recordings.table.reader import Table, read_table

__all__ = [
    "EVERYWHERE",
    "Frame",
    "Recording",
    "Region",
    "Table",
    "files_of",
    "read_frames",
    "read_scans",
    "read_table",
    "read_unlabelled",
    "resolve",
    "write_bag",
]
