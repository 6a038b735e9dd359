import itertools
import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, ward

import textseam
from textseam._core.arrays import offsets_of
from textseam.splitting import aps
from textseam.splitting.aps import APSCut
from textseam.splitting.cba import CBA, k_means, two_groups
from textseam.splitting.corpus import Corpus
from textseam.splitting.one_cut import TextTilingCut
from textseam.text.terms import Analyzer

METHODS = ["texttiling", "aps", "cba"]


def corpus_of(reports):
    sentences = [sentence for report in reports for sentence in report]
    terms = Analyzer("en", keep_punctuation=True).sequences(sentences)
    allowed = np.array([index > 0 for report in reports for index in range(len(report))])
    offsets = offsets_of([len(report) for report in reports])
    return Corpus("en", terms, offsets, allowed, np.zeros(len(sentences), int))


def cuts_of(method, corpus):
    return corpus.position[corpus.best(method.fit(corpus).predict(corpus))].tolist()


def random_reports(count):
    rng = random.Random(0)
    return [
        [" ".join(rng.choices("bcdefghjklnpq", k=rng.randint(1, 5))) for _ in range(length)]
        for length in rng.choices(range(3, 8), k=count)
    ]


def cosine(one, other):
    a, b = (Counter(" ".join(sentences).split()) for sentences in (one, other))
    return sum(a[word] * b[word] for word in a) / math.hypot(*a.values()) / math.hypot(*b.values())


def depths(report):
    gaps = range(1, len(report))
    curve = [round(cosine(report[max(i - 3, 0) : i], report[i : i + 3]), 10) for i in gaps]

    def climb(values):
        rising = itertools.takewhile(lambda pair: pair[1] >= pair[0], itertools.pairwise(values))
        return sum(higher - lower for lower, higher in rising)

    return {cut: round(climb(curve[cut - 1 :]) + climb(curve[cut - 1 :: -1]), 9) for cut in gaps}


def net_similarity(report, cuts, preference):
    """The objective of APS, with the best centre in each segment."""
    segments = (report[a:b] for a, b in itertools.pairwise([0, *cuts, len(report)]))
    return sum(
        preference - 1 + max(sum(cosine([centre], [other]) for other in own) for centre in own)
        for own in segments
    )


def aps_cuts(reports, **options):
    corpus = corpus_of(reports)
    opens = np.split(APSCut(**options).opens_segment(corpus), corpus.offsets[1:-1])
    return [np.flatnonzero(own).tolist() for own in opens]


def test_texttiling_takes_the_deepest_gap():
    reports = random_reports(60)
    expected = [max(own, key=own.get) for own in map(depths, reports)]
    assert cuts_of(TextTilingCut(), corpus_of(reports)) == expected


@pytest.mark.parametrize("preference", [0.1, 0.4])
def test_aps_mostly_reaches_the_best_net_similarity(preference):
    reports, reached = random_reports(30), 0
    for report, cuts in zip(reports, aps_cuts(reports, preference=preference), strict=True):
        gaps = range(1, len(report))
        rivals = (own for size in range(len(report)) for own in itertools.combinations(gaps, size))
        best = max(net_similarity(report, own, preference) for own in rivals)
        reached += net_similarity(report, cuts, preference) > best - 1e-3
    assert reached >= 27  # message passing is not exact


def test_aps_keeps_the_deepest_of_its_cuts():
    reports = random_reports(60)
    candidates = aps_cuts(reports)
    assert {0, 1, 2} <= set(map(len, candidates))
    expected = [
        max(cuts or own, key=own.get)
        for cuts, own in zip(candidates, map(depths, reports), strict=True)
    ]
    assert cuts_of(APSCut(), corpus_of(reports)) == expected


def test_aps_cuts_a_report_the_same_alone():
    reports = random_reports(15)
    assert aps_cuts(reports) == [aps_cuts([report])[0] for report in reports]


def test_aps_leaves_long_reports_to_texttiling(monkeypatch):
    monkeypatch.setattr(aps, "MAX_SENTENCES", 2)
    corpus = corpus_of(random_reports(30))
    assert cuts_of(APSCut(), corpus) == cuts_of(TextTilingCut(), corpus)


def test_cba_cuts_between_early_and_late_kinds_of_sentence():
    early, late = ["Disk failed.", "Printer jammed."], ["Cable replaced.", "Logs purged."]
    reports = [
        early + late,
        early[::-1] + late[::-1],
        early[:1] + late,
        [*early, "It was.", late[1]],
    ]
    assert cuts_of(CBA(), corpus_of(reports)) == [2, 2, 1, 3]


@pytest.mark.parametrize("seed", range(5))
def test_clusters_merge_as_by_ward(seed):
    rng = np.random.default_rng(seed)
    members, means = rng.integers(8, size=100), rng.random(8)
    groups = fcluster(ward(means[members, None]), 2, "maxclust")
    expected = groups == groups[means[members].argmax()]
    assert two_groups(members, means[members])[members].tolist() == expected.tolist()


def test_k_means_ends_at_a_fixed_point():
    vectors = np.random.default_rng(0).random((40, 6))
    centres, members = k_means(sparse.csr_array(vectors), 4, seed=0)
    sums = np.array([vectors[members == cluster].sum(axis=0) for cluster in range(len(centres))])
    assert centres == pytest.approx(sums / np.linalg.norm(sums, axis=1, keepdims=True))
    assert (vectors @ centres.T).argmax(axis=1).tolist() == members.tolist()


@pytest.mark.parametrize("method", [TextTilingCut(), APSCut(), CBA()])
def test_only_allowed_cuts_are_made(method):
    corpus = corpus_of(random_reports(20))
    assert cuts_of(method, replace(corpus, allowed=corpus.position == 2)) == [2] * 20


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("learnt", [[], [["It is.", "It was.", "It is."]], random_reports(10)])
def test_a_saved_model_splits_the_same(method, learnt, tmp_path):
    reports = [["It is.", "It was.", "It is."], ["One."], *random_reports(20)]
    splitter = textseam.Splitter(method, language="en").fit(learnt)
    splitter.save(tmp_path / "model")
    assert textseam.Splitter.load(tmp_path / "model").predict(reports) == splitter.predict(reports)


def test_settings_are_saved():
    method = APSCut(preference=0.5, block_sentences=1)
    assert APSCut().restore(method.state()) == method


@pytest.mark.parametrize("damage", [{"idf": [1]}, {"is_late": True}, {"centres": []}])
def test_damaged_clusters_are_refused(damage):
    state = CBA().fit(corpus_of(random_reports(5))).state()
    with pytest.raises(ValueError, match="don't fit"):
        CBA().restore(state | damage)


@pytest.mark.parametrize("settings", [{"method": "cba"}, {"method": "ccs", "start": "random"}])
def test_a_random_start_does_not_depend_on_the_order(settings, tickets):
    rows = [{"id": ticket["id"], "text": ticket["text"]} for ticket in tickets]
    forwards, backwards = (textseam.split(order, **settings) for order in (rows, rows[::-1]))
    assert forwards == backwards[::-1]
