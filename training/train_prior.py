"""Train the built-in prior of `auto` on the model-written reports beside this script.

Run it after changing those reports or the features: `.venv/bin/python training/train_prior.py`.
"""

from itertools import chain
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from textseam.arrays import following, offsets_of
from textseam.parts.auto import prior
from textseam.parts.auto.features import features_of, punctuation_keys
from textseam.parts.auto.wording import WordingCounts
from textseam.parts.corpus import Break, Corpus
from textseam.text.terms import Analyzer

REPORTS = Path(__file__).parent / "reports"
WEIGHTS = Path(prior.__file__).with_name("prior.npz")
SOLUTION_MARK = ">> "
PENALTIES = np.array([5.0, 1.5, 1.5])  # L2, on the role, opening and closing weights
SMALLEST_WEIGHT = 0.02


def read_reports():
    """Each report's lines, and the index of the line that opens its solution."""
    for path in sorted(REPORTS.glob("*.txt")):
        for report in path.read_text(encoding="utf-8").strip().split("\n\n"):
            lines = report.strip().split("\n")
            (cut,) = (index for index, line in enumerate(lines) if line.startswith(SOLUTION_MARK))
            yield [line.removeprefix(SOLUTION_MARK) for line in lines], cut


def labelled_corpus():
    """The corpus, and per sentence a 1 where the solution opens."""
    reports, cuts = zip(*read_reports(), strict=True)
    offsets = offsets_of([len(lines) for lines in reports])
    allowed = np.ones(offsets[-1], dtype=bool)
    allowed[offsets[:-1]] = False
    # Greetings and thanks stay in, so that the prior knows those that no pattern catches.
    terms = Analyzer("en", keep_punctuation=True).sequences(chain.from_iterable(reports))
    is_cut = np.zeros(offsets[-1])
    is_cut[offsets[:-1] + cuts] = 1
    return Corpus("en", terms, offsets, allowed, np.full(offsets[-1], Break.SPACE)), is_cut


def train(corpus, is_cut, design):
    """Weights that find both the cut and each sentence's role, by penalised likelihood."""
    before = corpus.position.clip(min=1)
    after = corpus.lengths[corpus.report_of] - corpus.position
    # These soak up where our own reports happen to be cut, and are then thrown away.
    position = np.column_stack([before == 1, after == 1, np.log(before), np.log(after)])
    is_solution = corpus.sum_before(is_cut) + is_cut

    def loss_and_slope(flat):
        habits, weights = flat[:4], flat[4:].reshape(-1, 3)
        evidence = design @ weights
        role = evidence[:, 0]
        scores = prior.cut_scores(corpus, evidence) + position @ habits
        loss = corpus.log_total(scores).sum() - scores @ is_cut
        loss += np.logaddexp(0, role).sum() - role @ is_solution
        loss += (PENALTIES * weights**2).sum() / 2
        excess = corpus.posterior(scores) - is_cut
        role_excess = corpus.sum_before(excess) + excess + special.expit(role) - is_solution
        slope = design.T @ np.column_stack([role_excess, excess, following(excess)])
        return loss, np.concatenate([position.T @ excess, (slope + PENALTIES * weights).ravel()])

    start = np.zeros(4 + 3 * design.shape[1])
    best = optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B")
    return best.x[4:].reshape(-1, 3)


def main():
    corpus, is_cut = labelled_corpus()
    features = features_of(corpus.terms)
    scaled = (sparse.diags_array(features.scale) @ features.present).tocsc()
    arrays = {}
    choices = {"english": WordingCounts(corpus, features).keys, "neutral": punctuation_keys()}
    for name, keys in choices.items():
        columns = np.flatnonzero(np.isin(features.keys, keys))
        weights = train(corpus, is_cut, scaled[:, columns].tocsr())
        matters = np.abs(weights).max(axis=1) >= SMALLEST_WEIGHT
        arrays[f"{name}_keys"] = features.keys[columns[matters]]
        arrays[f"{name}_weights"] = weights[matters].astype(np.float16)
        print(f"{name}: {matters.sum():,} features from {len(corpus):,} reports")
    np.savez_compressed(WEIGHTS, **arrays)


if __name__ == "__main__":
    main()
