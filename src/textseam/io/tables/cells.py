"""The text of a cell, which in JSON may be of any type."""

import json
import re
from collections.abc import Iterable
from typing import Any

from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.rich_text import is_rich_text, rich_text

_HTML_START = re.compile(r"\s*<(?:!doctype|html|body|p|div|blockquote|[ou]l|h\d)[\s>]", re.I)


def as_key(value: Any) -> str:
    """A cell as an id, or as something to sort by."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float) and value.is_integer():  # pandas writes 7.0 in a column with gaps
        return str(int(value))
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def as_text(value: Any) -> str:
    """A cell as the text of a report."""
    if isinstance(value, str):
        return plain_text(value)
    if isinstance(value, list):
        return join_paragraphs(map(as_text, value))
    if is_rich_text(value):
        return rich_text(value)
    return as_key(value)


def as_message(value: Any) -> str:
    """A cell as the text of a message. Tags in it are quoted code, unless all of it is HTML."""
    if isinstance(value, str):
        return plain_text(value, marked=True) if _HTML_START.match(value) else value
    return rich_text(value, marked=True) if is_rich_text(value) else as_text(value)


def join_paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text for text in texts if text.strip())
