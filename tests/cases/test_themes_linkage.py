"""Average linkage, against SciPy's and against planted groups."""

import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from textseam._core.arrays import unit_rows
from textseam.cases.themes import blocks
from textseam.cases.themes.linkage import average_linkage
from textseam.cases.themes.points import Points


def points_of(vectors):
    words, meanings = np.hsplit(vectors.astype(np.float32), 2)
    return Points(sparse.csr_array(words), meanings)


def together(labels):
    return labels[:, None] == labels


@pytest.mark.parametrize("threshold", [0.05, 0.3, 0.6])
def test_one_block_gives_scipys_groups(threshold):
    vectors = unit_rows(np.random.default_rng(0).normal(size=(300, 10)))
    expected = fcluster(linkage(vectors, "average", "cosine"), 1 - threshold, "distance")
    assert (together(average_linkage(points_of(vectors), threshold)) == together(expected)).all()


def test_groups_larger_than_a_block_are_found_whole(monkeypatch):
    monkeypatch.setattr(blocks, "LARGEST_BLOCK", 50)
    rng = np.random.default_rng(0)
    planted = rng.permutation(np.repeat(np.arange(31), [300, *[10] * 30]))
    vectors = unit_rows(rng.normal(size=(31, 200))[planted] + 0.7 * rng.normal(size=(600, 200)))
    assert (together(average_linkage(points_of(vectors), 0.4)) == together(planted)).all()


@pytest.mark.parametrize(("value", "groups"), [(0, 200), (0.5, 1)])
def test_points_that_nothing_parts(monkeypatch, value, groups):
    monkeypatch.setattr(blocks, "LARGEST_BLOCK", 50)
    assert len(set(average_linkage(points_of(np.full((200, 4), value)), 0.4))) == groups
