"""What splitting gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from textseam.io.output.notebook import card

PROBLEM = "problem"
SOLUTION = "solution"
ROLES = PROBLEM, SOLUTION


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """One part of a report: `text` is the report's `text[start:end]`."""

    role: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Split:
    """A report and its parts.

    `boundaries` holds the index of the first sentence of each later part, and `confidence` the
    chance that they are exactly right. A report that can't be split has no boundaries and no
    confidence, and `flags` says why; all its text, if any, is the problem.
    """

    id: str
    text: str
    boundaries: tuple[int, ...]
    unit_count: int  # its number of sentences
    confidence: float | None
    flags: tuple[str, ...]
    parts: tuple[Part, ...]
    metadata: Mapping[str, Any]
    roles: tuple[str, ...] = ROLES  # all that were looked for, in order

    @property
    def problem(self) -> str:
        """The text of the first role."""
        return self.text_of(self.roles[0])

    @property
    def solution(self) -> str:
        """The text of the last role; empty if the report has none."""
        return self.text_of(self.roles[-1])

    def text_of(self, role: str) -> str:
        """The text of one part; empty if the report lacks it."""
        return next((part.text for part in self.parts if part.role == role), "")

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam split` writes as JSON."""
        return {
            "id": self.id,
            "boundaries": list(self.boundaries),
            "unit_count": self.unit_count,
            "confidence": self.confidence,
            "flags": list(self.flags),
            "parts": [
                {"role": part.role, "start": part.start, "end": part.end, "text": part.text}
                for part in self.parts
            ],
            "metadata": dict(self.metadata),
        }

    def _repr_html_(self) -> str:
        confidence = "" if self.confidence is None else f"confidence {self.confidence:.0%}"
        return card(self.id, [confidence, *self.flags], [(p.role, p.text) for p in self.parts])
