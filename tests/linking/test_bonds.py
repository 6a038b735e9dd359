"""A target holds what its reader needs."""

import pytest

import textseam

FILLER = "Cats purr softly on the mat. " * 14
STEPS = "\n".join(f"- Step {number} takes a good while to do." for number in range(20))


def best(text, topic="gasket", **settings):
    settings = {"format": "markdown", "encoder": "none", "top": 1} | settings
    return textseam.link(text, topic, **settings)[0].text


@pytest.mark.parametrize(
    "display",
    [
        "- Rubber\n- Cork",
        STEPS,
        "$$\nx = y\n$$",
        "```\n" + "tighten(bolt)\n" * 300 + "```",
        "<Listing>\n\n```\ntighten(bolt)\n```",
        "```\nx\n```\n\nwhere x is its width.",
        "> Never use one twice.",
    ],
    ids=lambda display: display[:9],
)
def test_a_target_takes_what_it_introduces(display):
    text = f"{FILLER}Choose a gasket so:\n\n{display}\n\nDogs bark."
    assert best(text).endswith(f"Choose a gasket so:\n\n{display}")


def test_a_list_takes_its_introduction():
    passage = "Order these parts:\n\n- A gasket\n- A bolt"
    assert best(f"Dogs bark.\n\n{passage}\n\nCats purr.") == passage


def test_an_endless_list_is_not_taken_whole():
    assert len(best("Fit the gasket so:\n\n" + f"{STEPS}\n" * 30)) < 4500


def test_a_proof_takes_its_lemma():
    text = rf"""\section{{Seals}} Dogs bark.
    \begin{{lemma}} No pipe leaks. \end{{lemma}}
    \begin{{proof}} {FILLER} Each has a gasket. \end{{proof}}"""
    target = best(text, format="latex")
    assert target.startswith("Lemma")
    assert target.endswith("Each has a gasket.")


def test_a_proof_in_prose_takes_all_of_its_lemma():
    passage = "**Lemma 2.** Take any pipe. No drop leaks.\n\n*Proof.* Each has a gasket."
    assert best(f"Dogs bark.\n\n{passage}") == passage


@pytest.mark.parametrize("opening", ["This spares", "They spare", "It spares"])
def test_a_target_opens_with_what_it_refers_to(opening):
    passage = f"Close the valve:\n\n```\nclose()\n```\n\n{opening} the gasket."
    assert best(f"Dogs bark.\n\n{passage}") == passage


@pytest.mark.parametrize(
    "opening", ["This section is about", "It is wise to oil", "Here is", "Oil this, and"]
)
def test_some_pronouns_refer_to_nothing_before(opening):
    assert best(f"Dogs bark.\n\n{opening} the gasket.") == f"{opening} the gasket."


def test_a_target_never_reaches_back_over_a_heading():
    assert best("Dogs bark.\n\n# Seals\n\nThis is a gasket.") == "# Seals\n\nThis is a gasket."


def test_a_segmenter_keeps_its_own_edges():
    text = "Close the valve.\n\nThis spares the gasket."
    assert best(text, method="paragraphs") == "This spares the gasket."
