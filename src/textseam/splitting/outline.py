"""From documents to the corpus that methods see, and from their cuts back to the text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

from textseam._core.arrays import offsets_of
from textseam.splitting.asides import Aside, find_asides
from textseam.splitting.corpus import Break, Corpus
from textseam.splitting.labelling import Given
from textseam.splitting.markers import cut_at_markers
from textseam.text.document import Document, Span, trim
from textseam.text.sentences import split_sentences
from textseam.text.terms import Analyzer

_LINE_END = re.compile(r"\r\n|[\r\n]")


@dataclass(frozen=True, slots=True)
class Outline:
    """A report's sentences, and its body: those of them that have a say in the cut."""

    document: Document
    sentences: Sequence[Span]
    body: list[str]
    indices: Sequence[int]  # per body sentence: its place among all sentences
    starts: Sequence[int]  # per body sentence: the sentence at which a part that it opens starts
    breaks: list[int]  # per body sentence: the strongest `Break` since the one before
    given: Given | None = None  # by a label

    @property
    def can_be_cut(self) -> bool:
        return len(self.body) > 1


def report_sentences(document: Document, language: str) -> Sequence[Span]:
    if document.sentences is not None:
        return document.sentences
    return tuple(cut_at_markers(document.text, split_sentences(document.text, language)))


def outline(document: Document, sentences: Sequence[Span], given: Given | None = None) -> Outline:
    if given:
        sentences = cut_at(document.text, sentences, given.offsets)
    texts = [document.text[start:end] for start, end in sentences]
    breaks = breaks_of(document, sentences)
    asides = find_asides(texts, breaks)
    kept: Sequence[int] = range(len(texts))
    starts = kept
    if asides or not all(texts):
        kept = [index for index, text in enumerate(texts) if text and index not in asides]
        starts = [_part_start(index, texts, asides) for index in kept]
        breaks = [_break_between(*pair, breaks, asides) for pair in pairwise([-1, *kept])]
        texts = [texts[index] for index in kept]
    return Outline(document, sentences, texts, kept, starts, breaks, given)


def corpus_of(outlines: Sequence[Outline], language: str, earliest: ArrayLike = 1) -> Corpus:
    """The bodies of reports that can be cut, each from its `earliest` sentence on."""
    offsets = offsets_of([len(report.body) for report in outlines])
    allowed = np.arange(offsets[-1]) >= np.repeat(
        offsets[:-1] + np.asarray(earliest, dtype=int), np.diff(offsets)
    )
    analyzer = Analyzer(language, keep_punctuation=True)
    terms = analyzer.sequences(chain.from_iterable(report.body for report in outlines))
    breaks = np.fromiter(chain.from_iterable(report.breaks for report in outlines), dtype=np.int8)
    return Corpus(language, terms, offsets, allowed, breaks)


def cut_at(text: str, sentences: Sequence[Span], offsets: Sequence[int]) -> list[Span]:
    """A label may cut where we saw no sentence end. `offsets` are in order."""
    pieces = []
    for start, end in sentences:
        inside = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]
        pieces += [trim(text, *edges) for edges in pairwise([start, *inside, end])]
    return pieces


def breaks_of(document: Document, sentences: Sequence[Span]) -> list[int]:
    text = document.text
    breaks: list[int] = [Break.SPACE] * len(sentences)
    if "\n" in text or "\r" in text:
        comment_starts = {piece.start for piece in document.messages or document.blocks}
        for index, (before, sentence) in enumerate(pairwise(sentences), 1):
            line_ends = len(_LINE_END.findall(text, before.end, sentence.start))
            is_comment = sentence.start in comment_starts
            breaks[index] = Break.MESSAGE if is_comment else min(line_ends, Break.PARAGRAPH)
    if breaks:
        breaks[0] = Break.MESSAGE
    return breaks


def _break_between(before: int, index: int, breaks: list[int], asides: dict[int, Aside]) -> int:
    """Text that goes on after a signature is a new message, as in a pasted exchange of mails."""
    between = range(before + 1, index + 1)
    if any(asides.get(sentence) is Aside.SIGNATURE for sentence in between):
        return Break.MESSAGE
    return max(breaks[sentence] for sentence in between)


def _part_start(index: int, texts: list[str], asides: dict[int, Aside]) -> int:
    """A part starts with its greeting, if it has one."""
    start = index
    while index > 0 and (index - 1 in asides or not texts[index - 1]):
        index -= 1
        if asides.get(index) is Aside.OPENING:
            start = index
    return start
