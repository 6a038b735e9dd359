"""How split reports look in each format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from textseam._core.values import counted
from textseam.io.output.destination import write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Page
from textseam.io.output.table import Record, Table
from textseam.io.output.terminal import Entry, show_entries
from textseam.io.output.thread import fold_of, shortened, source_of_fix
from textseam.io.reports.ids import looks_made_up
from textseam.io.threads.transcript import transcript_of
from textseam.splitting.result import FIX, ROLES, Split, fix_message_of, passages_of


def write_splits(splits: Iterable[Split], path: Path | None) -> None:
    """Write in the format that the path's ending names; without a path, to standard output."""
    write(_SplitViews(splits), path)


def columns_for(roles: Sequence[str], has_threads: bool) -> list[str]:
    if not has_threads:
        return ["id", *roles, "confidence", "flags"]
    return ["id", roles[0], FIX, "solved", *roles[1:], "confidence", "flags", "thread"]


def cells_of(split: Split, has_threads: bool) -> list[Any]:
    """A split's values for `columns_for` its roles."""
    later, flags = map(split.text_of, split.roles[1:]), ", ".join(split.flags)
    if not has_threads:
        return [split.id, split.problem, *later, split.confidence, flags]
    thread = transcript_of(split.messages, fix_message_of(split))
    fix = split.fix_text, split.solved
    return [split.id, split.problem, *fix, *later, split.confidence, flags, thread]


class _SplitViews:
    """The splits are gone through once. Only a page and a terminal need them all at a time."""

    def __init__(self, splits: Iterable[Split]) -> None:
        rest = iter(splits)
        first = next(rest, None)
        self._splits = chain([first] if first else [], rest)
        self._roles = first.roles if first else ROLES
        self._has_threads = self._has_doubtful_ids = False

    def rows(self) -> Iterator[Row]:
        return (split.to_dict() for split in self._splits)

    def table(self) -> Table:
        """Which columns it needs is known only after the last row."""
        own = columns_for(self._roles, has_threads=True)
        table = Table.of_stream([*own, "made_up_id"], map(self._record, self._splits))
        of_threads = 2, 3, len(own) - 1
        kept = [place for place in range(len(own)) if self._has_threads or place not in of_threads]
        kept += range(len(own) + 1, len(table.header))
        table = table.select([*kept, len(own)] if self._has_doubtful_ids else kept)
        is_folded = self._has_threads and len(self._roles) == 2
        return replace(table, folded=(self._roles[-1], "thread")) if is_folded else table

    def page(self) -> Page:
        splits = list(self._splits)
        cards = (
            (
                split,
                _notes(split),
                passages_of(split),
                fold_of(split.messages, fix_message_of(split)),
            )
            for split in splits
        )
        colours = self._colours(splits)
        return Page("splitting/page.html", summary=_summary(splits), cards=cards, colours=colours)

    def show(self, terminal: TextIO) -> None:
        splits = list(self._splits)
        show_entries(list(map(_entry, splits)), self._colours(splits), terminal)

    def _record(self, split: Split) -> Record:
        self._has_threads |= bool(split.messages)
        self._has_doubtful_ids |= split.made_up_id or looks_made_up(split.id)
        return [*cells_of(split, has_threads=True), split.made_up_id], split.metadata

    def _colours(self, splits: Sequence[Split]) -> dict[str, int]:
        """By label. A thread's fix looks like the last part."""
        of_fix = {FIX: len(self._roles) - 1} if any(split.messages for split in splits) else {}
        return of_fix | {role: place for place, role in enumerate(self._roles)}


def _notes(split: Split) -> list[str]:
    return [f"solved {split.solved:.0%}", *split.flags] if split.messages else list(split.flags)


def _entry(split: Split) -> Entry:
    notes = [] if split.confidence is None else [f"confidence {split.confidence:.0%}"]
    notes += _notes(split)
    passages = passages_of(split)
    if split.messages:
        notes.append(source_of_fix(split.messages, fix_message_of(split)))
        passages[:1] = [(label, shortened(text)) for label, text in passages[:1]]
    return Entry(split.id, ", ".join(notes), passages)


def _summary(splits: Sequence[Split]) -> str:
    confidences = [split.confidence for split in splits if split.confidence is not None]
    facts = [counted(len(splits), "report")]
    if confidences:
        facts.append(f"mean confidence {sum(confidences) / len(confidences):.0%}")
    if unsolved := sum(not split.fix for split in splits):
        has_threads = any(split.messages for split in splits)
        facts.append(f"{unsolved:,} {'without a fix' if has_threads else 'not split'}")
    return " · ".join(facts)
