"""Rows to segmentations: a row per document, or a row per segment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from textseam._core.errors import InputError
from textseam.evaluation.segmentations.segmentation import Segmentation
from textseam.io.cuts import agreed_count, cuts_of
from textseam.io.rows import id_of, sentences_of
from textseam.io.tables.numbers import count, counts
from textseam.text.document import Document

Row = Mapping[str, Any]
Placed = tuple[str, Row]

CUT_FIELDS = ("boundaries", "lengths", "offsets")


def from_rows(rows: Sequence[Placed]) -> list[Segmentation]:
    if not rows or not is_segment(rows[0][1]):
        return [_from_row(row, place) for place, row in rows]
    documents = defaultdict(list)
    for place, row in rows:
        documents[id_of(row, "document") or None].append((place, row))
    return [replace(from_segments(rows), id=id) for id, rows in documents.items()]


def is_segment(row: Row) -> bool:
    return "document" in row and "units" in row and not any(name in row for name in CUT_FIELDS)


def from_lengths(value: Any, place: str, id: str | None = None) -> Segmentation:
    stated = cuts_of({"lengths": counts(value, "lengths", place)}, place)
    return Segmentation(place=place, id=id, boundaries=stated.boundaries, units=stated.unit_count)


def _from_row(row: Row, place: str) -> Segmentation:
    stated, sentences = cuts_of(row, place), sentences_of(row, place)
    if not stated.are_stated:
        raise InputError(
            f"{place}: no 'boundaries', 'lengths' or 'offsets'; add one of them, "
            "or give the .jsonl output of split or segment"
        )
    boundaries, offsets, characters = stated.boundaries, stated.in_characters, stated.end
    if characters is None and isinstance(text := row.get("text"), str):
        characters = len(text.rstrip())
    if row.get("parts") == []:  # an empty report
        offsets, characters = offsets or (), 0
    unit_starts = {}
    if boundaries and offsets and len(boundaries) == len(offsets):
        unit_starts = dict(zip(boundaries, offsets, strict=True))
    if offsets is None and boundaries is not None and sentences:
        offsets, characters = _joined(sentences, boundaries)
    sizes = {
        "unit_count": stated.unit_count,
        "sentences": None if sentences is None else len(sentences),
    }
    return Segmentation(
        place=place,
        id=id_of(row) or None,
        boundaries=boundaries,
        units=agreed_count(sizes, place),
        offsets=offsets,
        characters=characters,
        unit_starts=unit_starts,
        text_hash=stated.text_hash or None,
    )


def _joined(sentences: Sequence[str], boundaries: Iterable[int]) -> tuple[tuple[int, ...], int]:
    """Offsets and length in the text that `split` and `segment` make of these sentences."""
    document = Document.from_sentences(sentences)
    spans = document.sentences or ()
    offsets = tuple(spans[boundary].start for boundary in boundaries if boundary < len(spans))
    return offsets, len(document.text.rstrip())


@dataclass(frozen=True, slots=True)
class _Segment:
    index: int
    first_unit: int
    end_unit: int
    start: int
    end: int
    text: str
    place: str


def from_segments(rows: Sequence[Placed]) -> Segmentation:
    """From the rows that `segment` writes for one document."""
    unordered = (_segment(row, place, index) for index, (place, row) in enumerate(rows))
    segments = sorted(unordered, key=lambda segment: segment.index)
    _check_complete(segments)
    pairs = list(pairwise(segments))
    in_units = Segmentation(
        place=segments[0].place,
        boundaries=tuple(sorted({segment.first_unit for segment in segments[1:]} - {0})),
        units=max(segment.end_unit for segment in segments),
    )
    if not all(segment.end for segment in segments):
        return in_units
    return replace(
        in_units,
        offsets=tuple(sorted({_seam(*pair) for pair in pairs} - {0})),
        characters=max(segment.end for segment in segments),
        unit_starts={
            after.first_unit: after.start
            for before, after in pairs
            if before.end_unit == after.first_unit and before.end <= after.start
        },
    )


def _segment(row: Row, place: str, index: int) -> _Segment:
    units = counts(row.get("units"), "units", place)
    if len(units) != 2 or units[0] > units[1]:
        raise InputError(f"{place}: a segment's 'units' is [first, one past the last]; correct it")
    return _Segment(
        index=count(row.get("index", index), "index", place),
        first_unit=units[0],
        end_unit=units[1],
        start=count(row.get("start", 0), "start", place),
        end=count(row.get("end", 0), "end", place),
        text=str(row.get("text", "")),
        place=place,
    )


def _check_complete(segments: Sequence[_Segment]) -> None:
    for before, after in pairwise(segments):
        if after.index != before.index + 1:
            raise InputError(
                f"{after.place}: segment {after.index} follows segment {before.index}; "
                "give each segment once, and each document an id of its own"
            )


def _seam(before: _Segment, after: _Segment) -> int:
    """Where a segment starts, not counting the overlap that was added to it."""
    if after.start >= before.end or after.first_unit < before.end_unit:
        return after.start
    own_text = after.text[before.end - after.start :]
    return before.end + len(own_text) - len(own_text.lstrip())
