"""Python and JSON values to segmentations."""

from collections.abc import Iterable, Mapping
from typing import Any

from textseam._core.errors import InputError
from textseam.evaluation.segmentations.rows import (
    CUT_FIELDS,
    Row,
    from_lengths,
    from_rows,
    from_segments,
    is_segment,
)
from textseam.evaluation.segmentations.segmentation import Segmentation


def from_values(values: Any, name: str) -> list[Segmentation]:
    """One document's lengths, a list of documents or of segments, or lengths by id."""
    if hasattr(values, "columns"):  # a pandas table
        values = values.to_dict("records")
    elif hasattr(values, "parts") or hasattr(values, "units") or is_row(values):
        values = [values]
    if isinstance(values, Mapping) or (hasattr(values, "items") and all(map(_is_list, values))):
        return [
            from_lengths(lengths, f"{name}, document {str(id)!r}", str(id))
            for id, lengths in values.items()
        ]
    if not _is_list(values):
        kind = type(values).__name__
        raise InputError(f"{name}: got {kind}; give a path, results or segment lengths")
    items = [(f"{name}, item {number}", _as_row(item)) for number, item in enumerate(values, 1)]
    if all(isinstance(item, Mapping) for _, item in items):
        return from_rows(items)
    if all(_is_list(item) for _, item in items):
        return [_from_list(item, place) for place, item in items]
    return [from_lengths([item for _, item in items], name)]


def is_row(value: Any) -> bool:
    return isinstance(value, Mapping) and any(
        key in value for key in (*CUT_FIELDS, "id", "units", "unit_count")
    )


def coders_in(value: Any, name: str) -> dict[str, list[Segmentation]] | None:
    """The codings in segeval's layout, {"items": {document: {coder: lengths}}}; else None."""
    if not isinstance(value, Mapping) or not isinstance(items := value.get("items"), Mapping):
        return None
    coders: dict[str, list[Segmentation]] = {}
    for id, codings in items.items():
        place = f"{name}, document {id!r}"
        if not isinstance(codings, Mapping):
            raise InputError(f'{place}: no coders; write it like {{"ann": [4, 4], "bo": [3, 5]}}')
        for coder, lengths in codings.items():
            coding = from_lengths(lengths, f"{place}, coder {coder!r}", str(id))
            coders.setdefault(str(coder), []).append(coding)
    return coders


def _from_list(values: Iterable[Any], place: str) -> Segmentation:
    """One document: its lengths, or its segments."""
    items = [_as_row(item) for item in values]
    if items and all(isinstance(item, Mapping) and is_segment(item) for item in items):
        return from_segments([(place, item) for item in items])
    return from_lengths(items, place)


def _as_row(item: Any) -> Row | Any:
    return item.to_dict() if hasattr(item, "to_dict") else item


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
