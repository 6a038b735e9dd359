"""What the benchmarks of the papers and peers share: corpora, a cache, and Markdown pages."""

import argparse
import hashlib
import json
import shutil
import tempfile
from functools import wraps
from itertools import product
from pathlib import Path

import numpy as np

import textseam

PAGES = Path(__file__).parents[1] / "docs" / "benchmarks"
CACHE = Path(tempfile.gettempdir()) / "textseam-benchmarks"
LEVEL = 0.05  # of significance


def parse_arguments(description, **numbers):
    """The data folder, and an option for each of `numbers`. Empties the cache if asked to."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/papers.md")
    parser.add_argument("--fresh", action="store_true", help="first empty the cache")
    for name, default in numbers.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    arguments = parser.parse_args()
    if arguments.fresh:
        shutil.rmtree(CACHE, ignore_errors=True)
    CACHE.mkdir(exist_ok=True)
    return arguments


def read_corpus(path):
    """Gold rows, numbered from 1."""
    rows = map(json.loads, path.read_bytes().splitlines())
    return [
        {"id": str(number), "sentences": row["sentences"], "boundaries": row["boundaries"]}
        for number, row in enumerate(rows, 1)
    ]


def read_corpora(folder):
    return {path.stem: read_corpus(path) for path in sorted(folder.glob("*.jsonl"))}


def without_gold(rows):
    return [{"id": row["id"], "sentences": row["sentences"]} for row in rows]


def with_cuts(rows, cuts):
    """The same documents with other boundaries."""
    return [row | {"boundaries": list(own)} for row, own in zip(rows, cuts, strict=True)]


def grid(**choices):
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def cached(function):
    """Keeps results on disk by their arguments. Those of `auto` count for this run only."""
    paths_written = set()

    @wraps(function)
    def remembering(rows, method, **options):
        key = json.dumps([function.__name__, rows, method, options], sort_keys=True)
        path = CACHE / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
        if not (path in paths_written if method == "auto" else path.exists()):
            path.write_text(json.dumps(function(rows, method, **options)))
            paths_written.add(path)
        return json.loads(path.read_text())

    return remembering


@cached
def segment_cuts(rows, method, **options):
    """Per document: the cuts of `textseam.segment`."""
    cuts = {row["id"]: set() for row in rows}
    for segment in textseam.segment(without_gold(rows), method=method, language="en", **options):
        cuts[segment.document].add(segment.units[0])
    return [sorted(own - {0}) for own in cuts.values()]


@cached
def split_run(rows, method, **options):
    """Per report the cuts of `textseam.split`, and per iteration of CCS its objective."""
    splitter = textseam.Splitter(method, language="en", **options)
    splits = splitter.fit_predict(without_gold(rows))
    return [split.boundaries for split in splits], splitter.log_likelihoods_


def split_cuts(rows, method, **options):
    return split_run(rows, method, **options)[0]


def score(rows, cuts, **options):
    return textseam.evaluate(rows, with_cuts(rows, cuts), **options)


def table(header, rows, text_column=1):
    """Markdown, with fractions to three places."""
    rules = ["---"] * text_column + ["--:"] * (len(header) - text_column)
    cells = [[f"{c:.3f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, rules, *cells])


def by_corpus(corpora, header, measure):
    """A table of what `measure` gives for each corpus, and of the mean if there are several."""
    figures = np.array([list(measure(rows)) for rows in corpora.values()], dtype=float)
    rows = [[name, *values] for name, values in zip(corpora, figures, strict=True)]
    means = [["**mean**", *figures.mean(axis=0)]] if len(corpora) > 1 else []
    return table(["Corpus", *header], rows + means)


def as_code(options):
    return ", ".join(f"`{name}={value}`" for name, value in options.items())


def write_page(name, title, script, *blocks):
    origin = (
        f"Written by `python benchmarks/{script} DATA_FOLDER`. [The papers](../papers.md) says"
        " who\nmade the corpora, and which claims hold on them."
    )
    path = PAGES / f"{name}.md"
    blocks = [f"# {title}", origin, *(block.strip() for block in blocks)]
    path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    print(f"wrote {path}")
