"""Turn what was decided about a report into its parts."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from textseam.splitting.decisions import Form
from textseam.splitting.labelling import Given
from textseam.splitting.markers import Marks
from textseam.splitting.outline import Outline
from textseam.splitting.result import Part, Split
from textseam.text.document import trim

HIGHEST_CONFIDENCE = 0.99  # even a marker, or the only possible cut, is sometimes wrong

Roles = tuple[str, ...]


def decided(
    report: Outline, roles: Roles, marks: Marks, cuts: Sequence[int], form: int, confidence: float
) -> Split:
    """`cuts` holds a body sentence for each seam. Equal ones leave out the part between them."""
    confidence = round(min(confidence, HIGHEST_CONFIDENCE), 3)
    flag = "marked" if any(marks.cuts) or marks.form != Form.ORDINARY else ""
    if form == Form.NO_SOLUTION:
        return _split(report, roles, roles[:1], (), confidence, flag)
    order = roles[::-1] if form == Form.SOLUTION_FIRST else roles
    opened = dict(zip(cuts, order[1:], strict=True))
    # Of parts that open at one sentence the last is kept, unless the writer marked another.
    opened |= {cut: role for cut, role in zip(marks.cuts, order[1:], strict=True) if cut}
    boundaries = tuple(report.starts[cut] for cut in opened)
    return _split(report, roles, (order[0], *opened.values()), boundaries, confidence, flag)


def labelled(report: Outline, roles: Roles, given: Given) -> Split:
    starts = [sentence.start for sentence in report.sentences]
    boundaries = tuple(bisect_left(starts, offset) for offset in given.offsets)
    return _split(report, roles, given.roles, boundaries, 1.0, "labelled")


def unsplit(report: Outline, roles: Roles) -> Split:
    has_text = bool(report.document.text.strip())
    return _split(report, roles, roles[:1], (), None, "too_short" if has_text else "empty")


def _split(
    report: Outline,
    roles: Roles,
    found: Roles,
    boundaries: tuple[int, ...],
    confidence: float | None,
    flag: str,
) -> Split:
    text = report.document.text
    edges = [0, *(report.sentences[boundary].start for boundary in boundaries), len(text)]
    spans = [trim(text, *pair) for pair in pairwise(edges)]
    parts = tuple(
        Part(role=role, start=start, end=end, text=text[start:end])
        for role, (start, end) in zip(found, spans, strict=False)
        if start < end
    )
    oddity = "" if confidence is None or found == roles else _oddity(found, roles)
    return Split(
        id=report.document.id,
        text=text,
        boundaries=boundaries,
        unit_count=len(report.sentences),
        confidence=confidence,
        flags=tuple(filter(None, (flag, oddity))),
        parts=parts,
        metadata=report.document.metadata,
        roles=roles,
    )


def _oddity(found: Roles, roles: Roles) -> str:
    if roles[-1] not in found:
        return "no_solution"
    return "solution_first" if found[0] == roles[-1] else "missing_part"
