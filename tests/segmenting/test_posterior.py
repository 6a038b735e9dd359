"""The posterior over segments and the expected gains, against all segmentations of a few units."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.special import logsumexp, softmax

from textseam.segmenting.auto import posterior
from textseam.segmenting.auto.search import best_cuts

SIZE, WIDTH = 9, 5
EVERY = [
    edges
    for count in range(SIZE)
    for cuts in combinations(range(1, SIZE), count)
    if np.diff(edges := [0, *cuts, SIZE]).max() <= WIDTH
]


@pytest.fixture(params=range(5))
def scores(request):
    table = np.random.default_rng(request.param).normal(-1, 1.5, size=(SIZE + 1, WIDTH + 1))
    lengths = np.arange(WIDTH + 1)
    return np.where((lengths > 0) & (lengths <= np.arange(SIZE + 1)[:, None]), table, -np.inf)


def totals(scores):
    return [sum(scores[end, end - start] for start, end in pairwise(edges)) for edges in EVERY]


def test_a_span_is_as_likely_as_the_segmentations_that_have_it(scores):
    expected = np.zeros_like(scores)
    for edges, chance in zip(EVERY, softmax(totals(scores)), strict=True):
        expected[edges[1:], np.diff(edges)] += chance
    found, log_total = posterior.span_posterior(scores)
    np.testing.assert_allclose(found, expected, atol=1e-12)
    assert log_total == pytest.approx(logsumexp(totals(scores)))


def test_the_cuts_are_those_that_agree_best_with_the_likely_ones(scores):
    chances = softmax(totals(scores))
    window = max(2, round(SIZE / (chances @ [len(edges) - 1 for edges in EVERY]) / 2))
    opens = np.array([np.isin(range(SIZE), edges) for edges in EVERY])
    segment = opens.cumsum(axis=1)
    together = segment[:, window:] == segment[:, :-window]
    agreement = (together[:, None] == together).sum(axis=2) @ chances / window
    exact = posterior._EXACT_CUT_WORTH * opens @ (chances @ opens - posterior._LEAST_CUT_CHANCE)
    gains = posterior.expected_gains(posterior.span_posterior(scores)[0])
    assert best_cuts(gains) == EVERY[np.argmax(agreement + exact)][1:-1]
