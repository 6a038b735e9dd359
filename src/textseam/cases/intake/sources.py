"""Files of any kind to drafts: reports to split, ready cases, or our own output."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from textseam._core.collector import collector_paused
from textseam._core.errors import InputError
from textseam._core.observer import ignore
from textseam.cases.intake.cells import is_placeholder, with_nested_values
from textseam.cases.intake.draft import NO_ID, Draft, check_ids, fingerprinted, from_report
from textseam.cases.intake.own_output import read_own_output
from textseam.io.limits import STANDARD_INPUT, source_name
from textseam.io.reports import read_reports
from textseam.io.reports.rows import Columns, comments_of, reports_of
from textseam.io.tables.cells import as_key, as_text, join_paragraphs
from textseam.io.tables.columns import choose_id_column
from textseam.io.tables.formats import Source, read_source
from textseam.io.tables.names import names_solution, words_of
from textseam.io.tables.table import Notify, Row, Table, TableOptions, listing
from textseam.io.threads.grouping import join_threads
from textseam.text.document import Document

_JOIN_THREADS = "give --group-by to join the rows of a thread, or --id-column for other ids"


@collector_paused()
def read_cases(
    sources: Sequence[Source],
    *,
    problem_columns: Sequence[str] = (),
    solution_columns: Sequence[str] = (),
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    group_by: str | None = None,
    order_by: str | None = None,
    date_order: str | None = None,
    notify: Notify = ignore,
    **form: Any,
) -> list[Draft]:
    """A draft for each row or file. `form` has the sheet, encoding and separator."""
    columns = Columns(text_columns, id_column, group_by, order_by)
    expected = [*columns.names(), *problem_columns, *solution_columns]
    options = TableOptions(expected=expected, notify=notify, **form)
    if order_by and not group_by:
        raise InputError("--order-by sorts the rows of a thread; name its column by --group-by")
    if (problem_columns or solution_columns) and (text_columns or group_by):
        raise InputError("problem and solution columns need no --text-column or --group-by")
    if group_by:
        return fingerprinted(_threads(sources, columns, date_order, options))
    drafts = []
    for source in sources:
        content = None if os.path.isdir(source) else read_source(source, options)  # noqa: PTH112
        if isinstance(content, Table):
            found = _from_table(content, columns, problem_columns, solution_columns, notify)
            check_ids(found, content.name, _JOIN_THREADS)
        else:
            found = _from_text(source, content, options)
        drafts += fingerprinted(found)
    return drafts


def _threads(
    sources: Sequence[Source], columns: Columns, date_order: str | None, options: TableOptions
) -> Iterator[Draft]:
    comments = []
    for source in sources:
        if not isinstance(table := read_source(source, options), Table):
            raise InputError(f"{source_name(source)}: has no columns; leave out --group-by")
        if table.rows:
            comments += comments_of(table, columns, NO_ID, options.notify)
    return map(from_report, join_threads(comments, date_order, options.notify))


def _from_text(source: Source, text: str | None, options: TableOptions) -> list[Draft]:
    if os.fspath(source) == STANDARD_INPUT:
        reports = [Document(text or "", NO_ID)]
    else:
        reports = read_reports([Path(source)], encoding=options.encoding, notify=options.notify)
    return [replace(from_report(report), has_own_id=False) for report in reports]


def _from_table(
    table: Table, asked: Columns, problems: Sequence[str], solutions: Sequence[str], notify: Notify
) -> list[Draft]:
    if not table.rows:
        notify(f"{table.name}: holds no reports")
        return []
    if asked.text:
        return _reports(table, asked, notify)
    if not (problems or solutions) and (drafts := read_own_output(table, asked.id)):
        if not drafts[0].has_own_id:
            notify(
                f"{table.name}: its ids look made up, so they replace no other case; "
                "if they are real, give --id-column id"
            )
        return drafts
    names = set(map(words_of, table.columns))
    if problems or solutions or {("problem",), ("solution",)} <= names:
        return _ready(table, problems or ["problem"], solutions or ["solution"], asked.id, notify)
    return _reports(table, asked, notify)


def _reports(table: Table, asked: Columns, notify: Notify) -> list[Draft]:
    has_solutions = not asked.text and any(map(names_solution, table.columns))
    advice = "for text that is split already, give --problem-column and --solution-column"
    try:
        reports = reports_of(table, asked, NO_ID, _with_true_ids(notify))
    except InputError as error:
        raise InputError(f"{error}; {advice}" if has_solutions else str(error)) from None
    if has_solutions:
        notify(f"{table.name}: {advice}")
    return list(map(from_report, reports))


def _with_true_ids(notify: Notify) -> Notify:
    return lambda notice: notify(notice.replace("ids from row numbers", "ids from the content"))


def _ready(
    table: Table, problems: Sequence[str], solutions: Sequence[str], id: str | None, notify: Notify
) -> list[Draft]:
    """From a table with columns for the problem and for the solution."""
    problems = [table.find(name, "--problem-column") for name in problems]
    solutions = [table.find(name, "--solution-column") for name in solutions]
    texts = [*problems, *solutions]
    id = table.find(id, "--id-column") if id else choose_id_column(table, texts)
    notify(
        f"{table.name}: problems from {listing(problems)}, solutions from {listing(solutions)}, "
        f"ids from {repr(id) if id else 'the content'}"
    )

    def draft(row: Row) -> Draft:
        cells = {name: as_text(table.value(row, name)) for name in texts}
        problem = join_paragraphs(cells[name] for name in problems).strip()
        fixes = (cells[name] for name in solutions if not is_placeholder(cells[name]))
        solution = join_paragraphs(fixes).strip()
        key = as_key(table.value(row, id)) if id else ""
        metadata = with_nested_values(table.without(row, [*texts, id] if id else texts))
        if list(metadata) == ["metadata"] and isinstance(metadata["metadata"], dict):
            metadata = metadata["metadata"]
        return Draft(key, problem, solution, metadata, has_own_id=bool(key))

    return list(map(draft, table.rows))
