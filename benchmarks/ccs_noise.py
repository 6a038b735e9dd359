"""Section 5.7 of the CCS paper: reports that break its assumptions."""

from statistics import fmean

import numpy as np
import plots
from harness import score, split_cuts, table

METHODS = "aps", "ccs", "auto"
PERCENTS = 0, 10, 20

METHOD = """
## Figures 5 and 6: swapping

A seeded share of each corpus is changed. Sentence swapping exchanges the two sentences at the true
cut; as in the paper, only untouched reports are scored (here, those that stay untouched at 20%).
Segment swapping puts the solution first, and all reports are scored.
"""


def swap_sentences(row):
    [cut], sentences = row["boundaries"], list(row["sentences"])
    sentences[cut - 1], sentences[cut] = sentences[cut], sentences[cut - 1]
    return row | {"sentences": sentences}


def swap_segments(row):
    [cut], sentences = row["boundaries"], row["sentences"]
    swapped = sentences[cut:] + sentences[:cut]
    return row | {"sentences": swapped, "boundaries": [len(sentences) - cut]}


def is_swapped(rows, percent):
    """Per report. A larger share includes the reports of a smaller one."""
    return np.random.default_rng(0).permutation(len(rows)) < round(len(rows) * percent / 100)


def noisy_score(rows, method, swap, percent, untouched_only=True):
    chosen = is_swapped(rows, percent)
    noisy = [swap(row) if swapped else row for row, swapped in zip(rows, chosen, strict=True)]
    cuts = split_cuts(noisy, method)
    kept = np.flatnonzero(~is_swapped(rows, max(PERCENTS) if untouched_only else 0))
    return score([noisy[index] for index in kept], [cuts[index] for index in kept])


def curve(corpora, name, swap, untouched_only):
    def mean_error(method, percent):
        return fmean(
            noisy_score(rows, method, swap, percent, untouched_only)["windowdiff"]
            for rows in corpora.values()
        )

    series = {method: [mean_error(method, percent) for percent in PERCENTS] for method in METHODS}
    plot = plots.lines(
        f"ccs-{name}-swapping", PERCENTS, series, f"% with {name}s swapped", "WindowDiff"
    )
    header = [f"Mean WindowDiff, {name}s swapped", *(f"{percent}%" for percent in PERCENTS)]
    return plot, table(header, [[f"`{method}`", *values] for method, values in series.items()])


def untouched_table(corpora):
    kinds = {
        "clean": (swap_segments, 0),
        "sentences": (swap_sentences, max(PERCENTS)),
        "segments": (swap_segments, max(PERCENTS)),
    }
    columns = [(method, kind) for method in ("ccs", "auto") for kind in kinds]
    exact = {
        name: [noisy_score(rows, method, *kinds[kind])["exact"] for method, kind in columns]
        for name, rows in corpora.items()
    }
    exact["**Mean**"] = np.mean(list(exact.values()), axis=0)
    header = ["Corpus", *(f"`{method}`, {kind}" for method, kind in columns)]
    return table(header, [[name, *values] for name, values in exact.items()])


def section(corpora):
    return [
        METHOD,
        *curve(corpora, "sentence", swap_sentences, untouched_only=True),
        *curve(corpora, "segment", swap_segments, untouched_only=False),
        "Share of exact cuts in the untouched 80%, with the other 20% clean or swapped:",
        untouched_table(corpora),
    ]
