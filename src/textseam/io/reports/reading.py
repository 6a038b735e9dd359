"""Sources of any format to reports."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from textseam._core.collector import collector_paused
from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.reports.contents import Content, contents_of
from textseam.io.reports.rows import Columns, comments_in, reports_in
from textseam.io.tables.dates import DATE_ORDERS
from textseam.io.tables.formats import Source
from textseam.io.tables.table import TableOptions, listing
from textseam.io.threads.grouping import Comment, join_threads
from textseam.io.threads.privacy import warning_of_no_notes
from textseam.text.document import Document


@collector_paused()
def read_reports(sources: Sequence[Source], **options: Any) -> list[Document]:
    """All that `stream_reports` gives, at once."""
    return list(stream_reports(sources, **options))


def stream_reports(sources: Sequence[Source], **settings: Any) -> Iterator[Document]:
    """Every report in the files and folders, once and in order. "-" is standard input.

    `settings` are those of `reading_options`. Bad input raises `InputError`.
    """
    columns, options = reading_options(**settings)
    reports = _reports(contents_of(sources, options), columns, options)
    yield from warning_of_no_notes(reports) if options.public_only else reports


def _reports(
    contents: Iterable[Content], columns: Columns, options: TableOptions
) -> Iterator[Document]:
    if columns.group:
        yield from grouped_reports(contents, columns, options)
        return
    counts = Counter[str]()
    for content in contents:
        for report in (
            reports_in(content.tables, columns, content.prefix, options)
            if content.tables
            else content.documents
        ):
            counts[report.id] += 1
            yield report
    _report_repeated_ids(counts)


def reading_options(
    *,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    group_by: str | None = None,
    order_by: str | None = None,
    author_column: str | None = None,
    public_only: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    date_order: str | None = None,
) -> tuple[Columns, TableOptions]:
    if order_by and not group_by:
        raise InputError(
            f"{argument('order_by')} sorts the rows of a thread; "
            f"name its column by {argument('group_by')}"
        )
    if author_column and not (group_by or text_columns):
        raise InputError(
            f"{argument('author_column')} tells who wrote each row of a thread; "
            f"add {argument('group_by')}"
        )
    if date_order and date_order not in DATE_ORDERS:
        raise InputError(
            f"unknown date order {date_order!r}; give {argument('date_order')} dmy or mdy"
        )
    columns = Columns(text_columns, id_column, group_by, order_by, author_column)
    names = columns.names()
    return columns, TableOptions(sheet, encoding, separator, names, date_order, public_only)


def grouped_reports(
    contents: Iterable[Content], columns: Columns, options: TableOptions
) -> list[Document]:
    """Any row may belong to any thread, so all of them are held."""
    comments: list[Comment] = []
    for content in contents:
        if content.tables is None:
            raise InputError(f"{content.name}: has no columns; leave out {argument('group_by')}")
        comments += comments_in(content.tables, columns, content.prefix, options)
    return join_threads(comments, options)


def _report_repeated_ids(counts: Counter[str]) -> None:
    if repeated := [key for key, count in counts.items() if count > 1]:
        current_observer().notice(
            f"repeated ids: {listing(repeated, 3)}; "
            f"if the rows are comments of one report, join them with {argument('group_by')}"
        )
