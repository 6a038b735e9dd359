"""Rerun Tables 5.3 to 5.6 of Caracciolo (2008), and write docs/benchmarks/caracciolo.md."""

import harness
from harness import grid, score, segment_cuts, table

CORPORA = "topics/think-python.jsonl", "topics/ods.jsonl", "extra/stargazers.jsonl"

METHOD = """
Units are paragraphs, and nobody is told the number of segments. P, R and F are precision, recall
and F1 on exact breaks, pooled over a corpus's documents. # is the number of segments found.

{corpora}

The books' gold is their sections, so `sections` would be scored against itself, and stargazers has
no headings. That row of her tables is left out. No method is told of headings.

"TT s5-w30" is `texttiling` with 5 rounds of smoothing and 30 words on each side, moving word by
word: her default. Cuts stay 60 words apart. "TT Hearst" is our default, the setting of Hearst
(1997). "C99 r11" is `c99` with a rank mask of 11, her default and ours. `auto` was developed with
the two books in view.
"""


def texttiling(rounds, words):
    options = {
        "pseudo_sentence_words": 1,
        "block_pseudo_sentences": words,
        "smoothing_rounds": rounds,
        "min_pseudo_sentences": 60,
    }
    return {f"TT s{rounds}-w{words}": ("texttiling", options)}


def c99(rank_mask):
    return {f"C99 r{rank_mask}": ("c99", {"rank_mask": rank_mask})}


def merged(systems):
    return {label: system for own in systems for label, system in own.items()}


AUTO = {"`auto`": ("auto", {})}
PARAGRAPHS = {"Paragraphs": ("paragraphs", {})}
HEARST = {"TT Hearst": ("texttiling", {})}
TEXTTILINGS = merged(texttiling(**own) for own in grid(rounds=[5, 10, 20], words=[20, 30, 40]))
C99S = merged(map(c99, [7, 9, 11, 13, 15, 17, 57]))
DEFAULTS = PARAGRAPHS | texttiling(5, 30) | HEARST | c99(11)


def describe(corpora):
    rows = []
    for name, documents in corpora.items():
        paragraphs = sum(len(row["sentences"]) for row in documents)
        segments = sum(len(row["boundaries"]) + 1 for row in documents)
        rows.append([name, len(documents), paragraphs, segments, f"{paragraphs / segments:.1f}"])
    return table(["Corpus", "Documents", "Paragraphs", "True segments", "Paragraphs each"], rows)


def cells(result):
    shares = (f"{result[figure]:.2f}" for figure in ("precision", "recall", "f1"))
    return [*shares, result["found_boundaries"] + result["documents"]]


def results_table(corpora, results, labels):
    header = [cell for name in corpora for cell in (f"{name}: P", "R", "F", "#")]
    rows = [
        [label, *(cell for result in results[label] for cell in cells(result))]
        for label in [*labels, *AUTO]
    ]
    return table(["Method", *header], rows)


def best_of(results, labels):
    """The settings that have the best F on some corpus."""
    by_corpus = zip(*(results[label] for label in labels), strict=True)
    scores = [dict(zip(labels, (own["f1"] for own in column), strict=True)) for column in by_corpus]
    return dict.fromkeys(max(own, key=own.get) for own in scores)


def main():
    data = harness.parse_arguments(__doc__).data
    corpora = {(data / path).stem: harness.read_corpus(data / path) for path in CORPORA}
    results = {
        label: [score(rows, segment_cuts(rows, method, **options)) for rows in corpora.values()]
        for label, (method, options) in (DEFAULTS | TEXTTILINGS | C99S | AUTO).items()
    }
    best = PARAGRAPHS | best_of(results, TEXTTILINGS | HEARST) | best_of(results, C99S)
    tables = {
        "Table 5.3: the defaults": DEFAULTS,
        "Table 5.4: TextTiling's smoothing and window": TEXTTILINGS,
        "Table 5.5: C99's rank mask": C99S,
        "Table 5.6: the settings with the best F on some corpus": best,
    }
    harness.write_page(
        "caracciolo",
        "Caracciolo's experiments",
        "caracciolo.py",
        METHOD.format(corpora=describe(corpora)),
        *(f"## {title}\n\n{results_table(corpora, results, own)}" for title, own in tables.items()),
        "For each segmenter as a source of link targets, see [Linking](../link.md).",
    )


if __name__ == "__main__":
    main()
