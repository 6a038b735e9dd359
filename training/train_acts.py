"""Train the dialogue acts of a thread's sentences, on the model-written text beside this script.

Run it after changing that text or the features, and then `train_fix.py`.
"""

from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special
from train_prior import read_reports
from written_threads import read_written_sentences, read_written_threads

from textseam.splitting.auto.features import features_of, length_keys, punctuation_keys
from textseam.splitting.threads import acts
from textseam.splitting.threads.acts import Act

WEIGHTS = Path(acts.__file__).with_name("acts.npz")
PENALTY = 1.0  # L2
REPORT_WEIGHT = 0.3  # of a report's sentence, against a thread's
FEWEST_SENTENCES = 2  # that have a feature
SMALLEST_WEIGHT = 0.1

# A report's sentences have no acts, but its two parts each allow only some.
IN_PROBLEM = [Act.PROBLEM, Act.QUESTION]
IN_SOLUTION = [Act.ANSWER, Act.REPAIR, Act.EXPLANATION, Act.CONFIRMATION]


def thread_examples(threads):
    """Each sentence, the acts that it may be, and its weight."""
    for _, messages in threads:
        for message in messages:
            yield from ((text, [act], 1.0) for act, text in message.sentences)


def sentence_examples():
    return [(text, [act], 1.0) for act, text in read_written_sentences()]


def report_examples():
    for lines, (cut,) in read_reports("reports"):
        for index, line in enumerate(lines):
            yield line, IN_PROBLEM if index < cut else IN_SOLUTION, REPORT_WEIGHT


def fit(design, allowed, sample_weight):
    """Multinomial logistic regression, where a label may be any of several classes."""

    def loss_and_slope(flat):
        intercepts, weights = flat[: len(Act)], flat[len(Act) :].reshape(-1, len(Act))
        scores = design @ weights + intercepts
        labelled = np.where(allowed, scores, -np.inf)
        losses = special.logsumexp(scores, axis=1) - special.logsumexp(labelled, axis=1)
        excess = special.softmax(scores, axis=1) - special.softmax(labelled, axis=1)
        excess *= sample_weight[:, None]
        slope = design.T @ excess + PENALTY * weights
        loss = sample_weight @ losses + PENALTY * (flat[len(Act) :] ** 2).sum() / 2
        return loss, np.concatenate([excess.sum(axis=0), slope.ravel()])

    start = np.zeros((1 + design.shape[1]) * len(Act))
    options = {"maxiter": 150}
    best = optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options=options).x
    return best[len(Act) :].reshape(-1, len(Act)), best[: len(Act)]


def train(name, examples, keys=None):
    texts, labels, sample_weight = zip(*examples, strict=True)
    features = features_of(acts.terms_for_acts(texts, "en"))
    is_used = features.present.sum(axis=0) >= FEWEST_SENTENCES
    columns = np.flatnonzero(is_used if keys is None else np.isin(features.keys, keys))
    design = (sparse.diags_array(features.scale) @ features.present).tocsc()[:, columns].tocsr()
    allowed = np.array([[act in label for act in Act] for label in labels])
    weights, intercepts = fit(design, allowed, np.array(sample_weight))
    matters = np.abs(weights).max(axis=1) >= SMALLEST_WEIGHT
    print(f"{name}: {matters.sum():,} features from {len(texts):,} sentences")
    return {
        f"{name}_keys": features.keys[columns][matters],
        f"{name}_weights": weights[matters].round(2).astype(np.float16),
        f"{name}_intercepts": intercepts.astype(np.float32),
    }


def main():
    in_threads = list(thread_examples(read_written_threads()))
    np.savez_compressed(
        WEIGHTS,
        **train("english", [*in_threads, *sentence_examples(), *report_examples()]),
        **train("neutral", in_threads, np.append(punctuation_keys(), length_keys())),
    )


if __name__ == "__main__":
    main()
