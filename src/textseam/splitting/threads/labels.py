"""Fit a label to its thread, or say why it doesn't fit."""

from typing import NamedTuple

from textseam._core.errors import InputError
from textseam.splitting.labelling import Given, check_text, fit_label, without_spaces
from textseam.splitting.labels import FixLabel, Label
from textseam.splitting.threads.outline import ThreadOutline
from textseam.text.document import Document, Span, trim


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
    has_cut = label.fix is None or label.has_positions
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
    """From a sheet's cell, whose paragraphs may stand apart in the message."""
    pieces = ["".join(piece.split()) for piece in text.replace("\r", "").split("\n\n")]
    for number in [*range(1, len(document.messages)), 0]:
        message = document.messages[number]
        whole, places = without_spaces(message.text)
        spans, end = [], 0
        for piece in filter(None, pieces):
            piece = piece if piece in whole else piece.removeprefix("'")  # as CSV guards a formula
            if (start := whole.find(piece, end)) < 0 or not piece:
                break
            end = start + len(piece)
            edges = message.start + places[start], message.start + places[end - 1] + 1
            spans.append(trim(document.text, *edges))
        else:
            return number, spans
    raise InputError(f"{place}: its fix is in none of the messages; copy it there word for word")
