"""Placeholders, and putting them into a text whose offsets must stay true."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from textseam.text.document import trim

EMAIL, PHONE, CARD, SECRET, USER = "[email]", "[phone]", "[card]", "[secret]", "[user]"
PLACEHOLDER = re.compile(r"\[(?:email|phone|card|secret|user|person (\d{1,9}))\]")


class Mask(NamedTuple):
    start: int
    end: int
    placeholder: str


def person(number: int) -> str:
    return f"[person {number}]"


def blanked(text: str) -> str:
    """With stars for its placeholders, whose words must not be taken for the writer's."""
    return PLACEHOLDER.sub(lambda match: "*" * len(match[0]), text)


def masked(text: str, masks: Iterable[Mask], offsets: Sequence[int]) -> tuple[str, list[int]]:
    """The new text, and where each of the ascending offsets stands in it."""
    pieces = list(_cut(text, _merged(masks), offsets))
    starts, ends = [mask.start for mask in pieces], [mask.end for mask in pieces]
    kept = [text[start:end] for start, end in zip([0, *ends], [*starts, len(text)], strict=True)]
    new = "".join(before + mask.placeholder for before, mask in zip(kept, pieces, strict=False))
    growth = [0, *accumulate(len(name) - (end - start) for start, end, name in pieces)]
    return new + kept[-1], [offset + growth[bisect_right(ends, offset)] for offset in offsets]


def _merged(masks: Iterable[Mask]) -> list[Mask]:
    """Those that overlap become one, which is named by the first and longest."""
    merged: list[Mask] = []
    for mask in sorted(masks, key=lambda mask: (mask.start, -mask.end)):
        if not merged or mask.start >= merged[-1].end:
            merged.append(mask)
        elif mask.end > merged[-1].end:
            merged[-1] = merged[-1]._replace(end=mask.end)
    return merged


def _cut(text: str, masks: Iterable[Mask], offsets: Sequence[int]) -> Iterator[Mask]:
    """A mask that runs over an offset has a placeholder on either side, so no span is emptied."""
    for start, end, placeholder in masks:
        inner = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]
        spans = (trim(text, *pair) for pair in pairwise([start, *inner, end]))
        yield from (Mask(*span, placeholder) for span in spans if span.start < span.end)
