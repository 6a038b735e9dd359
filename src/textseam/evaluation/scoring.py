"""Score segmentations against the gold."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from textseam._core.checks import check_switches, check_whole, suggesting
from textseam._core.errors import InputError
from textseam.evaluation.alignment import aligned, by_id, counterparts
from textseam.evaluation.baselines import BASELINES, Baseline
from textseam.evaluation.figures import FIGURES, Case, Distances, Scorer, ratios
from textseam.evaluation.metrics import Floats
from textseam.evaluation.segmentations import Source, name_of, read_segmentations
from textseam.evaluation.significance import bootstrap_intervals, randomization_test


@suggesting
def evaluate(
    gold: Source,
    found: Source,
    *,
    window: int | None = None,
    tolerance: int = 0,
    distances: Distances = "exponential",
    subset: bool = False,
    characters: bool = False,
) -> dict[str, Any]:
    """Pk, WindowDiff, boundary similarity, precision, recall, F1 and more, by name.

    `gold` and `found` are paths, results of `split` or `segment`, rows with `boundaries`, or
    segment lengths: one document's, a list of such lists, or a dict of them by id.

    `window` is for Pk and WindowDiff; by default, half of each document's mean gold segment.
    `tolerance` is how far off a boundary may be for precision, recall and F1. `distances` weighs
    the pairs of units in P_D: "exponential", "uniform", or weights by distance. `subset` allows
    found documents that the gold lacks. `characters` compares offsets instead of unit indices.
    """
    check_switches(subset=subset, characters=characters)
    scorer = Scorer(window, tolerance, distances)
    [cases] = _cases(gold, {"found": found}, subset, characters)
    return _figures(cases, scorer.tally(cases))


@suggesting
def compare(
    gold: Source,
    systems: Mapping[str, Source] | Iterable[Source],
    *,
    window: int | None = None,
    tolerance: int = 0,
    distances: Distances = "exponential",
    subset: bool = False,
    characters: bool = False,
    resamples: int = 5000,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """A row for each of `systems` (a list, or a dict by name), then for each trivial baseline.

    A row has `name`, `baseline`, the figures of `evaluate`, their 95% `intervals`, and their
    `p_values` against the first system. The last two are empty if there is only one document.
    """
    check_switches(subset=subset, characters=characters)
    scorer = Scorer(window, tolerance, distances)
    check_whole("resamples", resamples, 1)
    check_whole("seed", seed, 0)
    sources = named_sources(systems, "system")
    cases = _cases(gold, sources, subset, characters)
    cases += [_baseline_cases(baseline, cases[0], seed) for baseline in BASELINES.values()]
    tallies = np.stack([scorer.tally(system) for system in cases], axis=1)
    rows = [
        {"name": name, "baseline": index >= len(sources)}
        | _figures(cases[index], tallies[:, index])
        for index, name in enumerate([*sources, *BASELINES])
    ]
    doubts = _uncertainty(tallies, resamples, seed)
    return [row | doubt for row, doubt in zip(rows, doubts, strict=True)]


def named_sources(sources: Mapping[str, Source] | Iterable[Source], noun: str) -> dict[str, Source]:
    """Files go by their paths, and other sources by their numbers."""
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    named: dict[str, Source] = {}
    if isinstance(sources, Mapping):
        named = {str(name): source for name, source in sources.items()}
    elif isinstance(sources, Iterable):
        for number, source in enumerate(sources, 1):
            if (name := name_of(source, f"{noun} {number}")) in named:
                raise InputError(f"{name}: given twice; name each file once")
            named[name] = source
    if not named:
        raise InputError(f"no {noun} was given: pass a list of them, or a dict by name")
    return named


def _cases(
    gold: Source, sources: Mapping[str, Source], subset: bool, characters: bool
) -> list[list[Case]]:
    """For each source, a case for each gold document."""
    wanted = by_id(read_segmentations(gold, "gold"))
    found = [
        counterparts(wanted, read_segmentations(source, name), name_of(source, name), subset)
        for name, source in sources.items()
    ]
    cases: list[list[Case]] = [[] for _ in sources]
    for id, *versions in zip(wanted, wanted.values(), *found, strict=True):
        units, (right, *answers) = aligned(id, versions, characters)
        for system, answer in zip(cases, answers, strict=True):
            system.append((units, right, answer))
    return cases


def _baseline_cases(baseline: Baseline, cases: Sequence[Case], seed: int) -> list[Case]:
    random = np.random.default_rng(seed)
    return [(units, gold, baseline(units, len(gold), random)) for units, gold, _ in cases]


def _figures(cases: Sequence[Case], tallies: Floats) -> dict[str, Any]:
    return {
        **_by_figure(ratios(tallies.sum(axis=0))),
        "documents": len(cases),
        "gold_boundaries": sum(len(gold) for _, gold, _ in cases),
        "found_boundaries": sum(len(found) for _, _, found in cases),
    }


def _uncertainty(tallies: Floats, resamples: int, seed: int) -> list[dict[str, Any]]:
    documents, systems = tallies.shape[:2]
    if documents == 1:
        return [{"intervals": {}, "p_values": {}} for _ in range(systems)]
    intervals = bootstrap_intervals(tallies, resamples, seed)
    p_values = randomization_test(tallies, resamples, seed)
    return [
        {
            "intervals": _by_figure(intervals[system]),
            "p_values": _by_figure(p_values[system]) if system else {},
        }
        for system in range(systems)
    ]


def _by_figure(values: Floats) -> dict[str, Any]:
    return dict(zip(FIGURES, values.tolist(), strict=True))
