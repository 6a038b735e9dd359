"""Sources of any format to reports."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from numbers import Integral
from typing import Any

from textseam._core.checks import check_switches, check_texts, check_type, suggesting
from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.reports.contents import Content, contents_of
from textseam.io.reports.rows import Columns, comments_in, reports_in
from textseam.io.sources import Source
from textseam.io.tables.dates import DATE_ORDERS
from textseam.io.tables.table import TableOptions, listing
from textseam.io.threads.grouping import Comment, join_threads
from textseam.io.threads.privacy import warning_of_no_notes
from textseam.text.document import Document


def read_reports(sources: Sequence[Source], **options: Any) -> list[Document]:
    """All that `stream_reports` gives, at once."""
    return list(stream_reports(sources, **options))


def stream_reports(sources: Sequence[Source], **settings: Any) -> Iterator[Document]:
    """Every report in the files and folders, once and in order. "-" is standard input.

    `settings` are those of `reading_options`. Bad input raises `InputError`.
    """
    columns, options = reading_options(**settings)
    yield from with_warnings(reports_of(contents_of(sources, options), columns, options), options)


def reports_of(
    contents: Iterable[Content], columns: Columns, options: TableOptions
) -> Iterator[Document]:
    if columns.group:
        yield from grouped_reports(contents, columns, options)
        return
    for content in contents:
        if content.tables:
            yield from reports_in(content.tables, columns, content.prefix, options)
        else:
            yield from content.documents


def with_warnings(reports: Iterable[Document], options: TableOptions) -> Iterator[Document]:
    """The reports as they come, and then what shows only in all of them together."""
    counts = Counter[str]()
    for report in warning_of_no_notes(reports) if options.public_only else reports:
        counts[report.id] += 1
        yield report
    if repeated := [key for key, count in counts.items() if count > 1]:
        current_observer().warn(
            f"repeated ids: {listing(repeated, 3)}; "
            f"if the rows are comments of one report, join them with {argument('group_by')}"
        )


@suggesting
def reading_options(
    *,
    text_column: str | Sequence[str] | None = None,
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
    check_texts(sheet=sheet, encoding=encoding, separator=separator, date_order=date_order)
    check_switches(public_only=public_only)
    keys = {
        "id_column": id_column,
        "group_by": group_by,
        "order_by": order_by,
        "author_column": author_column,
    }
    columns = Columns(
        column_names("text_column", text_column), *starmap(_column_name, keys.items())
    )
    if columns.order and not columns.group:
        raise InputError(
            f"{argument('order_by')} sorts the rows of a thread; "
            f"name its column by {argument('group_by')}"
        )
    if columns.author and not (columns.group or columns.text):
        raise InputError(
            f"{argument('author_column')} tells who wrote each row of a thread; "
            f"add {argument('group_by')}"
        )
    if date_order and date_order not in DATE_ORDERS:
        raise InputError(
            f"unknown date order {date_order!r}; give {argument('date_order')} dmy or mdy"
        )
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


def column_names(name: str, columns: Any) -> list[str]:
    """From one name or a list. A dataframe's columns may be named by numbers."""
    listed = [] if columns is None else columns
    listed = (
        list(listed) if isinstance(listed, Iterable) and not isinstance(listed, str) else [listed]
    )
    for column in listed:
        check_type(name, column, str | Integral, "a column's name, or a list of them")
    return list(map(str, listed))


def _column_name(name: str, column: Any) -> str | None:
    check_type(name, column, str | Integral | None, "a column's name")
    return None if column is None else str(column)
