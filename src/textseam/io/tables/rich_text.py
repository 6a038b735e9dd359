"""Atlassian's document format: a tree of blocks, with text at its leaves."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from textseam.io.tables.marks import fenced, quoted

_INLINE = "paragraph", "heading", "codeBlock"


def _paragraphs(texts: list[str]) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def _items(texts: list[str], marker: Callable[[int], str]) -> str:
    items = (text.replace("\n\n", "\n").replace("\n", "\n   ") for text in texts)
    return "\n".join(f"{marker(number)} {text}" for number, text in enumerate(items, 1))


_MARKED: dict[str, Callable[[list[str]], str]] = {
    "codeBlock": lambda texts: fenced("".join(texts)),
    "blockquote": lambda texts: quoted(_paragraphs(texts)),
    "bulletList": lambda texts: _items(texts, lambda number: "-"),
    "orderedList": lambda texts: _items(texts, "{}.".format),
    "tableRow": " | ".join,
    "table": "\n".join,
}


def is_rich_text(value: Any) -> bool:
    return isinstance(value, dict) and value.get("type") == "doc"


def rich_text(node: Any, marked: bool = False) -> str:
    """`marked` keeps quotations, code, lists, tables, dates and the targets of links."""
    if not isinstance(node, dict):
        return ""
    kind, attributes = str(node.get("type")), _attributes(node)
    if not isinstance(children := node.get("content"), list):
        text = str(node.get("text") or attributes.get("text") or attributes.get("url") or "")
        return "\n" if kind == "hardBreak" else _marked_leaf(node, text) if marked else text
    texts = [rich_text(child, marked) for child in children]
    if marked and kind in _MARKED:
        return _MARKED[kind](texts)
    title = str(attributes.get("title") or "") if marked else ""
    return "".join(texts) if kind in _INLINE else _paragraphs([title, *texts])


def _attributes(node: Any) -> dict[str, Any]:
    attributes = node.get("attrs") if isinstance(node, dict) else None
    return attributes if isinstance(attributes, dict) else {}


def _marked_leaf(node: dict[str, Any], text: str) -> str:
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        return str(datetime.fromtimestamp(int(_attributes(node)["timestamp"]) / 1000, UTC).date())
    marks = node["marks"] if isinstance(node.get("marks"), list) else []
    link = next(filter(None, (_attributes(mark).get("href") for mark in marks)), text)
    return text if link == text else f"{text} ({link})"
