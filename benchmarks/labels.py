"""Accuracy against the number of labels, for the order of `textseam review` and for others."""

import random
from statistics import fmean, stdev

import numpy as np
import plots
from harness import parse_arguments, read_corpora, table, without_gold, write_page

import textseam
from textseam.review.order import doubts_of, review_order, vectors_of

STEPS = [0, 5, 10, 20, 40]  # the numbers of labels at which the model is trained again
ROLES = {1: "problem,solution", 2: "symptoms,cause,resolution"}
EASY = 0.95  # corpora that are split this well without labels have nothing to show


def at_random(splits):
    return range(len(splits))  # the sample is shuffled already


def least_confident(splits):
    return np.argsort(-doubts_of(splits), kind="stable")


def like_the_uncertain(splits):
    """By doubt, times the doubt of similar reports; each pick settles those that are like it."""
    vectors, doubts = vectors_of(splits, "en"), doubts_of(splits)
    cosines, order = (vectors @ vectors.T).toarray().clip(max=1), []
    for _ in range(STEPS[-1]):
        order.append(int(np.argmax(doubts * (cosines @ doubts))))
        doubts *= 1 - cosines[order[-1]]
    return list(dict.fromkeys([*order, *range(len(splits))]))


ORDERS = {
    "uncertain but typical (the page)": lambda splits: review_order(splits, "en"),
    "least confident": least_confident,
    "like the uncertain": like_the_uncertain,
    "random": at_random,
}


def split(rows, labels):
    parts = ROLES[len(rows[0]["boundaries"])]
    return textseam.split(without_gold(rows), parts=parts, labels=labels, language="en")


def exact(rows, splits):
    return fmean(list(s.boundaries) == r["boundaries"] for r, s in zip(rows, splits, strict=True))


def curve(rows, splits, order):
    """Per step: exact on all reports, and on the second half, which is never offered."""
    half, labels, figures = len(rows) // 2, {}, []
    for step in STEPS:
        if step:
            waiting = [rows[index] for index in order(splits[:half])]
            waiting = [row for row in waiting if row["id"] not in labels]
            labels |= {row["id"]: row["boundaries"] for row in waiting[: step - len(labels)]}
            splits = split(rows, labels)
        figures.append((exact(rows, splits), exact(rows[half:], splits[half:])))
    return figures


def measure(rows, reports, samples):
    """Shape (samples, orders, steps, 2); None for an easy corpus."""
    runs = []
    for seed in range(samples):
        sample = random.Random(seed).sample(rows, min(reports, len(rows)))
        splits = split(sample, {})
        if seed == 0 and exact(sample, splits) >= EASY:
            return None
        runs.append([curve(sample, splits, order) for order in ORDERS.values()])
    return np.array(runs)


def section(name, title, figures):
    """`figures` has shape (corpora, samples, orders, steps)."""
    means = dict(zip(ORDERS, figures.mean(axis=(0, 1)).tolist(), strict=True))
    gains = (figures - figures[:, :, -1:])[..., 1:].mean(axis=(1, 3)).T.tolist()
    rows = [
        [order, *means[order], f"{fmean(gain):+.3f} ± {stdev(gain) / len(gain) ** 0.5:.3f}"]
        for order, gain in zip(ORDERS, gains, strict=True)
    ]
    plot = plots.lines(name, STEPS, means, "labels", "exact")
    return f"## {title}", plot, table(["Order", *map(str, STEPS), "Against random"], rows)


def main():
    arguments = parse_arguments(__doc__, reports=200, samples=6)
    corpora = {}
    for folder in ("reports", "reports-multi"):
        corpora |= read_corpora(arguments.data / folder)
    runs = {n: measure(rows, arguments.reports, arguments.samples) for n, rows in corpora.items()}
    runs = {name: run for name, run in runs.items() if run is not None}
    figures = np.array(list(runs.values()))
    write_page(
        "labels",
        "Accuracy against the number of labels",
        "labels.py",
        f"The share of reports that are split exactly, in {arguments.samples} samples of up to"
        f" {arguments.reports} reports from each\ncorpus that scores under {EASY} without labels:"
        f" {', '.join(runs)}.\nThe gold stands in for a person, who labels reports from one half"
        " of the sample and retrains at\neach column. *Against random* is the mean gain over the"
        " columns with labels, with its standard\nerror over corpora.",
        *section("labels-all", "All reports, the labelled ones included", figures[..., 0]),
        *section("labels-held-out", "The half that is never labelled", figures[..., 1]),
    )


if __name__ == "__main__":
    main()
