"""Measure C99, TextTiling and APS against their published figures.

    python benchmarks/published_segmenters.py DATA_FOLDER

Corpora are JSONL files whose rows have `sentences` and `boundaries`.
"""

import argparse
import json
from itertools import product
from pathlib import Path

import numpy as np

from textseam.topics.aps import APS
from textseam.topics.c99 import C99
from textseam.topics.method import Units
from textseam.topics.texttiling import TextTiling

MEASURES = "Pk", "WindowDiff", "Pk over words"
PK, WINDOWDIFF, WORD_PK = range(3)
APS_GRID = {
    "preference": [-4, -8, -12, -16, -24],
    "smoothing_units": [0, 2, 5],
    "idf_chunks": [None, 10],
}


def read(path):
    """Per document: its units and its true cuts."""
    documents = []
    for line in path.read_bytes().splitlines():
        row = json.loads(line)
        size = len(row["sentences"])
        units = Units("en", row["sentences"], np.arange(size) == 0, np.zeros(size, dtype=int))
        documents.append((units, row["boundaries"]))
    return documents


def window_errors(size, gold, found):
    """Pk and WindowDiff, with a window of half the mean true segment."""
    k = max(2, round(size / (len(gold) + 1) / 2))
    if size <= k:
        return 0.0, 0.0
    running = (np.isin(np.arange(size), cuts).cumsum() for cuts in (gold, found))
    true, ours = (cuts[k:] - cuts[:-k] for cuts in running)
    return np.mean((true > 0) != (ours > 0)), np.mean(true != ours)


def score(method, documents, given=False):
    """The mean of each measure. With no method, there are no cuts."""
    errors = []
    for units, gold in documents:
        ranges = method.segment(units, len(gold) + 1 if given else None).ranges if method else []
        found = [start for start, _ in ranges[1:]]
        words = np.cumsum([0, *(len(text.split()) for text in units.texts)])
        word_pk, _ = window_errors(words[-1], words[gold], words[found])
        errors.append((*window_errors(len(units), gold, found), word_pk))
    return np.mean(errors, axis=0)


def tune_aps(documents):
    grid = [dict(zip(APS_GRID, values, strict=True)) for values in product(*APS_GRID.values())]
    return min(grid, key=lambda options: score(APS(**options), documents)[WINDOWDIFF])


def print_row(name, corpus, documents, measure, published, method, given=False):
    ours, uncut = score(method, documents, given)[measure], score(None, documents)[measure]
    cells = name, corpus, len(documents), MEASURES[measure], published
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
