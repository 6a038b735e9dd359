"""What segmenting gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from textseam.io.output.notebook import Results, card
from textseam.text.digest import text_hash
from textseam.text.document import Document

# Why a segment starts where it does. A link's target is chosen and not cut, so it has no reason.
CutReason = Literal["", "start", "heading", "topic", "cap", "paragraph", "window"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Segment:
    """One passage: `text` is its document's `text[start:end]`.

    `units` holds its first unit and one past its last, overlap aside. `source` gives its page, or
    its file and line, and where it ends, as `end_page` or `end_line`. `id` is stable while the
    document's name and the passage's text are. `cut_reason` says why it starts where it does.
    """

    document: str
    id: str
    index: int
    start: int
    end: int
    units: tuple[int, int]
    text: str
    headings: tuple[str, ...]
    keywords: tuple[str, ...]
    source: Mapping[str, str | int]
    metadata: Mapping[str, Any]
    text_with_headings: str | None = None  # only if it was asked for
    cut_reason: CutReason = ""

    @property
    def content_hash(self) -> str:
        """Of what is embedded: `text_with_headings` if that was asked for, or else `text`."""
        return text_hash(self.text_with_headings or self.text)

    def to_dict(self) -> dict[str, Any]:
        """The row that `textseam segment` writes as JSON."""
        row = {
            "document": self.document,
            "id": self.id,
            "index": self.index,
            "start": self.start,
            "end": self.end,
            "units": list(self.units),
            "text": self.text,
            "headings": list(self.headings),
            "keywords": list(self.keywords),
            "source": dict(self.source),
            "metadata": dict(self.metadata),
            "content_hash": self.content_hash,
        }
        if self.cut_reason:
            row["cut_reason"] = self.cut_reason
        if self.text_with_headings is not None:
            row["text_with_headings"] = self.text_with_headings
        return row

    def _repr_html_(self) -> str:
        title = f"{self.index + 1}. {' > '.join(self.headings)}"
        return card(title, [self._place(), ", ".join(self.keywords)], [("", self.text)])

    def _place(self) -> str:
        return f"{self.document} [{self.start}:{self.end}]"


@dataclass(frozen=True)
class Segmented:
    """A document's segments, with what a page needs to show them and their curve."""

    name: str
    segments: list[Segment]
    gaps: Sequence[int] = ()  # the offset of each unit but the first
    cohesion: Sequence[float] = ()  # at each gap, from 0 to 1; it dips at a seam
    measure: str = ""  # what that is, in words that follow "The curve shows"
    threshold: float | None = None  # below which the method cuts, if one value decides that
    document: Document | None = None


class Segments(Results[Segment]):
    """With what `write` needs for a page."""

    documents: Sequence[Segmented] = ()
