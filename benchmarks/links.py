"""Print the tables of docs/link.md.

    python benchmarks/links.py DATA [--only auto]

DATA/links holds a folder for each corpus: its documents, and queries.jsonl, whose rows have a
`query` and the `relevant` spans, each with `document`, `start` and `end`.
"""

import argparse
import json
import re
import sys
from collections import defaultdict
from functools import cache
from itertools import permutations
from pathlib import Path
from statistics import mean

import numpy as np

import textseam
from textseam.text.encoder import Encoder

READING_BUDGET = 2000  # characters that a reader reads, going down the ranked targets
ENTRY_WINDOW = 300  # characters at the head of the first target
MOST_SPANS = 20  # index entries with more than this cover whole chapters
TOP = 20
SENTENCE_END = re.compile(r"[.?!:;。।][\"'”’)\]]*$")
SEGMENTERS = ["paragraphs", "window", "segments", "texttiling", "c99", "aps", "sections"]
ENCODERS = {"with encoder": "auto", "words alone": "none"}


def encode_each_text_once():
    """The same sentences come up in every run."""
    encode, known = Encoder.encode, {}

    def remembering(self, texts, advance=None):
        if new := [text for text in texts if text not in known]:
            known.update(zip(new, encode(self, new), strict=True))
        return np.array([known[text] for text in texts])

    Encoder.encode = remembering


@cache
def queries_of(corpus):
    with (corpus / "queries.jsonl").open(encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if len(row["relevant"]) <= MOST_SPANS]


def documents_of(corpus):
    return sorted(path for path in corpus.iterdir() if path.suffix != ".jsonl")


@cache
def ranked_rows(corpus, asking, method, encoder):
    """For each query of the corpus `asking`: its targets in `corpus`."""
    topics = [{"id": n, "label": row["query"]} for n, row in enumerate(queries_of(asking))]
    rows = defaultdict(list)
    for target in textseam.link(
        documents_of(corpus), topics, top=TOP, method=method, encoder=encoder
    ):
        rows[int(target.topic)].append(target.to_dict())
    return [rows[topic["id"]] for topic in topics]


def characters(spans, budget=sys.maxsize):
    seen = set()
    for span in spans:
        name, offsets = Path(span["document"]).name, range(span["start"], span["end"])[:budget]
        seen.update((name, offset) for offset in offsets)
        budget -= len(offsets)
    return seen


def is_seam(text, at):
    """Whether an offset lies at the edge of the text, of a line or of a sentence."""
    before, after = text[max(at - 40, 0) : at].rstrip(" "), text[at : at + 40].lstrip(" ")
    if not before or not after or before[-1] == "\n" or after[0] in "\r\n":
        return True
    return bool(SENTENCE_END.search(before)) and " " in text[at - 1 : at + 1]


def figures(corpus, method, encoder):
    """Reached, entry and whole."""
    texts = {str(path): path.read_bytes().decode() for path in documents_of(corpus)}
    reached, entry, whole = [], [], []
    rankings = ranked_rows(corpus, corpus, method, encoder)
    for query, rows in zip(queries_of(corpus), rankings, strict=True):
        relevant = characters(query["relevant"])
        seen = relevant & characters(rows, READING_BUDGET)
        reached.append(len(seen) / min(len(relevant), READING_BUDGET))
        entry.append(bool(relevant & characters(rows[:1], ENTRY_WINDOW)))
        for row in rows:
            whole.append(all(is_seam(texts[row["document"]], row[e]) for e in ("start", "end")))
    return mean(reached), mean(entry), mean(whole)


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_accuracy(corpora, methods):
    print_row("Reached / entry", *(corpus.name for corpus in corpora), "Mean", "Whole")
    print_row("---", *["--:"] * (len(corpora) + 2))
    runs = [(f"`auto`, {name}", "auto", encoder) for name, encoder in ENCODERS.items()]
    for name, method, encoder in runs + [(f"`{method}`", method, "auto") for method in methods]:
        table = [figures(corpus, method, encoder) for corpus in corpora]
        table.append(np.mean(table, axis=0))
        print_row(name, *(f"{row[0]:.3f} / {row[1]:.3f}" for row in table), f"{table[-1][2]:.3f}")


def print_uncovered(corpora):
    print_row("Topics of", "Text of", *(f"Uncovered, {name}" for name in ENCODERS))
    print_row("---", "---", "--:", "--:")
    for asking, corpus in [*zip(corpora, corpora, strict=True), *permutations(corpora, 2)]:
        runs = (ranked_rows(corpus, asking, "auto", encoder) for encoder in ENCODERS.values())
        shares = (mean(not rows for rows in rankings) for rankings in runs)
        print_row(asking.name, corpus.name, *(f"{share:.1%}" for share in shares))


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["auto"], help="skip the slower comparisons")
    arguments = parser.parse_args()
    corpora = sorted(path for path in (arguments.data / "links").iterdir() if path.is_dir())
    encode_each_text_once()
    print_accuracy(corpora, [] if arguments.only else SEGMENTERS)
    if not arguments.only:
        print()
        print_uncovered(corpora)


if __name__ == "__main__":
    main()
