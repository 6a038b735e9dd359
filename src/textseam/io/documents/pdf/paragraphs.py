"""Lines to paragraphs, lists, tables and code, across columns and pages."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from textseam.io.documents.pdf.lines import Page, Run
from textseam.io.documents.pdf.placement import (
    BULLETS,
    RELATION,
    Line,
    is_formula,
    placed_lines,
    step,
)
from textseam.text.document import BlockKind

_NUMBERED_FORMULA = re.compile(r"[^\d\s%] ?\(\d{1,2}(?:\.\d+)?[a-z]?\)$")
_CAPTION = re.compile(r"(?:Fig\.|Figure|Table|Listing|Algorithm) ?\d+[.:]")
_PARAGRAPH_GAP = 1.15  # of the usual distance between lines
_TALL_LINE_GAP = 1.45  # where a script or a fraction has pushed the lines of a sentence apart
_MAX_INTERRUPTIONS = 6  # footnotes and floats amid a paragraph


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    kind: BlockKind = "paragraph"
    level: int = 0

    @property
    def first(self) -> Run:
        return self.lines[0].run


def paragraphs(pages: list[Page]) -> list[Paragraph]:
    lines = placed_lines(pages)
    leading = _usual_leading(lines)
    found = [Paragraph(lines[:1])] if lines else []
    for above, line in pairwise(lines):
        if _continues(found[-1], above, line, leading):
            found[-1].lines.append(line)
        else:
            found.append(Paragraph([line]))
    return found


def _usual_leading(lines: list[Line]) -> float:
    """The distance between the lines of a paragraph, in font sizes."""
    steps = Counter(
        round(step(above, line) * 20) / 20
        for above, line in pairwise(lines)
        if above.column == line.column and not above.is_closed and line.run.text[0].islower()
    )
    if not steps:  # a script without lower case, or no wrapped line
        steps.update(round(step(a, b), 1) for a, b in pairwise(lines) if a.column == b.column)
    return min(max(steps, key=steps.__getitem__, default=1.2), 2.5)


def _continues(paragraph: Paragraph, above: Line, line: Line, leading: float) -> bool:
    if not _look_alike(above, line) or line.run.text[0] in BULLETS:
        return False
    if line.run.is_fixed_width and paragraph.first.is_fixed_width:
        return above.column != line.column or step(above, line) < 2.5 * leading
    if line.is_item and (above.is_closed or paragraph.lines[0].is_item or above.room > 2):
        return False
    if above.column != line.column:
        return _runs_over(above, line)
    if step(above, line) > _allowed_gap(above, line) * leading:
        return False
    return not above.is_closed or not _starts_anew(paragraph, above, line)


def _allowed_gap(above: Line, line: Line) -> float:
    is_tall = any(
        word.scripts or word.text[:2] == r"\(" for word in above.run.words + line.run.words
    )
    return _TALL_LINE_GAP if is_tall and not above.is_closed and above.room < 3 else _PARAGRAPH_GAP


def _starts_anew(paragraph: Paragraph, above: Line, line: Line) -> bool:
    """Whether an indent or a short line marks a paragraph where no space does."""
    is_hanging = len(paragraph.lines) == 1 and above.room < 1
    is_indented = line.indent - above.indent > 0.7 and not is_hanging
    return is_indented or _ends_early(above, line)


def _look_alike(above: Line, line: Line) -> bool:
    """A full line may run on into one that is all bold or all code."""
    one, other = above.run, line.run
    if abs(one.size - other.size) > 0.06 * one.size:
        return False
    runs_on = above.room < 1 and not above.is_closed
    if one.is_bold != other.is_bold:
        return runs_on and other.text[0].islower()
    return one.is_fixed_width == other.is_fixed_width or runs_on


def _ends_early(above: Line, line: Line) -> bool:
    """Whether the next word would easily have fitted."""
    return above.room > 0.6 * len(line.run.text.split()[0][:20]) + 1.5


def _runs_over(above: Line, line: Line) -> bool:
    """Whether a paragraph goes on in the next column."""
    if line.is_row or _CAPTION.match(line.run.text):
        return False
    if above.is_closed:
        return above.room < 0.3 and line.indent < 0.5 and len(above.run.text) > 30
    return line.run.text[0].islower() or not _ends_early(above, line)


def with_kinds(found: list[Paragraph]) -> list[Paragraph]:
    """Mark lists, tables and code, and join the pieces of each, and of interrupted paragraphs."""
    joined: list[Paragraph] = []
    for paragraph in found:
        if paragraph.kind != "heading":
            paragraph.kind = _kind(paragraph)
        if owner := _owner(joined[-_MAX_INTERRUPTIONS:], paragraph):
            owner.lines += paragraph.lines
        else:
            joined.append(paragraph)
    return joined


def _kind(paragraph: Paragraph) -> BlockKind:
    lines = paragraph.lines
    if all(line.run.is_fixed_width for line in lines) and paragraph.first.text[0] not in BULLETS:
        return "code"
    if lines[0].is_item:
        return "list"
    is_centred = all(line.indent > 2 for line in lines)
    if any(map(_is_numbered_formula, lines)) or (is_centred and is_formula(lines)):
        return "formula"
    return "table" if 2 * sum(line.is_row for line in lines) > len(lines) else "paragraph"


def _is_numbered_formula(line: Line) -> bool:
    has_signs = RELATION.search(line.run.text) or any(word.scripts for word in line.run.words)
    return bool(line.is_row and has_signs and _NUMBERED_FORMULA.search(line.run.text))


def _owner(before: list[Paragraph], paragraph: Paragraph) -> Paragraph | None:
    """The earlier block that this one is a part of."""
    if not before or paragraph.kind == "heading":
        return None
    last = before[-1]
    if last.kind == paragraph.kind != "paragraph":
        return last
    if last.kind != "heading" and paragraph.kind == "formula":
        return last
    if last.kind == "list" and _hangs_under(last.lines[0], paragraph):
        return last
    if paragraph.kind != "paragraph" or not paragraph.first.text[0].islower():
        return None
    if last.kind == "paragraph" and is_formula(last.lines[-1:]):
        return last
    return _interrupted(before, paragraph)


def _hangs_under(item: Line, paragraph: Paragraph) -> bool:
    return all(0.5 < line.indent - item.indent < 4 for line in paragraph.lines)


def _interrupted(before: list[Paragraph], rest: Paragraph) -> Paragraph | None:
    """The paragraph that broke off in an earlier column, before footnotes or floats."""
    for earlier in reversed(before):
        end = earlier.lines[-1]
        if earlier.kind == "heading":
            return None
        is_float = earlier.kind == "table" or _CAPTION.match(earlier.first.text)
        if not is_float and end.run.size == rest.first.size:
            is_open = not end.is_closed and not _ends_early(end, rest.lines[0])
            is_parted = end.column != rest.lines[0].column and earlier.kind != "code"
            return earlier if is_open and is_parted else None
    return None
