"""How well the words of passages match a phrase."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textseam._core.arrays import Bools, Floats, Ints, owners_of
from textseam.linking.passages import Passages
from textseam.text.bm25 import BM25
from textseam.text.terms import Analyzer, TermSequences, content_mask

_SATURATION, _LENGTH_WEIGHT = 0.8, 0.5  # passages are short, and much alike in length
_MINOR = 0.3  # what a stop word or a pair of words counts, beside a word

_DEFINING = re.compile(
    r"""\b(?:called|known\ as|termed|refer(?:red)?\ to\ as|we\ (?:call|say)|defined?|definition
        |denotes?|means)\b
    | ^[^.:,]{1,40}:\s                                  # as in a glossary
    | ^(?:an?|the)\ [^.,]{1,40}\ (?:is|are)\ (?:an?|the)\b""",
    re.IGNORECASE | re.VERBOSE,
)


class WordIndex:
    """BM25 over four views of each passage, for phrases that are known beforehand."""

    def __init__(
        self, passages: Passages, around: sparse.csr_array, phrases: Sequence[str], language: str
    ) -> None:
        """`around` weighs each passage's neighbours, shape (passages, passages)."""
        headings = [passage.heading for passage in passages.items]
        terms = Analyzer(language).sequences([*passages.sentences, *headings, *phrases])
        is_content = content_mask(terms.vocabulary, language)
        counts = sparse.hstack([terms.counts(), _pair_counts(terms, is_content)], format="csr")
        self._is_content = np.pad(is_content, (0, counts.shape[1] - len(is_content)))
        first_heading = len(passages.sentences)
        first_phrase = first_heading + len(headings)
        asked = counts[first_phrase:]
        self._terms = dict(zip(phrases, np.split(asked.indices, asked.indptr[1:-1]), strict=True))

        sentences = counts[:first_heading]
        defines = np.array([bool(_DEFINING.search(text)) for text in passages.sentences])
        own = passages.members @ sentences
        self.text = _index(own)
        self.context = _index(around @ own)
        self.heading = _index(counts[first_heading:first_phrase])
        self.defining = _index(passages.members.multiply(defines) @ sentences)
        # A word is as telling as it is rare in the text, wherever else it stands.
        self.heading.idf = self.defining.idf = self.text.idf

    def scores(self, view: BM25, phrases: Sequence[str]) -> Floats:
        """Per passage: the score of whichever phrase suits it best."""
        asked = map(self._terms.__getitem__, phrases)
        scores = [
            view.scores(terms, np.where(self._is_content[terms], 1, _MINOR)) for terms in asked
        ]
        return np.asarray(np.max(scores, axis=0))

    def shares(self, phrase: str) -> Floats:
        """Per passage: how much of the phrase it holds, from 0 to 1. Rare words weigh more."""
        terms = self.content_terms(phrase)
        rarity = self.text.idf[terms]
        return np.asarray((self.text.weights[:, terms] > 0) @ (rarity / (rarity.sum() or 1)))

    def content_terms(self, phrase: str) -> Ints:
        """Stop words count only where there is nothing else, as for the keyword "while"."""
        terms = self._terms[phrase]
        return terms[self._is_content[terms]] if self._is_content[terms].any() else terms


def _index(counts: sparse.sparray) -> BM25:
    return BM25(counts, _SATURATION, _LENGTH_WEIGHT)


def _pair_counts(terms: TermSequences, is_content: Bools) -> sparse.csr_array:
    """Neighbouring content words, in either order: "tree, binary" finds "binary tree"."""
    kept = is_content[terms.ids]
    ids, owners = terms.ids[kept].astype(np.int64), owners_of(terms.offsets)[kept]
    keys = np.minimum(ids[:-1], ids[1:]) * len(is_content) + np.maximum(ids[:-1], ids[1:])
    is_pair = owners[:-1] == owners[1:]
    pairs, columns = np.unique(keys[is_pair], return_inverse=True)
    entries = np.ones(len(columns)), (owners[1:][is_pair], columns)
    return sparse.csr_array(entries, shape=(len(terms), len(pairs)))
