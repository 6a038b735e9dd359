import random
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

import textseam
from textseam.splitting.auto import chain, shape
from textseam.splitting.auto.evidence import contrasts
from textseam.splitting.auto.features import features_of
from textseam.splitting.auto.naive_bayes import NaiveBayes
from textseam.splitting.outline import corpus_of, outline, report_sentences
from textseam.text.document import Document


def corpus_from(documents):
    return corpus_of([outline(doc, report_sentences(doc, "en")) for doc in documents], "en")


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
    classes = list(contrasts(corpus, posterior[None], np.ones(len(posterior))))
    held_out = NaiveBayes(corpus, features).held_out_evidence(classes)
    for report in range(len(corpus)):
        others, own = corpus.take(np.delete(np.arange(12), report)), corpus.report_of == report
        counts = NaiveBayes(others, features_of(others.terms))
        expected = features.weigh(
            counts.keys, counts.weights([(a[~own], b[~own]) for a, b in classes])
        )
        np.testing.assert_allclose(held_out[own], expected[own], atol=1e-4)


def test_the_last_shape_column_counts_words_that_span_the_cut():
    reports = ["Red fox. Blue jay. Red jay. Green owl.", "Red owl. The fox."]
    spanning = np.expm1(shape.shape_of(corpus_from(map(Document, reports)))[:, -1] / 2)
    np.testing.assert_allclose(spanning, [0, 1, 2, 0, 0, 0], atol=1e-9)


@pytest.mark.parametrize("seams", [1, 2, 3])
def test_ordered_cuts_equal_brute_force(seams):
    corpus = corpus_from(Document.from_sentences(["a"] * size) for size in (4, 9, 6))
    scores = np.random.default_rng(seams).normal(scale=3, size=(seams, 19))
    scores = chain.pin(corpus, scores, np.zeros((3, seams)))
    marginals, (cuts, chances) = chain.marginals(corpus, scores), chain.best_cuts(corpus, scores)
    for report, (first, size) in enumerate(zip(corpus.offsets, corpus.lengths, strict=False)):
        placings = np.array(list(combinations(range(1, size), seams)))
        odds = np.exp(scores[np.arange(seams), first + placings].sum(axis=1))
        odds /= odds.sum()
        assert cuts[report].tolist() == placings[odds.argmax()].tolist()
        assert chances[report] == pytest.approx(odds.max())
        expected = [np.bincount(places, odds, size) for places in placings.T]
        np.testing.assert_allclose(marginals[:, first : first + size], expected, atol=1e-9)


def test_open_and_turned_reports_are_flagged():
    reports, cuts = invented_reports(200)
    problem, solution = ["zob zoc zod zof xk"] * 3, ["qub quc qud quf xl"] * 2
    *ordinary, still_open, turned = textseam.split([*reports, problem, solution + problem])
    assert (still_open.flags, still_open.solution) == (("no_solution",), "")
    assert (turned.flags, turned.boundaries) == (("solution_first",), (2,))
    assert (turned.problem, turned.solution) == (" ".join(problem), " ".join(solution))
    assert exact(ordinary, cuts) > 0.9


def test_three_parts():
    report = (
        "The export fails with error 12. It happens every night. "
        "This problem occurs because the share is full. "
        "To resolve it, delete the old exports. Then run the job again."
    )
    (split,) = textseam.split(report, parts="symptoms,cause,resolution")
    assert split.boundaries == (2, 3)
    assert split.text_of("cause") == "This problem occurs because the share is full."


@pytest.mark.parametrize(
    ("report", "roles", "flags"),
    [
        ("It hangs.\nRoot cause: rust.\nIt rained.\nFix: oil", "scr", ("marked",)),
        ("It hangs.\nResolution: oil.\nIt runs.", "sr", ("marked", "missing_part")),
        ("It hangs.\nIt squeaks.\nCause: rust.", "sc", ("marked", "no_solution")),
        ("It hangs. Oiled it.", "sr", ("missing_part",)),
    ],
)
def test_markers_and_missing_parts_among_three(report, roles, flags):
    (split,) = textseam.split(report, parts=["symptoms", "cause", "resolution"])
    assert ("".join(part.role[0] for part in split.parts), split.flags) == (roles, flags)


def test_an_encoder_is_kept_with_the_model(encoder, tickets, tmp_path):
    splitter = textseam.Splitter(encoder=encoder.name).fit(tickets[:90])
    splitter.save(tmp_path / "model")
    splits = textseam.Splitter.load(tmp_path / "model").predict(tickets)
    assert (
        splits
        == splitter.predict(tickets)
        != textseam.Splitter().fit(tickets[:90]).predict(tickets)
    )
    assert mean(hits(splits, tickets)) > 0.75
