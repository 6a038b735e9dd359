from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import sparse

import textseam
from textseam.segmenting.auto import bands, model
from textseam.segmenting.auto.evidence import Evidence
from textseam.segmenting.auto.search import best_cuts, best_cuts_for_count
from textseam.segmenting.method import Units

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


@pytest.mark.parametrize(
    ("language", "fresh", "leaning"),
    [("en", "Winter", "Therefore"), ("de", "Winters", "Deshalb"), ("ru", "Зимой", "Поэтому")],
)
def test_a_unit_that_leans_back_is_no_opening(language, fresh, leaning):
    def odds(opening):
        texts = ["Cats purr softly."] * 7 + [f"{opening} rain falls."] + ["Disks store bytes."] * 6
        units = Units(language, texts, np.ones(14, bool), np.zeros(14, int))
        return Evidence.of(units, 14).odds[7, 0]

    assert odds(leaning) < odds(fresh) - 0.5


def test_the_cut_is_where_a_speaker_announces_a_topic():
    talk = [f"We then multiply the {word} by itself again." for word in "abcdefghijkl"]
    talk.insert(8, "Okay, so now let's move on to the next topic.")
    assert textseam.segment([talk], segments=2, encoder="none")[1].units[0] in (8, 9)


def test_a_listing_stays_with_the_words_that_lead_to_it(segment):
    text = "\n\n".join([CATS * 8] * 4 + [CATS * 8 + "Run this:", f"```\n{DISKS * 8}\n```"])
    _, second = segment(text + f"\n\n{DISKS * 8}" * 5, segments=2)
    assert second.units[0] in (4, 6)


def test_any_encoder_serves_in_any_language():
    """No word recurs, so only this model's vectors tell the topics apart."""
    words = [a + b + c for a in "бв" for b in "аеиоу" for c in "клмн"]
    units = [f"{word.title()}ый {word}ик {word}ует здесь." for word in words[6:]]
    noise = np.random.default_rng(0).normal(scale=0.4, size=(34, 16))
    vectors = dict(zip(units, noise + 3 * np.eye(16)[[0] * 14 + [1] * 20], strict=True))

    def encoder(texts):
        return [vectors.get(text, np.ones(16)) for text in texts]

    pieces = textseam.segment([units], encoder=encoder, language="ru")
    assert [piece.units for piece in pieces] == [(0, 14), (14, 34)]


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
