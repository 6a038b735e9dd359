"""Turn a method's ranges of units into segments that obey the sizes."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from textseam._core.arrays import Floats
from textseam.segmenting.caps import capped
from textseam.segmenting.keywords import keywords_of
from textseam.segmenting.layout import Layout
from textseam.segmenting.method import Curve, Segmentation
from textseam.segmenting.result import CutReason, Segment, Segmented
from textseam.segmenting.sizes import Ruler
from textseam.text.digest import text_hash
from textseam.text.document import Span, source_of


def assemble(ruler: Ruler, found: Segmentation, min_chars: int, keep_count: bool) -> Segmented:
    cohesion = _from_0_to_1(found.cohesion, len(ruler.layout.units))
    spans = [span for units in found.ranges for span in capped(ruler, *units, cohesion, min_chars)]
    spans = _without_repeats(spans)
    if min_chars and not keep_count:
        spans = _without_short(ruler, spans, min_chars)
    segments = segments_at(ruler, spans, _reasons(ruler.layout, found, spans))
    return _with_curve(ruler.layout, segments, found.curve)


def segments_at(
    ruler: Ruler, spans: Sequence[Span], reasons: Mapping[int, CutReason] | None = None
) -> list[Segment]:
    layout, document = ruler.layout, ruler.layout.document
    keywords = keywords_of([document.text[start:end] for start, end in spans], layout.language)
    metadata = {key: value for key, value in document.metadata.items() if key != "segments"}
    seen: Counter[str] = Counter()
    segments = []
    for index, own in enumerate(spans):
        span = ruler.overlapped(own, spans[index - 1] if index else None)
        text = document.text[span.start : span.end]
        seen[text] += 1
        blocks = layout.blocks_in(span)
        segment = Segment(
            document=document.id,
            id=text_hash(f"{document.id}\0{text}\0{seen[text]}"),
            index=index,
            start=span.start,
            end=span.end,
            units=layout.numbers(own),
            text=text,
            headings=layout.headings_at(own.start),
            keywords=keywords[index],
            source=source_of(span, blocks[0], blocks[-1]) if blocks else {},
            metadata=metadata,
            text_with_headings=ruler.with_headings(span, own.start)
            if ruler.sizes.with_headings
            else None,
            cut_reason=reasons[own.start] if reasons else "",
        )
        segments.append(segment)
    return segments


def _reasons(layout: Layout, found: Segmentation, spans: list[Span]) -> dict[int, CutReason]:
    """By offset. A cut that the method did not make is the cap's."""
    reasons: dict[int, CutReason] = {span.start: "cap" for span in spans}
    reasons[spans[0].start] = "start"
    for unit in (layout.units[first] for first, _ in found.ranges[1:]):
        is_section = found.keeps_sections and unit.heading_level
        reasons[unit.start] = "heading" if is_section else found.reason
    return reasons


def _with_curve(layout: Layout, segments: list[Segment], curve: Curve | None) -> Segmented:
    document = layout.document
    if curve is None or not len(curve.values):
        return Segmented(document.id, segments, document=document)
    gaps = [unit.start for unit in layout.units[1:]]
    marks = [] if curve.threshold is None else [curve.threshold]
    scaled = _from_0_to_1(np.append(curve.values, marks), 1 + len(gaps) + len(marks))[1:].tolist()
    threshold = scaled.pop() if marks else None
    return Segmented(document.id, segments, gaps, scaled, curve.measure, threshold, document)


def _from_0_to_1(cohesion: Floats | None, size: int) -> Floats:
    """Per unit, the first included."""
    if cohesion is None or not len(cohesion) or not np.ptp(cohesion):
        return np.zeros(size)
    return np.concatenate([[0], (cohesion - cohesion.min()) / np.ptp(cohesion)])


def _without_repeats(spans: list[Span]) -> list[Span]:
    """Overlapping windows that were each cut to size may give pieces inside one another."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.end > kept[-1].end:
            kept.append(span)
    return kept


def _without_short(ruler: Ruler, spans: list[Span], min_chars: int) -> list[Span]:
    """Join a short span to its neighbour, where neither a section nor the cap forbids it."""
    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        is_short = min(last.end - last.start, span.end - span.start) < min_chars
        may_join = not ruler.layout.opens_section(span.start) and ruler.fits(last.start, span.end)
        if is_short and may_join:
            joined[-1] = Span(last.start, span.end)
        else:
            joined.append(span)
    return joined
