"""Where a passage can be opened, once its document is published."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from textseam._core.errors import InputError
from textseam.linking.fragments import Fragments
from textseam.segmenting.layout import Layout
from textseam.text.document import Block, Span

_LONGEST_ANCHOR = 300  # characters; every target below an anchor repeats it
_OTHER_SCHEME = re.compile(r"(?!https?:|file:)[^/]*:", re.IGNORECASE)
_PAGE = re.compile(r"[^/]/[^/]+\.(?:html?|md|pdf|txt|php)$", re.IGNORECASE)


def check_base_url(base_url: str) -> None:
    if _OTHER_SCHEME.match(base_url) or "#" in base_url:
        raise InputError(f"{base_url!r:.80} is no base URL: give https://host/folder/, without a #")


def pages_of(names: Sequence[str], base_url: str) -> list[str]:
    """Each document's address: its path below the folder that they share, put into the URL."""
    base_url = _quoted(base_url, safe=":/?&=%@+,;~[]{}")
    if "{path}" not in base_url and "{stem}" not in base_url:
        is_whole = len(names) == 1 and _PAGE.search(base_url)
        base_url = base_url if is_whole else base_url.rstrip("/") + "/{path}"
    paths = [Path(os.path.abspath(name)).parts for name in names]  # noqa: PTH100
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    below = [PurePosixPath(*parts[shared:]) for parts in paths]
    return [
        base_url.replace("{path}", _quoted(str(path))).replace(
            "{stem}", _quoted(str(path).removesuffix(path.suffix))
        )
        for path in below
    ]


class Addresses:
    """Those of the passages of one document."""

    def __init__(self, page: str, layout: Layout) -> None:
        self._page, self._layout, self._fragments = page, layout, Fragments(layout)

    def of(self, span: Span) -> str:
        """A PDF's page; or else some of its words, with an anchor for browsers that miss them."""
        blocks = self._layout.blocks_in(span)
        if blocks and (number := blocks[0].source_at(span.start).get("page")):
            return f"{self._page}#page={number}"
        before = reversed(self._layout.blocks_in(Span(0, span.start + 1)))
        fragment = _quoted(next(filter(None, map(_anchor, before)), ""))
        has_own_anchor = blocks and _anchor(blocks[0]) and blocks[0].start == span.start
        if not has_own_anchor and (directive := self._fragments.directive(span)):
            fragment += f":~:{directive}"
        return f"{self._page}#{fragment}" if fragment else self._page


def _anchor(block: Block) -> str:
    return block.anchor if len(block.anchor) <= _LONGEST_ANCHOR else ""


def _quoted(text: str, safe: str = "/") -> str:
    return quote(text, safe, errors="replace")
