"""Segmenters that read nothing. `even` and `random` are told the gold number of cuts."""

from collections.abc import Callable

import numpy as np

Baseline = Callable[[int, int, np.random.Generator], tuple[int, ...]]


def _none(units: int, cuts: int, random: np.random.Generator) -> tuple[int, ...]:
    return ()


def _all(units: int, cuts: int, random: np.random.Generator) -> tuple[int, ...]:
    return tuple(range(1, units))


def _even(units: int, cuts: int, random: np.random.Generator) -> tuple[int, ...]:
    return tuple(units * cut // (cuts + 1) for cut in range(1, cuts + 1))


def _random(units: int, cuts: int, random: np.random.Generator) -> tuple[int, ...]:
    gaps = random.choice(max(units - 1, 0), cuts, replace=False)
    return tuple(sorted((gaps + 1).tolist()))


BASELINES: dict[str, Baseline] = {
    "no cuts": _none,
    "all cuts": _all,
    "even cuts": _even,
    "random cuts": _random,
}
