"""Which form a source of segmentations has: its content says so."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from textseam._core.errors import InputError
from textseam.evaluation.segmentations.rows import CUT_FIELDS, from_lengths, from_rows
from textseam.evaluation.segmentations.segmentation import Segmentation
from textseam.evaluation.segmentations.values import coders_in, from_values, is_row
from textseam.io import sources
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from textseam.io.decoding import decode
from textseam.io.folders import files_in
from textseam.io.json_values import load_json
from textseam.io.sources import ending_of, is_folder, is_source, path_of, read_bytes, source_name
from textseam.io.tables.delimited import read_delimited
from textseam.io.tables.json_rows import read_json
from textseam.io.tables.table import Table, TableOptions, listing
from textseam.io.tables.workbook import read_workbook

Source = sources.Source | Iterable[Any] | Mapping[Any, Any]
Coders = dict[str, list[Segmentation]]

_TABLE_ENDINGS = frozenset({".csv", ".tsv"})
_JSON_ENDINGS = frozenset({".json", ".jsonl"})
_COLUMNS = frozenset({*CUT_FIELDS, "id", "units", "unit_count", "text_hash", "document", "index"})
_LINE_END = re.compile(r"\r\n?|\n")
_CHOI_RULE = re.compile(r"={10,}")
_LENGTHS = re.compile(r"[-\d\s.,;|()\[\]]+")


def name_of(source: Source, default: str) -> str:
    return source_name(source) if isinstance(source, str) or is_source(source) else default


def read_segmentations(source: Source, name: str) -> list[Segmentation]:
    """One segmentation of each document. `name` stands in messages for a source in memory."""
    coders = read_coders(source, name)
    if len(coders) > 1:
        raise InputError(
            f"{name_of(source, name)}: holds several coders ({listing(list(coders), 3)}); "
            "make one gold file of them with `textseam agree --consensus`"
        )
    return next(iter(coders.values()))


def read_coders(source: Source, name: str) -> Coders:
    """Segmentations by coder. A source that names no coders is by the coder `name`."""
    content: Coders | list[Segmentation]
    if isinstance(source, str) or is_source(source):
        content = (
            _read_choi_folder(Path(path_of(source))) if is_folder(source) else _read_file(source)
        )
    else:
        content = coders_in(source, name) or from_values(source, name)
    if not content:
        raise InputError(
            f"{name_of(source, name)}: no documents; "
            'write a line for each, like {"id": "1", "boundaries": [4], "unit_count": 8}'
        )
    return content if isinstance(content, dict) else {name: content}


def _read_file(source: sources.Source) -> Coders | list[Segmentation]:
    name, data = source_name(source), read_bytes(source)
    if data.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
        return _from_cells(read_workbook(data, name, TableOptions()))
    text = decode(data, name)
    if not text.strip():
        return []
    ending = ending_of(source)
    is_table = ending in _TABLE_ENDINGS
    if not is_table and (lengths := _choi_lengths(text)):
        return [from_lengths(lengths, name)]
    if ending in _JSON_ENDINGS or text.lstrip().startswith(("{", "[")):
        return _from_json(text, name)
    if not is_table and _LENGTHS.fullmatch(text):
        return _from_lines(text, name)
    return _from_cells(read_delimited(text, name, TableOptions()))


def _from_json(text: str, name: str) -> Coders | list[Segmentation]:
    try:
        value = load_json(text, name)
    except InputError:  # several values, or a fault that reading by lines will place
        if _LENGTHS.fullmatch(text):
            return _from_lines(text, name)
        return _from_table(read_json(text, name, TableOptions(), lines=True))
    if (coders := coders_in(value, name)) is not None:
        return coders
    if _wraps_rows(value):
        return _from_table(read_json(text, name, TableOptions()))
    return from_values(value, name)


def _wraps_rows(value: Any) -> bool:
    """Whether the value is like {"data": [row, row]}."""
    if not isinstance(value, dict) or is_row(value):
        return False
    return any(isinstance(rows, list) and any(map(is_row, rows)) for rows in value.values())


def _from_table(table: Table) -> list[Segmentation]:
    return from_rows([(table.place(index), row) for index, row in enumerate(table.rows)])


def _from_cells(table: Table) -> list[Segmentation]:
    """Other columns are left out: a spreadsheet may have lost the white space of a text."""
    known = {column: key for column in table.columns if (key := column.strip().lower()) in _COLUMNS}
    rows = ({key: row.get(column, "") for column, key in known.items()} for row in table.rows)
    return from_rows([(table.place(index), row) for index, row in enumerate(rows)])


def _from_lines(text: str, name: str) -> list[Segmentation]:
    lines = enumerate(_LINE_END.split(text), 1)
    return [from_lengths(line, f"{name}, line {number}") for number, line in lines if line.strip()]


def _choi_lengths(text: str) -> list[int] | None:
    """The numbers of lines between rules of equals signs; None if there is no rule."""
    lines = filter(None, map(str.strip, _LINE_END.split(text)))
    is_rule = [bool(_CHOI_RULE.fullmatch(line)) for line in lines]
    return [len(list(run)) for rule, run in groupby(is_rule) if not rule] if any(is_rule) else None


def _read_choi_folder(folder: Path) -> list[Segmentation]:
    documents = []
    for path in sorted(filter(Path.is_file, map(Path, files_in(folder)))):
        lengths = _choi_lengths(decode(read_bytes(path), str(path)))
        if lengths is None:
            raise InputError(
                f"{path}: no line of ==========; give a folder of only such files, or name a file"
            )
        documents.append(from_lengths(lengths, str(path), path.relative_to(folder).as_posix()))
    return documents
