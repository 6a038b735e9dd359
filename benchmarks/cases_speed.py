"""Time `add` and `search` in a large case base.

    python benchmarks/cases_speed.py DATA_FOLDER [--cases 100000]

The cases are the gold splits of DATA_FOLDER/extra/mskb_large.jsonl, repeated as often as needed.
Their stored vectors are random, which costs a search the same as real ones and spares encoding
them, so the times of `add` leave out splitting and encoding. Queries are really encoded.
"""

import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, permutations, repeat
from pathlib import Path
from unittest.mock import patch

import numpy as np
from cases import gold_cases
from harness import parse_arguments, read_corpus, table

import textseam
from textseam.text.encoder import Encoder

QUERIES = 200


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def numbered(texts, count):
    for number, case in enumerate(islice(cycle(texts), count)):
        metadata = {"team": number % 7, "priority": "normal" if number % 4 else "high"}
        yield case | {"id": str(number), "metadata": metadata}


def build(base, cases):
    base.add([], language="en")
    base.search("so that the real encoder is checked before it is replaced")
    rng, step = np.random.default_rng(0), len(cases) // 5
    with patch.object(Encoder, "encode", lambda _, texts: rng.normal(size=(len(texts), 384))):
        for start in range(0, len(cases), step):
            took = seconds(base.add, cases[start : start + step])
            print(f"add {step:,} to {start:,}: {took:.1f} s")


def filters():
    """Three teams of seven, other ones each time, and the priority that most cases have."""
    return cycle({"team": teams, "priority": "normal"} for teams in permutations(range(7), 3))


def percentiles(base, queries, wheres=None, **options):
    base.search(queries[0], **options)
    searches = zip(queries, wheres or repeat(None), strict=False)
    times, processor_times = [], []
    for text, where in searches:
        start = time.process_time()
        times.append(seconds(base.search, text, where=where, **options))
        processor_times.append(time.process_time() - start)
    figures = *np.percentile(times, [50, 95]), np.percentile(processor_times, 95)
    return [f"{1000 * figure:.0f}" for figure in figures]


def print_searches(base, problems):
    short = [" ".join(problem.split()[:10]) for problem in problems]
    rows = [
        ["`auto`, 10 words", *percentiles(base, short)],
        ["`auto`, 10 words, two filters", *percentiles(base, short, filters())],
        ["`auto`, a whole problem, two filters", *percentiles(base, problems, filters())],
    ]
    for method in "bm25", "cosine", "translation":
        rows.append([f"`{method}`, 10 words", *percentiles(base, short[:50], method=method)])
    print(table(["Search, ms", "Median", "95th percentile", "The same, in processor time"], rows))


def main():
    arguments = parse_arguments(__doc__, cases=100_000)
    texts = gold_cases(read_corpus(arguments.data / "extra" / "mskb_large.jsonl"))
    with tempfile.TemporaryDirectory() as folder:
        base = textseam.CaseBase(path := Path(folder, "cases.db"))
        build(base, list(numbered(texts, arguments.cases)))
        print(f"file: {path.stat().st_size / 1e6:.0f} MB")
        took = seconds(base.add, [case | {"id": None} for case in texts[:10]])
        print(f"add 10, really encoded: {took:.2f} s")
        print(f"first search after a change: {seconds(base.search, 'cannot print'):.2f} s")
        print_searches(base, [case["problem"] for case in texts[:: len(texts) // QUERIES]])
        command = [sys.executable, "-m", "textseam", "cases", "search", path, "cannot print"]
        took = seconds(subprocess.run, command, check=True, capture_output=True)
        print(f"one search from the command line: {took:.1f} s")


if __name__ == "__main__":
    main()
