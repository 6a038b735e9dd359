"""How link targets look in each format."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from textseam._core.atomic import replacing
from textseam.io.output.destination import check_destination, write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Page
from textseam.io.output.table import Table
from textseam.io.output.terminal import Entry, show_entries
from textseam.linking.result import Linked, Target
from textseam.linking.views.page import handbook
from textseam.linking.views.turtle import turtle
from textseam.segmenting.views import COLUMNS, cells_of, heading_path, whereabouts

_TURTLE = ".ttl"


def check_links_destination(path: Path | None) -> None:
    check_destination(path, also=[_TURTLE])


def write_links(linked: Linked, path: Path | None) -> None:
    if path and path.suffix.lower() == _TURTLE:
        with replacing(path) as stream:
            stream.write(turtle(linked).encode(errors="replace"))
    else:
        write(_LinkViews(linked), path)


class _LinkViews:
    def __init__(self, linked: Linked) -> None:
        self._linked = linked
        self._targets = linked.targets

    def rows(self) -> Iterator[Row]:
        return (target.to_dict() for target in self._targets)

    def table(self) -> Table:
        own = ["topic", "label", "rank", "score", "weak"]
        own += [key for key in ("url", "verdict") if any(getattr(t, key) for t in self._targets)]
        rows = [[*(getattr(t, key) for key in own), *cells_of(t)] for t in self._targets]
        return Table([*own, *COLUMNS], rows).with_metadata([t.metadata for t in self._targets])

    def page(self) -> Page:
        return handbook(self._linked)

    def show(self, terminal: TextIO) -> None:
        show_entries(map(_entry, self._targets), {"": 0}, terminal)


def _entry(target: Target) -> Entry:
    notes = whereabouts(target), heading_path(target), target.verdict, target.url
    title = f"{target.label} ({target.rank}{', weak' if target.weak else ''})"
    return Entry(title, " · ".join(filter(None, notes)), [("", target.text)])
