"""HTML from Jinja2 templates, which are named by their path in the package."""

import base64
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any, BinaryIO

from textseam._core.values import as_text, visible

if TYPE_CHECKING:
    from jinja2 import Environment

Figures = tuple[str, Sequence[str], Mapping[str, Any]]  # a name, badges, and figures by label

_PIECES_PER_WRITE = 100


class Page:
    """A template and its values. Those may be iterators, since a page is written as it is made."""

    def __init__(self, template: str, **values: Any) -> None:
        self._template, self._values = template, values

    def write(self, stream: BinaryIO) -> None:
        pieces = _environment().get_template(self._template).stream(self._values)
        pieces.enable_buffering(_PIECES_PER_WRITE)
        pieces.dump(stream, "utf-8")


def page_of_figures(title: str, summary: str, cards: Iterable[Figures]) -> Page:
    return Page("io/output/figures.html", title=title, summary=summary, cards=cards)


def macros_of(template: str) -> Any:
    """A template's macros, as functions that return HTML."""
    return _environment().get_template(template).module


@cache
def _environment() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("textseam", "."),
        autoescape=True,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(as_text=as_text, source=_source, digest=_digest)
    return environment


def _printable(value: Any) -> Any:
    """Runs before escaping, which lets control characters and lone surrogates through."""
    if isinstance(value, str) and value.isprintable():  # most are, and it is quick to tell
        return value
    return value if hasattr(value, "__html__") else visible(as_text(value))


def _source(path: str) -> str:
    return resources.files("textseam").joinpath(path).read_text(encoding="utf-8")


def _digest(script: str) -> str:
    """What lets a script, and no other, run under a page's security policy."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
