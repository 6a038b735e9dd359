import pytest
from lxml import etree

from textseam.io.rendering.formulas import typeset


def math(latex):
    return etree.fromstring(typeset(latex, True))


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\frac{a+b}{2} < \alpha", "a+b2<α"),
        (r"\eqv{A}{\Parens{B^2}} \to \unit", "eqv(A,Parens(B2))→unit"),
        (r"\mathbf{v} \in \mathcal{L}, \mathfrak{C}\mathsf{ab}", "𝐯∈ℒ,ℭ𝖺𝖻"),
        (r"\text{if $x_1$ is \emph{odd}} y", "if x1 is oddy"),
        (r"\left( x_a_b", "(xab"),
        (r"\begin{align} a &= b \label{e} \\[2pt] c &= d \end{align}", "a=bc=d"),
        (r"\xymatrix@C=1pc{A \ar[d] & B}", "A↓B"),
        (r"\def\a{\a\a} \a", "defa(aa)a"),
    ],
)
def test_what_a_formula_shows(latex, shown):
    tree = math(latex)
    assert tree[0].tag == "math"
    assert "".join(tree.itertext()).replace("\xa0", " ") == shown


@pytest.mark.parametrize("name", ["aligned", "gather*", "eqnarray", "mine"])
def test_any_environment_keeps_its_rows(name):
    rows = math(rf"\begin{{{name}}} a &= b \\ c &= d \end{{{name}}}").iter("mtr")
    assert [["".join(cell.itertext()) for cell in row] for row in rows] == [
        ["a", "=b"],
        ["c", "=d"],
    ]


def test_units_stay_upright():
    assert math(r"5\,\mathrm{m}").find(".//mi").get("mathvariant") == "normal"


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{</math><script>x()</script>}",
        r"\text{&#x3C;img src=x&#x3E;}",
        r"\href{javascript:x()}{a} \style{position:fixed}{b} \class{lit}{c}",
        r'\hspace{1em" onclick="x()} \color{" onclick="x()} a',
        r"\unicode{x3C}img \unicode{xD800}",
        "{" * 3000 + "<img>",
    ],
    ids=range(6),
)
def test_a_formula_brings_no_markup_of_its_own(latex):
    for node in math(latex)[0].iter():
        assert node.tag in ("math", "mrow", "mi", "mo", "mtext", "mspace", "mstyle", "code")
        assert set(node.attrib) <= {"display", "mathvariant", "stretchy", "width"}
