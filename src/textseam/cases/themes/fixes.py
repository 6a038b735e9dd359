"""Tell a theme's fixes apart, whatever their wording."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats, Ints, offsets_of, owners_of, unit_rows
from textseam.cases.themes.grouping import is_telling
from textseam.cases.themes.lexicon import actions_in
from textseam.cases.themes.linkage import average_linkage
from textseam.cases.themes.points import Points, used_columns
from textseam.text.bm25 import idf
from textseam.text.terms import Analyzer, TermSequences

_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?;]\s|[。！？；।\n]")
_LONGEST_READ = 1500  # characters
_GIST_WEIGHT = 2.0  # further weight of one sentence, as others tell of checks and tidying up
_IDF_POWER = 0.5  # in full, a rare detail would outweigh what was done
_KEYWORD_WEIGHT = 0.7  # all fixes of a theme name the thing that was broken
_ANY_ACTION_WEIGHT = 2.4  # lets a solution with no listed action match one that has some
_SAME_FIX = 0.55  # cosine; above that of "replaced the gasket" and "replaced the tube"
_BRIEF = 4  # terms
_LENGTH_POWER = 0.1  # longer solutions need less in common


class Solutions:
    """Distinct solutions. Two are alike as far as both their words and their actions are."""

    def __init__(self, solutions: Sequence[str], language: str) -> None:
        self._analyzer = Analyzer(language, drop_stop_words=True)
        actions = [list(map(self._analyzer.stem, words)) for words in actions_in(language)]
        sentences = [_SENTENCE_END.split(solution[:_LONGEST_READ]) for solution in solutions]
        terms, self._columns = _with_synonyms(self._analyzer.sequences(chain(*sentences)), actions)
        offsets = offsets_of(list(map(len, sentences)))
        anywhere = replace(terms, offsets=terms.offsets[offsets]).counts().sign()
        in_gist = terms.take(_gists(terms, len(actions), offsets)).counts().sign()
        weights = (anywhere + _GIST_WEIGHT * in_gist).astype(np.float32)
        any_action = np.full((len(solutions), 1), _ANY_ACTION_WEIGHT, np.float32)
        self._actions = unit_rows(np.hstack([any_action, weights[:, : len(actions)].toarray()]))
        rarity = idf(anywhere.sum(axis=0), len(solutions)) ** _IDF_POWER
        self._words = weights.multiply(rarity * list(map(is_telling, terms.vocabulary))).tocsr()
        self._words.eliminate_zeros()

    def group(self, rows: Ints, keywords: Iterable[str]) -> tuple[Points, Ints]:
        """These solutions, of the theme with these keywords: as points, and a label for each."""
        words, columns = used_columns(self._words[rows])
        named = [self._columns.get(self._analyzer.stem(word), -1) for word in keywords]
        words.data[np.isin(columns, named)[words.indices]] *= _KEYWORD_WEIGHT
        points = Points.of_words(_outer_products(words, self._actions[rows])).normalized()
        leniency = (np.diff(words.indptr) / _BRIEF).clip(min=1) ** _LENGTH_POWER
        return points, average_linkage(points.scaled(leniency), _SAME_FIX)


def _with_synonyms(
    terms: TermSequences, synonyms: list[list[str]]
) -> tuple[TermSequences, dict[str, int]]:
    """Each list of synonyms becomes one term, and those come first. Also each term's new number."""
    numbers = {term: number for number, same in enumerate(synonyms) for term in same}
    others = [term for term in terms.vocabulary if term not in numbers]
    numbers |= {term: number for number, term in enumerate(others, len(synonyms))}
    ids = np.array([numbers[term] for term in terms.vocabulary], np.int32)[terms.ids]
    return replace(terms, vocabulary=[same[0] for same in synonyms] + others, ids=ids), numbers


def _gists(sentences: TermSequences, actions: int, offsets: Ints) -> Ints:
    """Of each solution: the first sentence with an action, or else the first."""
    lacks_action = np.ones(len(sentences), dtype=bool)
    lacks_action[owners_of(sentences.offsets)[sentences.ids < actions]] = False
    return np.lexsort([lacks_action, owners_of(offsets)])[offsets[:-1]]


def _outer_products(words: sparse.csr_array, actions: Floats) -> sparse.csr_array:
    """Row by row. The cosine of two such rows is that of the words times that of the actions."""
    rows = owners_of(words.indptr)
    entry, action = np.nonzero((actions > 0)[rows])
    values = words.data[entry] * actions[rows[entry], action]
    places = rows[entry], words.indices[entry] * actions.shape[1] + action
    shape = len(actions), words.shape[1] * actions.shape[1]
    return sparse.csr_array((values, places), shape, dtype=np.float32)
