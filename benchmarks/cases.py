"""Measure the case base: usable solutions by method and by split, and "nothing is close".

    python benchmarks/cases.py DATA_FOLDER

The corpora are DATA_FOLDER/reports/*.jsonl; docs/papers.md says who made them.
Embeddings are cached between runs.
"""

import hashlib
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from harness import CACHE, parse_arguments, read_corpora, split_cuts, table, write_page

import textseam
from textseam.cases.methods import METHODS
from textseam.text.encoder import Encoder
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

# Corpora that share a subject can't serve as each other's unrelated queries.
SUBJECTS = {"cpsc": "recalls", "dvsa": "recalls", "nhtsa": "recalls", "mtsamples": "fire_health"}
COMPARED = "auto", "cosine"
USABLE = 0.3  # the cosine between two solutions
SHORT_WORDS = 10

BY_METHOD = """
[The case base](../cases.md#how-well-it-works) defines the measures. The weights and thresholds were
chosen on these corpora, so the figures are a little optimistic.

## By method

`tot` / `max`, on the gold splits.
"""
BY_SPLIT = """
## By split

Mean `tot` by how the reports were split, always compared by gold solutions. In the first two
columns, a late cut or none puts a case's own solution into its query, which raises the score. In
the last two the query is always the gold problem.
"""
CLOSENESS = f"""
## How often a search finds something close

Four fifths of a corpus are stored. An answerable problem is one of the rest whose solution has a
cosine of {USABLE} with a stored one; an unrelated one comes from a corpus on another subject.
"""


@contextmanager
def cached_embeddings(path):
    known = {}
    if path.exists():
        with np.load(path) as saved:
            known = dict(zip(saved["keys"], saved["vectors"], strict=True))
    encode = Encoder.encode

    def remembering(encoder, texts):
        keys = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
            known.update(zip(new, encode(encoder, list(new.values())), strict=True))
        return np.array([known[key] for key in keys])

    with patch.object(Encoder, "encode", remembering):
        yield
    np.savez(path, keys=list(known), vectors=list(known.values()))


def cut_at(rows, cuts):
    """Cases from reports. Without a cut, the whole report is both problem and solution."""
    return [
        {
            "id": row["id"],
            "problem": " ".join(row["sentences"][:cut]),
            "solution": " ".join(row["sentences"][cut:]),
        }
        for row, cut in zip(rows, cuts, strict=True)
    ]


def gold_cases(rows):
    return cut_at(rows, [row["boundaries"][0] for row in rows])


def case_base(folder, cases, encoder="auto"):
    base = textseam.CaseBase(Path(tempfile.mkdtemp(dir=folder), "cases.db"), encoder=encoder)
    base.add(cases, language="en")
    return base


def tot_and_max(base, method, gold):
    figures = base.evaluate(method, gold=gold)
    return figures["tot"], figures["max"]


def asked_truly(base, method, cases):
    """tot when the queries are the gold problems, into which no solution text has leaked."""
    vectors, totals = solution_vectors(cases), []
    for row, case in enumerate(cases):
        matches = base.search(case["problem"], method=method, top=4, group=False)
        others = [int(match.id) - 1 for match in matches if match.id != case["id"]][:3]
        totals.append((vectors[others] @ vectors[[row]].T).sum())
    return (np.mean(totals),)


def solution_vectors(cases):
    solutions = [case["solution"] for case in cases]
    return TfIdf(Analyzer("en", drop_stop_words=True).sequences(solutions).counts()).vectors


def usability(folder, rows):
    """Per split and method: tot and max against the gold solutions."""
    gold = case_base(folder, gold_cases(rows))
    found = split_cuts(rows, "auto")
    bases = {
        "gold": gold,
        "ours": case_base(folder, cut_at(rows, [cuts[0] if cuts else None for cuts in found])),
        "middle": case_base(folder, cut_at(rows, [len(row["sentences"]) // 2 for row in rows])),
        "no split": case_base(folder, cut_at(rows, [None] * len(rows))),
    }
    figures = {
        (split, method): tot_and_max(base, method, gold)
        for split, base in bases.items()
        for method in (METHODS if split == "gold" else COMPARED)
    }
    for (split, base), method in product(bases.items(), COMPARED):
        figures[split, f"{method}, gold queries"] = asked_truly(base, method, gold_cases(rows))
    lexical = case_base(folder, gold_cases(rows), "none")
    return figures | {("gold", "auto, no encoder"): tot_and_max(lexical, "auto", gold)}


def usability_tables(folder, corpora):
    results = [usability(folder, rows) for rows in corpora.values()]
    methods = ["auto", "auto, no encoder", *METHODS[1:]]
    figures = np.array([[result["gold", method] for method in methods] for result in results])
    rows = [
        [name, *(f"{total:.3f} / {largest:.3f}" for total, largest in pairs)]
        for name, pairs in zip([*corpora, "**mean**"], [*figures, figures.mean(0)], strict=True)
    ]
    by_method = table(["Corpus", *methods], rows)

    def cell(split, method):
        total, gold = (np.mean([r[name, method][0] for r in results]) for name in (split, "gold"))
        return f"{total:.3f} ({total / gold:.1%})"

    splits = "gold", "ours", "middle", "no split"
    columns = [*COMPARED, *(f"{method}, gold queries" for method in COMPARED)]
    rows = [[split, *(cell(split, column) for column in columns)] for split in splits]
    return by_method, table(["Split", *columns], rows)


def subject(name):
    return SUBJECTS.get(name.split("_")[0], name)


def held_out(cases):
    """Four fifths to store, and the problems of the rest for which a usable solution is stored."""
    vectors = solution_vectors(cases)
    is_stored = np.arange(len(cases)) % 5 > 0
    has_answer = (vectors @ vectors[is_stored].T).max(axis=1).toarray().ravel() >= USABLE
    answerable = [cases[row]["problem"] for row in np.flatnonzero(has_answer & ~is_stored)]
    return [cases[row] for row in np.flatnonzero(is_stored)], answerable


def closeness_table(folder, corpora):
    cases = {name: gold_cases(rows) for name, rows in corpora.items()}
    said_close = defaultdict(list)
    for name, own in cases.items():
        stored, answerable = held_out(own)
        others = [cases[other] for other in cases if subject(other) != subject(name)]
        unrelated = [case["problem"] for corpus in others for case in corpus[:: len(corpus) // 10]]
        for encoder in "auto", "none":
            base = case_base(folder, stored, encoder)
            for kind, problems in ("answerable", answerable), ("unrelated", unrelated):
                for problem in problems:
                    for words in None, SHORT_WORDS:
                        query = " ".join(problem.split()[:words]) if words else problem
                        is_close = any(match.close for match in base.search(query))
                        said_close[kind, words, encoder].append(is_close)
    rows = [
        [
            f"{kind}, {f'first {words} words' if words else 'whole'}",
            len(said_close[kind, words, "auto"]),
            *(f"{np.mean(said_close[kind, words, encoder]):.0%}" for encoder in ("auto", "none")),
        ]
        for kind in ("answerable", "unrelated")
        for words in (None, SHORT_WORDS)
    ]
    return table(["Problem", "Queries", "With the encoder", "Without"], rows)


def main():
    corpora = read_corpora(parse_arguments(__doc__).data / "reports")
    with tempfile.TemporaryDirectory() as folder, cached_embeddings(CACHE / "case-vectors.npz"):
        by_method, by_split = usability_tables(folder, corpora)
        closeness = closeness_table(folder, corpora)
    blocks = BY_METHOD, by_method, BY_SPLIT, by_split, CLOSENESS, closeness
    write_page("cases", "Finding usable solutions", "cases.py", *blocks)


if __name__ == "__main__":
    main()
