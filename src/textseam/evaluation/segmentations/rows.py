"""Rows to segmentations: a row per document, or a row per segment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from textseam._core.errors import InputError
from textseam.evaluation.segmentations.segmentation import Segmentation
from textseam.io.rows import id_of, sentences_of
from textseam.io.tables.numbers import count, counts, cuts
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
    lengths = counts(value, "lengths", place)
    if 0 in lengths:
        raise InputError(f"{place}: a segment of length 0; give each segment's number of units")
    boundaries = tuple(accumulate(lengths[:-1]))
    units = count(sum(lengths), "lengths", place)
    return Segmentation(place=place, id=id, boundaries=boundaries, units=units)


def _from_row(row: Row, place: str) -> Segmentation:
    boundaries, units = _in_units(row, place)
    offsets, characters = _in_characters(row, place)
    if boundaries is None and offsets is None:
        raise InputError(
            f"{place}: no 'boundaries', 'lengths' or 'offsets'; add one of them, "
            "or give the .jsonl output of split or segment"
        )
    unit_starts = {}
    if boundaries and offsets and len(boundaries) == len(offsets):
        unit_starts = dict(zip(boundaries, offsets, strict=True))
    if offsets is None and boundaries is not None and (sentences := sentences_of(row, place)):
        offsets, characters = _joined(sentences, boundaries)
    return Segmentation(
        place=place,
        id=id_of(row) or None,
        boundaries=boundaries,
        units=units,
        offsets=offsets,
        characters=characters,
        unit_starts=unit_starts,
        text_hash=id_of(row, "text_hash") or None,
    )


def _in_units(row: Row, place: str) -> tuple[tuple[int, ...] | None, int | None]:
    boundaries, sizes = None, {}
    if row.get("lengths") is not None:
        stated = from_lengths(row["lengths"], place)
        boundaries, sizes["lengths"] = stated.boundaries, stated.units
    if row.get("boundaries") is not None:
        boundaries = cuts(row["boundaries"], "boundaries", place)
    if row.get("unit_count") not in (None, ""):
        sizes["unit_count"] = count(row["unit_count"], "unit_count", place)
    if (sentences := sentences_of(row, place)) is not None:
        sizes["sentences"] = len(sentences)
    if len(set(sizes.values())) > 1:
        listed = " and ".join(f"{size} by {name!r}" for name, size in sizes.items())
        raise InputError(f"{place}: the number of units is {listed}; correct one")
    return boundaries, next(iter(sizes.values()), None)


def _in_characters(row: Row, place: str) -> tuple[tuple[int, ...] | None, int | None]:
    offsets, characters = None, None
    if isinstance(text := row.get("text"), str):
        characters = len(text.rstrip())
    if (parts := _parts(row)) is not None:
        offsets = cuts([part["start"] for part in parts[1:]], "parts", place)
        characters = count(parts[-1]["end"], "parts", place) if parts else 0
    if row.get("offsets") is not None:
        offsets = cuts(row["offsets"], "offsets", place)
    return offsets, characters


def _parts(row: Row) -> list[Row] | None:
    """The parts that `split` writes. Other files may mean something else by the name."""
    parts = row.get("parts")
    if isinstance(parts, list) and all(
        isinstance(part, Mapping) and "start" in part and "end" in part for part in parts
    ):
        return parts
    return None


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
