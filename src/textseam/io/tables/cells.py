"""The text of a cell, which in JSON may be of any type."""

import json
from collections.abc import Iterable
from typing import Any

from textseam.io.tables.html_cells import plain_text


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
    if isinstance(value, dict) and value.get("type") == "doc":
        return _rich_text(value)
    return as_key(value)


def join_paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def _rich_text(node: Any) -> str:
    """Atlassian's document format: a tree of blocks, with text at its leaves."""
    if not isinstance(node, dict):
        return ""
    if not isinstance(children := node.get("content"), list):
        labelled = attributes if isinstance(attributes := node.get("attrs"), dict) else {}
        text = node.get("text") or labelled.get("text") or labelled.get("url") or ""
        return "\n" if node.get("type") == "hardBreak" else str(text)
    if node.get("type") in ("paragraph", "heading", "codeBlock"):
        return "".join(map(_rich_text, children))
    return join_paragraphs(map(_rich_text, children))
