"""Sources of any format to reports."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from textseam._core.collector import collector_paused
from textseam._core.errors import InputError
from textseam._core.observer import ignore
from textseam.io.limits import STANDARD_INPUT, source_name
from textseam.io.reports.folder import parquet_parts, read_folder
from textseam.io.reports.rows import Columns, comments_in, reports_in
from textseam.io.tables.dates import DATE_ORDERS
from textseam.io.tables.delimited import looks_delimited
from textseam.io.tables.formats import Source, stream_source
from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.parquet import parquet_tables
from textseam.io.tables.table import Notify, Table, TableOptions, listing
from textseam.io.threads.grouping import Comment, join_threads
from textseam.text.document import Document


@collector_paused()
def read_reports(sources: Sequence[Source], **options: Any) -> list[Document]:
    """All that `stream_reports` gives, at once."""
    return list(stream_reports(sources, **options))


def stream_reports(
    sources: Sequence[Source],
    *,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    group_by: str | None = None,
    order_by: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    date_order: str | None = None,
    notify: Notify = ignore,
) -> Iterator[Document]:
    """Every report in the files and folders, once and in order. "-" is standard input.

    `notify` gets one-line notices of what was chosen or skipped. Bad input raises `InputError`.
    """
    if order_by and not group_by:
        raise InputError("--order-by sorts the rows of a thread; name its column by --group-by")
    if date_order and date_order not in DATE_ORDERS:
        raise InputError(f"unknown date order {date_order!r}; give --date-order dmy or mdy")
    columns = Columns(text_columns, id_column, group_by, order_by)
    options = TableOptions(sheet, encoding, separator, columns.names(), notify)
    if group_by:  # any row may belong to any thread, so all of them are held
        yield from join_threads(list(_comments(sources, columns, options)), date_order, notify)
        return
    counts = Counter[str]()
    for report in _reports(sources, columns, options):
        counts[report.id] += 1
        yield report
    _report_repeated_ids(counts, notify)


def _reports(
    sources: Sequence[Source], columns: Columns, options: TableOptions
) -> Iterator[Document]:
    for _, prefix, content in _contents(sources, options):
        if isinstance(content, list):
            yield from content
        else:
            yield from reports_in(content, columns, prefix, options.notify)


def _comments(
    sources: Sequence[Source], columns: Columns, options: TableOptions
) -> Iterator[Comment]:
    for source, prefix, content in _contents(sources, options):
        if isinstance(content, list):
            raise InputError(f"{source_name(source)}: has no columns; leave out --group-by")
        yield from comments_in(content, columns, prefix, options.notify)


def _contents(
    sources: Sequence[Source], options: TableOptions
) -> Iterator[tuple[Source, str, Iterator[Table] | list[Document]]]:
    """Each source, what goes before its row numbers, and its table or its texts."""
    for source, label in zip(sources, _labels(sources), strict=True):
        content = _read(source, label, len(sources) > 1, options)
        if not isinstance(content, list):
            content = _filled(content, options.notify)
        yield source, f"{label}:" if len(sources) > 1 else "", content


def _filled(pieces: Iterable[Table], notify: Notify) -> Iterator[Table]:
    has_rows = False
    for piece in pieces:
        if piece.rows:
            has_rows = True
            yield piece
    if not has_rows:
        notify(f"{piece.name}: holds no reports")


def _labels(sources: Sequence[Source]) -> list[str]:
    """The name of each file, or its path as given where names clash."""
    names = [Path(source).name for source in sources]
    counts = Counter(names)
    return [
        (name if name and counts[name] == 1 else os.fspath(source))
        .encode(errors="replace")
        .decode()
        for name, source in zip(names, sources, strict=True)
    ]


def _read(
    source: Source, label: str, one_of_several: bool, options: TableOptions
) -> Iterator[Table] | list[Document]:
    is_standard_input = os.fspath(source) == STANDARD_INPUT
    if not is_standard_input and os.path.isdir(source):  # noqa: PTH112 (Path.is_dir may raise)
        if parts := parquet_parts(Path(source)):
            return chain.from_iterable(map(parquet_tables, parts))
        prefix = f"{label}/" if one_of_several else ""
        texts = read_folder(Path(source), options)
        return [Document(_file_text(text, path), prefix + path) for path, text in texts.items()]
    content = stream_source(source, options)
    if not isinstance(content, str):
        return content
    if not content.strip() and is_standard_input:
        return iter([Table(source_name(source), [], [], [])])
    if looks_delimited(content):
        options.notify(f"{source_name(source)}: read as one report; for a table, give --separator")
    report_id = "1" if is_standard_input and not one_of_several else label
    return [Document(_file_text(content, label), report_id)]


def _file_text(text: str, name: str) -> str:
    return plain_text(text) if name.lower().endswith((".html", ".htm")) else text


def _report_repeated_ids(counts: Counter[str], notify: Notify) -> None:
    if repeated := [key for key, count in counts.items() if count > 1]:
        notify(
            f"repeated ids: {listing(repeated, 3)}; "
            "if the rows are comments of one report, join them with --group-by"
        )
