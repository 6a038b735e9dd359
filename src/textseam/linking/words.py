"""How well the words of passages match a phrase."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints, owners_of
from textseam.linking.passages import Passages
from textseam.text.bm25 import BM25
from textseam.text.terms import Analyzer, TermSequences, content_mask

# Both below the usual: passages are short, and much alike in length.
_SATURATION = 0.8
_LENGTH_WEIGHT = 0.5
_MINOR = 0.3  # what a stop word or a pair of words counts, beside a word

_DEFINING = re.compile(
    r"""\b(?:called|known\ as|termed|refer(?:red)?\ to\ as|we\ (?:call|say)|defined?|definition
        |denotes?|means)\b
    | ^[^.:,]{1,40}:\s                                  # as in a glossary
    | ^(?:an?|the)\ [^.,]{1,40}\ (?:is|are)\ (?:an?|the)\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Query(NamedTuple):
    """A phrase as columns of the index."""

    terms: Ints  # its words, and its pairs of words
    emphasis: Floats
    content_terms: Ints


class WordIndex:
    """BM25 over four views of each passage, and over the sentences."""

    def __init__(self, passages: Passages, around: sparse.csr_array, language: str) -> None:
        """`around` weighs each passage's neighbours, shape (passages, passages)."""
        headings = [passage.heading for passage in passages.items]
        terms = Analyzer(language).sequences([*passages.sentences, *headings])
        pairs, pair_counts = _pairs(terms, content_mask(terms.vocabulary, language))
        self._language = language
        self._column_of = {term: column for column, term in enumerate(terms.vocabulary)}
        self._pairs = pairs
        # The last column stays empty, and stands for every word that no passage has.
        counts = sparse.hstack(
            [terms.counts(), pair_counts, sparse.csr_array((len(terms), 1))], format="csr"
        )
        self._unknown = counts.shape[1] - 1

        sentences = counts[: len(passages.sentences)]
        defines = np.array([bool(_DEFINING.search(text)) for text in passages.sentences])
        own = passages.members @ sentences
        self.text = _index(own)
        self.context = _index(around @ own)
        self.heading = _index(counts[len(passages.sentences) :])
        self.defining = _index(passages.members.multiply(defines) @ sentences)
        self.sentences = _index(sentences)
        # A word is as telling as it is rare in the text, wherever else it stands.
        self.heading.idf = self.defining.idf = self.sentences.idf = self.text.idf

    def queries(self, phrases: Sequence[str]) -> list[Query]:
        terms = Analyzer(self._language).sequences(phrases)
        is_content = content_mask(terms.vocabulary, self._language)
        columns = np.array([self._column_of.get(t, self._unknown) for t in terms.vocabulary], int)
        queries = []
        for start, end in pairwise(terms.offsets):
            ids = terms.ids[start:end]
            words = np.unique(ids)
            pairs = self._pair_columns(columns[ids[is_content[ids]]])
            emphasis = np.where(np.pad(is_content[words], (0, len(pairs))), 1, _MINOR)
            # Stop words count only where there is nothing else, as for the keyword "while".
            content = words[is_content[words]] if is_content[words].any() else words
            queries.append(Query(np.append(columns[words], pairs), emphasis, columns[content]))
        return queries

    def scores(self, view: BM25, queries: Sequence[Query]) -> Floats:
        """Per passage: the score of whichever query suits it best."""
        scores = [view.scores(query.terms, query.emphasis) for query in queries]
        return np.asarray(np.max(scores, axis=0))

    def shares(self, view: BM25, query: Query) -> Floats:
        """Per passage: how much of the query it holds, from 0 to 1. Rare words weigh more."""
        terms = query.content_terms
        rarity = self.text.idf[terms]
        return np.asarray((view.weights[:, terms] > 0) @ (rarity / (rarity.sum() or 1)))

    def _pair_columns(self, words: Ints) -> Ints:
        keys = np.unique(_pair_keys(words))
        first, last = (np.searchsorted(self._pairs, keys, side) for side in ("left", "right"))
        return len(self._column_of) + first[first < last]


def _index(counts: sparse.sparray) -> BM25:
    return BM25(counts, _SATURATION, _LENGTH_WEIGHT)


def _pairs(terms: TermSequences, is_content: Bools) -> tuple[Ints, sparse.csr_array]:
    """The sorted keys of neighbouring content words, and how often each text has each."""
    kept = is_content[terms.ids]
    owners = owners_of(terms.offsets)[kept]
    is_pair = owners[:-1] == owners[1:]
    pairs, columns = np.unique(_pair_keys(terms.ids[kept])[is_pair], return_inverse=True)
    entries = np.ones(len(columns)), (owners[1:][is_pair], columns)
    return pairs, sparse.csr_array(entries, shape=(len(terms), len(pairs)))


def _pair_keys(words: Ints) -> Ints:
    """One number for each two in a row, in either order: "tree, binary" finds "binary tree"."""
    lower, higher = np.minimum(words[:-1], words[1:]), np.maximum(words[:-1], words[1:])
    return np.asarray(lower.astype(np.int64) << 32 | higher)
