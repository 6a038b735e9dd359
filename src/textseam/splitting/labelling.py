"""Fit a label to its report, or say why it doesn't fit."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from textseam._core.errors import InputError
from textseam._core.observer import argument
from textseam.io.cuts import check_boundaries
from textseam.splitting.labels import Label
from textseam.text.digest import text_hash
from textseam.text.document import Span, trim

_NON_SPACE = re.compile(r"\S")


class Given(NamedTuple):
    """A report's parts as a person gave them."""

    roles: tuple[str, ...]  # in the order of the text
    offsets: tuple[int, ...]  # where each but the first starts


def check_text(label: Label, text: str) -> None:
    if label.text_hash and label.text_hash != text_hash(text):
        raise InputError(f"{label.place}: was made for another text; label the report again")


def without_spaces(text: str) -> tuple[str, list[int]]:
    """A spreadsheet may change a cell's white space. With each remaining character's offset."""
    return "".join(text.split()), [match.start() for match in _NON_SPACE.finditer(text)]


def fit_label(label: Label, text: str, sentences: Sequence[Span], roles: Sequence[str]) -> Given:
    check_text(label, text)
    if not label.are_stated and label.texts is None:
        raise InputError(f"{label.place}: names a fix, but this is no thread; give 'boundaries'")
    order = tuple(reversed(roles) if label.is_solution_first else roles)
    if (offsets := _offsets(label, sentences)) is None:
        return _from_texts(label, text, dict(zip(roles, label.texts or (), strict=True)), order)
    offsets = tuple(trim(text, offset, max(offset, len(text))).start for offset in offsets)
    edges = [trim(text, 0, len(text)).start, *offsets, len(text)]
    if offsets and sorted(set(edges)) != edges:
        raise InputError(f"{label.place}: its offsets leave a part with no text; correct them")
    return Given(_roles(label, len(offsets) + 1, order), offsets)


def _offsets(label: Label, sentences: Sequence[Span]) -> tuple[int, ...] | None:
    """Offsets win, since sentences may be counted otherwise now. In `split`'s own rows, people
    correct the boundaries, so those win over its `parts` while they count the same sentences."""
    counts_alike = label.unit_count in (None, len(sentences))
    is_placed = label.offsets is not None or label.boundaries is None
    if is_placed or (label.in_characters is not None and not counts_alike):
        return label.in_characters
    check_boundaries(label, len(sentences))
    return tuple(sentences[boundary].start for boundary in label.boundaries or ())


def _roles(label: Label, count: int, order: tuple[str, ...]) -> tuple[str, ...]:
    if count == len(order):
        return order
    if count == 1:
        return order[-1:] if label.is_solution_first else order[:1]
    if len(label.roles) == count and label.roles == tuple(r for r in order if r in label.roles):
        return label.roles
    raise InputError(
        f"{label.place}: gives {count} parts, but there are {len(order)} ({', '.join(order)}); "
        f"correct it, or name the parts with {argument('parts')}"
    )


def _from_texts(label: Label, text: str, texts: dict[str, str], order: tuple[str, ...]) -> Given:
    """From cells between which a person moved text."""
    whole, places = without_spaces(text)
    pieces: dict[str, str] = {}
    for role in order:
        piece = "".join(texts[role].split())
        # CSV files protect a cell that looks like a formula with an apostrophe.
        if not whole.startswith(piece, sum(map(len, pieces.values()))):
            piece = piece.removeprefix("'")
        if piece:
            pieces[role] = piece
    if "".join(pieces.values()) != whole:
        raise InputError(
            f"{label.place}: its {' and '.join(order)} don't add up to the report's text; "
            "only move text between the cells"
        )
    ends = list(accumulate(map(len, pieces.values())))
    return Given(tuple(pieces), tuple(places[end] for end in ends[:-1]))
