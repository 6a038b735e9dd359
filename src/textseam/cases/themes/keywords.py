"""A few words that most of a theme's problems have, and few others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import regex
from scipy import sparse

from textseam._core.arrays import Ints
from textseam.cases.themes.lexicon import complaints_in
from textseam.cases.themes.points import members_of
from textseam.segmenting.keywords import names_topic
from textseam.text.redaction.masks import blanked
from textseam.text.terms import UNSPACED, Analyzer
from textseam.text.tfidf import TfIdf

_UNSPACED_RUN = regex.compile(f"[{UNSPACED}]+")
_ADDRESS = re.compile(r"\b(?:https?://[!-~]+|[\w.+-]{1,64}@[\w-]+\.[\w.-]+)", re.ASCII)
_KEYWORDS = 5
_LEAST_SCORE = 0.2  # as a share of the best keyword's
_LONE_DISCOUNT = 0.9  # off the number of problems that have a term
_LONGEST_READ = 1000  # characters
_LONGEST_GROWN = 8  # characters
_MOSTLY = 0.7  # the share of a word's uses that must go on alike, for it to grow
_SAMPLED = 100  # problems, in which a word grows


def keywords_of(problems: Sequence[str], labels: Ints, language: str) -> list[tuple[str, ...]]:
    """Per label: the stems with the highest summed tf-idf, each in its commonest form there."""
    texts = [_ADDRESS.sub("", blanked(problem[:_LONGEST_READ])) for problem in problems]
    words = Analyzer(language, stem=False, drop_stop_words=True).sequences(texts)
    complaints = set(complaints_in(language))
    topical = np.flatnonzero([_is_topical(w) and w not in complaints for w in words.vocabulary])
    forms = [words.vocabulary[word] for word in topical.tolist()]
    stems = np.unique(list(map(Analyzer(language).stem, forms)), return_inverse=True)[1]
    counts, by_label = words.counts()[:, topical], _one_hot(labels).T.tocsr()
    scores = _scores(by_label, TfIdf(counts @ _one_hot(stems), dampen=True).vectors)
    uses = by_label @ counts
    keywords = []
    for label, rows in enumerate(members_of(labels)):
        form_of = {stems[form]: forms[form] for form in reversed(_best_columns(uses, label, 0))}
        best = (form_of[stem] for stem in _best_columns(scores, label, _LEAST_SCORE))
        sample = "\n".join(texts[row] for row in rows[:_SAMPLED])
        keywords.append(tuple(islice(_whole_words(best, sample), _KEYWORDS)))
    return keywords


def _is_topical(word: str) -> bool:
    """An error code names a problem, though it names no topic of a handbook."""
    return names_topic(word) or (word[0].isdigit() and 2 < len(word) <= len("0x80070005"))


def _scores(by_label: sparse.csr_array, weights: sparse.csr_array) -> sparse.csr_array:
    """A term gains by each further problem that has it, so one problem's words come last."""
    holders = by_label @ weights.sign()
    holders.data = np.sqrt(holders.data - _LONE_DISCOUNT)
    return (by_label @ weights) * holders


def _best_columns(scores: sparse.csr_array, row: int, least: float) -> Ints:
    own = slice(*scores.indptr[row : row + 2])
    values, columns = scores.data[own], scores.indices[own]
    best = np.lexsort([columns, -values])
    return np.asarray(columns[best[values[best] >= least * values.max(initial=0)]])


def _whole_words(terms: Iterable[str], text: str) -> Iterator[str]:
    """In a script without spaces, terms are pairs of characters, which must grow into words."""
    taken: set[str] = set()
    for term in terms:
        if not _UNSPACED_RUN.fullmatch(term):
            yield term
        elif term not in taken:
            word = _grown(term, text)
            pairs = Analyzer("none").words(word)
            if taken.isdisjoint(pairs):
                yield word
            taken.update(pairs)


def _grown(word: str, text: str) -> str:
    for pattern in "{}.", ".{}":
        while len(word) < _LONGEST_GROWN:
            longer = Counter(re.findall(pattern.format(re.escape(word)), text))
            best, uses = max(longer.items(), key=lambda item: item[1], default=("", 0))
            if uses < max(2, _MOSTLY * text.count(word)) or not _UNSPACED_RUN.fullmatch(best):
                break
            word = best
    return word


def _one_hot(labels: Ints) -> sparse.csr_array:
    entries = np.ones(len(labels)), (np.arange(len(labels)), labels)
    return sparse.csr_array(entries, shape=(len(labels), labels.max(initial=-1) + 1))
