"""A self-contained HTML page of cards, with a text filter and a choice of order."""

import base64
import hashlib
import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import resources
from typing import Any, BinaryIO

from textseam._core.values import as_text, visible

_COLOURS = 5  # as many as page.css has


@dataclass(frozen=True)
class Page:
    """Everything is plain text but `cards`, which come from `card`."""

    title: str
    summary: str
    cards: Iterable[str]
    score_name: str = ""  # what the cards can be sorted by, if anything


def escape(value: Any) -> str:
    """Any value as text that is safe in an element or a quoted attribute."""
    return html.escape(visible(as_text(value)))


def card(title: str, badges: str, body: str, score: float | None = None) -> str:
    """One result. `badges` and `body` are HTML."""
    return (
        f'<article data-score="{escape(score)}">'
        f"<header><h2>{escape(title)}</h2>{badges}</header>{body}</article>\n"
    )


def badge(text: str) -> str:
    return f'<span class="badge">{escape(text)}</span>'


def gauge(name: str, share: float) -> str:
    """A bar and a percentage for a value from 0 to 1."""
    return (
        f'<span class="gauge" title="{escape(name)}" style="--share:{share:.0%}">{share:.0%}</span>'
    )


def passage(label: str, text: str, colour: int, is_brief: bool = False) -> str:
    """A brief one scrolls sooner, and so leaves room for the next."""
    # The label is an attribute, so that filtering for "solution" doesn't match every card.
    return (
        f'<section class="c{colour % _COLOURS}{" brief" * is_brief}" aria-label="{escape(label)}">'
        f'<p dir="auto">{escape(text)}</p></section>'
    )


def fields(values: Mapping[str, Any]) -> str:
    """Names and values in small print; empty values are left out."""
    shown = ((escape(name), escape(value)) for name, value in values.items())
    items = "".join(f'<li data-name="{name}">{value}</li>' for name, value in shown if value)
    return f"<ul>{items}</ul>" if items else ""


def write_page(page: Page | str, stream: BinaryIO) -> None:
    """A string is a page that has a layout of its own, as finished HTML."""
    if isinstance(page, str):
        stream.write(page.encode())
        return
    script = asset("page.js")
    before, after = asset("page.html").split("{cards}")
    opening = before.format(
        title=escape(page.title),
        summary=escape(page.summary),
        score_name=escape(page.score_name),
        order_state="" if page.score_name else "hidden",
        style=asset("page.css"),
        script_digest=digest_of(script),
    )
    stream.write(opening.encode())
    stream.writelines(markup.encode() for markup in page.cards)
    stream.write(after.format(script=script).encode())


def digest_of(script: str) -> str:
    """What lets a script, and no other, run under a page's security policy."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def asset(name: str) -> str:
    return resources.files("textseam.io.output").joinpath(name).read_text(encoding="utf-8")
