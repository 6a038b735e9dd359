import json
import math
import random
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from textseam._core.arrays import offsets_of
from textseam._core.errors import InputError
from textseam.splitting import ccs_shards
from textseam.splitting.aps import APSCut
from textseam.splitting.ccs import CCS
from textseam.splitting.corpus import Corpus
from textseam.splitting.one_cut import TextTilingCut, random_cuts
from textseam.text.terms import Analyzer


def corpus_of(reports):
    sentences = [sentence for report in reports for sentence in report]
    allowed = np.array([index > 0 for report in reports for index in range(len(report))], bool)
    terms = Analyzer("en", keep_punctuation=True).sequences(sentences)
    offsets = offsets_of([len(report) for report in reports])
    return Corpus("en", terms, offsets, allowed, np.zeros(len(sentences), int))


def random_reports(seed, letters="bcdefghjk"):
    """Words of one letter, with repeats, and some sentences that have none."""
    rng = random.Random(seed)
    return [
        [
            " ".join(rng.choices(letters, k=rng.randint(0, 5))) + "."
            for _ in range(rng.randint(2, 6))
        ]
        for _ in range(6)
    ]


class Literal:
    """Section 4 of the paper, one word at a time."""

    def __init__(self, reports, settings, longest):
        self.settings, self.weight, self.longest = settings, settings.solution_weight, longest
        self.vocabulary = {
            word for report in reports for word in " ".join(report) if word.isalpha()
        }
        uniform = 1 / len(self.vocabulary)
        self.problem = self.solution = dict.fromkeys(self.vocabulary, uniform)
        self.table = defaultdict(lambda: uniform)

    def sides(self, report, cut):
        halves = " ".join(report[:cut]), " ".join(report[cut:])
        return [[word for word in half if word in self.vocabulary] for half in halves]

    def sources(self, report, problem, word):
        if len(report) > self.longest:
            return self.solution[word], 0
        average = sum(self.table[word, source] for source in problem) / max(1, len(problem))
        return self.weight * self.solution[word], (1 - self.weight) * average

    def joint(self, report, cut):
        problem, solution = self.sides(report, cut)
        return math.prod(self.problem[word] for word in problem) * math.prod(
            sum(self.sources(report, problem, word)) for word in solution
        )

    def posterior(self, report, cuts):
        total = sum(self.joint(report, cut) for cut in cuts)
        return {cut: self.joint(report, cut) / total for cut in cuts}

    def objective(self, reports, cuts):
        totals = [sum(self.joint(r, cut) for cut in c) for r, c in zip(reports, cuts, strict=True)]
        prior = sum(map(math.log, [*self.problem.values(), *self.solution.values()]))
        return sum(map(math.log, totals)) + self.settings.pseudo_count * prior

    def step(self, reports, posteriors):
        in_problem, in_solution, translations = Counter(), Counter(), []
        for report, posterior in zip(reports, posteriors, strict=True):
            for cut, chance in posterior.items():
                problem, solution = self.sides(report, cut)
                for word in problem:
                    in_problem[word] += chance
                for word in solution:
                    own, translated = self.sources(report, problem, word)
                    in_solution[word] += chance * own / (own + translated)
                    translations.append((problem, word, chance * translated / (own + translated)))
        self.problem, self.solution = self.smoothed(in_problem), self.smoothed(in_solution)
        if self.settings.model1_restart:
            self.table = defaultdict(lambda: 1)
        for _ in range(self.settings.model1_iterations):
            self.model1_step(translations)

    def model1_step(self, translations):
        aligned = Counter()
        for problem, word, weight in translations:
            total = sum(self.table[word, source] for source in problem)
            for source in problem if weight else ():
                aligned[word, source] += weight * self.table[word, source] / total
        self.table = defaultdict(float)
        for (word, source), count in aligned.items():
            self.table[word, source] = count / sum(aligned[v, source] for v in self.vocabulary)

    def smoothed(self, counts):
        added = self.settings.pseudo_count
        total = counts.total() + added * len(self.vocabulary)
        return {word: (counts[word] + added) / total for word in self.vocabulary}

    def predict(self, reports, cuts):
        posteriors = map(self.posterior, reports, cuts)
        return [
            p.get(i, 0) for r, p in zip(reports, posteriors, strict=True) for i in range(len(r))
        ]


def allowed_cuts(corpus):
    return [np.flatnonzero(row) for row in np.split(corpus.allowed, corpus.offsets[1:-1])]


def assert_follows_the_equations(seed, weight, longest=math.inf, **options):
    reports = random_reports(seed)
    corpus = corpus_of(reports)
    corpus = replace(corpus, allowed=corpus.allowed & (corpus.position != 3))
    model = CCS(weight, max_iterations=3, start="random", seed=seed, **options).fit(corpus)

    literal, cuts = Literal(reports, model, longest), allowed_cuts(corpus)
    starts = corpus.position[random_cuts(corpus, seed)]
    posteriors = [
        {
            cut: (1 - model.start_doubt) * (cut == start) + model.start_doubt / len(own)
            for cut in own
        }
        for start, own in zip(starts, cuts, strict=True)
    ]
    literal.step(reports, posteriors)
    objectives = []
    for _ in range(3):
        objectives.append(literal.objective(reports, cuts))
        literal.step(reports, list(map(literal.posterior, reports, cuts)))

    assert model.log_likelihoods_ == pytest.approx(objectives, rel=1e-10)
    assert model.predict(corpus) == pytest.approx(literal.predict(reports, cuts))
    expected = {word: p for (word, source), p in literal.table.items() if source == "b" and p}
    assert dict(model.associations("b", 99)) == pytest.approx(expected)

    unseen = random_reports(seed + 100, letters="zykjhgfb")
    other = corpus_of(unseen)
    assert model.predict(other) == pytest.approx(literal.predict(unseen, allowed_cuts(other)))


@pytest.mark.parametrize("weight", [0.1, 0.5, 1])
@pytest.mark.parametrize("seed", range(4))
def test_follows_the_equations(seed, weight):
    assert_follows_the_equations(seed, weight)


@pytest.mark.parametrize(
    "options",
    [
        {"pseudo_count": 0.01, "start_doubt": 0},
        {"model1_iterations": 3},
        {"model1_iterations": 3, "model1_restart": True, "start_doubt": 0},
    ],
)
def test_other_readings_follow_the_equations(options):
    assert_follows_the_equations(1, 0.5, **options)


@pytest.mark.parametrize("kept_bytes", [0, 1, 2**30])
def test_shards_add_up(monkeypatch, kept_bytes):
    monkeypatch.setattr(ccs_shards, "_SHARD_PAIRS", 50)
    monkeypatch.setattr(ccs_shards, "_KEPT_BYTES", kept_bytes)
    assert_follows_the_equations(0, 0.5)


@pytest.mark.parametrize("longest", [0, 4])
def test_long_reports_go_without_translation(monkeypatch, longest):
    monkeypatch.setattr(ccs_shards, "MAX_SENTENCES", longest)
    assert_follows_the_equations(0, 0.5, longest)


@pytest.mark.parametrize("start", ["aps", "texttiling", "random"])
@pytest.mark.parametrize("weight", [0, 0.5, 1])
@pytest.mark.parametrize("seed", range(4))
def test_the_objective_never_falls(seed, weight, start):
    heard = []
    model = CCS(weight, 30, start, on_iteration=lambda *news: heard.append(news))
    model.fit(corpus_of(random_reports(seed)))
    assert np.diff(model.log_likelihoods_).min() > -1e-9
    assert heard == list(enumerate(model.log_likelihoods_, 1))


TICKETS = [
    ["The disks failed.", "The disks failed!", "The logs deleted.", "The logs purged."],
    ["The printer failed.", "The cable replaced."],
] * 5


def test_tables_show_content_words():
    model = CCS().fit(corpus_of(TICKETS))
    assert model.common_problem_terms(2) == ["fail", "disk"]
    assert model.associations("Disks", 1)[0][0] == "log"
    assert {term for term, _ in model.associations("printer")} == {"cabl", "replac"}
    assert model.associations("unheard") == model.associations(".") == []


def test_stop_words_can_be_dropped():
    corpus = corpus_of(TICKETS)
    kept, dropped = (CCS(keep_stop_words=keep).fit(corpus).vocabulary_ for keep in (True, False))
    assert set(kept) - set(dropped) == {"the"}


@pytest.mark.parametrize(
    ("options", "start"), [({}, APSCut()), ({"start": "texttiling"}, TextTilingCut())]
)
def test_the_first_models_come_from_the_start(options, start):
    reports = [report for seed in range(10) for report in random_reports(seed)]
    corpus = corpus_of(reports)
    model = CCS(max_iterations=0, start_doubt=0, **options).fit(corpus)
    cuts = corpus.position[corpus.best(start.predict(corpus))]
    problems = "".join("".join(report[:cut]) for report, cut in zip(reports, cuts, strict=True))
    counts = np.array([problems.count(word) + 1 for word in model.vocabulary_])
    assert model.models_.problem == pytest.approx(counts / counts.sum())


@pytest.mark.parametrize(
    "options",
    [
        {"solution_weight": "half"},
        {"start": "c99"},
        {"pseudo_count": 0},
        {"start_doubt": 2},
        {"keep_stop_words": "no"},
        {"model1_iterations": 0},
    ],
)
def test_a_bad_setting_is_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        CCS(**options).fit(corpus_of(TICKETS))


def test_a_huge_report_is_cut():
    corpus = corpus_of([["Disks failed."] * 12_000 + ["Logs deleted."] * 8_000, *TICKETS])
    assert corpus.best(CCS().fit(corpus).predict(corpus))[0] == 12_000


@pytest.mark.parametrize("weight", [0.5, 1])
def test_without_words_all_cuts_are_alike(weight):
    wordless, empty = corpus_of([["?", "!", "..."]]), corpus_of([])
    for corpus in wordless, empty, corpus_of(TICKETS):
        model = CCS().restore(CCS(weight).fit(corpus).state())
        assert model.predict(wordless) == pytest.approx([0, 0.5, 0.5])
        assert len(model.predict(empty)) == 0


def test_a_restored_model_predicts_the_same():
    corpus = corpus_of(random_reports(0))
    model = CCS(0.3).fit(corpus)
    state = json.loads(json.dumps(model.state(), default=np.ndarray.tolist))
    assert np.array_equal(CCS().restore(state).predict(corpus), model.predict(corpus))


@pytest.mark.parametrize(
    "damage",
    [
        {"vocabulary": ["a"]},
        {"vocabulary": 3},
        {"problem": [math.nan]},
        {"pairs": [2, 1]},
        {"solution_weight": 2},
    ],
)
def test_a_damaged_state_is_refused(damage):
    state = CCS().fit(corpus_of(TICKETS)).state()
    with pytest.raises(ValueError, match=r"fit|type|probabilities|0 to 1"):
        CCS().restore(state | damage)
