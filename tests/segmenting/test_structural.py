import numpy as np
import pytest

from textseam._core.errors import InputError
from textseam.segmenting.method import Units
from textseam.segmenting.structural import Paragraphs, Sections, Window


def units_of(texts, paragraphs=(), levels=None):
    size = len(texts)
    opens = np.isin(np.arange(size), [0, *paragraphs])
    return Units("en", texts, opens, np.array(levels or [0] * size))


def test_paragraphs():
    assert Paragraphs().segment(units_of(["x"] * 5, [2, 3])).ranges == [(0, 2), (2, 3), (3, 5)]
    assert Paragraphs().segment(units_of(["x"])).ranges == [(0, 1)]


def test_sections():
    units = units_of(["x"] * 5, levels=[0, 1, 0, 2, 1])
    assert Sections().segment(units).ranges == [(0, 1), (1, 3), (3, 4), (4, 5)]
    assert Sections(deepest_level=1).segment(units).ranges == [(0, 1), (1, 4), (4, 5)]
    assert Sections().segment(units_of(["x"] * 3)).ranges == [(0, 3)]


@pytest.mark.parametrize("method", [Paragraphs(), Sections()])
def test_structure_cannot_give_a_count(method):
    with pytest.raises(InputError, match="number of segments"):
        method.segment(units_of(["x"] * 3), 2)


def test_windows_overlap_by_half():
    units = units_of(["the cat " * 25] * 8)
    assert Window().segment(units).ranges == [(0, 4), (2, 6), (4, 8)]
    assert Window(overlap_share=0).segment(units).ranges == [(0, 4), (4, 8)]
    assert Window(window_words=999).segment(units).ranges == [(0, 8)]
    assert Window(window_words=1).segment(units, 3).ranges == [(0, 4), (2, 6), (4, 8)]


@pytest.mark.parametrize("seed", range(40))
def test_windows_advance_and_cover_uneven_units(seed):
    random = np.random.default_rng(seed)
    units = units_of(["x " * n for n in random.choice([0, 1, 4, 60], random.integers(1, 12))])
    method = Window(window_words=random.integers(1, 50), overlap_share=random.choice([0, 0.5, 0.9]))
    for count in [None, *range(1, len(units) + 1)]:
        starts, ends = np.array(method.segment(units, count).ranges).T
        assert count in (None, len(starts))
        assert (starts[0], ends[-1]) == (0, len(units))
        assert all(starts < ends)
        assert all(starts[1:] <= ends[:-1])
        assert all(np.diff(starts) > 0)
        assert all(np.diff(ends) > 0)


@pytest.mark.parametrize(
    ("method", "option"),
    [
        (Window, {"window_words": 0}),
        (Window, {"overlap_share": 1}),
        (Sections, {"deepest_level": True}),
    ],
)
def test_a_bad_value_is_named(method, option):
    with pytest.raises(InputError, match=next(iter(option))):
        method(**option)
