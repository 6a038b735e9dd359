"""The text of a cell, which in JSON may be of any type."""

import json
import re
from collections.abc import Iterable
from typing import Any

from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.marks import fenced, quoted

_HTML_START = re.compile(r"\s*<(?:!doctype|html|body|p|div|blockquote|[ou]l|h\d)[\s>]", re.I)
_RICH_MARKS = {"codeBlock": fenced, "blockquote": quoted, "listItem": "- {}".format}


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
    if _is_rich_text(value):
        return _rich_text(value)
    return as_key(value)


def as_message(value: Any) -> str:
    """A cell as the text of a message. Tags in it are quoted code, unless all of it is HTML."""
    if isinstance(value, str):
        return plain_text(value, marked=True) if _HTML_START.match(value) else value
    return _rich_text(value, marked=True) if _is_rich_text(value) else as_text(value)


def join_paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def _is_rich_text(value: Any) -> bool:
    return isinstance(value, dict) and value.get("type") == "doc"


def _rich_text(node: Any, marked: bool = False) -> str:
    """Atlassian's document format: a tree of blocks, with text at its leaves."""
    if not isinstance(node, dict):
        return ""
    if not isinstance(children := node.get("content"), list):
        labelled = attributes if isinstance(attributes := node.get("attrs"), dict) else {}
        text = node.get("text") or labelled.get("text") or labelled.get("url") or ""
        return "\n" if node.get("type") == "hardBreak" else str(text)
    kind, texts = str(node.get("type")), [_rich_text(child, marked) for child in children]
    is_inline = kind in ("paragraph", "heading", "codeBlock")
    text = "".join(texts) if is_inline else join_paragraphs(texts)
    return _RICH_MARKS[kind](text) if marked and kind in _RICH_MARKS else text
