"""What a source says about the cuts in one document."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, kw_only=True)
class Segmentation:
    """Cuts counted in units, in characters, or in both. None stands for "not stated"."""

    place: str  # file and line, to begin a message with
    id: str | None = None
    boundaries: tuple[int, ...] | None = None  # the first unit of each later segment
    units: int | None = None
    offsets: tuple[int, ...] | None = None  # the first character of each later segment
    characters: int | None = None  # up to the last one that is not white space
    unit_starts: Mapping[int, int] = field(default_factory=dict)  # offsets of units, where stated
    text_hash: str | None = None
