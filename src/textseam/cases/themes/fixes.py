"""Tell a theme's fixes apart, whatever their wording."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from textseam._core.arrays import Ints
from textseam.cases.themes.grouping import is_telling
from textseam.cases.themes.linkage import average_linkage
from textseam.cases.themes.points import Points, used_columns
from textseam.text.bm25 import idf
from textseam.text.terms import Analyzer

_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?;]\s|[。！？；।\n]")
_LONGEST_READ = 1500  # characters
_OPENING_WEIGHT = 1.0  # further weight of the first sentence; checks and tidying up come later
_IDF_POWER = 0.5  # in full, a rare detail would outweigh what was done
_KEYWORD_WEIGHT = 0.7  # all fixes of a theme name the thing that was broken
_SAME_FIX = 0.55  # cosine; above that of "replaced screws" and "tightened screws"
_BRIEF = 4  # terms
_LENGTH_POWER = 0.1  # longer solutions need less in common


class Solutions:
    """The distinct solutions of all themes, which tell how rare a term is."""

    def __init__(self, solutions: Sequence[str], language: str) -> None:
        self._analyzer = Analyzer(language, drop_stop_words=True)
        texts = [solution[:_LONGEST_READ] for solution in solutions]
        openings = [_SENTENCE_END.split(text, maxsplit=1)[0] for text in texts]
        terms = self._analyzer.sequences([*texts, *openings])
        telling = np.flatnonzero(list(map(is_telling, terms.vocabulary)))
        has = terms.counts()[:, telling].sign()
        anywhere, in_opening = has[: len(texts)], has[len(texts) :]
        rarity = idf(anywhere.sum(axis=0), len(texts)) ** _IDF_POWER
        self._weights = (anywhere + _OPENING_WEIGHT * in_opening) @ sparse.diags_array(rarity)
        self._columns = {terms.vocabulary[term]: i for i, term in enumerate(telling.tolist())}

    def points(self, rows: Ints, keywords: Iterable[str]) -> Points:
        """These solutions as unit vectors, within the theme that has these keywords."""
        weights, columns = used_columns(self._weights[rows])
        named = [self._columns.get(self._analyzer.stem(word), -1) for word in keywords]
        weights.data[np.isin(columns, named)[weights.indices]] *= _KEYWORD_WEIGHT
        points = Points.of_words(weights.astype(np.float32))
        return points.scaled(1 / points.lengths().clip(min=1e-12))


def group_fixes(points: Points) -> Ints:
    """A label for each solution, from 0."""
    leniency = (np.diff(points.words.indptr) / _BRIEF).clip(min=1) ** _LENGTH_POWER
    return average_linkage(points.scaled(leniency), _SAME_FIX)
