"""Time textseam against other libraries, and write the ratios into docs/speed.md.

With --percent below 100 it takes that share of the data, and only prints.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import harness
import numpy as np
import peer_chunkers as chunkers
from chonkie import SemanticChunker
from nltk.translate import AlignedSent, IBMModel1
from peers import first_documents
from sklearn.feature_extraction.text import TfidfVectorizer
from speed_page import publish

import textseam
from textseam.text.encoder import load_encoder
from textseam.text.encoder.hub import DEFAULT_MODEL
from textseam.text.terms import Analyzer

NLTK_WORDS = 20_000  # of each topic corpus
CHONKIE_WORDS = 5_000
ITERATIONS = 3
HEAVY = {"numpy", "scipy", "onnxruntime", "tokenizers", "lxml", "pypdfium2", "markdown_it"}

METHOD = """
Each time is one run in this process, after a run on a little of the text, which loads code and
models. Speed is their time over ours: below 1, we are the slower.

- Iterations are the mean of {iterations}, without setting up. Both sides get the same stems. NLTK
  is given the gold cuts, and `ccs` weighs every cut.
- The topic suite is the opening documents of each of the six topic corpora, because the peers are
  slow. Peers get the corpus's own units, parted by blank lines, and keep their defaults.
- chonkie calls our encoder, so weights, runtime and threads are the same. Our cache starts empty.
  Its own default, potion-base-32M, is a much lighter model of static embeddings, which we did
  not time.
- semchunk finds no topics, and scikit-learn only vectorises. `split` starts from sentences too, but
  its time is that of the whole command, with starting, reading and writing.

`textseam --help` takes {help_seconds:.2f} s. Numerical and reader libraries loaded: {loaded}.
"""


class ColdEmbeddings(chunkers.Embeddings):
    def embed_batch(self, texts):
        return list(load_encoder(DEFAULT_MODEL).encode(texts))


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def warm_seconds(work, items):
    work([items[0][: len(items[0]) // 3 + 2]])
    return seconds(work, items)


def each(function):
    return lambda items: list(map(function, items))


def on_units(chunk):
    return each(lambda units: chunk(chunkers.BETWEEN_UNITS.join(units)))


def share(items, percent):
    return items[: max(1, len(items) * percent // 100)]


def topic_suite(data, words):
    corpora = harness.read_corpora(data / "topics").values()
    rows = [row for corpus in corpora for row in first_documents(corpus, words)]
    return [[" ".join(unit.split()) for unit in row["sentences"]] for row in rows]


def described(suite):
    return f"the topic suite, {sum(len(u.split()) for units in suite for u in units):,} words"


def em_iteration(data, percent):
    rows = share(harness.read_corpus(data / "reports" / "mskb_exchange.jsonl"), percent)
    ends = []
    textseam.Splitter(
        "ccs",
        language="en",
        max_iterations=ITERATIONS + 1,
        on_iteration=lambda *_: ends.append(time.perf_counter()),
    ).fit(harness.without_gold(rows))
    pairs = list(map(aligned, rows))
    model = IBMModel1(pairs, 0)
    theirs = np.mean([seconds(model.train, pairs) for _ in range(ITERATIONS)])
    work = f"A whole `ccs` iteration, {len(rows):,} reports of mskb_exchange"
    return [(work, "An iteration of NLTK's `IBMModel1`", np.diff(ends).mean(), theirs)]


def aligned(row):
    terms, (cut,) = Analyzer("en").terms, row["boundaries"]
    problem, solution = row["sentences"][:cut], row["sentences"][cut:]
    return AlignedSent(terms(" ".join(solution)), terms(" ".join(problem)))


def texttiling(data, percent):
    suite = topic_suite(data, NLTK_WORDS * percent // 100)
    ours = warm_seconds(partial(textseam.segment, method="texttiling"), suite)
    theirs = warm_seconds(on_units(chunkers.nltk_chunks), suite)
    return [(f"`texttiling`, {described(suite)}", "NLTK's", ours, theirs)]


def semantic(data, percent):
    suite = share(topic_suite(data, CHONKIE_WORDS * percent // 100), max(percent, 20))
    segment = partial(textseam.segment, encoder=DEFAULT_MODEL)
    chunker = SemanticChunker(ColdEmbeddings(), delim=[chunkers.BETWEEN_UNITS])
    theirs = warm_seconds(on_units(chunker.chunk), suite)
    with tempfile.TemporaryDirectory() as cache:
        segment([suite[0][::-1][:3]])
        os.environ["TEXTSEAM_CACHE"] = cache
        cold, again = seconds(segment, suite), seconds(segment, suite, granularity=0.7)
        os.environ["TEXTSEAM_CACHE"] = "off"
    return [
        (f"`segment`, {described(suite)}", "chonkie's `SemanticChunker`", cold, theirs),
        ("The same again, with other settings", "Our first run", again, cold),
    ]


def capped(data, percent):
    books = [data / "links" / name for name in ("think-python", "ods")]
    paths = share([path for book in books for path in sorted(book.glob("*.md"))], percent)
    texts = [path.read_text(encoding="utf-8") for path in paths]
    ours = warm_seconds(partial(textseam.segment, encoder="none", max_chars=1000), texts)
    theirs = warm_seconds(each(partial(chunkers.semchunk_chunks, chunk_size=1000)), texts)
    work = f"`segment --encoder none --max-chars 1000`, {len(texts)} chapters of the books"
    return [(work, "semchunk", ours, theirs)]


def lexical_split(data, percent):
    rows = share(harness.read_corpus(data / "extra" / "mskb_large.jsonl"), percent)
    reports = [row["sentences"] for row in rows]
    vectorise = TfidfVectorizer(ngram_range=(1, 2)).fit_transform
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text("\n".join(map(json.dumps, harness.without_gold(rows))))
        command = [sys.executable, "-m", "textseam", "split", "-q", source, "-o", f"{source}.jsonl"]
        ours = seconds(subprocess.run, command, check=True)
    theirs = warm_seconds(lambda some: vectorise([s for own in some for s in own]), reports)
    peer = "scikit-learn's `TfidfVectorizer(ngram_range=(1, 2))`"
    return [(f"`textseam split`, {len(rows):,} reports of mskb_large", peer, ours, theirs)]


def help_facts():
    command = ["-m", "textseam", "--help"]
    run = partial(subprocess.run, check=True, capture_output=True, text=True)
    log = run([sys.executable, "-X", "importtime", *command]).stderr
    modules = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    loaded = ", ".join(sorted(HEAVY & modules)) or "none"
    return {"loaded": loaded, "help_seconds": seconds(run, [sys.executable, *command])}


def cells(work, peer, ours, theirs):
    return [work, peer, ours, theirs, f"{theirs / ours:.3g}x"]


def main():
    arguments = harness.parse_arguments(__doc__, percent=100)
    os.environ["TEXTSEAM_CACHE"] = "off"
    races = em_iteration, texttiling, semantic, capped, lexical_split
    rows = [cells(*row) for race in races for row in race(arguments.data, arguments.percent)]
    header = ["Work", "Against", "Ours, s", "Theirs, s", "Speed"]
    method = METHOD.format(iterations=ITERATIONS, **help_facts())
    table = harness.table(header, rows, text_column=2)
    publish("Against other libraries", "speed.py", arguments.percent, table, method)


if __name__ == "__main__":
    main()
