"""Labels: where a person says that a document's segments start."""

from collections.abc import Iterable, Iterator

from textseam._core.errors import InputError
from textseam.io.cuts import Cuts, check_boundaries, cuts_of
from textseam.io.inputs import documents_from
from textseam.io.labels import Labels, label_rows
from textseam.segmenting.layout import Layout
from textseam.segmenting.method import Units
from textseam.segmenting.pipeline import Pipeline
from textseam.text.digest import text_hash
from textseam.text.document import Document


def marked_documents(
    labels: Labels, documents: Iterable[Document], pipeline: Pipeline
) -> list[tuple[Units, int]]:
    """The units of each, and the number of its segments. Reads no further than the last of them."""
    layouts, counts = [], []
    for document, cuts in _paired(labels, documents):
        if len((layout := pipeline.layout_of(document)).units) > 1:
            layouts.append(layout)
            counts.append(_segment_count(layout, cuts))
    return list(zip(pipeline.units_of(layouts), counts, strict=True))


def _paired(labels: Labels, documents: Iterable[Document]) -> Iterator[tuple[Document, Cuts]]:
    """A label holds its own text, or finds it by id. By its hash too, as paths are spelt anyhow."""
    waiting: dict[str, Cuts] = {}
    for id_, row, place in label_rows(labels, "document"):
        if not (cuts := cuts_of(row, place)).are_stated:
            raise InputError(f"{place}: no 'boundaries', 'lengths' or 'offsets'; add one")
        if row.get("sentences") or row.get("text"):
            yield next(documents_from([row])), cuts
        else:
            waiting[id_] = cuts
    ids = {cuts.text_hash: id_ for id_, cuts in waiting.items()}
    remaining = iter(documents)
    while waiting and (document := next(remaining, None)):
        id_ = document.id if document.id in waiting else ids.get(text_hash(document.text), "")
        if id_ in waiting:
            yield document, waiting.pop(id_)
    for cuts in waiting.values():
        raise InputError(f"{cuts.place}: is not among the documents; add it, or correct the id")


def _segment_count(layout: Layout, cuts: Cuts) -> int:
    """Headings open a segment whether they are marked or not."""
    document = layout.document
    if cuts.text_hash not in ("", text_hash(document.text)):
        raise InputError(f"{cuts.place}: its text has changed since it was marked; mark it again")
    if (offsets := cuts.in_characters) is None:
        spans = document.sentences or layout.units
        check_boundaries(cuts, len(spans), "document", "units")
        offsets = tuple(spans[boundary].start for boundary in cuts.boundaries or ())
    if max(offsets, default=0) >= len(document.text):
        raise InputError(f"{cuts.place}: offset {max(offsets)} is past its end; correct it")
    headings = (unit.start for unit in layout.units if unit.heading_level)
    return len({0, *(max(layout.index_at(offset), 0) for offset in (*offsets, *headings))})
