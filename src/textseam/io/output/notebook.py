"""How results look in a notebook."""

from collections.abc import Iterable
from typing import Any, TypeVar

from textseam.io.output.page import macros_of

Result = TypeVar("Result")

_TEMPLATE = "io/output/notebook.html"
_SHOWN_RESULTS = 20


class Results(list[Result]):
    """A list, whose first items a notebook shows as cards."""

    def _repr_html_(self) -> str | None:
        shown: list[Any] = self[:_SHOWN_RESULTS]
        if not (shown and all(hasattr(item, "_repr_html_") for item in shown)):
            return None
        cards = [item._repr_html_() for item in shown]
        return str(macros_of(_TEMPLATE).listing(cards, hidden=len(self) - len(shown)))


def card(title: str, notes: Iterable[str], passages: Iterable[tuple[str, str]]) -> str:
    """One result as HTML. All arguments are plain text; a passage is a label and its text."""
    return str(macros_of(_TEMPLATE).card(title, notes, passages))
