"""How split reports look in each format."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from textseam._core.values import counted
from textseam.io.output.destination import write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Page, badge, card, fields, gauge, passage
from textseam.io.output.table import Table
from textseam.io.output.terminal import Entry, show_entries
from textseam.splitting.result import ROLES, Split


def write_splits(splits: Iterable[Split], path: Path | None) -> None:
    """Write in the format that the path's ending names; without a path, to standard output."""
    write(_SplitViews(splits), path)


def columns_for(roles: Sequence[str]) -> list[str]:
    return ["id", *roles, "confidence", "flags"]


def cells_of(split: Split) -> list[Any]:
    """A split's values for `columns_for` its roles."""
    return [split.id, *map(split.text_of, split.roles), split.confidence, ", ".join(split.flags)]


class _SplitViews:
    """The splits are gone through once. Only a page and a terminal need them all at a time."""

    def __init__(self, splits: Iterable[Split]) -> None:
        rest = iter(splits)
        first = next(rest, None)
        self._splits = chain([first] if first else [], rest)
        self._roles = first.roles if first else ROLES

    def rows(self) -> Iterator[Row]:
        return (split.to_dict() for split in self._splits)

    def table(self) -> Table:
        records = ((cells_of(split), split.metadata) for split in self._splits)
        return Table.of_stream(columns_for(self._roles), records)

    def page(self) -> Page:
        splits = list(self._splits)
        cards = map(self._card, splits)
        return Page("Split reports", _summary(splits), cards, score_name="confidence")

    def show(self, terminal: TextIO) -> None:
        show_entries(list(map(_entry, self._splits)), self._roles, terminal)

    def _card(self, split: Split) -> str:
        badges = "".join(map(badge, split.flags))
        if split.confidence is not None:
            badges += gauge("confidence", split.confidence)
        parts = "".join(
            passage(part.role, part.text, self._roles.index(part.role)) for part in split.parts
        )
        return card(split.id, badges, parts + fields(split.metadata), split.confidence)


def _entry(split: Split) -> Entry:
    notes = [] if split.confidence is None else [f"confidence {split.confidence:.0%}"]
    passages = [(part.role, part.text) for part in split.parts]
    return Entry(split.id, ", ".join([*notes, *split.flags]), passages)


def _summary(splits: Sequence[Split]) -> str:
    confidences = [split.confidence for split in splits if split.confidence is not None]
    facts = [counted(len(splits), "report")]
    if confidences:
        facts.append(f"mean confidence {sum(confidences) / len(confidences):.0%}")
    if unsplit := sum(not split.boundaries for split in splits):
        facts.append(f"{unsplit:,} not split")
    return " · ".join(facts)
