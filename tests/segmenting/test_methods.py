import numpy as np
import pytest

from textseam.segmenting.method import Units
from textseam.segmenting.methods import METHODS


@pytest.mark.parametrize("method", ["texttiling", "c99", "aps"])
@pytest.mark.parametrize(
    "texts",
    [["Cats purr."], ["?!"] * 5, ["the", "Cats purr.", "", "of it"], ["Cats purr softly."] * 30],
)
def test_awkward_units_give_any_count(method, texts):
    size = len(texts)
    units = Units("en", texts, np.arange(size) == 0, np.zeros(size, dtype=int))
    for count in [None, *range(1, size + 1)]:
        found = METHODS[method]().segment(units, count)
        assert [unit for start, end in found.ranges for unit in range(start, end)] == [*range(size)]
        assert all(start < end for start, end in found.ranges)
        assert count in (None, len(found.ranges))
        assert found.cohesion.shape == (size - 1,)
        assert np.isfinite(found.cohesion).all()
