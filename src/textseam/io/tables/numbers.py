"""Counts and lists of counts, as JSON, spreadsheets and arrays hold them."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from textseam._core.errors import InputError

MAX_COUNT = 20_000_000  # measuring takes memory in proportion to a document's length

# No leading zeros, so that "1,000" is refused rather than read as two numbers.
_WHOLE = re.compile(r"(0|[1-9][0-9]*)(?:\.0+)?")
_TOKEN = re.compile(r"[^\s,;|()\[\]]+")


def count(value: Any, field: str, place: str) -> int:
    text = str(value).strip()
    if not (whole := _WHOLE.fullmatch(text)):
        raise InputError(f"{place}: {field!r} has {text[:40]!r}; give whole numbers, from 0 up")
    if len(whole[1]) > len(str(MAX_COUNT)) or int(whole[1]) > MAX_COUNT:
        raise InputError(f"{place}: {field!r} is above {MAX_COUNT:,}; divide the document")
    return int(whole[1])


def counts(value: Any, field: str, place: str) -> tuple[int, ...]:
    """From a list, a lone number, or a cell such as "2, 5"."""
    if isinstance(value, str):
        value = _TOKEN.findall(value)
    elif isinstance(value, Mapping) or not isinstance(value, Iterable):
        value = [value]
    return tuple(count(item, field, place) for item in value)


def cuts(value: Any, field: str, place: str) -> tuple[int, ...]:
    positions = counts(value, field, place)
    if 0 in positions:
        raise InputError(f"{place}: {field!r} has 0; leave out the start of the first segment")
    if any(left >= right for left, right in pairwise(positions)):
        raise InputError(
            f"{place}: {field!r} does not rise; sort it, or name it 'lengths' if it holds lengths"
        )
    return positions
