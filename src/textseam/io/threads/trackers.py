"""The trackers whose exports are read as they are. Another one is a module and a line here."""

from collections.abc import Iterable
from typing import Protocol

from textseam.io.tables.table import Row, Table, TableOptions
from textseam.io.threads import discourse, github, jira, jira_csv, listed, servicenow, zendesk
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


def layout_of(table: Table) -> str | None:
    """The name of the adapter for a table, if it is an export of threads."""
    fitting = (
        name for name, adapter in ADAPTERS.items() if any(map(adapter.recognizes, table.rows))
    )
    return next(fitting, None)
