"""How early a search finds the cases that people called related, and a case by a few of its words.

    python benchmarks/cases_related.py DATA_FOLDER

The corpora are DATA_FOLDER/cases/*.
"""

import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from harness import parse_arguments, table, write_page

import textseam

TOP = 10
SHORT_QUERIES = 300  # of each kind, per corpus
FEW_WORDS = 4
SYSTEMS = {
    "auto": ("auto", "auto"),
    "auto, no encoder": ("none", "auto"),
    "bm25": ("none", "bm25"),
}

INTRODUCTION = f"""
Mean reciprocal rank of the first right case, within {TOP}. Cases come ready cut, so only the
ranking counts. The weights of `auto` were chosen on these corpora, so expect less on yours.
"""
KINDS = {
    "Related cases": "A whole report is the query, and people marked its duplicates or relatives.",
    "Titles": "The query is the first line of the one right case.",
    "A few words": f"The query is {FEW_WORDS} words in a row, from the right case's problem.",
}


def read_rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def case_of(report):
    """A case without a solution would not be offered."""
    text, cut = report["text"], report.get("solution_start") or len(report["text"])
    return {"id": report["id"], "problem": text[:cut].strip(), "solution": text[cut:] or "Handled."}


def short_queries(cases, shorten):
    chosen = random.Random(0).sample(cases, min(SHORT_QUERIES, len(cases)))
    return [{"text": shorten(case["problem"]), "relevant": [case["id"]]} for case in chosen]


def title(problem):
    return problem.partition("\n")[0]


def few_words(problem):
    words = problem.split()
    start = random.Random(problem).randrange(max(len(words) - FEW_WORDS, 0) + 1)
    return " ".join(words[start : start + FEW_WORDS])


def mean_reciprocal_rank(base, method, queries):
    rows = [{"id": str(number), "text": query["text"]} for number, query in enumerate(queries)]
    best = np.zeros(len(queries))
    for match in base.search_many(rows, top=TOP, method=method, group=False):
        if match.id in queries[number := int(match.query)]["relevant"]:
            best[number] = max(best[number], 1 / match.rank)
    return float(best.mean())


def measure(corpus, folder):
    """Per kind of query, a figure for each system."""
    cases = [case_of(report) for report in read_rows(corpus / "reports.jsonl")]
    bases = {e: textseam.CaseBase(folder / f"{e}.db", encoder=e) for e in ("auto", "none")}
    for base in bases.values():
        base.add(cases)
    marked = read_rows(corpus / "queries.jsonl")
    kinds = marked, short_queries(cases, title), short_queries(cases, few_words)
    return [
        [mean_reciprocal_rank(bases[e], method, queries) for e, method in SYSTEMS.values()]
        for queries in kinds
    ]


def main():
    rows = defaultdict(list)
    for corpus in sorted((parse_arguments(__doc__).data / "cases").iterdir()):
        with tempfile.TemporaryDirectory() as folder:
            for kind, figures in zip(KINDS, measure(corpus, Path(folder)), strict=True):
                rows[kind].append([corpus.name, *figures])
    blocks = [INTRODUCTION]
    for kind, own in rows.items():
        mean = ["**mean**", *np.mean([row[1:] for row in own], axis=0)]
        blocks += [f"## {kind}", KINDS[kind], table(["Corpus", *SYSTEMS], [*own, mean])]
    write_page("cases-related", "Finding related cases", "cases_related.py", *blocks)


if __name__ == "__main__":
    main()
