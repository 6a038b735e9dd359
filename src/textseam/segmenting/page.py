"""Segments as a page: each with the reason for its cut, beside the curve that the method cut by."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from textseam.io.documents import parse_text
from textseam.io.rendering import Rendering
from textseam.segmenting.result import Segment, Segmented
from textseam.text.document import Document

REASONS = {
    "heading": "Heading",
    "topic": "Change of topic",
    "cap": "Size cap",
    "paragraph": "New paragraph",
    "window": "Next window",
}
_MARGIN = 6  # percent of the curve's width, on either side


class Piece(NamedTuple):
    """The text from one gap to the next. Places on the curve are in percent of its width."""

    html: str
    is_repeated: bool  # from the segment before
    is_measured: bool  # at its top, which a cap may put within a unit
    stretch: Sequence[float]  # where the curve is at its top and at its bottom
    threshold: float | None


def pieces_of(result: Segmented) -> Iterator[tuple[Segment, list[Piece]]]:
    document, shown = result.document or Document(""), 0
    whole, measured = Rendering(document), set(result.gaps)
    threshold = None if result.threshold is None else _place(result.threshold)
    for segment in result.segments:
        rendering, shift = whole, 0
        if not document.text.startswith(segment.text, segment.start):  # as in a list put together
            rendering, shift = Rendering(parse_text(segment.text, None)), segment.start
        first, last = (bisect_left(result.gaps, at) for at in (segment.start + 1, segment.end))
        fresh = shown if segment.start < shown < segment.end else segment.start  # past the overlap
        edges = sorted({segment.start, fresh, *result.gaps[first:last], segment.end})
        pieces = (
            Piece(
                html=rendering.html(start - shift, end - shift),
                is_repeated=end <= fresh,
                is_measured=start in measured,
                stretch=[_curve_at(result, at) for at in (start, end) if result.gaps],
                threshold=threshold,
            )
            for start, end in pairwise(edges)
        )
        yield segment, [piece for piece in pieces if piece.html]
        shown = segment.end


def _curve_at(result: Segmented, offset: int) -> float:
    """It runs straight from gap to gap."""
    after = bisect_left(result.gaps, offset)
    around = slice(max(after - 1, 0), after + 1)
    return _place(float(np.interp(offset, result.gaps[around], result.cohesion[around])))


def _place(share: float) -> float:
    return round(_MARGIN + (100 - 2 * _MARGIN) * share, 1)
