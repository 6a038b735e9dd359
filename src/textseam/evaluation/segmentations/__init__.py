"""Gold files, codings and results, reduced to where each document is cut."""

from textseam.evaluation.segmentations.segmentation import Segmentation
from textseam.evaluation.segmentations.sources import (
    Source,
    name_of,
    read_coders,
    read_segmentations,
)

__all__ = ["Segmentation", "Source", "name_of", "read_coders", "read_segmentations"]
