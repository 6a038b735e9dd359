import random
from itertools import combinations, product
from math import exp

import pytest

import textseam
from textseam import InputError, compare, evaluate


def pick(figures, *names):
    return tuple(figures[name] for name in names)


def test_near_miss():
    assert evaluate([4, 4], [3, 5], distances="uniform") == pytest.approx(
        {
            "pk": 1 / 3,
            "windowdiff": 1 / 3,
            "boundary_similarity": 0.5,
            "precision": 0,
            "recall": 0,
            "f1": 0,
            "exact": 0,
            "diff": 1,
            "pd": 21 / 28,
            "segment_precision": 0,
            "segment_recall": 0,
            "segment_f1": 0,
            "documents": 1,
            "gold_boundaries": 1,
            "found_boundaries": 1,
        }
    )


def test_windowdiff_sees_the_extra_cut_that_pk_misses():
    figures = evaluate([4, 4], [3, 1, 4], window=2)
    assert pick(figures, "pk", "windowdiff") == pytest.approx((1 / 6, 2 / 6))
    assert pick(figures, "precision", "recall", "f1") == pytest.approx((1 / 2, 1, 2 / 3))
    assert pick(figures, "segment_precision", "segment_recall", "segment_f1") == pytest.approx(
        (1 / 3, 1 / 2, 2 / 5)
    )
    assert figures["diff"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("lengths", [[8], [1], [[]], [1, 1], [3, 4, 2]])
def test_equal_segmentations_are_perfect(lengths):
    figures = evaluate(lengths, lengths)
    assert pick(figures, "pk", "windowdiff", "diff") == (0, 0, 0)
    assert set(pick(figures, "boundary_similarity", "precision", "f1", "exact", "pd")) == {1}


@pytest.mark.parametrize(("gold", "found"), [([5, 3], [8]), ([8], [5, 3])])
def test_boundaries_on_one_side_only(gold, found):
    figures = evaluate(gold, found)
    assert pick(figures, "precision", "recall", "f1", "boundary_similarity") == (0, 0, 0, 0)
    assert figures["diff"] == 3


def test_a_document_that_holds_no_window_has_no_window_errors():
    assert pick(evaluate([1, 1], [2]), "pk", "windowdiff", "exact") == (0, 0, 0)


def test_tolerance_pairs_each_boundary_once():
    assert pick(evaluate([4, 4], [3, 2, 3], tolerance=1), "precision", "recall") == (0.5, 1)
    # Pairing the equal boundaries, 4 and 4, would leave 3 and 5 without partners.
    assert evaluate([3, 1, 4], [4, 1, 3], tolerance=1)["f1"] == 1


def test_windows_are_averaged_and_boundaries_pooled():
    figures = evaluate([[4, 4], [2, 2, 2, 2]], [[3, 5], [2, 2, 2, 2]])
    assert pick(figures, "pk", "exact", "f1", "boundary_similarity") == pytest.approx(
        (1 / 6, 1 / 2, 3 / 4, 3.5 / 4)
    )


@pytest.mark.parametrize(
    ("distances", "weight"),
    [
        ("uniform", lambda distance: 1),
        ("exponential", lambda distance: exp(-distance / 4)),
        ({1: 3, 5: 1, 99: 7}, lambda distance: {1: 3, 5: 1}.get(distance, 0)),
    ],
)
def test_pd_is_the_weighted_share_of_pairs_that_agree(distances, weight):
    gold, found = "aaabbbbbbccc", "abbbccccdddd"
    pairs = {(i, j): weight(j - i) for i, j in combinations(range(12), 2)}
    agreed = sum(w for (i, j), w in pairs.items() if (gold[i] == gold[j]) == (found[i] == found[j]))
    figures = evaluate([3, 6, 3], [1, 3, 4, 4], distances=distances)
    assert figures["pd"] == pytest.approx(agreed / sum(pairs.values()))


@pytest.mark.parametrize(
    "option", [{"window": 0}, {"tolerance": 0.5}, {"distances": "x"}, {"distances": {1: -1}}]
)
def test_bad_options(option):
    with pytest.raises(InputError, match=next(iter(option))):
        evaluate([4, 4], [4, 4], **option)


def test_results_of_split_are_scored(tickets):
    splits = textseam.split(tickets[:30])
    gold = [{"id": row["id"], "offsets": row["offsets"]} for row in tickets[:30]]
    hits = [s.parts[1].start == row["offsets"][0] for s, row in zip(splits, gold, strict=True)]
    assert evaluate(gold, splits, characters=True)["exact"] == pytest.approx(sum(hits) / 30)


def test_comparison_has_baselines():
    rows = {row["name"]: row for row in compare([[2, 6], [4, 4]], {"mine": [[2, 6], [3, 5]]})}
    assert [name for name, row in rows.items() if not row["baseline"]] == ["mine"]
    assert [row["found_boundaries"] for row in rows.values()] == [2, 0, 14, 2, 2]
    assert pick(rows["even cuts"], "exact", "diff") == (0.5, 1)
    assert rows["mine"].items() >= evaluate([[2, 6], [4, 4]], [[2, 6], [3, 5]]).items()


def test_interval_is_the_binomial_one():
    row = compare([[4, 4]] * 100, [[[4, 4]] * 50 + [[3, 5]] * 50])[0]
    assert row["intervals"]["exact"] == pytest.approx([0.4, 0.6], abs=0.011)


def test_p_value_is_that_of_trying_every_swap():
    gold = [[3, 3, 3]] * 7
    first = [[3, 3, 3]] * 4 + [[3, 6], [1, 2, 6], [9]]
    second = [[3, 6], [9], [1, 1, 1, 6], [3, 3, 3], [2, 7], [3, 3, 3], [4, 5]]

    def gap(swaps):
        pairs = [pair[::step] for *pair, step in zip(first, second, swaps, strict=True)]
        one, other = (evaluate(gold, side)["f1"] for side in zip(*pairs, strict=True))
        return abs(one - other)

    real = gap([1] * 7)
    exact = sum(gap(swaps) >= real - 1e-9 for swaps in product([1, -1], repeat=7)) / 2**7
    rows = compare(gold, [first, second, first])
    assert rows[0]["p_values"] == {}
    assert rows[1]["p_values"]["f1"] == pytest.approx(exact, abs=0.02)
    assert set(rows[2]["p_values"].values()) == {1}


def test_the_seed_settles_a_comparison():
    rng = random.Random(0)
    gold, found = ([[n, 9 - n] for n in rng.choices(range(1, 9), k=20)] for _ in range(2))
    assert compare(gold, [found]) == compare(gold, [found]) != compare(gold, [found], seed=1)


def test_one_document_gives_no_intervals():
    assert pick(compare([4, 4], [[4, 4], [3, 5]])[1], "intervals", "p_values") == ({}, {})
