"""Fit the weights of the named features by which a thread's fix is found.

python training/train_fix.py DATA_FOLDER

They learn from the model-written threads beside this script, and from the folder's `threads/` and
`train/threads/`. docs/threads-method.md names those corpora.
"""

import argparse
import json
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize
from train_prior import read_reports
from written_threads import read_written_threads

from textseam.splitting.corpus import Corpus
from textseam.splitting.threads import model
from textseam.splitting.threads.corpus import NO_FIX, OPENING, Threads
from textseam.splitting.threads.features import features_of_replies, telling_scores
from textseam.splitting.threads.outline import outline_thread
from textseam.text.document import Document, Message

WEIGHTS = Path(model.__file__).with_name("weights.json")
PENALTY = 4.0  # L2
CORPUS_WEIGHT = 800  # in threads, so that no large corpus decides alone
LARGEST_SAMPLE_WEIGHT = 4.0
# Against a measured corpus. Only the written text shows service desks, whose habits are not a
# forum's; with no words to go by, it takes more of it to say that a lone reply is mostly the fix.
SHARES = {
    "en": {"train": 0.4, "written": 2.0, "reports": 0.4},
    "none": {"train": 0.4, "written": 2.0, "reports": 1.0},
}
LANGUAGES = {"english": "en", "neutral": "none"}


class Examples(NamedTuple):
    rows: Corpus
    design: np.ndarray
    offset: np.ndarray  # per row: the score that has no weight to learn
    is_right: np.ndarray  # per row
    sample_weight: np.ndarray  # per thread


def read_corpus(path):
    """Each thread's messages, and the indices of those that may be its fix.

    A forum keeps few open threads, so every other thread comes once more, ended before its fix.
    """
    for number, row in enumerate(map(json.loads, path.read_bytes().splitlines())):
        posts = [(post["author"], post["text"]) for post in row["posts"]]
        if "solved" in row:
            yield posts, range(1, len(posts)) if row["solved"] else []
        elif row["solution"]:
            yield posts, row["solution"]
            if number % 2 == 0 and min(row["solution"]) > 1:
                yield posts[: min(row["solution"])], []


def written_corpus():
    """Many exports don't name the asker, or anyone, so some threads come without."""
    for number, (_, messages) in enumerate(read_written_threads()):
        nameless = (0, 0, 1, len(messages))[number % 4]
        authors = [""] * nameless + [message.author for message in messages[nameless:]]
        fixes = [index for index, message in enumerate(messages) if message.is_fix]
        yield list(zip(authors, (message.text for message in messages), strict=True)), fixes


def report_corpus():
    """A report's solution is a reply that solved it, though nobody says so. Some are made terse."""
    for number, (lines, (cut,)) in enumerate(read_reports("reports")):
        reply = lines[cut:] if number % 2 else lines[cut : cut + 1]
        yield [("asker", "\n".join(lines[:cut])), ("helper", "\n".join(reply))], [1]


def outlined(corpus):
    for posts, fixes in corpus:
        messages = [Message(author=author, text=text) for author, text in posts]
        yield outline_thread(Document.from_messages(messages), "en"), fixes


def examples_of(corpus, language, weight):
    outlines, fixes = zip(*corpus, strict=True)
    threads = Threads.of(outlines, language)
    names, design = features_of_replies(threads)
    rows = replace(threads.rows, allowed=threads.rows.allowed & (threads.rows.position != OPENING))
    is_right = np.zeros(len(design), dtype=bool)
    for start, own in zip(rows.offsets, fixes, strict=False):
        is_right[[start + OPENING + index for index in own] or [start + NO_FIX]] = True
    is_right &= rows.allowed
    is_usable = rows.report_sums(1.0 * is_right) > 0
    is_right[rows.offsets[:-1][~is_usable]] = True
    sample_weight = is_usable * weight * min(CORPUS_WEIGHT / len(rows), LARGEST_SAMPLE_WEIGHT)
    offset = telling_scores(threads)
    return names, Examples(rows, design.astype(float), offset, is_right, sample_weight)


def fit(corpora):
    """By penalised likelihood. Where several replies are right, any of them will do."""

    def loss_and_slope(weights):
        loss, slope = PENALTY * weights @ weights / 2, PENALTY * weights
        for rows, design, offset, is_right, sample_weight in corpora:
            scores = design @ weights + offset
            right = np.where(is_right, scores, -np.inf)
            loss += sample_weight @ (rows.log_total(scores) - rows.log_total(right))
            excess = rows.posterior(scores) - rows.posterior(right)
            slope += design.T @ (excess * sample_weight[rows.report_of])
        return loss, slope

    start = np.zeros(corpora[0].design.shape[1])
    return optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B").x


def read_corpora(folder):
    """The outlined threads of each corpus, by its name."""
    sources = {path.stem: read_corpus(path) for path in sorted(folder.glob("threads/*.jsonl"))}
    outside = chain(*map(read_corpus, sorted(folder.glob("train/threads/*.jsonl"))))
    sources |= {"train": outside, "written": written_corpus(), "reports": report_corpus()}
    return {name: list(outlined(source)) for name, source in sources.items()}


def train(corpora, language):
    """The weights by name."""
    shares = SHARES[language]
    made = [
        examples_of(threads, language, shares.get(name, 1.0)) for name, threads in corpora.items()
    ]
    weights = fit([examples for _, examples in made])
    return dict(zip(made[0][0], weights.round(3).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    corpora = read_corpora(parser.parse_args().data)
    weights = {lexicon: train(corpora, language) for lexicon, language in LANGUAGES.items()}
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
