"""The trackers whose exports are read as they are. Another one is a module and a line here."""

from collections.abc import Iterable
from typing import Protocol

from textseam.io.tables.json_rows import table_of
from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads import discourse, github, jira, jira_csv, listed, servicenow, zendesk
from textseam.io.threads.records import records_at
from textseam.io.threads.thread import Thread


class Adapter(Protocol):
    def recognizes(self, row: Row) -> bool: ...

    def threads(self, table: Table, options: TableOptions) -> Iterable[Thread]:
        """One for each row, even if it lacks the fields by which the others were recognized."""


# The first that fits is taken, so the general layout comes last.
ADAPTERS: dict[str, Adapter] = {
    "Jira issues": jira,
    "Jira issues with comment columns": jira_csv,
    "Discourse topics": discourse,
    "GitHub issues": github,
    "Zendesk tickets": zendesk,
    "ServiceNow records": servicenow,
    "threads": listed,
}
_PAGE_LISTS = "issues", "tickets", "result"


def layout_of(table: Table) -> str | None:
    """The name of the adapter for a table, if it is an export of threads."""
    fitting = (
        name for name, adapter in ADAPTERS.items() if any(map(adapter.recognizes, table.rows))
    )
    return next(fitting, None)


def adapter_for(row: Row) -> Adapter | None:
    return next((adapter for adapter in ADAPTERS.values() if adapter.recognizes(row)), None)


def unpaged(table: Table) -> Table:
    """The tickets of a table whose rows are the pages that an API gave."""
    key = next((key for key in _PAGE_LISTS if key in table.columns), "")
    pages = [records_at(row, key) for row in table.rows] if key else []
    tickets = [ticket for page in pages for ticket in page]
    if not any(map(adapter_for, tickets)):
        return table
    return table_of(tickets, range(1, len(tickets) + 1), table.name, "item")
