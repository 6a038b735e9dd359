from collections import Counter
from math import hypot
from statistics import mean, median

import numpy as np
import pytest

from textseam._core.errors import InputError
from textseam.segmenting import texttiling
from textseam.segmenting.method import Units
from textseam.segmenting.texttiling import TextTiling, depth_scores, valleys_of

TWO_TOPICS = ["Cats purr softly."] * 40 + ["Disks store bytes."] * 40


def units_of(texts, paragraphs=(), levels=None):
    size = len(texts)
    opens = np.isin(np.arange(size), [0, *paragraphs])
    return Units("en", texts, opens, np.array(levels or [0] * size))


def starts(method, units, count=None):
    return [start for start, _ in method.segment(units, count).ranges]


def slow_curve(words, size, block, rounds, median_width):
    curve = []
    for gap in range(size, len(words), size):
        sides = words[max(0, gap - block * size) : gap], words[gap : gap + block * size]
        a, b = (Counter(word for word in side if word != "the") for side in sides)
        curve.append(sum(a[w] * b[w] for w in a) / (hypot(*a.values()) * hypot(*b.values()) or 1))
    for _ in range(rounds):
        curve = [mean(curve[max(0, i - 1) : i + 2]) for i in range(len(curve))]
    if median_width == 3:
        curve = [curve[0], *map(median, zip(curve, curve[1:], curve[2:], strict=False)), curve[-1]]
    return curve


@pytest.mark.parametrize("settings", [(20, 10, 1, 1), (20, 6, 1, 3), (1, 30, 5, 1), (3, 2, 0, 1)])
def test_the_curve_equals_a_slow_transcription(settings, monkeypatch):
    monkeypatch.setattr(texttiling, "_GAPS_AT_ONCE", 7)
    size, block, rounds, median_width = settings
    words = np.random.default_rng(0).choice(["the", "cat", "dog", "disk", "byte"], 305).tolist()
    method = TextTiling(
        pseudo_sentence_words=size,
        block_pseudo_sentences=block,
        smoothing_rounds=rounds,
        median_width=median_width,
    )
    cohesion = method.segment(units_of(words)).cohesion
    assert cohesion[size - 1 :: size] == pytest.approx(slow_curve(words, *settings))


def test_depth_adds_the_climbs_to_both_peaks():
    assert depth_scores(np.array([0.9, 0.5, 0.1, 0.4, 0.8])) == pytest.approx([0, 0.4, 1.5, 0.4, 0])


def test_a_shelf_is_no_valley_and_a_flat_floor_is_one():
    curve = np.array([9.0, 5, 5, 1, 1, 1, 4, 2])
    assert valleys_of(curve).tolist() == [4]
    assert depth_scores(curve)[4] == 11


def test_needs_no_paragraphs():
    assert starts(TextTiling(), units_of(TWO_TOPICS)) == [0, 40]


def test_cuts_move_to_the_nearest_paragraph_break():
    units = units_of(TWO_TOPICS, [10, 43, 70])
    assert starts(TextTiling(), units) == starts(TextTiling(), units, 2) == [0, 43]
    assert starts(TextTiling(), units, 4) == [0, 10, 43, 70]
    assert 40 in starts(TextTiling(), units, 5)


def test_the_cutoff_and_the_spacing_drop_the_shallower_valley():
    units = units_of(["cat dog"] * 4 + ["cat fox"] * 4 + ["disk byte"] * 4)
    plain = {"pseudo_sentence_words": 2, "block_pseudo_sentences": 1, "smoothing_rounds": 0}
    assert starts(TextTiling(**plain), units) == [0, 8]  # depths 1 and 2: the cut-off is 1.25
    liberal = plain | {"cutoff_deviations": 1}
    assert starts(TextTiling(**liberal, min_pseudo_sentences=4), units) == [0, 4, 8]
    assert starts(TextTiling(**liberal, min_pseudo_sentences=5), units) == [0, 8]


@pytest.mark.parametrize(
    "option",
    [
        {"smoothing_width": 3},
        {"median_width": 2},
        {"pseudo_sentence_words": 0},
        {"cutoff_deviations": "low"},
    ],
)
def test_a_bad_value_is_named(option):
    with pytest.raises(InputError, match=next(iter(option))):
        TextTiling(**option)
