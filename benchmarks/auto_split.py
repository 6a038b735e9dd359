"""How well `textseam split` does at its defaults."""

import logging
import random
import re
from itertools import accumulate, product
from logging.handlers import BufferingHandler
from statistics import mean

import numpy as np
from harness import (
    by_corpus,
    parse_arguments,
    read_corpora,
    read_corpus,
    table,
    without_gold,
    write_page,
)

import textseam

LABELS, FEW_LABELS = 20, 5
SAMPLE_SIZES = 25, 50, 100, 200
BANDS = {"Under 0.5": (0, 0.5), "0.5 to 0.75": (0.5, 0.75), "0.75 or more": (0.75, 2)}
CAUSE_PARTS = "symptoms,cause,resolution"
CLOSED = re.compile(r"[.?!:;。।][\"'”’)\]]*$")


def hits(rows, splits):
    """Per report: the share of its boundaries that were placed exactly."""
    return [
        sum(map(int.__eq__, row["boundaries"], split.boundaries)) / len(row["boundaries"])
        for row, split in zip(rows, splits, strict=True)
    ]


def exact(rows, labels=0, **options):
    """On the reports whose labels were not handed over."""
    splits = textseam.split(without_gold(rows), labels=rows[:labels] or None, **options)
    return mean(hits(rows[labels:], splits[labels:]))


def in_groups(rows, size):
    groups = (rows[start : start + size] for start in range(0, len(rows), size))
    return mean(hits(rows, [s for group in groups for s in textseam.split(without_gold(group))]))


def from_running_text(rows):
    """A sentence without a closing mark ends its line."""
    joined = ("".join(s + " \n"[not CLOSED.search(s)] for s in row["sentences"]) for row in rows)
    wanted = (
        list(accumulate(len(s) + 1 for s in row["sentences"]))[row["boundaries"][0] - 1]
        for row in rows
    )
    splits = textseam.split(list(joined))
    return mean(
        [part.start for part in split.parts[1:]] == [start]
        for split, start in zip(splits, wanted, strict=True)
    )


def best_trivial_rule(rows):
    def after_last_question(sentences):
        return max((i for i, text in enumerate(sentences[:-1], 1) if "?" in text), default=1)

    rules = lambda s: 1, lambda s: len(s) // 2, lambda s: len(s) - 1, after_last_question
    return max(mean([rule(r["sentences"])] == r["boundaries"] for r in rows) for rule in rules)


def confidence_figures(rows):
    splits = textseam.split(without_gold(rows))
    right, confidence = np.array(hits(rows, splits)), np.array([s.confidence or 0 for s in splits])
    surer = np.argsort(-confidence, kind="stable")[: len(rows) // 2]
    excess = np.bincount(np.minimum(confidence * 10, 9).astype(int), confidence - right)
    return right[surer].mean(), np.abs(excess).sum() / len(rows)


def flag_figures(rows):
    """F1 of finding a tenth of the reports, changed in each way."""
    chosen = set(random.Random(0).sample(range(len(rows)), len(rows) // 10))

    def split_changed(change):
        cut = ((row["sentences"], row["boundaries"][0]) for row in rows)
        return textseam.split(
            [change(*pair) if i in chosen else pair[0] for i, pair in enumerate(cut)]
        )

    def f1(splits, *flags):
        found = {index for index, split in enumerate(splits) if set(flags) & set(split.flags)}
        return 2 * len(found & chosen) / (len(found) + len(chosen))

    still_open = split_changed(lambda sentences, cut: sentences[:cut])
    turned = split_changed(lambda sentences, cut: sentences[cut:] + sentences[:cut])
    return (
        f1(still_open, "no_solution", "too_short"),
        f1(still_open, "no_solution"),
        f1(turned, "solution_first"),
    )


def accuracies(rows):
    return (
        best_trivial_rule(rows),
        exact(rows),
        from_running_text(rows),
        in_groups(rows, 1),
        in_groups(rows, 10),
        exact(rows, encoder="all-MiniLM-L6-v2"),
        exact(rows, LABELS),
    )


def harder_figures(rows):
    alone = in_groups(rows, 1)
    figures = best_trivial_rule(rows), exact(rows), alone, exact(rows, FEW_LABELS)
    return *figures, *confidence_figures(rows)


def mixed_figure(corpora):
    """The mean over the corpora, when all are shuffled into one export."""
    rows = [(name, row) for name, own in corpora.items() for row in own]
    random.Random(0).shuffle(rows)
    names, rows = zip(*rows, strict=True)
    right = np.array(hits(rows, textseam.split([row["sentences"] for row in rows])))
    return mean(right[np.array(names) == name].mean() for name in corpora)


def warning_table(corpora):
    """How often a sample of a corpus is warned of, by how well it is really split."""
    logging.getLogger("textseam").addHandler(log := BufferingHandler(capacity=1000))
    runs = []
    for rows, size, seed in product(corpora, SAMPLE_SIZES, range(10, 13)):
        sample = random.Random(seed).sample(rows, min(size, len(rows)))
        for measure in exact, from_running_text:
            log.flush()
            right = measure(sample)
            runs.append((right, any("many cuts" in record.msg for record in log.buffer)))
    lines = []
    for name, (low, high) in BANDS.items():
        warned = [was_warned for right, was_warned in runs if low <= right < high]
        lines.append([name, len(warned), float(mean(warned))])
    return table(["Share of exact cuts", "Runs", "Warned"], lines)


def main():
    data = parse_arguments(__doc__).data
    corpora = read_corpora(data / "reports")
    three = read_corpus(data / "reports-multi" / "mskb_3part.jsonl")
    others = {
        name: read_corpus(data / "extra" / f"{name}.jsonl")
        for name in ("mskb_large", "fire_health_hi")
    }
    world, incidents = read_corpora(data / "reports-world"), read_corpora(data / "incidents")
    harder = ["Best trivial rule", "`auto`", "One at a time", f"{FEW_LABELS} labels"]
    harder += ["Surer half", "Calibration error"]
    columns = "Best trivial rule", "`auto`", "Running text", "One at a time", "Ten at a time"
    write_page(
        "split",
        "Splitting reports with `auto`",
        "auto_split.py",
        "The method's settings were chosen on these corpora, so expect somewhat less on others. Its"
        " built-in\nprior was trained on none of them, though its genres include theirs.",
        "## Share of cuts placed exactly",
        "Reports come as sentences, except for running text. The trivial rules cut after the first"
        " sentence,\nin the middle, before the last, or after the last question. The labels are"
        " those of the first\nreports, which are then not scored.",
        by_corpus(corpora, [*columns, "With encoder", f"{LABELS} labels"], accuracies),
        by_corpus(others, ["`auto`"], lambda rows: [exact(rows)]).rpartition("\n")[0],
        "## Confidence",
        "The share of exact cuts in the surer half, and the calibration error in ten bins.",
        by_corpus(corpora, ["Surer half", "Calibration error"], confidence_figures),
        "## Other languages",
        by_corpus(world, harder, harder_figures),
        f"Shuffled into one export, they score {mixed_figure(world):.3f}.",
        "## Incidents",
        "safenet has firefighters' narratives, and maintnet an aircraft logbook. safenet is the one"
        " corpus\nof its kind that settings were chosen on, so its figure is the likeliest to"
        " flatter.",
        by_corpus(incidents, harder, harder_figures).rpartition("\n")[0],
        "## The warning",
        "How often `split` says that"
        " [many cuts may be wrong](../split.md#when-many-cuts-may-be-wrong), on\n"
        "samples of 25 to 200 reports from each English, other-language and incident corpus, as"
        " sentences\nand as running text.",
        warning_table([*corpora.values(), *world.values(), *incidents.values()]),
        "## Three parts",
        "The share of boundaries placed exactly on mskb_3part.",
        table(
            ["`--parts`", "No labels", f"{LABELS} labels"],
            [
                [
                    f"`{parts}`",
                    float(exact(three, parts=parts)),
                    float(exact(three, LABELS, parts=parts)),
                ]
                for parts in (CAUSE_PARTS, "a,b,c")
            ],
        ),
        "## Odd reports",
        "F1 of the flags, after a random tenth of the reports lost their solution, or had it moved"
        " to the\nfront. A problem of one sentence is flagged `too_short`, and gets no solution"
        " either.",
        by_corpus(
            corpora,
            ["`no_solution` or `too_short`", "`no_solution` alone", "`solution_first`"],
            flag_figures,
        ),
    )


if __name__ == "__main__":
    main()
