"""JSON Lines, and JSON in the shapes that helpdesks export."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.json_values import load_json
from textseam.io.tables.names import id_rank, names_text, names_title
from textseam.io.tables.table import KeyPath, Row, Table, TableOptions, listing

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{"\]])')
_TWO_LINES = re.compile(r"\s*+([^\n]++)\s++\S")
_WRAPPERS = re.compile(
    "tickets|issues|incidents|cases|reports|requests|results?|records|rows|items|data|value|hits",
    re.IGNORECASE,
)


def looks_like_json(text: str) -> bool:
    """A log line such as "[ERROR] ..." does not."""
    return _START.match(text) is not None


def read_json(text: str, name: str, options: TableOptions, *, lines: bool = False) -> Table:
    """The content decides between JSON and JSON Lines; `lines` says that the latter is expected."""
    numbers, pieces = _cut_into_values(text, lines)
    values = [load_json(piece, name, line) for line, piece in zip(numbers, pieces, strict=True)]
    if len(values) != 1 or (lines and isinstance(values[0], dict)):
        return table_of(values, numbers, name, "line")
    items = _unwrap(values[0], name, options)
    return table_of(items, range(1, len(items) + 1), name, "item")


def has_json_lines(text: str, expect_lines: bool) -> bool:
    """Whether the start of a file shows several values, each on its own line."""
    start = _TWO_LINES.match(text)
    return start is not None and _opens_lines(start[1].strip(), expect_lines)


def json_line_tables(blocks: Iterable[str], name: str) -> Iterator[Table]:
    """A piece of the table for each block of lines."""
    first = 1
    for block in blocks:
        lines = block.split("\n")
        numbers = [
            number for number, line in enumerate(lines, first) if line and not line.isspace()
        ]
        values = [load_json(lines[number - first], name, number) for number in numbers]
        yield table_of(values, numbers, name, "line")
        first += len(lines) - 1


def _opens_lines(first: str, expect_lines: bool) -> bool:
    is_whole = first[:1] + first[-1:] in ("{}", '""', "") and first.count("{") <= first.count("}")
    return is_whole or (expect_lines and first[0] != "[" and first != "{")


def _cut_into_values(text: str, expect_lines: bool) -> tuple[list[int], list[str]]:
    """The source of each top-level value, and the line on which it starts."""
    lines = text.split("\n" if "\n" in text else "\r")
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    first = lines[numbers[0] - 1].strip() if numbers else ""
    if _opens_lines(first, expect_lines):
        return numbers, [lines[number - 1] for number in numbers]
    # Indented objects may follow one another, as jq prints them.
    starts = [n for n in numbers if first == "{" and lines[n - 1].rstrip() == "{"]
    starts = [numbers[0], *(n for n in starts[1:] if lines[n - 2].rstrip() == "}")]
    ends = [*starts[1:], len(lines) + 1]
    return starts, ["\n".join(lines[a - 1 : b - 1]) for a, b in zip(starts, ends, strict=True)]


def _unwrap(value: Any, name: str, options: TableOptions) -> list[Any]:
    """The records in a whole JSON document."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = dict(_lists_in(value))
    if options.sheet in lists:
        return lists[options.sheet]
    if _is_one_ticket(value):
        return [value]
    usual = [key for key in lists if _WRAPPERS.fullmatch(key.rpartition(".")[2])]
    if not usual and (records := _unlisted_records(value)) is not None:
        return records
    keys = [key for key in usual or lists if lists[key]] or usual[:1]
    keys = [key for key in keys if any(isinstance(item, dict) for item in lists[key])] or keys
    if len(keys) > 1:
        raise InputError(
            f"{name}: several lists of records: {listing(keys)}; name one by {argument('sheet')}"
        )
    if keys and len(lists) > 1:
        current_observer().notice(
            f"{name}: read the list {keys[0]!r}; {argument('sheet')} names another"
        )
    return lists[keys[0]] if keys else [value]


def _is_one_ticket(value: Row) -> bool:
    """As trackers export one: its lists are its comments and labels, not further records."""
    is_wrapped = any(isinstance(value.get(key), dict) for key in ("issue", "ticket", "post_stream"))
    has_comments = any(key in value for key in ("comments", "messages", "fields"))
    messages = value.get("messages")
    if isinstance(messages, list) and any(isinstance(m, dict) and "author" in m for m in messages):
        return True
    return is_wrapped or (has_comments and any(key == "key" or names_title(key) for key in value))


def _lists_in(wrapper: Row, prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in wrapper.items():
        if isinstance(value, dict):
            yield from _lists_in(value, f"{prefix}{key}.")
        elif isinstance(value, list) and all(isinstance(item, dict | str) for item in value[:1]):
            yield prefix + key, value


def _unlisted_records(value: Row) -> list[Any] | None:
    """The records of an object that is one record, a table by columns, or records by their ids."""
    members = list(value.values())
    is_record = any(key == "sentences" or names_text(key) or id_rank(key) == 0 for key in value)
    if is_record and all(isinstance(member, dict) for member in members):  # as pandas writes
        labels = dict.fromkeys(label for member in members for label in member)
        if all(label.isdecimal() for label in labels):
            return [{key: cells.get(label) for key, cells in value.items()} for label in labels]
    if is_record:
        return [value]
    if all(any(character.isdigit() for character in key) for key in value):
        return [
            {"id": key, **member} if isinstance(member, dict) else {"id": key, "text": member}
            for key, member in value.items()
        ]
    if len(members) == 1 and isinstance(members[0], dict):
        return _unlisted_records(members[0])
    return None


def table_of(items: list[Any], numbers: Sequence[int], name: str, unit: str) -> Table:
    rows = [{"text": item} if isinstance(item, str) else item for item in items]
    paths: dict[KeyPath, None] = {}
    for row, number in zip(rows, numbers, strict=True):
        if not isinstance(row, dict):
            raise InputError(
                f"{name}, {unit} {number}: neither an object nor a string; "
                'write each record like {"id": "1", "text": "..."}'
            )
        _collect_paths(row, (), paths)
    plain = {path[0] for path in paths if len(path) == 1}
    columns = {".".join(path): path for path in paths}
    nested = {column: path for column, path in columns.items() if column not in plain}
    return Table(name, list(columns), rows, numbers, unit, nested)


def _collect_paths(record: Row, prefix: KeyPath, paths: dict[KeyPath, None]) -> None:
    for key, value in record.items():
        path = (*prefix, key)
        paths[path] = None
        if isinstance(value, dict) and value.get("type") != "doc":  # Jira's rich text is one cell
            _collect_paths(value, path, paths)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for item in value:
                if isinstance(item, dict):
                    _collect_paths(item, path, paths)
