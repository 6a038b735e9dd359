"""Turn what was decided about a report into its parts."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from textseam.splitting.decisions import Form
from textseam.splitting.labelling import Given
from textseam.splitting.markers import Marks
from textseam.splitting.outline import Outline, cut_at
from textseam.splitting.result import FixSpan, Part, Split
from textseam.text.document import Document, Span, trim

HIGHEST_CONFIDENCE = 0.99  # even a marker, or the only possible cut, is sometimes wrong

Roles = tuple[str, ...]


def decided(
    report: Outline, roles: Roles, marks: Marks, cuts: Sequence[int], form: int, confidence: float
) -> Split:
    """`cuts` holds a body sentence for each seam. Equal ones leave out the part between them."""
    document, sentences, confidence = report.document, report.sentences, rounded(confidence)
    flag = "marked" if any(marks.cuts) or marks.form != Form.ORDINARY else ""
    if form == Form.NO_SOLUTION:
        return _split(document, sentences, roles, roles[:1], (), confidence, flag)
    order = roles[::-1] if form == Form.SOLUTION_FIRST else roles
    opened = dict(zip(cuts, order[1:], strict=True))
    # Of parts that open at one sentence the last is kept, unless the writer marked another.
    opened |= {cut: role for cut, role in zip(marks.cuts, order[1:], strict=True) if cut}
    boundaries = tuple(report.starts[cut] for cut in opened)
    found = order[0], *opened.values()
    return _split(document, sentences, roles, found, boundaries, confidence, flag)


def labelled(document: Document, sentences: Sequence[Span], roles: Roles, given: Given) -> Split:
    starts = [sentence.start for sentence in sentences]
    if not set(given.offsets).issubset(starts):
        sentences = cut_at(document.text, sentences, given.offsets)
        starts = [sentence.start for sentence in sentences]
    boundaries = tuple(bisect_left(starts, offset) for offset in given.offsets)
    return _split(document, sentences, roles, given.roles, boundaries, 1.0, "labelled")


def unsplit(document: Document, sentences: Sequence[Span], roles: Roles) -> Split:
    flag = "too_short" if document.text.strip() else "empty"
    return _split(document, sentences, roles, roles[:1], (), None, flag)


def with_fix(split: Split, spans: Sequence[Span], solved: float, is_certain: bool = False) -> Split:
    fix = tuple(piece for span in spans for piece in _by_message(split, span))
    flags = tuple(flag for flag in split.flags if not (fix and flag == "no_solution"))
    return replace(split, fix=fix, solved=solved if is_certain else rounded(solved), flags=flags)


def rounded(chance: float) -> float:
    return round(min(max(chance, 0.0), HIGHEST_CONFIDENCE), 3)


def _by_message(split: Split, span: Span) -> Iterator[FixSpan]:
    """A plain report counts as one message."""
    bounds = [(message.start, message.end) for message in split.messages] or [span]
    for number, (first, last) in enumerate(bounds):
        start, end = max(span.start, first), min(span.end, last)
        if start < end:
            start, end = trim(split.text, start, end)
            yield FixSpan(message=number, start=start, end=end, text=split.text[start:end])


def _split(
    document: Document,
    sentences: Sequence[Span],
    roles: Roles,
    found: Roles,
    boundaries: tuple[int, ...],
    confidence: float | None,
    flag: str,
) -> Split:
    text = document.text
    edges = [0, *(sentences[boundary].start for boundary in boundaries), len(text)]
    spans = [trim(text, *pair) for pair in pairwise(edges)]
    parts = tuple(
        Part(role=role, start=start, end=end, text=text[start:end])
        for role, (start, end) in zip(found, spans, strict=False)
        if start < end
    )
    oddity = "" if confidence is None or found == roles else _oddity(found, roles)
    return Split(
        id=document.id,
        text=text,
        boundaries=boundaries,
        unit_count=len(sentences),
        unit_starts=tuple(start for start, _ in sentences),
        confidence=confidence,
        flags=tuple(filter(None, (flag, oddity))),
        parts=parts,
        metadata=document.metadata,
        roles=roles,
        messages=document.messages,
        made_up_id=document.made_up_id,
    )


def _oddity(found: Roles, roles: Roles) -> str:
    if roles[-1] not in found:
        return "no_solution"
    return "solution_first" if found[0] == roles[-1] and len(found) > 1 else "missing_part"
