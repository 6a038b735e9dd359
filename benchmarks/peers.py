"""Compare `segment` with other libraries, and write docs/benchmarks/peers.md."""

from statistics import fmean

import harness
import numpy as np
import peer_chunkers as chunkers
from harness import as_code, cached, grid, score, segment_cuts, table

from textseam.segmenting.curves import nearest

# A peer's defaults are {}, and come first. semchunk has none.
PEERS = {
    "NLTK": (chunkers.nltk_chunks, [{}, *grid(w=[30, 50, 100, 200], k=[5, 10])]),
    "chonkie": (
        chunkers.chonkie_chunks,
        [{}, *grid(threshold=[0.02, 0.05, 0.1, 0.2, 0.4, 0.6], min_sentences_per_chunk=[1, 3, 6])],
    ),
    "LangChain": (
        chunkers.langchain_chunks,
        [{}, *grid(breakpoint_threshold_amount=[70, 80, 85, 90, 95, 98, 99], buffer_size=[0, 1])],
    ),
    "semchunk": (chunkers.semchunk_chunks, grid(chunk_size=[250 * 2**step for step in range(7)])),
}
FIGURES = {"pk": "Pk", "windowdiff": "WindowDiff", "f1": "F1"}

METHOD = """
Each corpus is cut short after the document that brings it to {words:,} words (`--words`), because
the semantic chunkers encode all text several times. So read the means rather than single cells.

Nobody is told the number of segments. Peers get the corpus's own units, parted by blank lines, and
chonkie and LangChain are set to split at those. Both use our encoder, all-MiniLM-L6-v2, and NLTK
uses our stop list; a text that it refuses as too short stays uncut. A cut inside a unit moves to
the nearest gap. semchunk packs text to a number of characters, and does not look for topics.

A peer's best setting is one for all corpora, picked on these same documents. Settings tried:
{tried}. Versions are in `benchmarks/requirements.txt`.
`auto` runs at its defaults, which were chosen with these corpora in view.

Lower is better for Pk and WindowDiff, which reward making few cuts; F1 counts exact cuts.
"""


@cached
def peer_cuts(rows, method, **options):
    chunk = PEERS[method][0]
    all_units = ([" ".join(unit.split()) for unit in row["sentences"]] for row in rows)
    return [
        nearest_gaps(units, chunk(chunkers.BETWEEN_UNITS.join(units), **options))
        for units in all_units
    ]


def nearest_gaps(units, chunks):
    """Chunkers change only white space, so the other characters say where a chunk ends."""
    gaps, ends = (np.cumsum([0, *(len("".join(t.split())) for t in ts)]) for ts in (units, chunks))
    if gaps[-1] != ends[-1]:
        raise ValueError("the chunks don't add up to the text")
    return sorted(set(nearest(gaps, ends).tolist()) - {0, len(units)})


def first_documents(rows, words):
    sizes = np.cumsum([len(" ".join(row["sentences"]).split()) for row in rows])
    return rows[: np.searchsorted(sizes, words) + 1]


def run(corpora, cut, method, **options):
    return [score(rows, cut(rows, method, **options)) for rows in corpora.values()]


def mean(scores, figure):
    return fmean(own[figure] for own in scores)


def peer_results(corpora, name):
    """Rows of label, setting and scores: at the defaults, and at the best settings."""
    runs = [(options, run(corpora, peer_cuts, name, **options)) for options in PEERS[name][1]]
    chosen = {
        **({} if runs[0][0] else {"defaults": runs[0]}),
        "best Pk": min(runs, key=lambda result: mean(result[1], "pk")),
        "best F1": max(runs, key=lambda result: mean(result[1], "f1")),
    }
    return [(f"{name}, {why}", as_code(options), own) for why, (options, own) in chosen.items()]


def summary(results):
    rows = [
        [
            label,
            setting,
            *(mean(scores, figure) for figure in FIGURES),
            f"{fmean(own['found_boundaries'] / own['gold_boundaries'] for own in scores):.1f}",
        ]
        for label, setting, scores in results
    ]
    return table(["Method", "Setting", *FIGURES.values(), "Cuts per true cut"], rows, 2)


def by_corpus(corpora, results, figure):
    names = [f"{name} ({len(rows)})" for name, rows in corpora.items()]
    rows = [[label, *(own[figure] for own in scores)] for label, _, scores in results]
    return f"## {FIGURES[figure]} by corpus (documents)\n\n" + table(["Method", *names], rows)


def main():
    arguments = harness.parse_arguments(__doc__, words=15_000)
    corpora = harness.read_corpora(arguments.data / "topics")
    corpora = {name: first_documents(rows, arguments.words) for name, rows in corpora.items()}
    peers = [result for name in PEERS for result in peer_results(corpora, name)]
    results = [
        ("`auto`", "", run(corpora, segment_cuts, "auto")),
        ("`auto`, no encoder", "", run(corpora, segment_cuts, "auto", encoder="none")),
        *peers,
        ("No cuts", "", [score(rows, [[]] * len(rows)) for rows in corpora.values()]),
    ]
    tried = ", ".join(f"{name} {len(settings)}" for name, (_, settings) in PEERS.items())
    harness.write_page(
        "peers",
        "Topic segments against other libraries",
        "peers.py",
        METHOD.format(words=arguments.words, tried=tried),
        "## Means over the corpora",
        summary(results),
        *(by_corpus(corpora, results, figure) for figure in ("pk", "f1")),
    )


if __name__ == "__main__":
    main()
