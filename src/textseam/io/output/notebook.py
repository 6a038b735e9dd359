"""How results look in a notebook. Styles are inline, and suit light and dark themes."""

from collections.abc import Iterable
from typing import Any, TypeVar

from textseam.io.output.page import escape

Result = TypeVar("Result")

_SHOWN_RESULTS = 20
_SHOWN_CHARACTERS = 2000
_COLOURS = "#d9822b", "#2e9e6b", "#3b82c4", "#9b6bcc", "#c94f7c"
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # or text between two prices is set as mathematics


class Results(list[Result]):
    """A list, whose first items a notebook shows as cards."""

    def _repr_html_(self) -> str | None:
        shown: list[Any] = self[:_SHOWN_RESULTS]
        if not (shown and all(hasattr(item, "_repr_html_") for item in shown)):
            return None
        rest = f"<p>… and {len(self) - len(shown):,} more</p>" if len(self) > len(shown) else ""
        return "".join(item._repr_html_() for item in shown) + rest


def card(title: str, notes: Iterable[str], passages: Iterable[tuple[str, str]]) -> str:
    """One result as HTML. All arguments are plain text; a passage is a label and its text."""
    body = "".join(_passage(*passage, place) for place, passage in enumerate(passages))
    return (
        f'<div class="{_NO_FORMULAS}" style="margin:0 0 1em;max-width:60em;text-align:left">'
        f"<b>{escape(title)}</b> {_faint(' · '.join(filter(None, notes)))}{body}</div>"
    )


def _passage(label: str, text: str, place: int) -> str:
    hidden = len(text) - _SHOWN_CHARACTERS
    rest = _faint(f" … and {hidden:,} more characters") if hidden > 0 else ""
    border = f"border-left:3px solid {_COLOURS[place % len(_COLOURS)]}"
    return (
        f'<div style="{border};margin-top:.3em;padding-left:.7em">{_faint(label)}'
        f'<div dir="auto" style="white-space:pre-wrap">{escape(text[:_SHOWN_CHARACTERS])}{rest}'
        "</div></div>"
    )


def _faint(text: str) -> str:
    return f'<small style="opacity:.7">{escape(text)}</small>' if text else ""
