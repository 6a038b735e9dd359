"""Train the built-in prior of `auto` on the model-written reports beside this script.

Run it after changing those reports or the features: `.venv/bin/python training/train_prior.py`.
"""

from itertools import chain
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special
from sklearn.linear_model import LogisticRegression

from textseam._core.arrays import following, offsets_of
from textseam.splitting.auto import prior
from textseam.splitting.auto.evidence import cut_scores
from textseam.splitting.auto.features import features_of
from textseam.splitting.auto.naive_bayes import NaiveBayes
from textseam.splitting.corpus import Break, Corpus
from textseam.text.languages import UNKNOWN
from textseam.text.terms import Analyzer, TermSequences

HERE = Path(__file__).parent
WEIGHTS = Path(prior.__file__).with_name("prior.npz")
CUT_MARK = ">> "
PENALTIES = np.array([5.0, 1.5, 1.5])  # L2, on the role, opening and closing weights
GENRE_PENALTY = 5.0
SMALLEST_WEIGHT = 0.02


def read_reports(folder):
    """Each report's lines, and the indices of those that open a later part."""
    for path in sorted((HERE / folder).glob("*.txt")):
        for report in path.read_text(encoding="utf-8").strip().split("\n\n"):
            lines = report.strip().split("\n")
            cuts = [index for index, line in enumerate(lines) if line.startswith(CUT_MARK)]
            yield [line.removeprefix(CUT_MARK) for line in lines], cuts


def two_part_reports(folder):
    return [(lines, cut) for lines, (cut,) in read_reports(folder)]


def labelled_corpus(by_language):
    """From (lines, cut) pairs: the corpus, and per sentence a 1 where the later part opens."""
    reports, cuts = zip(*chain.from_iterable(by_language.values()), strict=True)
    offsets = offsets_of([len(lines) for lines in reports])
    allowed = np.ones(offsets[-1], dtype=bool)
    allowed[offsets[:-1]] = False
    # Greetings and thanks stay in, so that the prior knows those that no pattern catches.
    terms = TermSequences.joined(
        [
            Analyzer(code, keep_punctuation=True).sequences(s for lines, _ in own for s in lines)
            for code, own in by_language.items()
        ]
    )
    is_cut = np.zeros(offsets[-1])
    is_cut[offsets[:-1] + cuts] = 1
    return Corpus(UNKNOWN, terms, offsets, allowed, np.full(offsets[-1], Break.SPACE)), is_cut


def fit(corpus, is_cut, design):
    """Weights that find both the cut and each sentence's role, by penalised likelihood."""
    before = corpus.position.clip(min=1)
    after = corpus.lengths[corpus.report_of] - corpus.position
    # These soak up where our own reports happen to be cut, and are then thrown away.
    position = np.column_stack([before == 1, after == 1, np.log(before), np.log(after)])
    is_later = corpus.sum_before(is_cut) + is_cut

    def loss_and_slope(flat):
        habits, weights = flat[:4], flat[4:].reshape(-1, 3)
        evidence = design @ weights
        role = evidence[:, 0]
        scores = cut_scores(corpus, evidence) + position @ habits
        loss = corpus.log_total(scores).sum() - scores @ is_cut
        loss += np.logaddexp(0, role).sum() - role @ is_later
        loss += (PENALTIES * weights**2).sum() / 2
        excess = corpus.posterior(scores) - is_cut
        role_excess = corpus.sum_before(excess) + excess + special.expit(role) - is_later
        slope = design.T @ np.column_stack([role_excess, excess, following(excess)])
        return loss, np.concatenate([position.T @ excess, (slope + PENALTIES * weights).ravel()])

    start = np.zeros(4 + 3 * design.shape[1])
    best = optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B")
    return best.x[4:].reshape(-1, 3)


def shared_features(corpus):
    """The keys of those that two reports share, and how much of each a sentence has."""
    features = features_of(corpus.terms)
    keys = NaiveBayes(corpus, features).keys
    design = (sparse.diags_array(features.scale) @ features.present).tocsc()
    return keys, design[:, np.searchsorted(features.keys, keys)].tocsr()


def train_seam(**by_language):
    """Weights by feature key."""
    corpus, is_cut = labelled_corpus(by_language)
    keys, design = shared_features(corpus)
    return dict(zip(keys, fit(corpus, is_cut, design), strict=True))


def train_genre(others, narratives):
    """By feature key: its log-odds that a sentence is from a narrative."""
    corpus, _ = labelled_corpus({"en": others + narratives})
    keys, design = shared_features(corpus)
    is_narrative = corpus.report_of >= len(others)
    regression = LogisticRegression(C=1 / GENRE_PENALTY, fit_intercept=False, max_iter=1000)
    return dict(zip(keys, regression.fit(design, is_narrative).coef_.T, strict=True))


def as_arrays(name, *seams):
    keys = np.array(sorted(set().union(*seams)))
    weights = np.array([[seam.get(key, np.zeros(3)) for seam in seams] for key in keys])
    matters = np.abs(weights).max(axis=(1, 2)) >= SMALLEST_WEIGHT
    print(f"{name}: {matters.sum():,} features")
    return {f"{name}_keys": keys[matters], f"{name}_weights": weights[matters].astype(np.float16)}


def uses_of(keys, **by_language):
    """Per language and key: whether its reports have that feature."""
    corpora = {code: labelled_corpus({code: own})[0] for code, own in by_language.items()}
    return {
        f"used_in_{code}": np.isin(keys, features_of(corpus.terms).keys)
        for code, corpus in corpora.items()
    }


def main():
    english, narratives = two_part_reports("reports"), two_part_reports("narratives")
    others = {path.name: two_part_reports(path) for path in sorted(HERE.glob("languages/*"))}
    causes = list(read_reports("causes"))
    into_cause = [(lines[:second], first) for lines, (first, second) in causes]
    out_of_cause = [(lines[first:], second - first) for lines, (first, second) in causes]
    general = as_arrays("general", train_seam(en=english, **others))
    np.savez_compressed(
        WEIGHTS,
        **general,
        **uses_of(general["general_keys"], en=english, **others),
        **as_arrays("narrative", train_seam(en=narratives)),
        **as_arrays("genre", train_genre(english, narratives)),
        **as_arrays("cause", train_seam(en=into_cause), train_seam(en=out_of_cause)),
    )


if __name__ == "__main__":
    main()
