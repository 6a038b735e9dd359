"""Why each cut is there, and the curve that the method cut by."""

from itertools import combinations, pairwise

import numpy as np
import pytest

import textseam
from textseam.segmenting.auto.search import cut_margins

CATS, DISKS = "Cats purr softly on warm mats.\n\n", "Disks store bytes in long tracks.\n\n"
TEXT = f"# Home\n\n{CATS * 40}{DISKS * 40}# Away\n\n{DISKS * 3}"


def segment(text, **settings):
    return textseam.segment(text, encoder="none", language="en", **settings)


def test_a_cut_is_for_a_heading_a_topic_or_the_cap():
    reasons = [piece.to_dict()["cut_reason"] for piece in segment(TEXT, max_chars=900, overlap=40)]
    assert reasons == ["start", "cap", "topic", "cap", "heading"]


@pytest.mark.parametrize(
    ("method", "reasons"),
    [
        ("sections", {"heading"}),
        ("paragraphs", {"heading", "paragraph"}),
        ("window", {"window"}),
        ("texttiling", {"topic"}),
        ("c99", {"topic"}),
        ("aps", {"topic"}),
    ],
)
def test_each_method_gives_its_own_reasons(method, reasons):
    first, *rest = segment(TEXT, method=method)
    assert (first.cut_reason, {piece.cut_reason for piece in rest}) == ("start", reasons)


@pytest.mark.parametrize("method", ["auto", "c99"])
def test_the_cuts_are_where_the_curve_is_below_its_threshold(method, examples):
    [result] = segment(examples / "handbook.md", method=method).documents
    below = np.array(result.gaps)[np.array(result.cohesion) < result.threshold]
    assert below.tolist() == [piece.start for piece in result.segments[1:]] != []


@pytest.mark.parametrize("method", ["auto", "texttiling", "c99", "aps"])
def test_the_curve_is_lowest_at_the_change_of_topic(method):
    [result] = segment(CATS * 40 + DISKS * 40, method=method, segments=2).documents
    assert result.gaps[np.argmin(result.cohesion)] == result.segments[1].start
    assert (min(result.cohesion), max(result.cohesion)) == (0, 1)


@pytest.mark.parametrize("width", [2, 4, 7])
def test_margins_are_those_of_brute_force(width):
    scores = np.random.default_rng(width).normal(size=(8, width + 1))
    totals = {
        cuts: sum(scores[end, end - start] for start, end in pairwise([0, *cuts, 7]))
        for count in range(7)
        for cuts in combinations(range(1, 7), count)
        if np.diff([0, *cuts, 7]).max() <= width
    }

    def best(gap, is_cut):
        return max(total for cuts, total in totals.items() if (gap in cuts) == is_cut)

    expected = [best(gap, True) - best(gap, False) for gap in range(1, 7)]
    assert cut_margins(scores) == pytest.approx(expected)
