import string
import unicodedata

import pytest

from textseam.io.documents.scripts import Unreadable, formula, lowered, raised, struck


@pytest.mark.parametrize(
    ("write", "text", "expected"),
    [
        (raised, "6", "⁶"),
        (raised, "−3 ", "⁻³ "),
        (raised, "0.5", "^(0.5)"),
        (raised, "®", "®"),
        (raised, " ", " "),
        (lowered, "2", "₂"),
        (lowered, " eff", " _(eff)"),
        (struck, "5 mg ", "~~5 mg~~ "),
        (struck, "", ""),
        (formula, " x^2 ", r"\(x^2\)"),
        (formula, " ", ""),
    ],
)
def test_marks(write, text, expected):
    assert write(text) == expected


@pytest.mark.parametrize(("write", "sign"), [(raised, "^"), (lowered, "_")])
def test_each_form_is_the_one_that_unicode_gives(write, sign):
    for character in string.ascii_letters + string.digits + "+−=()βγδθρφχ":
        assert unicodedata.normalize("NFKC", write(character)) in (
            character,
            f"{sign}({character})",
        )


def test_all_that_is_unreadable_gets_one_notice(caplog):
    unreadable = Unreadable()
    unreadable.report("a.pdf")
    marks = [unreadable.mark(what) for what in ("glyph", "chart", "glyph")]
    unreadable.report("a.pdf")
    assert marks[1] == "[unreadable: chart]"
    assert caplog.messages == [
        "a.pdf: marked as [unreadable: ...] in the text: glyph (2), chart (1)"
    ]
