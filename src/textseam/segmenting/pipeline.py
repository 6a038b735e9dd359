"""A stream of documents through a method: laid out, encoded, cut and sized."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam._core.workers import ALONE, Workers
from textseam.segmenting.assemble import assemble
from textseam.segmenting.layout import Layout, UnitKind
from textseam.segmenting.method import Method, Units
from textseam.segmenting.result import Segmented
from textseam.segmenting.sizes import Ruler, Sizes
from textseam.text.batches import batches
from textseam.text.document import Document
from textseam.text.encoder import Encoder, choose_encoder
from textseam.text.languages import detect_language

_BATCH_CHARACTERS = 2_000_000  # small documents are encoded together, in fuller batches
_TASK_CHARACTERS = 200_000  # less for workers, so that a few books keep them all busy


@dataclass(frozen=True)
class Pipeline:
    """Its settings are checked already; see `pipeline_of`."""

    method: Method
    sizes: Sizes
    count: int | None
    min_chars: int
    unit: UnitKind
    encoder: str | Encoder
    language: str | None

    def run(self, documents: Iterable[Document], workers: Workers = ALONE) -> Iterator[Segmented]:
        size = _TASK_CHARACTERS if workers.submit else _BATCH_CHARACTERS
        # Workers can't show their own progress.
        with current_observer().task("Segmenting", None) if workers.submit else nullcontext():
            for results in workers.map(self._run_batch, batches(documents, size)):
                yield from results

    def _run_batch(self, documents: Sequence[Document]) -> list[Segmented]:
        layouts = list(map(self.layout_of, documents))
        all_units, results = self.units_of(layouts), []
        with current_observer().task("Segmenting", len(layouts)) as advance:
            for layout, units in zip(layouts, all_units, strict=True):
                results.append(self._segment(layout, units))
                advance(1)
        return results

    def layout_of(self, document: Document) -> Layout:
        return Layout.of(document, self.language or detect_language([document.text]), self.unit)

    def units_of(self, layouts: Sequence[Layout]) -> list[Units]:
        """What the method sees of each document, with embeddings if there is an encoder."""
        all_units = [layout.for_methods for layout in layouts]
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
            vectors = encoder.calibration.vectors(encoder.encode(texts, advance))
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
            found = self.method.segment(units, wanted and min(wanted, len(units)))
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
