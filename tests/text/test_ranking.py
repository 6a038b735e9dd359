from math import log

import numpy as np
import pytest
from scipy import sparse

from textseam.text.bm25 import BM25
from textseam.text.fusion import fuse, top_k


def test_bm25_equals_the_formula_worked_by_hand():
    index = BM25(sparse.csr_array([[2, 1], [0, 1]]))
    rare, common = log(1 + 1.5 / 1.5), log(1 + 0.5 / 2.5)
    long, short = 1.2 * (0.25 + 0.75 * 1.5), 1.2 * (0.25 + 0.75 * 0.5)
    expected = [rare * 2 / (2 + long) + common / (1 + long), common / (1 + short)]
    assert index.scores([0, 1]) == pytest.approx(expected)
    assert index.scores([0, 1], [0, 2])[1] == pytest.approx(2 * expected[1])


@pytest.mark.parametrize("shape", [(0, 0), (2, 0), (2, 3)])
def test_bm25_over_nothing_scores_zero(shape):
    assert BM25(sparse.csr_array(shape)).scores([]).tolist() == [0] * shape[0]


def test_fusion_scales_only_the_lexical_side():
    lexical = np.array([8.0, 2.0])
    assert fuse(lexical, np.array([0.2, 0.75])).tolist() == [0.6, 0.5]
    assert fuse(lexical, None).tolist() == [1, 0.25]
    assert fuse(np.zeros(2), None).tolist() == [0, 0]


@pytest.mark.parametrize(("k", "expected"), [(0, []), (2, [1, 0]), (9, [1, 0, 2, 3])])
def test_top_k_prefers_the_earlier_of_equals(k, expected):
    assert top_k(np.array([2.0, 3.0, 2.0, 1.0]), k).tolist() == expected
