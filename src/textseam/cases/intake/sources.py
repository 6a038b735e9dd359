"""Files of any kind to drafts: reports to split, ready cases, or our own output."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from textseam._core.checks import check_keywords, keywords_of
from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.cases.intake.cells import is_placeholder, with_nested_values
from textseam.cases.intake.draft import (
    Draft,
    check_ids,
    fingerprinted,
    from_report,
    without_private_notes,
)
from textseam.cases.intake.own_output import read_own_output
from textseam.io.inputs import REPORT_OPTIONS, contents_in
from textseam.io.reports.contents import Content
from textseam.io.reports.reading import column_names, grouped_reports, reading_options
from textseam.io.reports.rows import Columns, reports_in
from textseam.io.sources import Source
from textseam.io.tables.cells import as_key, as_text, join_paragraphs
from textseam.io.tables.columns import choose_id_column
from textseam.io.tables.names import names_solution, words_of
from textseam.io.tables.table import Row, Table, TableOptions, joined, listing
from textseam.io.threads.privacy import warning_of_no_notes
from textseam.io.threads.trackers import layout_of
from textseam.text.document import Document


class CaseReader:
    """Its keywords are those of `reading_options`, and two for text that is split already."""

    def __init__(
        self, *, problem_column: Any = None, solution_column: Any = None, **reading: Any
    ) -> None:
        check_keywords(reading, [*REPORT_OPTIONS, *keywords_of(CaseReader)])
        self.columns, options = reading_options(**reading)
        self._problems = column_names("problem_column", problem_column)
        self._solutions = column_names("solution_column", solution_column)
        ready = [*self._problems, *self._solutions]
        if ready and (self.columns.text or self.columns.group):
            raise InputError(
                "problem and solution columns need no "
                f"{argument('text_column')} or {argument('group_by')}"
            )
        expected = [*options.expected, *ready]
        self.options = replace(options, expected=expected, made_up_ids="the content")

    def read(self, source: list[Source] | Table) -> list[Draft]:
        """A draft for each row, thread or file."""
        drafts = self._drafts(contents_in(source, self.options))
        if self.options.public_only:
            threads = (one.report or Document("", messages=tuple(one.messages)) for one in drafts)
            list(warning_of_no_notes(threads))
        return drafts

    def _drafts(self, contents: Iterable[Content]) -> list[Draft]:
        if self.columns.group:
            threads = grouped_reports(contents, self.columns, self.options)
            return fingerprinted(map(from_report, threads))
        drafts = []
        for found in map(self._drafts_in, contents):
            is_public = self.options.public_only
            drafts += fingerprinted(map(without_private_notes, found) if is_public else found)
        return drafts

    def _drafts_in(self, content: Content) -> list[Draft]:
        if content.tables is None:
            return [
                from_report(one, may_keep_id=not one.id.isdecimal()) for one in content.documents
            ]
        if not (tables := list(content.tables)):
            return []
        table = joined(tables)
        found = _from_table(table, self.columns, self._problems, self._solutions, self.options)
        remedy = (
            f"give {argument('group_by')} to join the rows of a thread, "
            f"or {argument('id_column')} for other ids"
        )
        check_ids(found, table.name, remedy)
        return found


def _from_table(
    table: Table,
    asked: Columns,
    problems: Sequence[str],
    solutions: Sequence[str],
    options: TableOptions,
) -> list[Draft]:
    if asked.text:
        return _reports(table, asked, options)
    if not (problems or solutions) and (drafts := read_own_output(table, asked.id)):
        if not all(draft.has_own_id for draft in drafts):
            current_observer().notice(
                f"{table.name}: its ids are made up, or look so, and replace no other case; "
                f"if they are real, give {argument('id_column', 'id')}"
            )
        return drafts
    names = set(map(words_of, table.columns))
    if problems or solutions or {("problem",), ("solution",)} <= names:
        return _ready(table, problems or ["problem"], solutions or ["solution"], asked.id)
    return _reports(table, asked, options)


def _reports(table: Table, asked: Columns, options: TableOptions) -> list[Draft]:
    has_solutions = not asked.text and any(map(names_solution, table.columns))
    has_solutions = has_solutions and not layout_of(table)
    advice = (
        "for text that is split already, "
        f"give {argument('problem_column')} and {argument('solution_column')}"
    )
    try:
        reports = list(reports_in([table], asked, "", options))
    except InputError as error:
        raise InputError(f"{error}; {advice}" if has_solutions else str(error)) from None
    if has_solutions:
        current_observer().notice(f"{table.name}: {advice}")
    return list(map(from_report, reports))


def _ready(
    table: Table, problems: Sequence[str], solutions: Sequence[str], id: str | None
) -> list[Draft]:
    """From a table with columns for the problem and for the solution."""
    problems = [table.find(name, "problem_column") for name in problems]
    solutions = [table.find(name, "solution_column") for name in solutions]
    texts = [*problems, *solutions]
    id = table.find(id, "id_column") if id else choose_id_column(table, texts)
    current_observer().notice(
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
