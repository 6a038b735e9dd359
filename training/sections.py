"""Examples of segmented documents, made from text with headings."""

import json
import random
import zlib
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np

from textseam._core.arrays import offsets_of, unit_rows
from textseam.segmenting.method import Units

HELD_OUT = 12  # one document in so many
LONGEST_SEGMENT = 120  # units
MOST_UNITS = 400
MOST_JOINED = 12  # excerpts

# How often an example takes each form.
JOINED = 0.12  # from excerpts of unrelated texts
EXCERPT = 0.4  # a run of its top sections
WITH_HEADINGS = 0.15  # the top ones are given, and the next are to be found
FINER = 0.3  # the second level of headings counts too
BY_PARAGRAPH = 0.3
WITH_PARAGRAPH_MARKS = 0.15
UNPUNCTUATED = 0.1
UNKNOWN_LANGUAGE = 0.05  # with no stemmer and no stop words


@dataclass(frozen=True)
class Text:
    """Per sentence. A level is that of the heading before it, or 0."""

    sentences: list[str]
    opens_paragraph: np.ndarray
    levels: np.ndarray
    vectors: np.ndarray

    def __len__(self):
        return len(self.sentences)

    def __getitem__(self, span):
        return Text(*(column[span] for column in vars(self).values()))


@dataclass(frozen=True)
class Example:
    units: Units
    cuts: np.ndarray  # per unit: whether a segment opens there
    source: Text  # as these units: its paragraphs and headings are further targets


def read_texts(path: Path, encoder):
    """Each with its id."""
    for line in path.read_bytes().splitlines():
        row = json.loads(line)
        sentences = [sentence for paragraph in row["paragraphs"] for sentence in paragraph]
        starts = offsets_of(list(map(len, row["paragraphs"])))[:-1]
        opens, levels = np.zeros(len(sentences), bool), np.zeros(len(sentences), int)
        opens[starts], levels[starts] = True, row["levels"]
        vectors = encoder.encode(sentences).astype(np.float16)
        yield row["id"], Text(sentences, opens, levels, vectors)


def holds_out(row_id):
    """Whether the network may not see it. The parts of a long document go together."""
    return zlib.crc32(row_id.partition("#")[0].encode()) % HELD_OUT == 0


def examples_from(corpora: list[list[Text]], count, seed):
    """A small corpus is drawn on more often than its size alone would have it."""
    rng, everything = random.Random(seed), list(chain.from_iterable(corpora))
    shares = [len(texts) ** 0.5 for texts in corpora]

    def draws():
        while True:
            (texts,) = rng.choices(corpora, shares)
            is_mixed = rng.random() < 0.5 or len(texts) < MOST_JOINED
            yield example_of(rng.choice(texts), everything if is_mixed else texts, rng)

    return islice(filter(None, draws()), count)


def example_of(text: Text, others: list[Text], rng: random.Random):
    """None if the draw gives nothing to learn from."""
    if rng.random() < JOINED:
        text = joined(rng.sample(others, rng.randint(3, MOST_JOINED)), rng)
    elif rng.random() < EXCERPT:
        text = excerpt(text, rng)
    text = text[:MOST_UNITS]
    if by_paragraph := rng.random() < BY_PARAGRAPH:
        text = as_paragraphs(text)
    given = rng.random() < WITH_HEADINGS and (text.levels > 1).any()
    depth = 2 if given or rng.random() < FINER else 1
    cuts = (text.levels > 0) & (text.levels <= depth)
    cuts[0] = True
    if len(text) < 4 or np.diff(np.flatnonzero(cuts), append=len(text)).max() > LONGEST_SEGMENT:
        return None
    is_marked = not by_paragraph and rng.random() < WITH_PARAGRAPH_MARKS
    units = Units(
        "xx" if rng.random() < UNKNOWN_LANGUAGE else "en",
        unpunctuated(text.sentences, rng) if rng.random() < UNPUNCTUATED else text.sentences,
        text.opens_paragraph | (not is_marked),
        (text.levels == 1) * given * 1,
        text.vectors.astype(np.float32),
    )
    return Example(units, cuts, text)


def excerpt(text, rng):
    edges = sorted({0, *np.flatnonzero(text.levels == 1), len(text)})
    count = min(rng.randint(2, 6), len(edges) - 1)
    first = rng.randrange(len(edges) - count)
    return text[edges[first] : edges[first + count]]


def joined(texts, rng):
    longest, pieces = rng.choice([6, 12, 24]), []
    for text in texts:
        start = rng.choice(np.flatnonzero(text.opens_paragraph))
        piece = text[start : start + rng.randint(3, longest)]
        pieces.append(replace(piece, levels=(np.arange(len(piece)) == 0) * 1))
    return Text(
        [sentence for piece in pieces for sentence in piece.sentences],
        np.concatenate([piece.opens_paragraph for piece in pieces]),
        np.concatenate([piece.levels for piece in pieces]),
        np.vstack([piece.vectors for piece in pieces]),
    )


def as_paragraphs(text):
    """The mean of its sentences' vectors stands in for a paragraph's, which saves encoding it."""
    starts = np.flatnonzero(text.opens_paragraph)
    return Text(
        [" ".join(text.sentences[start:end]) for start, end in pairwise([*starts, len(text)])],
        np.ones(len(starts), bool),
        text.levels[starts],
        unit_rows(np.add.reduceat(text.vectors.astype(np.float32), starts)),
    )


def unpunctuated(sentences, rng):
    """As a transcript may be."""
    case = rng.choice([str, str.lower])
    return [case(sentence.rstrip(".?!:")) or sentence for sentence in sentences]
