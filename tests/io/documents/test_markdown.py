import pytest

from textseam.io.documents import parse_text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_blocks(blocks, end):
    expected = [
        ("front_matter", "---\ntitle: Pumps\n---"),
        ("heading", "Pumps\n====="),
        ("paragraph", "The flow is"),
        ("formula", "$$\na\n- b\n$$"),
        ("paragraph", "where b leaks."),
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


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("So\n$$a$$ (1)\nThen", ["paragraph", "formula", "paragraph"]),
        ("So\n$$a$$ is small.", ["paragraph"]),
        ("$$\n" + "- a\n" * 99 + "$$", ["formula"]),
        ("$$ each\n\n# Prices\n\n$$\na\n$$", ["paragraph", "heading", "formula"]),
        ("---\n# Title\n\nSome text.\n\n---", ["paragraph", "heading", "paragraph"]),
    ],
)
def test_what_is_a_formula_and_what_front_matter(blocks, text, kinds):
    assert [kind for kind, _ in blocks(text, "markdown")] == kinds


def test_anchors_are_those_of_github_slugger(headings):
    text = (
        "# A\n# A\n# A-1\n> # A\n\n# A\n# Größe & Maß\n# 安装。\n# 🎉 New\n# ½ x²\n# हिन्दी\n# a  b"
    )
    assert [anchor for *_, anchor in headings(parse_text(text, "md"))] == [
        *("a", "a-1", "a-1-1", "a-3", "größe--maß", "安装", "-new", "-x", "हिन्दी", "a--b")
    ]


def test_a_title_keeps_its_meaning(headings):
    text = "# 10<sup>6</sup> H<sub>2</sub>O\n# ~~Old~~ new\n# $a*b*\\{c\\}$\n# `Vec<T>`"
    assert headings(parse_text(text, "md")) == [
        (1, "10⁶ H₂O", "106-h2o"),
        (1, "~~Old~~ new", "old-new"),
        (1, "$a*b*\\{c\\}$", "abc"),
        (1, "Vec<T>", "vect"),
    ]


def test_mdx(headings):
    text = """## Steps {/* #go */}
<Tabs
  values={[{label: "a > b"}]}>
  <TabItem value="a">
    ## On a wall {/* new */}
    ```sh
    # no heading
    ```
  </TabItem>
</Tabs>
## Care { #oil }
## Size {: #big }"""
    assert headings(parse_text(text, "md")) == [
        (2, "Steps", "go"),
        (2, "On a wall", "on-a-wall"),
        (2, "Care", "oil"),
        (2, "Size", "big"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: no\nv: 1.10\nday: 2020-01-02\nn: 3\ntags:\n- a\ndraft: true\n---\nText.",
        '\n+++\ntitle="no"\nv="1.10"\nday=2020-01-02\nn=3\ntags=["a"]\ndraft=true\n+++\nText.',
    ],
)
def test_front_matter_is_metadata_as_it_was_written(text):
    expected = {"title": "no", "v": "1.10", "day": "2020-01-02", "n": 3, "tags": ["a"]}
    assert parse_text(text, None).metadata == expected | {"draft": True}


@pytest.mark.parametrize("fields", ["title: a: b", "a: &a [x]\nb: [*a, *a]", "a: " + "[" * 900])
def test_front_matter_that_is_not_read_is_kept_and_reported(read, notices, fields):
    assert read("a.md", f"---\n{fields}\n---\nText.").metadata == {"front_matter": fields}
    assert notices[0].startswith("a.md: front matter is kept as one field")
