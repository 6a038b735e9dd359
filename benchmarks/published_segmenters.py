"""Measure C99, TextTiling and APS against their published figures.

    python benchmarks/published_segmenters.py DATA_FOLDER

Corpora are JSONL files whose rows have `sentences` and `boundaries`.
"""

import argparse
from pathlib import Path

import numpy as np
from harness import grid, read_corpus

from textseam import evaluate
from textseam.segmenting.aps import APS
from textseam.segmenting.c99 import C99
from textseam.segmenting.method import Units
from textseam.segmenting.texttiling import TextTiling

PK, WINDOWDIFF, WORD_PK = "Pk", "WindowDiff", "Pk over words"
APS_GRID = grid(
    preference=[-4, -8, -12, -16, -24], smoothing_units=[0, 2, 5], idf_chunks=[None, 10]
)


def read(path):
    """Per document: its units and its true cuts."""
    documents = []
    for row in read_corpus(path):
        size = len(row["sentences"])
        units = Units("en", row["sentences"], np.arange(size) == 0, np.zeros(size, dtype=int))
        documents.append((units, row["boundaries"]))
    return documents


def score(method, documents, measure, given=False):
    """With no method, there are no cuts."""
    true, found = [], []
    for units, gold in documents:
        ranges = method.segment(units, len(gold) + 1 if given else None).ranges if method else []
        sizes = [len(text.split()) if measure == WORD_PK else 1 for text in units.texts]
        true.append(lengths(sizes, gold))
        found.append(lengths(sizes, [start for start, _ in ranges[1:]]))
    return evaluate(true, found)["windowdiff" if measure == WINDOWDIFF else "pk"]


def lengths(sizes, cuts):
    """Per segment: the summed sizes of its units."""
    return np.add.reduceat(sizes, [0, *cuts]).tolist()


def tune_aps(documents):
    return min(APS_GRID, key=lambda options: score(APS(**options), documents, WINDOWDIFF))


def print_row(name, corpus, documents, measure, published, method, given=False):
    ours, uncut = score(method, documents, measure, given), score(None, documents, measure)
    cells = name, corpus, len(documents), measure, published
    print("|", " | ".join(map(str, cells)), f"| {ours:.3f} | {uncut:.3f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print("| Method | Corpus | Documents | Measure | Published | Ours | No cuts |")
    print("|---|---|--:|---|--:|--:|--:|")
    choi = read(data / "extra/choi-3-11.jsonl")
    print_row("`c99`", "Choi 3-11", choi, PK, 0.13, C99())
    print_row("`c99`", "Choi 3-11", choi, WORD_PK, "", C99())
    print_row("`c99`, count given", "Choi 3-11", choi, PK, 0.12, C99(), given=True)
    print_row("`texttiling`", "Choi 3-11", choi, PK, 0.46, TextTiling())
    for corpus, path, held_out, published in [
        ("AI lectures", "topics/lectures-ai.jsonl", 3, 0.404),
        ("Clinical", "extra/clinical.jsonl", 5, 0.371),
    ]:
        documents = read(data / path)
        options, test = tune_aps(documents[:held_out]), documents[held_out:]
        settings = ", ".join(f"`{name}={value}`" for name, value in options.items())
        print_row(f"`aps`, tuned: {settings}", corpus, test, WINDOWDIFF, published, APS(**options))
        print_row("`aps`, defaults", corpus, test, WINDOWDIFF, "", APS())


if __name__ == "__main__":
    main()
