import random
from itertools import pairwise

import pytest
import segeval

from textseam import agree, evaluate


def random_lengths(rng, units):
    cuts = sorted(rng.sample(range(1, units), rng.randint(1, units - 1) // rng.choice([1, 4]) or 1))
    return [end - start for start, end in pairwise([0, *cuts, units])]


def test_metrics():
    rng = random.Random(0)
    for _ in range(400):
        units = rng.randint(5, 60)
        gold, found = random_lengths(rng, units), random_lengths(rng, units)
        window = rng.choice([None, 2, 3])
        figures = evaluate(gold, found, window=window)
        expected = {
            "pk": segeval.pk(found, gold, window_size=window),
            "windowdiff": segeval.window_diff(found, gold, window_size=window),
            "boundary_similarity": segeval.boundary_similarity(found, gold),
        }
        for name, value in expected.items():
            assert figures[name] == pytest.approx(float(value)), (name, gold, found)


def test_agreement():
    rng = random.Random(1)
    for _ in range(40):
        coders = "abcde"[: rng.randint(2, 5)]
        sizes = rng.sample(range(8, 40), rng.randint(1, 4))
        items = {str(n): {coder: random_lengths(rng, n) for coder in coders} for n in sizes}
        figures, dataset = agree({"items": items}), segeval.Dataset(items)
        assert figures["multi_pi"] == pytest.approx(float(segeval.fleiss_pi_linear(dataset)))
        assert figures["multi_kappa"] == pytest.approx(float(segeval.fleiss_kappa_linear(dataset)))
