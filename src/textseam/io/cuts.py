"""A row to the cuts that it states: a row of `split`, a label or a gold."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from textseam._core.errors import InputError
from textseam.io.rows import id_of
from textseam.io.tables.numbers import count, counts, cuts

Row = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Cuts:
    """In whichever forms they came. None stands for "not stated"."""

    place: str  # file and line, to begin a message with
    boundaries: tuple[int, ...] | None = None  # the first unit of each later part
    unit_count: int | None = None
    unit_starts: tuple[int, ...] | None = None  # the offset of each unit
    offsets: tuple[int, ...] | None = None  # the first character of each later part
    part_starts: tuple[int, ...] | None = None  # the same, from the `parts` that `split` wrote
    end: int | None = None  # of the last of those
    roles: tuple[str, ...] = ()  # of the parts, where the row names them
    text_hash: str = ""

    @property
    def are_stated(self) -> bool:
        return (self.boundaries, self.offsets, self.part_starts) != (None,) * 3

    @property
    def in_characters(self) -> tuple[int, ...] | None:
        """People correct a row's `offsets` or `boundaries`, and leave its `parts` as they were."""
        if self.offsets is not None:
            return self.offsets
        if self.boundaries is None or self.unit_starts is None:
            return self.part_starts
        check_boundaries(self, len(self.unit_starts))
        return tuple(self.unit_starts[boundary] for boundary in self.boundaries)


def cuts_of(row: Row, place: str) -> Cuts:
    stated = {name: value for name, value in row.items() if value is not None}
    boundaries, unit_count = _in_units(stated, place)
    parts = _parts(row)
    starts = stated.get("unit_starts")
    return Cuts(
        place=place,
        boundaries=boundaries,
        unit_count=unit_count,
        unit_starts=None if starts is None else tuple(counts(starts, "unit_starts", place)),
        offsets=cuts(row["offsets"], "offsets", place) if "offsets" in stated else None,
        part_starts=cuts([part["start"] for part in parts[1:]], "parts", place) if parts else None,
        end=count(parts[-1]["end"], "parts", place) if parts and "end" in parts[-1] else None,
        roles=tuple(str(part.get("role")) for part in parts),
        text_hash=id_of(row, "text_hash"),
    )


def check_boundaries(
    stated: Cuts, units: int, whole: str = "report", of: str = "sentences"
) -> None:
    counts_alike = stated.unit_count in (None, units)
    if not counts_alike or any(boundary >= units for boundary in stated.boundaries or ()):
        counted = "" if counts_alike else f" of {stated.unit_count} {of}"
        raise InputError(
            f"{stated.place}: boundaries {list(stated.boundaries or ())}{counted} don't fit a "
            f"{whole} of {units} {of}; correct them"
        )


def agreed_count(by_field: Mapping[str, int | None], place: str) -> int | None:
    """The number of units, which several fields may tell."""
    sizes = {name: size for name, size in by_field.items() if size is not None}
    if len(set(sizes.values())) > 1:
        listed = " and ".join(f"{size} by {name!r}" for name, size in sizes.items())
        raise InputError(f"{place}: the number of units is {listed}; correct one")
    return next(iter(sizes.values()), None)


def _in_units(row: Row, place: str) -> tuple[tuple[int, ...] | None, int | None]:
    boundaries, sizes = None, {}
    if "lengths" in row:
        if 0 in (lengths := counts(row["lengths"], "lengths", place)):
            raise InputError(f"{place}: a segment of length 0; give each segment's number of units")
        boundaries = tuple(accumulate(lengths[:-1]))
        sizes["lengths"] = count(sum(lengths), "lengths", place)
    if "boundaries" in row:
        boundaries = cuts(row["boundaries"], "boundaries", place)
    if row.get("unit_count", "") != "":
        sizes["unit_count"] = count(row["unit_count"], "unit_count", place)
    return boundaries, agreed_count(sizes, place)


def _parts(row: Row) -> list[Row]:
    """Those that `split` writes. Other files may mean something else by the name."""
    parts = row.get("parts")
    if not (isinstance(parts, list) and all(isinstance(part, Mapping) for part in parts)):
        return []
    return parts if all("start" in part for part in parts[1:]) else []
