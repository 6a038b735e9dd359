"""How well `textseam segment` does at its defaults."""

import json
import sys
from pathlib import Path

import numpy as np
from harness import (
    by_corpus,
    parse_arguments,
    read_corpora,
    read_corpus,
    score,
    without_gold,
    write_page,
)

import textseam

sys.path.append(str(Path(__file__).parents[1] / "training"))
from sections import holds_out

UNSEEN = "choi-3-5", "choi-9-11", "fiction"
HEADER = ["No cuts: Pk", "Pk", "F1", "Count given: Pk", "F1", "No encoder: Pk", "F1"]
LABELS = 3
FINE_CORPORA = "government", "handbooks", "health"
FINEST_MEAN = 3  # paragraphs a segment

INTRODUCTION = """
Pk is an error, and rewards not cutting; F1 counts exact cuts. Read them together. The
[network](../segment.md#how-auto-works) learnt from other text, but its settings, the 31 weights
around it and the rules of the search were chosen on the corpora of the first three tables.
"""
WITH_LABELS = f"""
## Learning how finely to cut

The first {LABELS} documents are the labels, and all figures are of the others. "Cuts" are those
made for each true one. `fine` is the training text's held-out handbooks, government guides and
health pages that have at most {FINEST_MEAN} paragraphs a section. They had a small part in
fitting the weights.
"""


def segments_of(rows, is_count_given=False, **options):
    documents = [
        document | {"segments": len(row["boundaries"]) + 1 if is_count_given else None}
        for document, row in zip(without_gold(rows), rows, strict=True)
    ]
    return textseam.segment(documents, **options)


def pk_and_f1(rows, segments):
    figures = textseam.evaluate(rows, segments)
    return figures["pk"], figures["f1"]


def by_setting(rows):
    return [
        score(rows, [[]] * len(rows))["pk"],
        *pk_and_f1(rows, segments_of(rows)),
        *pk_and_f1(rows, segments_of(rows, is_count_given=True)),
        *pk_and_f1(rows, segments_of(rows, encoder="none")),
    ]


def by_labels(rows):
    labels, rows = rows[:LABELS], rows[LABELS:]
    true_cuts = sum(len(row["boundaries"]) for row in rows)
    for segments in segments_of(rows), segments_of(rows, labels=labels):
        yield from (*pk_and_f1(rows, segments), (len(segments) - len(rows)) / true_cuts)
    yield from pk_and_f1(rows, segments_of(rows, is_count_given=True))


def fine_corpus(folder):
    lines = (line for name in FINE_CORPORA for line in (folder / f"{name}.jsonl").open("rb"))
    for row in map(json.loads, lines):
        cuts = np.flatnonzero(row["levels"][1:]) + 1
        is_fine = 4 < len(row["levels"]) <= FINEST_MEAN * (len(cuts) + 1)
        if is_fine and holds_out(row["id"]):
            paragraphs = list(map(" ".join, row["paragraphs"]))
            yield {"id": row["id"], "sentences": paragraphs, "boundaries": cuts.tolist()}


def main():
    data = parse_arguments(__doc__).data
    topics, world, spoken = (
        read_corpora(data / suite) for suite in ("topics", "topics-world", "topics-spoken")
    )
    unseen = {name: read_corpus(data / "extra" / f"{name}.jsonl") for name in UNSEEN}
    fine = {"fine": list(fine_corpus(data / "train" / "sections"))}
    labelled = ["No labels: Pk", "F1", "Cuts", "Labels: Pk", "F1", "Cuts", "Count given: Pk", "F1"]
    write_page(
        "segment",
        "Segmenting with `auto`",
        "auto_segment.py",
        INTRODUCTION,
        by_corpus(topics, HEADER, by_setting),
        "Other languages, for which the default is no encoder:",
        by_corpus(world, HEADER, by_setting),
        "Talks, with their author's chapters:",
        by_corpus(spoken, HEADER, by_setting),
        "No weight was fitted to these, though the two Choi sets draw on the same texts as `choi`:",
        by_corpus(unseen, HEADER, by_setting),
        WITH_LABELS,
        by_corpus(topics, labelled, by_labels),
        by_corpus(world | spoken | fine, labelled, by_labels),
    )


if __name__ == "__main__":
    main()
