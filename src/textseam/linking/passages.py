"""The passages that may become targets: runs of whole sentences, in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from textseam._core.arrays import Ints, offsets_of, ranges
from textseam.linking.bonds import Bonds, bonds_of
from textseam.segmenting.layout import Layout, Unit
from textseam.text.document import Document, Span
from textseam.text.sentences import split_sentences

_PASSAGE_CHARS = 500  # a longer paragraph is offered in parts
LONGEST_WHOLE = 1200  # characters; a longer paragraph gives a target only those parts that suit
_LEANING_CHARS = 100  # how far a cut moves to avoid a part that opens with "This" or "However"


class Place(NamedTuple):
    document: int
    start: int
    end: int

    def shared(self, other: "Place") -> int:
        """How many characters the two have in common."""
        overlap = min(self.end, other.end) - max(self.start, other.start)
        return max(overlap, 0) if self.document == other.document else 0


class Passage(NamedTuple):
    place: Place
    first: int  # of the sentences of all documents
    last: int  # one past the last
    heading: str
    opens_section: bool
    opens_paragraph: bool
    whole: Place | None  # its paragraph, unless that is too long or refers back


@dataclass(frozen=True)
class Passages:
    sentences: list[str]
    items: list[Passage]
    extents: list[Place]  # of each sentence, with all that a reader needs before and after it

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        language: str,
        segments: Sequence[Sequence[Span]] | None = None,
    ) -> Self:
        """Each document's given segments; or else its paragraphs, the long ones in parts."""
        sentences: list[str] = []
        items, extents = [], []
        for number, document in enumerate(documents):
            layout = _by_sentence(document, language)
            bonds = bonds_of(layout, [_kind(layout, unit) for unit in layout.units])
            runs = _given(layout, segments[number]) if segments else _paragraph_parts(layout, bonds)
            items += [_passage(layout, bonds, number, run, len(sentences)) for run in runs]
            sentences += layout.for_methods.texts
            needed = zip(bonds.openings.tolist(), bonds.closings.tolist(), strict=True)
            extents += [Place(number, *layout.span(*run)) for run in needed]
        return cls(sentences, items, extents)

    @cached_property
    def members(self) -> sparse.csr_array:
        """Ones where a passage holds a sentence, shape (passages, sentences)."""
        firsts = np.array([passage.first for passage in self.items])
        sizes = np.array([passage.last for passage in self.items]) - firsts
        entries = np.ones(sizes.sum(), np.float32), ranges(firsts, sizes), offsets_of(sizes)
        return sparse.csr_array(entries, shape=(len(self.items), len(self.sentences)))

    @cached_property
    def sections(self) -> Ints:
        """Per passage: the number of its section."""
        return np.cumsum([passage.opens_section for passage in self.items])


def _by_sentence(document: Document, language: str) -> Layout:
    """Code and tables stay whole, but a long list is divided as prose is."""
    layout = Layout.of(document, language, "sentence")
    units = []
    for unit in layout.units:
        is_long = unit.end - unit.start > _PASSAGE_CHARS
        if not (is_long and _kind(layout, unit) == "list"):
            units.append(unit)
            continue
        block = layout.blocks_in(Span(unit.start, unit.end))[-1]
        first, *rest = split_sentences(document.text, language, Span(block.start, block.end))
        units.append(unit._replace(end=first.end))
        units += [Unit(*span, unit.number, False, 0, unit.headings) for span in rest]
    return Layout(document, language, units)


def _kind(layout: Layout, unit: Unit) -> str:
    blocks = layout.blocks_in(Span(unit.start, unit.end))
    return blocks[-1].kind if blocks else "paragraph"


class _Run(NamedTuple):
    """A half-open range of one document's sentences."""

    first: int
    last: int
    whole: Span | None


def _given(layout: Layout, segments: Sequence[Span]) -> Iterator[_Run]:
    for start, end in segments:
        first, last = layout.index_at(start), layout.index_at(end - 1) + 1
        yield _Run(first, last, layout.span(first, last))


def _paragraph_parts(layout: Layout, bonds: Bonds) -> Iterator[_Run]:
    """A paragraph keeps the code or the list that it introduces."""
    units = layout.units
    leans = bonds.openings < np.arange(len(units))
    starts = np.array([unit.start for unit in units])
    paragraphs = np.flatnonzero(layout.for_methods.opens_paragraph & ~bonds.is_attached).tolist()
    for first, last in pairwise([*paragraphs, len(units)]):
        size = units[last - 1].end - starts[first]
        is_whole = size <= LONGEST_WHOLE and not leans[first]
        whole = layout.span(first, bonds.closings[last - 1]) if is_whole else None
        parts = ceil(size / _PASSAGE_CHARS)
        cuts = {first, last}
        for even in np.linspace(starts[first], units[last - 1].end, parts + 1)[1:-1]:
            after = int(np.searchsorted(starts, even))
            near = range(max(after - 2, first), min(after + 2, last))
            cuts.add(min(near, key=lambda at: abs(starts[at] - even) + _LEANING_CHARS * leans[at]))
        yield from (_Run(*part, whole) for part in pairwise(sorted(cuts)))


def _passage(layout: Layout, bonds: Bonds, document: int, run: _Run, before: int) -> Passage:
    first, last, whole = run
    unit = layout.units[first]
    return Passage(
        Place(document, *layout.span(first, last)),
        before + first,
        before + last,
        unit.headings[-1] if unit.headings else "",
        layout.opens_section(unit.start),
        unit.opens_paragraph and not bonds.is_attached[first],
        Place(document, *whole) if whole else None,
    )
