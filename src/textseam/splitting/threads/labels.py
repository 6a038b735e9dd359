"""Fit a label to its thread, or say why it doesn't fit."""

from typing import NamedTuple

from textseam._core.errors import InputError
from textseam._core.values import unix_lines
from textseam.splitting.labelling import Given, check_text, fit_label, without_spaces
from textseam.splitting.labels import FixLabel, Label
from textseam.splitting.threads.outline import ThreadOutline
from textseam.text.document import Document, Span


class Verdict(NamedTuple):
    """What a person said of a thread: that it has no fix, or as much as they told of the fix."""

    has_fix: bool
    given: Given | None = None  # where the parts start
    message: int | None = None
    spans: tuple[Span, ...] = ()
    is_solution_first: bool = False


def verdict_of(label: Label, thread: ThreadOutline, roles: tuple[str, ...]) -> Verdict:
    """A row may have both a cut and a fix. If they disagree, the one that was edited counts."""
    document = thread.document
    check_text(label, document.text)
    has_cut = label.fix is None or label.are_stated
    given = fit_label(label, document.text, thread.sentences, roles) if has_cut else None
    if given is not None:
        has_solution = roles[-1] in given.roles
        is_edited = label.part_starts not in (None, given.offsets)
        if label.fix is None or is_edited:
            return Verdict(has_solution, given, is_solution_first=given.roles[0] == roles[-1])
    if not label.fix:
        return Verdict(has_fix=False)
    placed = [_placed(fix, document, label.place) for fix in label.fix]
    spans = tuple(span for _, own in placed for span in own)
    return Verdict(True, message=placed[0][0], spans=spans)


def _placed(fix: FixLabel, document: Document, place: str) -> tuple[int, list[Span]]:
    """The message, and the spans if the label has any."""
    if fix.message is None:
        return _found(fix.text, document, place)
    if fix.message >= len(document.messages) or not document.messages[fix.message].text:
        raise InputError(
            f"{place}: its fix is message {fix.message}, but the thread has no text there; "
            f"count its {len(document.messages)} messages from 0"
        )
    message = document.messages[fix.message]
    # Someone who picks another message leaves the old offsets behind.
    is_within = fix.span and message.start <= fix.span.start < fix.span.end <= message.end
    return fix.message, [fix.span] if fix.span and is_within else []


def _found(text: str, document: Document, place: str) -> tuple[int, list[Span]]:
    """From a sheet's cell. Its paragraphs may stand apart, and mostly stand in one message."""
    pieces = [bare for piece in unix_lines(text).split("\n\n") if (bare := "".join(piece.split()))]
    squeezed = [without_spaces(message.text) for message in document.messages]
    if not any(pieces[0] in whole for whole, _ in squeezed):
        pieces[0] = pieces[0].removeprefix("'") or "'"  # as CSV guards a formula
    # Later messages may quote the fix, and the opening one has it only if no reply does.
    numbers = sorted(
        range(len(squeezed)),
        key=lambda n: (-sum(len(piece) for piece in pieces if piece in squeezed[n][0]), n == 0),
    )
    found, searched = [], dict.fromkeys(numbers, 0)
    for piece in pieces:
        starts = ((n, squeezed[n][0].find(piece, at)) for n in numbers for at in (searched[n], 0))
        number, start = next((pair for pair in starts if pair[1] >= 0), (0, -1))
        if start < 0:
            raise InputError(f"{place}: its fix is in none of the messages; copy it word for word")
        searched[number] = start + len(piece)
        offset, places = document.messages[number].start, squeezed[number][1]
        found.append(
            (number, Span(offset + places[start], offset + places[searched[number] - 1] + 1))
        )
    return found[0][0], _merged([span for _, span in found], document.text)


def _merged(spans: list[Span], text: str) -> list[Span]:
    """Neighbours with only white space between them become one."""
    merged = spans[:1]
    for span in spans[1:]:
        is_next = text[merged[-1].end : span.start].isspace()
        merged.append(Span(merged.pop().start, span.end) if is_next else span)
    return merged
