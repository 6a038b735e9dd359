"""Text to terms, in any script: stemmed words, or character pairs where there are no spaces."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import regex
import Stemmer
from scipy import sparse

from textseam._core.arrays import Bools, Ints, joined_offsets, offsets_of, owners_of, ranges
from textseam.text.languages import STEMMED
from textseam.text.stop_words import STOP_WORDS

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# Marks belong to words: without them, Indic words break at every vowel sign.
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]"
_WORD = rf"{_LETTER}+(?:'{_LETTER}+)*"
_TOKEN = regex.compile(rf"([{UNSPACED}]+)|({_WORD})|([\p{{P}}\p{{S}}])", regex.VERSION1)
_ASCII_TOKEN = re.compile(r"()([a-z0-9]+(?:'[a-z0-9]+)*)|([!-/:-@[-`{-~])")  # the same, but faster
_MARK = regex.compile(r"[\p{P}\p{S}]")
_INVISIBLE = "\u00ad\u200c\u200d\u2060\ufeff"
_PLAIN_FORMS = str.maketrans("’‘“”؟", "''\"\"?", _INVISIBLE)
_LONGEST_STEMMED = 50  # anything longer is a hash or a blob


@dataclass(frozen=True)
class TermSequences:
    """The terms of many texts, in order: text i has `ids[offsets[i]:offsets[i + 1]]`."""

    vocabulary: list[str]
    ids: Ints
    offsets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @classmethod
    def joined(cls, parts: Sequence["TermSequences"]) -> "TermSequences":
        """The texts of all parts, over one vocabulary."""
        numbers: dict[str, int] = {}
        ids = []
        for part in parts:
            renumbered = [numbers.setdefault(term, len(numbers)) for term in part.vocabulary]
            ids.append(np.array(renumbered, dtype=np.int32)[part.ids])
        offsets = joined_offsets([part.offsets for part in parts])
        return cls(list(numbers), np.concatenate(ids), offsets)

    def take(self, texts: Ints) -> "TermSequences":
        """Only these texts, over the same vocabulary."""
        lengths = np.diff(self.offsets)[texts]
        ids = self.ids[ranges(self.offsets[texts], lengths)]
        return TermSequences(self.vocabulary, ids, offsets_of(lengths))

    def compact(self) -> "TermSequences":
        """The same texts, over only the terms that they use."""
        is_used = np.bincount(self.ids, minlength=len(self.vocabulary)) > 0
        vocabulary = [self.vocabulary[term] for term in np.flatnonzero(is_used).tolist()]
        numbers = np.cumsum(is_used, dtype=np.int32) - 1
        return TermSequences(vocabulary, numbers[self.ids], self.offsets)

    def counts(self) -> sparse.csr_array:
        """How often each term occurs in each text, shape (texts, vocabulary)."""
        entries = np.ones(len(self.ids)), (owners_of(self.offsets), self.ids)
        return sparse.csr_array(entries, shape=(len(self), len(self.vocabulary)))


class Analyzer:
    """Turns text into terms, for one language code."""

    def __init__(
        self,
        language: str,
        *,
        stem: bool = True,
        drop_stop_words: bool = False,
        keep_punctuation: bool = False,
    ) -> None:
        algorithm = STEMMED.get(language) if stem else None
        self._stemmer = Stemmer.Stemmer(algorithm, 0) if algorithm in Stemmer.algorithms() else None
        self._stop_words = STOP_WORDS.get(language, frozenset()) if drop_stop_words else frozenset()
        self._keep_punctuation = keep_punctuation

    def words(self, text: str) -> list[str]:
        """The folded words of a text, not yet stemmed."""
        tokens = _ASCII_TOKEN if text.isascii() else _TOKEN
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text).translate(_PLAIN_FORMS)
        words = []
        for unspaced, word, punctuation in tokens.findall(text.lower()):
            if unspaced:
                words += [unspaced[i : i + 2] for i in range(max(1, len(unspaced) - 1))]
            elif word and word not in self._stop_words:
                words.append(word)
            elif punctuation and self._keep_punctuation:
                words.append(punctuation)
        return words

    def stem(self, word: str) -> str:
        if self._stemmer is None or len(word) > _LONGEST_STEMMED:
            return word
        return self._stemmer.stemWord(word) or word

    def terms(self, text: str) -> list[str]:
        return [self.stem(word) for word in self.words(text)]

    def sequences(self, texts: Iterable[str]) -> TermSequences:
        """The terms of many texts. Each distinct run of non-space is analysed only once."""
        chunks = _number_items(text.split() for text in texts)
        return self.terms_in(_rewritten(chunks, self.words))

    def terms_in(self, words: TermSequences) -> TermSequences:
        """From the words of the same texts, which may have more punctuation and stop words."""

        def term(word: str) -> list[str]:
            is_mark = not self._keep_punctuation and not word.isalnum() and _MARK.match(word)
            return [] if is_mark or word in self._stop_words else [self.stem(word)]

        return _rewritten(words, term)


def content_mask(terms: Iterable[str], language: str) -> Bools:
    """Per term: whether it is neither punctuation nor a stop word."""
    stop_terms = set(map(Analyzer(language).stem, STOP_WORDS.get(language, ())))
    return np.array([term[0].isalnum() and term not in stop_terms for term in terms], dtype=bool)


def _rewritten(sequences: TermSequences, rewrite: Callable[[str], list[str]]) -> TermSequences:
    """With each term replaced by any number of others."""
    new = _number_items(map(rewrite, sequences.vocabulary))
    expanded = new.take(sequences.ids)
    return TermSequences(new.vocabulary, expanded.ids, expanded.offsets[sequences.offsets])


def _number_items(sequences: Iterable[list[str]]) -> TermSequences:
    """Number strings in order of first appearance."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids: list[int] = []
    offsets = [0]
    for items in sequences:
        ids += map(numbers.__getitem__, items)
        offsets.append(len(ids))
    return TermSequences(list(numbers), np.fromiter(ids, np.int32, len(ids)), np.array(offsets))
