"""Measure themes: how often duplicates share one, and what large case bases cost.

    python benchmarks/themes.py DATA_FOLDER [--cases 100000]

The corpora are DATA_FOLDER/cases/*; docs/papers.md says who made them.
"""

import json
import random
import resource
import tempfile
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from harness import parse_arguments, table, write_page

import textseam
from textseam.cases.themes.grouping import problem_points
from textseam.text.encoder import DEFAULT_MODEL, load_encoder
from textseam.text.terms import Analyzer
from textseam.text.tfidf import TfIdf

SEEDS = 3
DIMENSIONS = 384
KEPT_WORDS = 0.7

DUPLICATES = f"""
## Duplicates that share a theme

Each corpus has reports, and later ones that people marked as their duplicates or relatives. All go
into one case base. A cell has the share of marked pairs that are in one group, and in brackets the
share of all pairs, which one giant group would give away. k-means is scikit-learn's, with as many
groups as there are [themes](../themes.md), one-offs included, and is the mean of {SEEDS} seeds. It
runs on plain tf-idf or plain embeddings, and on the very features that themes use. The settings of
themes were chosen on these corpora, so their figures are a little optimistic.
"""
GROWTH = f"""
## Time and memory

Processor time and peak memory of a process that opens a case base, finds its themes by date and
writes their page. Each case is one of the reports above with a random {KEPT_WORDS:.0%} of its
words, so that hardly two are the same. The stored vectors are synthetic: hashed words, in
{DIMENSIONS} dimensions.
"""


def read_cases(folder):
    """The reports, then the queries as cases without a solution; and the marked pairs of ids."""
    reports, queries = (
        list(map(json.loads, (folder / name).read_bytes().splitlines()))
        for name in ("reports.jsonl", "queries.jsonl")
    )
    queries = [query | {"id": f"query {number}"} for number, query in enumerate(queries)]
    cases = [
        {"id": row["id"], "problem": row["text"][:cut].strip(), "solution": row["text"][cut:]}
        for row in reports + queries
        for cut in [row.get("solution_start", len(row["text"]))]
    ]
    return cases, [(query["id"], id) for query in queries for id in query["relevant"]]


def shares(label_of, pairs):
    """Of the marked pairs, and of all pairs: those within one group."""
    sizes, total = np.bincount(list(label_of.values())), len(label_of)
    marked = np.mean([label_of[one] == label_of[other] for one, other in pairs])
    return marked, (sizes * (sizes - 1)).sum() / (total * (total - 1))


def k_means_shares(features, count, cases, pairs):
    from scipy import sparse
    from sklearn.cluster import KMeans

    if sparse.issparse(features):  # it takes only 32-bit indices
        rows = sparse.csr_array(features)
        features = sparse.csr_matrix((rows.data, rows.indices, rows.indptr), rows.shape)
    ids = [case["id"] for case in cases]
    runs = (KMeans(count, random_state=seed).fit_predict(features) for seed in range(SEEDS))
    return np.mean([shares(dict(zip(ids, run, strict=True)), pairs) for run in runs], axis=0)


def compare(folder, encoder):
    """The counts of cases, pairs and themes; and the shares of themes and of both k-means."""
    from scipy import sparse

    cases, pairs = read_cases(folder)
    with tempfile.TemporaryDirectory() as scratch:
        base = textseam.CaseBase(Path(scratch, "kb.db"), encoder=encoder)
        base.add(cases, language="en")
        themes = base.themes()
    problems = [case["problem"] for case in cases]
    if encoder == "none":
        counts = Analyzer("en", drop_stop_words=True).sequences(problems).counts()
        plain, own = TfIdf(counts, dampen=True).vectors, problem_points(problems, None, "en").words
    else:
        plain = load_encoder(DEFAULT_MODEL).encode(problems)
        points = problem_points(problems, plain, "en")
        own = sparse.hstack([points.words, sparse.csr_array(points.meanings)])
    ours = shares({id: theme.rank for theme in themes for id in theme.ids}, pairs)
    rivals = [k_means_shares(features, len(themes), cases, pairs) for features in (plain, own)]
    return [f"{len(items):,}" for items in (cases, pairs, themes)], [ours, *rivals]


def duplicates_table(folders, encoder):
    counts, figures = zip(*(compare(folder, encoder) for folder in folders), strict=True)
    names = [*(folder.name for folder in folders), "**mean**"]
    rows = [
        [name, *sizes, *(f"{marked:.3f} ({every:.1%})" for marked, every in own)]
        for name, sizes, own in zip(
            names, [*counts, [""] * 3], [*figures, np.mean(figures, axis=0)], strict=True
        )
    ]
    methods = "Themes", "k-means", "k-means, our features"
    return table(["Corpus", "Cases", "Marked pairs", "Groups", *methods], rows)


def hashed_words(texts):
    vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        hashes = np.array([zlib.crc32(word.encode()) for word in set(text.split())], dtype=int)
        np.add.at(vector, hashes % DIMENSIONS, np.where(hashes >> 31, 1, -1))
    return vectors


def grow(path, folders, start, end):
    sources = [case for folder in folders for case in read_cases(folder)[0]]
    solutions = [case["solution"] for case in sources if case["solution"]]
    rng = random.Random(start)

    def thinned(text):
        return " ".join(word for word in text.split(" ") if rng.random() < KEPT_WORDS) or text

    cases = [
        {
            "id": str(number),
            "problem": thinned(source["problem"]),
            "solution": thinned(source["solution"] or rng.choice(solutions)),
            "metadata": {"opened": f"2025-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"},
        }
        for number, source in enumerate(rng.choices(sources, k=end - start), start)
    ]
    textseam.CaseBase(path, encoder=hashed_words).add(cases, language="en")


def cost(path):
    themes = textseam.CaseBase(path, encoder=hashed_words).themes(date_column="opened")
    textseam.write(themes, path.with_suffix(".html"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{time.process_time():.0f} s", f"{peak:,.0f} MB"


def growth_table(folders, most):
    sizes, rows = [most // 4, most], []
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart,
    ):
        path = Path(scratch, "kb.db")
        for start, end in zip([0, *sizes], sizes, strict=False):
            apart.submit(grow, path, folders, start, end).result()
            rows.append([f"{end:,}", *apart.submit(cost, path).result()])
    return table(["Cases", "Processor time", "Peak memory"], rows, text_column=0)


def main():
    arguments = parse_arguments(__doc__, cases=100_000)
    folders = sorted((arguments.data / "cases").iterdir())
    growth = growth_table(folders, arguments.cases)  # first, as a child inherits our peak memory
    by_words, by_meaning = (duplicates_table(folders, encoder) for encoder in ("none", "auto"))
    blocks = DUPLICATES, "With the encoder:", by_meaning, "Words alone:", by_words, GROWTH, growth
    write_page("themes", "Themes", "themes.py", *blocks)


if __name__ == "__main__":
    main()
