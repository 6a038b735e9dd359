"""How segments look in each format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, TextIO

from textseam._core.values import counted
from textseam.io.output.destination import check_destination, write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Page
from textseam.io.output.table import Table
from textseam.io.output.terminal import Entry, show_entries
from textseam.io.rendering import title_html
from textseam.segmenting import chapters
from textseam.segmenting.page import REASONS, pieces_of
from textseam.segmenting.result import Segment, Segmented

COLUMNS = ["document", "id", "index", "start", "end", "headings", "keywords", "source", "text"]


def check_segments_destination(path: Path | None) -> None:
    check_destination(path, also=[chapters.ENDING])


def write_segments(results: Iterable[Segmented], path: Path | None) -> None:
    if path and path.suffix.lower() == chapters.ENDING:
        chapters.write_chapters(results, path)
    else:
        write(_SegmentViews(results), path)


def cells_of(segment: Segment) -> list[str | int]:
    """A segment's values for `COLUMNS`."""
    return [
        *(segment.document, segment.id, segment.index, segment.start, segment.end),
        *(heading_path(segment), ", ".join(segment.keywords), place(segment.source), segment.text),
    ]


def chunk_columns(with_headings: bool) -> list[str]:
    """The attributes that follow `COLUMNS` in a table of segments."""
    return [*["text_with_headings"] * with_headings, "cut_reason", "content_hash"]


def heading_path(segment: Segment) -> str:
    return " > ".join(segment.headings)


def place(source: Mapping[str, str | int]) -> str:
    """As in "intro.tex, line 7–12", or "intro.tex, line 7 – proofs.tex, line 3"."""
    start = {kind: at for kind, at in source.items() if not kind.startswith("end_")}
    end = {kind: source.get(f"end_{kind}", at) for kind, at in start.items()}
    if "end_file" in source:
        return f"{place(start)} – {place(end)}"
    ranges = {kind: at if at == end[kind] else f"{at}–{end[kind]}" for kind, at in start.items()}
    return ", ".join(str(at) if kind == "file" else f"{kind} {at}" for kind, at in ranges.items())


def whereabouts(segment: Segment) -> str:
    named = [] if "file" in segment.source else [segment.document]
    return ", ".join(filter(None, [*named, place(segment.source)]))


class _SegmentViews:
    """The results are gone through once. Only a page and a terminal need them all at a time."""

    def __init__(self, results: Iterable[Segmented]) -> None:
        self._results = results
        self._segments = (segment for result in results for segment in result.segments)

    def rows(self) -> Iterator[Row]:
        return (segment.to_dict() for segment in self._segments)

    def table(self) -> Table:
        first = next(self._segments, None)
        extra = chunk_columns(bool(first and first.text_with_headings))
        records = (
            ([*cells_of(segment), *attrgetter(*extra)(segment)], segment.metadata)
            for segment in chain([first] if first else [], self._segments)
        )
        return Table.of_stream([*COLUMNS, *extra], records)

    def page(self) -> Page:
        results = list(self._results)
        title = results[0].name if len(results) == 1 else "Segments"
        values = {"summary": _summary(results), "cards": _cards(results), "reasons": REASONS}
        return Page("segmenting/page.html", title=title, **values)

    def show(self, terminal: TextIO) -> None:
        show_entries(list(map(_entry, self._segments)), {"": 0}, terminal)


def _title(segment: Segment) -> str:
    return f"{segment.index + 1}. {heading_path(segment)}"


def _entry(segment: Segment) -> Entry:
    reason = "" if segment.cut_reason in ("", "start") else f"cut: {segment.cut_reason}"
    note = " · ".join(filter(None, [whereabouts(segment), reason, ", ".join(segment.keywords)]))
    return Entry(_title(segment), note, [("", segment.text)])


def _summary(results: Sequence[Segmented]) -> str:
    summary = counted(sum(len(result.segments) for result in results), "segment")
    if not (curved := next((result for result in results if result.gaps), None)):
        return summary
    summary += f". The curve shows {curved.measure}. It dips to the left at a seam"
    has_line = curved.threshold is not None
    return summary + (", and past the dashed line the method would cut." if has_line else ".")


def _cards(results: Iterable[Segmented]) -> Iterator[tuple[Any, ...]]:
    for segment, pieces in chain.from_iterable(map(pieces_of, results)):
        details = {"in": whereabouts(segment), **segment.metadata}
        yield title_html(_title(segment)), segment, pieces, details
