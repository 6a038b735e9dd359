"""What a font's name and widths say about it."""

import re
from dataclasses import dataclass, field

_BOLD = re.compile(
    r"bold|black|heavy|demi(?!c|light)|-medi(?!um)|cmbx|cmb10|sfbx|\.bi?\b", re.IGNORECASE
)
_FIXED_WIDTH = re.compile(r"mono(?!type)|monl|courier|consol|menlo|(?:cm|sf|tx)s?l?tt", re.I)
_DRAWING = re.compile(r"lcircle|linew?10", re.IGNORECASE)  # LaTeX draws frames with these
_NARROW = frozenset("fijlrt")
_ENOUGH_LETTERS = 6


@dataclass(slots=True)
class Font:
    name: str
    widths: dict[str, float] = field(default_factory=dict)  # of the small letters seen

    @property
    def is_bold(self) -> bool:
        return bool(_BOLD.search(self.name))

    @property
    def is_drawing(self) -> bool:
        return bool(_DRAWING.search(self.name))

    @property
    def is_fixed_width(self) -> bool:
        """Bitmap fonts have no name, but their narrow letters are as wide as the rest."""
        if len(self.widths) < _ENOUGH_LETTERS or _NARROW.isdisjoint(self.widths):
            return bool(_FIXED_WIDTH.search(self.name))
        return min(self.widths.values()) > 0.85 * max(self.widths.values())
