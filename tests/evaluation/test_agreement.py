import pytest

from textseam import InputError, agree, evaluate


def test_two_coders():
    # Of 10 gaps both cut 1, only ann 1 more, only bo 3 more, and neither 5.
    figures = agree({"ann": [2, 6, 3], "bo": [2, 2, 1, 1, 5]})
    assert figures["gap_agreement"] == pytest.approx(0.6)
    cohen, pooled = 0.2 * 0.4 + 0.8 * 0.6, 0.3**2 + 0.7**2
    for name in ("cohen_kappa", "gap_kappa"):
        assert figures[name] == pytest.approx((0.6 - cohen) / (1 - cohen))
    for name in ("pooled_kappa", "gap_pi"):
        assert figures[name] == pytest.approx((0.6 - pooled) / (1 - pooled))


def test_three_coders():
    # Votes per gap: 3, 1, 0, 2. Of 12 pairs of judgements, 8 agree.
    figures = agree([[1, 1, 2, 1], [1, 3, 1], [1, 4]])
    assert figures["gap_pi"] == pytest.approx((8 / 12 - 0.5) / 0.5)
    chance = (0.5 + 6 / 16 + 0.5) / 3
    assert figures["gap_kappa"] == pytest.approx((8 / 12 - chance) / (1 - chance))


def test_no_cuts_leave_kappa_undefined():
    figures = agree([[8], [8]])
    assert (figures["gap_agreement"], figures["cohen_kappa"], figures["gap_pi"]) == (1, None, None)


def test_lumpers_and_splitters():
    coders = agree({"a": [12], "b": [4, 4, 4], "c": [2, 2, 2, 2, 4]})["coders"]
    assert [(c["style"], c["segment_ratio"], c["mean_length"]) for c in coders] == [
        ("lumper", 0.25, 12),
        ("typical", 1, 4),
        ("splitter", 2.5, 2.4),
    ]


def test_consensus_needs_more_than_half():
    codings = [[2, 2, 4], [2, 2, 4], [2, 6], [7, 1]]
    consensus = agree(codings)["consensus"]
    assert consensus == [{"id": "1", "boundaries": [2], "unit_count": 8, "votes": [3]}]
    assert evaluate(consensus, [2, 6])["exact"] == 1
    assert agree(codings, votes=2)["consensus"][0]["boundaries"] == [2, 4]


def test_consensus_keeps_offsets_and_hash():
    coding = {"id": "a", "boundaries": [2], "unit_count": 8, "offsets": [30], "text_hash": "f0"}
    assert agree([[coding], [coding]])["consensus"] == [coding | {"votes": [2]}]


def test_coders_may_have_done_different_documents(caplog):
    items = {"x": {"a": [2, 2], "b": [2, 2]}, "y": {"c": [1, 3], "b": [1, 3]}, "z": {"d": [5]}}
    figures = agree({"items": items})
    assert [(pair["first"], pair["second"]) for pair in figures["pairs"]] == [
        ("a", "b"),
        ("b", "c"),
    ]
    assert (figures["documents"], figures["multi_pi"], figures["gap_kappa"]) == (2, 1, 1)
    assert "only one coder has them: 'z'" in caplog.text


@pytest.mark.parametrize(
    ("codings", "votes", "message"),
    [
        ([], None, "no coder"),
        ([[4, 4]], None, "two coders"),
        ([[1], [1]], None, "two or more units"),
        ([[4, 4], [4, 5]], None, "coder 2: document '1' has 9 units, but 8"),
        ([[4, 4], [4, 4]], 3, "fewer votes"),
    ],
)
def test_bad_codings(codings, votes, message):
    with pytest.raises(InputError, match=message):
        agree(codings, votes=votes)
