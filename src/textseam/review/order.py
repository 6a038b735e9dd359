"""Which reports to check first. `benchmarks/labels.py` compares this order with others."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textseam._core.arrays import Floats
from textseam.splitting.result import Split
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf


def review_order(splits: Sequence[Split], language: str) -> list[int]:
    """Indices, uncertain but typical first: an odd report's label teaches little about others."""
    if not splits:
        return []
    vectors = vectors_of(splits, language)
    mean_cosines = vectors @ vectors.mean(axis=0)
    return list(map(int, np.argsort(-doubts_of(splits) * mean_cosines, kind="stable")))


def vectors_of(splits: Sequence[Split], language: str) -> sparse.csr_array:
    return TfIdf(Analyzer(language).sequences(split.text for split in splits).counts()).vectors


def doubts_of(splits: Sequence[Split]) -> Floats:
    """A report that can't be cut leaves no doubt."""
    return np.array([0 if s.confidence is None else 1 - s.confidence for s in splits], dtype=float)
