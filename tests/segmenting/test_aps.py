from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import sparse

from textseam._core.errors import InputError
from textseam.segmenting import aps
from textseam.segmenting.aps import APS, cosine_band
from textseam.segmenting.aps_search import availabilities, best_cuts, cuts_between, find_centres
from textseam.segmenting.method import Units


def units_of(texts):
    size = len(texts)
    return Units("en", texts, np.arange(size) == 0, np.zeros(size, dtype=int))


def net_similarity(band, cuts):
    reach = band.shape[1] // 2
    return sum(
        max(
            (
                band[centre, start - centre + reach : end - centre + reach].sum()
                for centre in range(max(start, end - 1 - reach), min(end, start + reach + 1))
            ),
            default=-np.inf,
        )
        for start, end in pairwise([0, *cuts, len(band)])
    )


def test_availabilities_equal_the_max_sum_definition():
    responsibility = np.random.default_rng(0).normal(size=(30, 7))
    runs = [range(0), *(range(start, end) for start in range(4) for end in range(4, 8))]
    for row, found in zip(responsibility, availabilities(responsibility), strict=True):
        for unit in range(7):
            inside = max(row[run].sum() - row[unit] for run in runs if unit in run)
            outside = max(row[run].sum() for run in runs if unit not in run)
            assert found[unit] == pytest.approx(inside - outside)


@pytest.mark.parametrize("reach", [2, 7])
@pytest.mark.parametrize("count", range(2, 9))
def test_a_given_count_equals_brute_force(count, reach):
    band = np.random.default_rng(count).random((8, 2 * reach + 1))
    best = max(net_similarity(band, cuts) for cuts in combinations(range(1, 8), count - 1))
    assert net_similarity(band, best_cuts(band, count)) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(5))
def test_messages_reach_the_optimum_on_clear_topics(seed):
    noise = np.random.default_rng(seed).random((9, 3))
    band = cosine_band(sparse.csr_array(np.eye(3).repeat([3, 2, 4], axis=0) + 0.3 * noise), 8)
    band[:, 8] = 0.3
    every = (cuts for size in range(9) for cuts in combinations(range(1, 9), size))
    best = max(every, key=lambda cuts: net_similarity(band, cuts))
    assert tuple(cuts_between(band, find_centres(band, 0.9, 1000, 50))) == best


def test_the_band_holds_cosines(monkeypatch):
    monkeypatch.setattr(aps, "_ROWS_AT_ONCE", 4)
    vectors = np.random.default_rng(0).random((10, 5))
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = np.pad(unit @ unit.T, [(0, 0), (3, 3)])
    expected = np.array([row[i : i + 7] for i, row in enumerate(cosines)])
    assert cosine_band(sparse.csr_array(vectors), 3) == pytest.approx(expected)


def test_counts_are_smoothed_and_weighted():
    units = units_of(["cat cat", "cat dog", "fox"])
    idf = np.log([3 / 2, 3, 3])
    first, second = idf * [2.5, 0.5, 0], idf * [2, 1, 0.5]
    cohesion = APS(smoothing_units=1, smoothing_decay=np.log(2)).segment(units).cohesion
    assert cohesion[0] == pytest.approx(first @ second / np.sqrt(first @ first * (second @ second)))


def test_preference_sets_the_number_of_segments():
    units = units_of(["Cats purr softly."] * 40 + ["Disks store bytes."] * 40)
    assert APS().segment(units).ranges == APS().segment(units, 2).ranges == [(0, 40), (40, 80)]
    assert len(APS(preference=-100).segment(units).ranges) == 1
    assert len(APS(preference=2).segment(units).ranges) == 80


def test_identical_units_stay_together():
    assert APS().segment(units_of(["Cats purr softly."] * 16)).ranges == [(0, 16)]


def test_a_count_widens_the_window():
    units = units_of(["Cats purr."] * 9 + ["Disks spin."] * 11)
    assert APS(window_units=2, smoothing_units=0).segment(units, 2).ranges == [(0, 9), (9, 20)]


@pytest.mark.parametrize(("size", "count"), [(10_001, None), (3000, 2)])
def test_refuses_a_long_document(size, count):
    with pytest.raises(InputError, match="at most 10,000 units"):
        APS().segment(units_of(["x"] * size), count)


@pytest.mark.parametrize(
    "option", [{"damping": 1}, {"damping": 0.4}, {"preference": "median"}, {"idf_chunks": 0}]
)
def test_a_bad_value_is_named(option):
    with pytest.raises(InputError, match=next(iter(option))):
        APS(**option)
