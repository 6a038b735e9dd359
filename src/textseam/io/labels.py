"""The rows in which a person says where texts are cut, by the id of each text."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from textseam._core.checks import check_type
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.sources import Source, is_source, source_name
from textseam.io.tables.cells import as_key
from textseam.io.tables.formats import read_table
from textseam.io.tables.frames import rows_of
from textseam.io.tables.own_cells import as_written

Labels = Source | Mapping[Any, Any] | Iterable[Any]


def label_rows(source: Labels, noun: str) -> Iterator[tuple[str, dict[str, Any], str]]:
    """The id, row and place of each label of a `noun`.

    From a file, from rows or results, or from a mapping of ids to boundaries.
    """
    ids: set[str] = set()
    for place, cells in _rows(source):
        row = {str(name).strip().lower(): value for name, value in cells.items()}
        if not (id_ := as_key(row.get("id"))):
            raise InputError(f"{place}: no 'id'; a label needs the id of its {noun}")
        if id_ in ids:
            raise InputError(f"{place}: a second label for {noun} {id_!r}; keep one")
        ids.add(id_)
        yield id_, row, f"{place} ({noun} {id_!r})"
    if not ids and (isinstance(source, str) or is_source(source)):
        current_observer().warn(f"{source_name(source)}: holds no labels")


def _rows(source: Any) -> Iterable[tuple[str, Mapping[str, Any]]]:
    if isinstance(source, str) or is_source(source):
        table = read_table(source, expected=["id"])
        return (
            (table.place(index), as_written(row, table)) for index, row in enumerate(table.rows)
        )
    check_type("labels", source, Iterable, "a file, rows, or a mapping of ids to boundaries")
    if hasattr(source, "columns"):
        source = rows_of(source)
    elif isinstance(source, Mapping):
        source = [{"id": str(id_), "boundaries": value} for id_, value in source.items()]
    rows: list[Any] = [row.to_dict() if hasattr(row, "to_dict") else row for row in source]
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError("labels: expected rows like {'id': '7', 'boundaries': [2]}")
    return ((f"label {number}", row) for number, row in enumerate(rows, 1))
