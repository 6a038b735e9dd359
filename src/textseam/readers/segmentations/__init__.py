"""Gold files, codings and results, reduced to where each document is cut."""

from textseam.readers.segmentations.segmentation import Segmentation
from textseam.readers.segmentations.sources import (
    Source,
    name_of,
    read_coders,
    read_segmentations,
)

__all__ = ["Segmentation", "Source", "name_of", "read_coders", "read_segmentations"]
