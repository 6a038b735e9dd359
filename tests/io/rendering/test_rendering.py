import random
import re
from dataclasses import replace

import pytest
from lxml import html
from markdown_it import MarkdownIt

from textseam.io.documents import parse_text
from textseam.io.documents.assembly import Piece, from_pieces
from textseam.io.rendering import Rendering
from textseam.text.document import Span

MARKDOWN = """\
# Pumps *and* `valves` {#top}

One **two** three _four_ [five](https://example.com/five "five") six &amp; seven\\*
eight ~~nine~~ `ten
eleven` [twelve][ref].

3. alpha
   - beta `gamma`
   - delta
4. epsilon

> zeta
> eta
>
> ```c
> theta(iota);
>
>     kappa();
> ```

| lambda | mu |
|---|--:|
| nu \\| xi | omicron |
| | rho |

    sigma
    \ttau

[ref]: https://example.com/twelve
"""
RST = """\
Pumps
=====

One **two** ``three`` `four <https://example.com>`_ :math:`x^2`::

    five(six)
      seven

- alpha
  beta

  1. gamma

.. note:: delta
   epsilon

.. a comment

=====  =====
zeta   eta
=====  =====
theta  iota
=====  =====

+-------+----+
| kappa | mu |
+=======+====+
| nu    | xi |
+-------+----+

.. list-table::
   :header-rows: 1

   * - pi
     - rho
   * - sigma
     - tau
"""
PIECES = [
    Piece("heading", "Pumps", level=1),
    Piece("paragraph", r"One 10^(0.5) two_(eff) ~~three~~ \(a | b\) four"),
    Piece("list", "(a) alpha\n  - beta\n(b) gamma"),
    Piece("table", "Doses\ndelta | epsilon\n| zeta \\| eta\n\\(x | y\\) | theta"),
    Piece("theorem", "Lemma 2.1 (Iota). If\n1. kappa\n2. mu\nthen\n\\[a\n= b\\]\nholds."),
    Piece("code", "nu\n\n  xi"),
]
DOCUMENTS = {
    "markdown": parse_text(MARKDOWN, "markdown"),
    "windows": parse_text(MARKDOWN.replace("\n", "\r\n"), "markdown"),
    "rst": parse_text(RST, "rst"),
    "docx": replace(from_pieces(PIECES, ""), format="docx"),
    "text": parse_text("Pumps\n=====\n\nOne *two* three.\n\n- alpha\n- beta"),
}


def tree_of(markup):
    return html.fragment_fromstring(markup, create_parent=True)


def shown(document, start=0, end=None):
    document = parse_text(document, "markdown") if isinstance(document, str) else document
    return tree_of(Rendering(document).html(start, end or len(document.text)))


def texts(tree, path):
    return [" ".join(node.text_content().split()) for node in tree.xpath(f".//{path}")]


def test_markdown_has_the_shape_that_its_parser_gives_it():
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    expected, found = tree_of(parser.render(MARKDOWN.replace(" {#top}", ""))), shown(MARKDOWN)
    for tag in ("p", "em", "strong", "s", "a", "code", "ol", "ul", "li", "blockquote", "th", "td"):
        assert [text.replace(" ", "") for text in texts(found, tag)] == [
            text.replace(" ", "") for text in texts(expected, tag)
        ]
    code = ["theta(iota);\n\n    kappa();", "sigma\n\ttau"]
    assert [node.text_content() for node in found.iter("pre")] == code
    assert texts(found, "h2") == ["Pumps and valves"]
    assert found.xpath(".//a/@href") == ["https://example.com/five", "https://example.com/twelve"]


def test_restructured_text():
    tree = shown(DOCUMENTS["rst"])
    assert texts(tree, "p")[0] == "One two three four x2:"
    assert tree.find(".//pre").text_content() == "five(six)\n  seven"
    assert texts(tree, "ul/li/ol/li") == ["gamma"]
    assert texts(tree, "*[@data-name='note']/p") == ["delta", "epsilon"]
    assert texts(tree, "th") == ["zeta", "eta", "kappa", "mu", "pi", "rho"]
    assert texts(tree, "td") == ["theta", "iota", "nu", "xi", "sigma", "tau"]
    assert "comment" not in tree.text_content()


def test_extracted_text():
    tree = shown(DOCUMENTS["docx"])
    assert [texts(tree, tag) for tag in ("sup", "sub", "s")] == [["0.5"], ["eff"], ["three"]]
    assert tree.xpath(".//li/@data-marker") == ["(a)", "(b)", "1.", "2."]
    assert texts(tree, "ol/li/ul/li") == ["beta"]
    assert texts(tree, "p[@class='caption']") == ["Doses"]
    assert texts(tree, "td") == ["", "zeta | eta", "x|y", "theta"]
    assert texts(tree, "div[@class='theorem']/p") == [
        "Lemma 2.1 (Iota). If",
        "then",
        "a=b",
        "holds.",
    ]
    assert texts(tree, "b") == ["Lemma 2.1"]
    assert tree.find(".//pre").text_content() == "nu\n\n  xi"


def test_plain_text_has_no_markup():
    text = r"a_(b) ~~c~~ \(d\) $e$ *f* <b>g</b>"
    assert shown(parse_text(text)).text_content() == text


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_passage_holds_exactly_the_words_of_its_span(name):
    document, rng = DOCUMENTS[name], random.Random(0)
    rendering = Rendering(document)
    # Each of these stands in the text once, or again only in an address.
    visible = set(re.findall("[A-Za-z]{2,}", " ".join(shown(document).itertext())))
    firsts = {word: re.search(rf"(?<![A-Za-z]){word}(?![a-z])", document.text) for word in visible}
    words = sorted(firsts.values(), key=re.Match.start)
    for _ in range(100):
        chosen = [sorted(rng.choices(range(len(words)), k=2)) for _ in range(3)]
        spans = {str(n): Span(words[a].start(), words[b].end()) for n, (a, b) in enumerate(chosen)}
        page = tree_of("".join(rendering.with_passages(spans, "1:")))
        assert sorted(page.xpath(".//*[@class='anchor']/@id")) == list(spans)
        for (first, last), span in zip(chosen, spans.values(), strict=True):
            expected = [word[0] for word in words[first : last + 1]]
            lit = [
                text
                for node in page.xpath(".//*[@data-span]")
                for start, end in [map(int, node.get("data-span").split())]
                if start < span.end and end > span.start
                for text in node.itertext()
            ]
            assert re.findall("[A-Za-z]{2,}", " ".join(lit)) == expected
            alone = tree_of(rendering.html(*span))
            body = re.findall("[A-Za-z]{2,}", " ".join(alone.itertext()))
            assert body[-len(expected) :] == expected
            assert body == expected or alone.find(".//thead") is not None


def test_a_share_of_a_table_or_list_keeps_its_header_and_numbers():
    rows = shown(MARKDOWN, MARKDOWN.index("rho"), MARKDOWN.index("sigma"))
    assert (texts(rows, "th"), texts(rows, "td")) == (["lambda", "mu"], ["", "rho"])
    items = shown(MARKDOWN, MARKDOWN.index("4. "), MARKDOWN.index("> zeta"))
    assert (items.xpath("ol/@start"), texts(items, "li")) == (["4"], ["epsilon"])


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("From $5 to $10, or $5-$10.", 0),
        (r"See \[1\] and \(so on\).", 0),
        (r"Let $x_1$, $`y`$ and \(z^2\) be `$a$`.", 3),
        ("$$\na\n- b\n$$\n\n> $$\n> c\n> $$\n\n```math\nd\n```\n\n\\[ e = f \\]", 4),
    ],
)
def test_formulas_in_markdown(text, formulas):
    assert len(shown(text).findall(".//math")) == formulas


def test_html_in_markdown_keeps_its_shape_and_nothing_else():
    tree = shown(
        '<table onclick="x()"><tr><td colspan=2 style="top:0">H<sub>2</sub>O &lt;</td></table>\n\n'
        'A Vec<T> <!-- note --><img src="a.png" alt="Pump"> <a href="javascript:x()">here</a>'
        " ![Valve](https://example.com/b.png) [and](other.md)<script>x()</script>"
    )
    assert (texts(tree, "td"), texts(tree, "sub")) == (["H2O <"], ["2"])
    assert texts(tree, "p") == ["A Vec<T> Pump here Valve and"]
    assert {name for node in tree.iter() for name in node.attrib} == {"class", "colspan", "dir"}


@pytest.mark.parametrize("format", ["markdown", "rst", "latex", "html", "text"])
def test_any_text_renders(format, awkward_strings):
    marks = [
        "<b>",
        "</p>",
        "<table>",
        "$",
        r"\(",
        r"\)",
        "`",
        ".. x::",
        "::",
        "+--+",
        "== ==",
        "\n",
    ]
    rng = random.Random(0)
    for text in awkward_strings:
        mixed = "".join(rng.choice([piece, piece, rng.choice(marks)]) for piece in text)
        document = parse_text(mixed, format)
        Rendering(document).html(0, len(document.text)).encode()


@pytest.mark.parametrize("format", ["markdown", "rst"])
@pytest.mark.parametrize(
    "text",
    [
        "> " * 500 + "deep",
        "- " * 500 + "deep",
        "<b>" * 2000 + "deep",
        "*a " * 2000 + "deep" + " b*" * 2000,
    ],
    ids=["quotations", "lists", "tags", "emphasis"],
)
def test_deep_nesting_loses_nothing(text, format):
    assert "deep" in shown(parse_text(text, format)).text_content()


def test_mdx_shows_what_its_components_hold():
    tree = shown(
        "---\ntitle: Pumps\n---\nimport Tabs from 'tabs';\n\n<Tabs>\n    <TabItem label='Linux'>\n"
        "    - one\n    - *two*\n\n    </TabItem>\n</Tabs>\n"
    )
    assert (texts(tree, "li"), texts(tree, "em")) == (["one", "two"], ["two"])
    assert texts(tree, "*[@class='caption']") == ["Linux"]
    assert "import" not in tree.text_content()


def test_a_web_page_keeps_its_emphasis_beside_its_text():
    document = parse_text(
        "<h1>A <i>pump</i></h1><p> <b>Never </b>run it<em> dry<br>or <tt>\\(hot\\)</tt></em>."
        "<ol><li><i>E. coli</i>, 10<sup><i>6</i></sup></ol>",
        "html",
    )
    assert document.text == "A pump\n\nNever run it dry\nor \\(hot\\).\n\n1. E. coli, 10⁶"
    tree = shown(document)
    assert texts(tree, "em") == ["dry", "or", "E. coli"]
    assert (texts(tree, "strong"), texts(tree, "code")) == (["Never"], [r"\(hot\)"])


def test_latex_keeps_its_emphasis_beside_its_text():
    source = (
        r"A \emph{set $x$ of \textbf{all}} at \texttt{a}\textsuperscript{\emph{2}}, \$1 or \$2."
    )
    tree = shown(document := parse_text(source, "latex"))
    assert document.text == r"A set \(x\) of all at a², $1 or $2."
    assert (texts(tree, "em"), texts(tree, "code")) == (["set", "of all"], ["a"])
    assert texts(tree, "math") == ["x"]
