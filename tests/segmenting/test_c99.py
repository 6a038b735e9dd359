from itertools import pairwise, product

import numpy as np
import pytest

from textseam._core.errors import InputError
from textseam.segmenting.c99 import C99, MAX_UNITS, divide, local_ranks
from textseam.segmenting.method import Units


def units_of(texts):
    size = len(texts)
    return Units("en", texts, np.arange(size) == 0, np.zeros(size, dtype=int))


@pytest.mark.parametrize("mask", [1, 3, 5, 21])
def test_ranks_equal_a_slow_count(mask):
    values = np.random.default_rng(mask).integers(0, 4, (7, 7)).astype(float)
    ranks, reach = local_ranks(values, mask), mask // 2
    for i, j in product(range(7), repeat=2):
        near = values[max(0, i - reach) : i + reach + 1, max(0, j - reach) : j + reach + 1]
        assert ranks[i, j] == (near < values[i, j]).sum() / max(near.size - 1, 1)


@pytest.mark.parametrize("seed", range(5))
def test_each_cut_gives_the_highest_density(seed):
    ranks = np.random.default_rng(seed).random((9, 9))
    ranks += ranks.T

    def density(cuts):
        squares = [ranks[a:b, a:b] for a, b in pairwise([0, *sorted(cuts), 9])]
        return sum(square.sum() for square in squares) / sum(square.size for square in squares)

    cuts = set()
    for cut, gain in divide(ranks):
        assert cut == max(set(range(1, 9)) - cuts, key=lambda other: density(cuts | {other}))
        assert gain == pytest.approx(density(cuts | {cut}) - density(cuts))
        cuts.add(cut)
    assert len(cuts) == 8


def test_finds_a_given_number_of_topics():
    units = units_of(["Cats purr."] * 5 + ["Disks spin."] * 7 + ["Rain falls."] * 4)
    assert C99().segment(units, 3).ranges == [(0, 5), (5, 12), (12, 16)]


def test_stops_by_itself():
    units = units_of([f"topic{topic}" for topic in range(8) for _ in range(6)])
    assert C99().segment(units).ranges == list(pairwise(range(0, 49, 6)))


def test_the_first_cut_parts_two_uniform_topics():
    units = units_of(["Cats purr softly."] * 40 + ["Disks store bytes."] * 40)
    assert C99().segment(units, 2).ranges == [(0, 40), (40, 80)]


def test_identical_units_stay_together():
    assert C99().segment(units_of(["Cats purr softly."] * 16)).ranges == [(0, 16)]


def test_numbers_and_single_letters_do_not_cohere():
    units = units_of(["cat 12 x", "disk 12 x", "disk", "rain"])
    assert (C99().segment(units).cohesion > 0).tolist() == [False, True, False]


def test_refuses_a_long_document():
    with pytest.raises(InputError, match="at most 5,000 units"):
        C99().segment(units_of(["x"] * (MAX_UNITS + 1)))


@pytest.mark.parametrize(
    "option", [{"rank_mask": 4}, {"rank_mask": 3.0}, {"cutoff_deviations": float("nan")}]
)
def test_a_bad_value_is_named(option):
    with pytest.raises(InputError, match=next(iter(option))):
        C99(**option)
