import random
from statistics import mean

import numpy as np
import pytest

import textseam
from textseam.parts.auto import shape
from textseam.parts.auto.features import features_of
from textseam.parts.auto.wording import WordingCounts
from textseam.parts.outline import corpus_of, outline
from textseam.text.document import Document


def corpus_from(documents):
    return corpus_of([outline(document, "en", use_markers=False) for document in documents], "en")


def invented_reports(count):
    """Reports in no language, so that only the corpus can teach where they are cut."""
    rng = random.Random(1)

    def sentences(prefix):
        words = [f"{prefix}{letter}" for letter in "bcdfgh"] + [f"x{letter}" for letter in "klmnp"]
        return [" ".join(rng.choices(words, k=8)) for _ in range(rng.randint(1, 5))]

    pairs = [(sentences("zo"), sentences("qu")) for _ in range(count)]
    return [problem + solution for problem, solution in pairs], [len(pair[0]) for pair in pairs]


def exact(splits, cuts):
    return mean(split.boundaries == (cut,) for split, cut in zip(splits, cuts, strict=True))


def hits(splits, tickets):
    pairs = zip(splits, tickets, strict=True)
    return [split.parts[-1].start == ticket["offsets"][0] for split, ticket in pairs]


def test_the_examples_are_split_well_and_confidence_says_how_well(tickets):
    splits = textseam.split(tickets)
    ranked = sorted(zip((split.confidence for split in splits), hits(splits, tickets), strict=True))
    confidences, right = zip(*ranked, strict=True)
    assert mean(right) > 0.78
    assert mean(right[60:]) > 0.9
    assert mean(confidences) == pytest.approx(mean(right), abs=0.12)


def test_one_report_at_a_time_is_split_by_the_prior(tickets):
    assert mean(hits([textseam.split(ticket)[0] for ticket in tickets], tickets)) > 0.55


def test_a_corpus_teaches_what_the_prior_cannot_know():
    reports, cuts = invented_reports(150)
    assert exact([textseam.split([report])[0] for report in reports], cuts) < 0.5
    model = textseam.Splitter().fit(reports[:100])
    assert exact(model.predict(reports[:100]), cuts[:100]) > 0.9
    assert exact(model.predict(reports[100:]), cuts[100:]) > 0.9


def test_order_and_copies_change_nothing(tickets):
    assert textseam.split(tickets[::-1] + tickets[:1] * 50)[:120] == textseam.split(tickets)[::-1]


def test_held_out_evidence_equals_learning_without_the_report():
    # Three copies make every feature shared, with or without any one report.
    documents = [Document.from_sentences(report) for report in invented_reports(4)[0] * 3]
    corpus = corpus_from(documents)
    posterior = corpus.posterior(np.random.default_rng(0).normal(size=len(corpus.allowed)))
    features = features_of(corpus.terms)
    held_out = WordingCounts(corpus, features).held_out_evidence(posterior)
    for report in range(len(corpus)):
        others, own = corpus.take(np.delete(np.arange(12), report)), corpus.report_of == report
        counts = WordingCounts(others, features_of(others.terms))
        expected = features.weigh(counts.keys, counts.weights(posterior[~own]))
        np.testing.assert_allclose(held_out[own], expected[own], atol=1e-4)


def test_the_last_shape_column_counts_words_that_span_the_cut():
    reports = ["Red fox. Blue jay. Red jay. Green owl.", "Red owl. The fox."]
    spanning = np.expm1(shape.shape_of(corpus_from(map(Document, reports)))[:, -1] / 2)
    np.testing.assert_allclose(spanning, [0, 1, 2, 0, 0, 0], atol=1e-9)
