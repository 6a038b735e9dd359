"""Section 5.5 of the CCS paper: what the splits are worth in a case base."""

import numpy as np
from harness import LEVEL, split_cuts, table
from scipy.stats import permutation_test

from textseam.cases.ranking import best
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

METHODS = "aps", "ccs", "auto"
NEIGHBOURS = 3
GROUPS = 30

METHOD = f"""
## Table 5: usability

Each problem, as the method cut it, finds its {NEIGHBOURS} nearest other cases by tf-idf cosine.
`tot` sums the cosines between their true solutions and its own, and `max` takes the largest. Higher
is better. \\* differs from `aps`, by a paired randomization test over {GROUPS} groups of cases.
"""


def grouped_usability(rows, cuts):
    """Each group's share of the means of `tot` and `max`, shape (groups, 2)."""
    texts = [
        (" ".join(row["sentences"][:cut]), " ".join(row["sentences"][row["boundaries"][0] :]))
        for row, cut in zip(rows, (own[0] if own else None for own in cuts), strict=True)
    ]
    analyzer = Analyzer("en", drop_stop_words=True)
    counts = analyzer.sequences(text for pair in texts for text in pair).counts()
    problems, solutions = (TfIdf(own).vectors for own in (counts[::2], counts[1::2]))
    nearness, worth = ((own @ own.T).toarray() for own in (problems, solutions))
    np.fill_diagonal(nearness, 0)
    found = [own[best(near, NEIGHBOURS)] for near, own in zip(nearness, worth, strict=True)]
    shares = np.array([(own.sum(), own.max(initial=0)) for own in found], float) / len(rows)
    return np.array([group.sum(axis=0) for group in np.array_split(shares, GROUPS)])


def differs(one, other):
    test = permutation_test([one - other], np.sum, permutation_type="samples", random_state=0)
    return test.pvalue < LEVEL


def section(corpora):
    lines, totals = [], []
    for name, rows in corpora.items():
        cuts = [*(split_cuts(rows, method) for method in METHODS), [r["boundaries"] for r in rows]]
        shares = [grouped_usability(rows, own) for own in cuts]
        columns = [(own[:, i], shares[0][:, i]) for i in range(2) for own in shares]
        cells = [f"{own.sum():.3f}" + "\\*" * int(differs(own, aps)) for own, aps in columns]
        lines.append([name, *cells])
        totals.append([own.sum() for own, _ in columns])
    labels = [*(f"`{method}`" for method in METHODS), "true cuts"]
    header = ["Corpus", *(f"{figure}, {label}" for figure in ("tot", "max") for label in labels)]
    published = ["Published mean", 0.302, 0.324, *[""] * 6]
    return [METHOD, table(header, [*lines, ["**Mean**", *np.mean(totals, axis=0)], published])]
