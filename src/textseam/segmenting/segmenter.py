"""Cut long documents into topic segments."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

import numpy as np

from textseam._core.checks import check_whole
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam._core.registry import make_method
from textseam._core.workers import ALONE, Workers, start_workers
from textseam.io.documents import parse_text, read_documents
from textseam.io.inputs import Texts, documents_from
from textseam.io.output.notebook import Results
from textseam.io.reports.rows import Columns, rows_in
from textseam.io.tables.parquet import PARQUET_ENDING, parquet_tables
from textseam.io.tables.table import TableOptions
from textseam.segmenting.assemble import assemble
from textseam.segmenting.layout import Layout, UnitKind
from textseam.segmenting.method import Units
from textseam.segmenting.methods import METHODS
from textseam.segmenting.result import Segment, Segmented
from textseam.segmenting.sizes import Measure, Ruler, Sizes
from textseam.text.batches import batches
from textseam.text.document import Document
from textseam.text.encoder import Encoder, choose_encoder
from textseam.text.encoder.hub import DEFAULT_MODEL
from textseam.text.encoder.tokens import load_tokenizer
from textseam.text.languages import detect_language, language_code

_BATCH_CHARACTERS = 2_000_000  # small documents are encoded together, in fuller batches
_TASK_CHARACTERS = 200_000  # less for workers, so that a few books keep them all busy


def segment(
    documents: Texts,
    *,
    method: str = "auto",
    segments: int | None = None,
    granularity: float | None = None,
    min_chars: int = 0,
    max_chars: int | None = None,
    max_tokens: int | None = None,
    tokenizer: str | Measure | None = None,
    overlap: int = 0,
    with_headings: bool = False,
    unit: UnitKind = "auto",
    encoder: str = "auto",
    language: str | None = None,
    format: str | None = None,
    jobs: int = 1,
    **options: Any,
) -> list[Segment]:
    """The topic segments of one document or of many, in order.

    A document is a string, a `Path` (of a folder too), or a row with `text` or `sentences`.
    `segments` asks for that many in each; `granularity` runs from 0 (few) to 1 (many).
    `max_chars` and `max_tokens` always hold. `tokenizer` is a model's name, a file, or a function
    that counts a text's tokens. `jobs` is the number of processes. `options` go to the method.
    """
    sizes = sizes_for(max_chars, max_tokens, tokenizer, overlap, with_headings)
    segmenter = Segmenter(
        method, options, sizes, segments, granularity, min_chars, unit, encoder, language
    )
    with start_workers(jobs) as workers:
        results = segmenter.run(as_documents(documents, format), workers)
        return Results(segment for result in results for segment in result.segments)


def as_documents(documents: Texts, format: str | None) -> Iterator[Document]:
    read = partial(read_source, format=format)
    return documents_from(documents, read, partial(parse_text, format=format))


def read_source(
    source: str | os.PathLike[str], format: str | None, encoding: str | None = None
) -> Iterator[Document]:
    """The documents of a file or folder. Each row of a Parquet table is one."""
    if Path(source).suffix.lower() != PARQUET_ENDING:
        yield from read_documents([source], format=format, encoding=encoding)
        return
    tables = (table for table in parquet_tables(Path(source)) if table.rows)
    for row in rows_in(tables, Columns(), "", TableOptions()):
        parsed = parse_text(row.text, format or "text") if row.sentences is None else row
        yield replace(row, text=parsed.text, blocks=parsed.blocks)


def sizes_for(
    max_chars: int | None,
    max_tokens: int | None,
    tokenizer: str | Measure | None,
    overlap: int,
    with_headings: bool,
) -> Sizes:
    _check_numbers(1, max_chars=max_chars, max_tokens=max_tokens)
    _check_numbers(0, overlap=overlap)
    if (cap := max_tokens or max_chars) and overlap >= cap:
        raise InputError(f"an overlap of {overlap} leaves no room in a cap of {cap}: lower it")
    if not max_tokens:
        if tokenizer:
            raise InputError("a tokenizer only counts for max_tokens: give that too")
        return Sizes(max_chars, None, len, overlap, with_headings)
    if not callable(tokenizer):
        load_tokenizer(model := tokenizer or DEFAULT_MODEL)  # a wrong name fails now
        tokenizer = partial(_count_tokens, model)
    return Sizes(max_chars, max_tokens, tokenizer, overlap, with_headings)


def _count_tokens(model: str, text: str) -> int:
    """By the tokenizer's name, which can be sent to a worker."""
    return load_tokenizer(model).count(text)


@dataclass
class Segmenter:
    """The settings of `segment`, checked once and applied to a stream of documents."""

    method: str = "auto"
    options: Mapping[str, Any] = field(default_factory=dict)
    sizes: Sizes = field(default_factory=Sizes)
    count: int | None = None
    granularity: float | None = None
    min_chars: int = 0
    unit: UnitKind = "auto"
    encoder: str = "auto"
    language: str | None = None

    def __post_init__(self) -> None:
        _check_numbers(1, segments=self.count)
        _check_numbers(0, min_chars=self.min_chars)
        if self.unit not in get_args(UnitKind):
            raise InputError(f"unknown unit {self.unit!r}: use auto, paragraph or sentence")
        options = dict(self.options)
        if self.granularity is not None:
            options["granularity"] = self.granularity
        if self.method == "auto":
            options["min_chars"] = self.min_chars
        self._method = make_method(METHODS, self.method, options)
        self.language = language_code(self.language) if self.language else None

    def run(self, documents: Iterable[Document], workers: Workers = ALONE) -> Iterator[Segmented]:
        size = _TASK_CHARACTERS if workers.submit else _BATCH_CHARACTERS
        # Workers can't show their own progress.
        with current_observer().task("Segmenting", None) if workers.submit else nullcontext():
            for results in workers.map(self._run_batch, batches(documents, size)):
                yield from results

    def _run_batch(self, documents: Sequence[Document]) -> list[Segmented]:
        layouts = list(map(self.layout, documents))
        all_units, results = self._units(layouts), []
        with current_observer().task("Segmenting", len(layouts)) as advance:
            for layout, units in zip(layouts, all_units, strict=True):
                results.append(self._segment(layout, units))
                advance(1)
        return results

    def layout(self, document: Document) -> Layout:
        return Layout.of(document, self.language or detect_language([document.text]), self.unit)

    def _units(self, layouts: Sequence[Layout]) -> list[Units]:
        """What the method sees of each document, with embeddings where it has a use for them."""
        all_units = [layout.for_methods for layout in layouts]
        if self.method != "auto":
            return all_units
        languages = {units.language for units in all_units if len(units) > 1}
        encoders = {
            language: choose_encoder(self.encoder, language) for language in sorted(languages)
        }
        encoder: Encoder | None = next(filter(None, encoders.values()), None)
        if encoder is None:
            return all_units
        chosen = [index for index, units in enumerate(all_units) if encoders.get(units.language)]
        texts = [text for index in chosen for text in all_units[index].texts]
        with current_observer().task("Encoding", len(texts)) as advance:
            vectors = encoder.encode(texts, advance)
        ends = np.cumsum([len(all_units[index]) for index in chosen])
        for index, own in zip(chosen, np.split(vectors, ends[:-1]), strict=True):
            all_units[index] = replace(all_units[index], vectors=own)
        return all_units

    def _segment(self, layout: Layout, units: Units) -> Segmented:
        document = layout.document
        if not len(units):
            return Segmented(document.id, [])
        wanted = _wanted_count(document) or self.count
        try:
            found = self._method.segment(units, wanted and min(wanted, len(units)))
        except InputError as error:
            raise InputError(f"{document.id}: {error}") from error
        result = assemble(Ruler(layout, self.sizes), found, self.min_chars, bool(wanted))
        if wanted and (made := len(result.segments)) != wanted:
            reason = "it has no more units" if made < wanted else "sections and caps come first"
            current_observer().warn(f"{document.id}: {made} segments, not {wanted}: {reason}")
        return result


def _wanted_count(document: Document) -> int | None:
    """A row's own `segments`."""
    value = document.metadata.get("segments")
    if value in (None, ""):
        return None
    digits = str(value).strip().removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 10 and int(digits)):
        raise InputError(f"{document.id}: 'segments' is {value!r:.40}; give a whole number from 1")
    return int(digits)


def _check_numbers(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None:
            check_whole(name, number, least)
