import pytest

from textseam.io.documents import parse_text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_blocks(blocks, end):
    expected = [
        ("front_matter", "---\ntitle: Pumps\n---"),
        ("heading", "Pumps\n====="),
        ("paragraph", "The flow is\n\n$$\na\n- b\n$$\n\nwhere b leaks."),
        ("code", "```sh\n# no heading\n\nls\n```"),
        ("table", "| a | b |\n|---|---|\n| 1 | 2 |"),
        ("list", "- one\n\n  more\n- two"),
        ("quote", "> # Aside\n> text"),
        ("table", "<table><tr><td>x</td></tr></table>"),
        ("paragraph", "See [it].\x0cNow.\n\n[it]: other.md\n\n***"),
    ]
    expected = [(kind, text.replace("\n", end)) for kind, text in expected]
    assert blocks((end * 2).join(text for _, text in expected), "markdown") == expected


def test_titles_and_anchors(headings):
    text = "# The `cp` *tool* & [more](x)!\n## Use\n## Use\n## Own {#mine}\n<h3 id='h'>Tag</h3>"
    assert headings(parse_text(text, "md")) == [
        (1, "The cp tool & more!", "the-cp-tool--more"),
        (2, "Use", "use"),
        (2, "Use", "use-1"),
        (2, "Own", "mine"),
        (3, "Tag", "h"),
    ]


def test_an_open_formula_hides_no_heading(headings):
    assert headings(parse_text("$$ a\n\n# Next", "markdown")) == [(1, "Next", "next")]
