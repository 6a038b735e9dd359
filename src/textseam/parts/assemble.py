"""Turn a cut between sentences into a report's parts."""

from textseam.parts.outline import Outline
from textseam.parts.result import PROBLEM, SOLUTION, Part, Split
from textseam.text.document import trim

_HIGHEST_CONFIDENCE = 0.99  # even a marker, or the only possible cut, is sometimes wrong


def split_at(report: Outline, cut: int, probability: float) -> Split:
    """`cut` is the index of a body sentence."""
    boundary = report.starts[cut]
    seam = report.sentences[boundary].start
    text = report.document.text
    parts = _part(PROBLEM, text, 0, seam), _part(SOLUTION, text, seam, len(text))
    confidence = round(min(probability, _HIGHEST_CONFIDENCE), 3)
    return _split(report, (boundary,), confidence, ("marked",) if report.marker else (), parts)


def unsplit(report: Outline) -> Split:
    text = report.document.text
    if not text.strip():
        return _split(report, (), None, ("empty",), ())
    return _split(report, (), None, ("too_short",), (_part(PROBLEM, text, 0, len(text)),))


def _part(role: str, text: str, start: int, end: int) -> Part:
    start, end = trim(text, start, end)
    return Part(role=role, start=start, end=end, text=text[start:end])


def _split(
    report: Outline,
    boundaries: tuple[int, ...],
    confidence: float | None,
    flags: tuple[str, ...],
    parts: tuple[Part, ...],
) -> Split:
    return Split(
        id=report.document.id,
        text=report.document.text,
        boundaries=boundaries,
        unit_count=len(report.sentences),
        confidence=confidence,
        flags=flags,
        parts=parts,
        metadata=report.document.metadata,
    )
