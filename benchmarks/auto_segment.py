"""How well `textseam segment` does at its defaults."""

import numpy as np
from harness import (
    parse_arguments,
    read_corpora,
    read_corpus,
    score,
    table,
    without_gold,
    write_page,
)

import textseam

UNSEEN = "choi-3-5", "choi-9-11", "fiction"
HEADER = ["Corpus", "No cuts: Pk", "Pk", "F1", "Count given: Pk", "F1", "No encoder: Pk", "F1"]


def pk_and_f1(rows, is_count_given=False, **options):
    documents = [
        document | {"segments": len(row["boundaries"]) + 1 if is_count_given else None}
        for document, row in zip(without_gold(rows), rows, strict=True)
    ]
    figures = textseam.evaluate(rows, textseam.segment(documents, **options))
    return figures["pk"], figures["f1"]


def figures_table(corpora):
    figures = np.array(
        [
            [
                score(rows, [[]] * len(rows))["pk"],
                *pk_and_f1(rows),
                *pk_and_f1(rows, is_count_given=True),
                *pk_and_f1(rows, encoder="none"),
            ]
            for rows in corpora.values()
        ]
    )
    rows = zip([*corpora, "**mean**"], [*figures, figures.mean(axis=0)], strict=True)
    return table(HEADER, [[name, *values] for name, values in rows])


def main():
    data = parse_arguments(__doc__).data
    write_page(
        "segment",
        "Segmenting with `auto`",
        "auto_segment.py",
        "Pk is an error, and rewards not cutting; F1 counts exact cuts. Read them together. The"
        " method's\nsettings were chosen on these six corpora:",
        figures_table(read_corpora(data / "topics")),
        "These played no part in that, though the two Choi sets draw on the same texts as `choi`:",
        figures_table({name: read_corpus(data / "extra" / f"{name}.jsonl") for name in UNSEEN}),
    )


if __name__ == "__main__":
    main()
