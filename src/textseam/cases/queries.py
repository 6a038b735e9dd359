"""A queue of new reports as queries."""

from typing import Any

from textseam._core.observer import current_observer
from textseam.io.inputs import reports_from
from textseam.io.items import file_named_by, refuse_file_name
from textseam.io.tables.table import listing
from textseam.text.redaction.redactor import Redactor
from textseam.text.redaction.sharing import Sharing


def queries_from(
    reports: Any, sharing: Sharing, **reading: Any
) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """Each one's id and text; and by those ids, the texts as they may be shown."""
    refuse_file_name(file_named_by(reports, may_be_absent=True), "text")
    asked, shown, empty = [], {}, []
    for report in reports_from(reports, **reading):
        id, text = report.id, next((m.text for m in report.messages if m.text), report.text)
        if not text.strip():
            empty.append(id)
            continue
        redactor = sharing.redact and Redactor([report.text], report.messages, report.metadata)
        id = redactor.id(id) if redactor else id
        asked.append((id, text))
        shown[id] = redactor.text(text) if redactor else text
    if empty:
        current_observer().warn(f"queries without text are left out: {listing(empty, 5)}")
    return asked, shown
