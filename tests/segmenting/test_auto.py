from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import sparse

import textseam
from textseam.segmenting.auto import bands, model
from textseam.segmenting.auto.search import best_cuts, best_cuts_for_count

CATS, DISKS = "Cats purr softly. ", "Disks store bytes. "


@pytest.fixture(params=["none", "encoder"])
def segment(request):
    name = "none" if request.param == "none" else request.getfixturevalue("encoder").name
    return lambda text, **options: textseam.segment(text, encoder=name, **options)


def test_two_topics_need_no_blank_lines(segment):
    assert [piece.start for piece in segment(CATS * 40 + DISKS * 40)] == [0, 720]


def test_uniform_text_stays_whole(segment):
    assert len(segment("\n\n".join([CATS + DISKS] * 16))) == 1


def test_tiny_input(segment):
    assert segment("") == []
    assert len(segment("Cats purr.")) == 1
    assert [s.text for s in segment("Cats purr. Disks spin.", segments=2)] == [
        "Cats purr.",
        "Disks spin.",
    ]


def test_granularity_runs_from_sections_to_units(segment, examples):
    path = examples / "handbook.md"
    counts = [len(segment(path, granularity=dial)) for dial in (0, 0.3, 0.5, 0.7, 0.9, 1)]
    assert counts == sorted(counts)
    assert counts[0] == len(segment(path, method="sections")) < counts[2]
    assert counts[-1] == len(segment(path, method="paragraphs"))


def test_a_cut_does_not_strand_a_connective():
    def second_segment(opening):
        units = ["Cats purr."] * 7 + [f"{opening} rain falls."] + ["Disks spin."] * 6
        return textseam.segment([units], segments=2, encoder="none")[1].text

    assert second_segment("Often").startswith("Often")
    assert second_segment("Therefore").startswith("Disks")


def test_a_count_holds_where_the_exact_search_is_too_large(monkeypatch):
    monkeypatch.setattr(model, "_MOST_STEPS", 0)
    pieces = textseam.segment(CATS * 300 + DISKS * 250, segments=2, encoder="none")
    assert [piece.units for piece in pieces] == [(0, 300), (300, 550)]
    assert len(textseam.segment(CATS * 30 + DISKS * 25, segments=50, encoder="none")) == 50


@pytest.mark.parametrize("seed", range(20))
def test_the_search_equals_brute_force(seed):
    rng = np.random.default_rng(seed)
    size, width = int(rng.integers(3, 9)), 3
    scores = rng.normal(size=(size + 1, width + 1))

    def total(cuts):
        spans = list(pairwise([0, *cuts, size]))
        return sum(
            scores[end, end - start] if end - start <= width else -np.inf for start, end in spans
        )

    every = [list(cuts) for count in range(size) for cuts in combinations(range(1, size), count)]
    assert best_cuts(scores) == max(every, key=total)
    assert best_cuts_for_count(scores, 3) == max((c for c in every if len(c) == 2), key=total)


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_band_sums_equal_the_sums_of_centred_vectors(kind):
    rng = np.random.default_rng(0)
    vectors, weights = rng.normal(size=(300, 5)), rng.uniform(0.5, 2, 300)
    band = bands.similarity_band(kind(vectors), 7)
    table = bands.pair_sums(bands.centred_band(band, kind(vectors), weights))
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    centred *= (weights / np.linalg.norm(centred, axis=1))[:, None]
    for start, end in (0, 1), (0, 7), (253, 259), (297, 300):
        assert table[end, end - start] == pytest.approx((centred[start:end].sum(axis=0) ** 2).sum())
