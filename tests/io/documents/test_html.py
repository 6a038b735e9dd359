import pytest

from textseam.io.documents import parse_text


def test_blocks(blocks):
    page = """<p>One <b>bold</b>ly
    wrapped<p>Two<br>lines<br><br>Three<pre>a\n  b</pre>
    <ol start=3><li><p>x</p><li>y<ul><li>z</ul></ol>
    <table><tr><th>a<th>b<tr><td><p>1</p><td>2 &amp; 3</table></body></html>Late"""
    assert blocks(page, "html") == [
        ("paragraph", "One boldly wrapped"),
        ("paragraph", "Two\nlines"),
        ("paragraph", "Three"),
        ("code", "a\n  b"),
        ("list", "3. x\n4. y\n  - z"),
        ("table", "a | b\n1 | 2 & 3"),
        ("paragraph", "Late"),
    ]


def test_only_content_is_kept():
    page = """<title>T</title><style>p{}</style><header>Site</header><nav>Home</nav>
    <ul><li><a href=#a>A</a><li><a href=#b>B</a><li><a href=#c>C</a></ul>
    <article><header>By Ann</header><script>x()</script>Kept<!-- no --> too<p hidden>No</article>
    <footer>Legal</footer>"""
    assert parse_text(page, "html").text == "By Ann\n\nKept too"


def test_anchors(headings):
    page = """<h1 id=a>A<a class=headerlink href=#a>¶</a></h1><section id=b><h2>B</h2></section>
    <h3><a name=c>C</a></h3><p id=p>Text<table><tr><td><h2>In a layout</h2></table>"""
    assert headings(parse_text(page, "html")) == [
        (1, "A", "a"),
        (2, "B", "b"),
        (3, "C", "c"),
        (2, "In a layout", ""),
    ]


def test_lines(read):
    assert read("a.html", "<p>a</p>\r\n<p>\r\nb").blocks[1].source == {"file": "a.html", "line": 3}


@pytest.mark.parametrize("encoding", ["koi8-r", "utf-8", "utf-16"])
def test_a_declared_encoding_counts_only_if_true(read, encoding):
    assert read("a.html", "<meta charset=koi8-r><p>Мир".encode(encoding)).text == "Мир"


def test_deep_nesting_loses_nothing(read, notices):
    assert read("a.html", "<div>" * 1000 + "deep").text == "deep"
    assert read("b.html", "<div>" * 3000 + "deep").text.endswith("deep")
    assert "b.html, line 1: elements nest too deeply" in notices[0]


def test_entities_are_not_fetched(read, write):
    write("other.txt", "outside")
    page = '<!DOCTYPE html [<!ENTITY e SYSTEM "other.txt">]><p>&e;'
    assert "outside" not in read("a.html", page).text


STYLES = """<style>/* a{} */ .up{vertical-align:super} p .down{vertical-align:sub} ::oops{top:0}
@media screen{.old{text-decoration:line-through}} a:hover{text-decoration:line-through}
sup{vertical-align:baseline} .icon{vertical-align:top}</style><p>"""


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Seed 10<sup>6</sup> cells in H<sub>2</sub>O", "Seed 10⁶ cells in H₂O"),
        ("2<sup>2<sup>n</sup></sup>", "2^(2ⁿ)"),
        ("10<span class=up>-</span><span class=up>0.5</span> x<i class=down>1</i>", "10^(-0.5) x₁"),
        ('m<span style="position:relative;top:-4px;font-size:70%">3</span>', "m³"),
        ("<span class=icon>1</span> <a href=x>link</a>", "1 link"),
        ('4,200<sup><a href="#n">3</a></sup> <a href="#m"><sup>[4]</sup></a>', "4,200[3] [4]"),
        ("<del>40</del> <ins>30</ins> <s><b class=old>a</b></s>", "~~40~~ 30 ~~a~~"),
        ("</p><del><p>One</p><p>Two</p></del>", "~~One~~\n\n~~Two~~"),
        ("50 <font face=Symbol>m</font>g", "50 μg"),
        ('<img alt="A = pi r^2"> <img alt=""><img width=1 src=a>', "[image: A = pi r^2]"),
        ("<ol type=a><li>x<li value=5>y</ol>", "a. x\ne. y"),
        (
            "a<span class=ltx_note><sup class=ltx_note_mark>1</sup><span class=ltx_note_content>"
            "<sup class=ltx_note_mark>1</sup>Note.</span></span>",
            "a (Note.)",
        ),
    ],
)
def test_markup_keeps_its_meaning(markup, text):
    assert parse_text(STYLES + markup, "html").text == text


A, B, TWO = "<mi>a</mi>", "<mi>b</mi>", "<mn>2</mn>"
ROW = f"<mtr><mtd>{A}</mtd><mtd>{B}</mtd></mtr>"


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        (f"<msqrt>{A}<mo>+</mo>{B}</msqrt>", r"\sqrt{a+b}"),
        (f"<mfrac><mn>1</mn><mfrac>{A}{TWO}</mfrac></mfrac>", r"\frac{1}{\frac{a}{2}}"),
        (f"<msup><mrow>{A}<mo>−</mo>{B}</mrow>{TWO}</msup>", "{a-b}^{2}"),
        (f"<mroot>{A}{B}</mroot>", r"\sqrt[b]{a}"),
        (f"<munderover><mo>∑</mo>{A}{B}</munderover><mi>π</mi>{A}", r"\sum_{a}^{b}\pi a"),
        (f"<mover>{A}<mo>¯</mo></mover><mover>{B}<mo>→</mo></mover>", r"\overline{a}\vec{b}"),
        (f"<mi>sin</mi><mo>&ApplyFunction;</mo><mfenced>{A}{B}</mfenced>", r"\sin(a,b)"),
        (f"<mmultiscripts>{A}<none/><none/><mprescripts/>{B}{TWO}</mmultiscripts>", "{}_{b}^{2}a"),
        (f"{TWO}<mspace width=1em /><mi>kg</mi><mtext> a_b</mtext>", r"2\ \mathrm{kg}\text{ a\_b}"),
        (
            f"<mo>[</mo><mtable>{ROW}{ROW}</mtable><mo>]</mo>",
            r"\left[\begin{matrix} a & b \\ a & b \end{matrix}\right]",
        ),
    ],
)
def test_mathml(mathml, latex):
    assert parse_text(f"<p><math>{mathml}</math>", "html").text == rf"\({latex}\)"


def annotated(tex):
    annotation = f'<annotation encoding="application/x-tex">{tex}</annotation>'
    return f"<math><semantics>{A}{annotation}</semantics></math>"


@pytest.mark.parametrize(
    "markup",
    [
        f"<span class=katex>{annotated('a^{2}')}<span class=katex-html>a2</span></span>",
        '<span class=mwe-math-element><span style="display: none">'
        + annotated(r"{\displaystyle a^{2}}")
        + '</span><img alt="a^{2}"></span>',
        "<span class=MathJax_Preview>a</span><span class=MathJax>a2</span>"
        '<script type="math/tex">a^{2}</script>',
        f"<mjx-container><mjx-math>a2</mjx-math><math><msup>{A}{TWO}</msup></math></mjx-container>",
        f'<math class=ltx_Math alttext="a^%\n{{2}}">{A}</math>',
        f'<m:math alttext="a squared"><m:msup><m:mi>a</m:mi>{TWO}</m:msup></m:math>',
        '<img class=math alt="$a^{2}$">',
    ],
)
def test_a_typeset_formula_is_read_once(markup):
    assert parse_text(f"<p>So {markup}.", "html").text == r"So \(a^{2}\)."


def test_a_displayed_formula_stays_in_its_sentence(blocks):
    page = f"<p>It is</p><p><math display=block>{A}</math></p><p>at most.</p>"
    assert blocks(page, "html") == [("paragraph", "It is\n\\[a\\]\nat most.")]


def test_what_is_unreadable_is_marked(read, notices):
    deep = "<math>" + "<mrow>" * 500 + "</math>"
    page = f"<p><img class=math src=a> <img src=b> <embed src=c> and {deep}"
    assert read("a.html", page).text == (
        "[unreadable: formula] [unreadable: image] [unreadable: embedded object] and "
        "[unreadable: formula]"
    )
    assert len(notices) == 1


def test_each_value_stands_under_its_column(blocks):
    page = """<table><caption>Doses</caption><tfoot><tr><td colspan=2>Any<td>1</tfoot>
    <thead><tr><th rowspan=2>Drug<th colspan=2>Dose<tr><th>group<th>mg</thead>
    <tbody><tr><td rowspan=9>A<td>adult<td>10<sup>3</sup>
    <tr><td>child<td><table><tr><td>1<td>2<tr><td>3<td>4</table></tbody></table>"""
    rows = [
        "Drug | Dose / group | Dose / mg",
        "A | adult | 10³",
        "A | child | [1|2; 3|4]",
        "Any | Any | 1",
    ]
    assert blocks(page, "html") == [("paragraph", "Doses"), ("table", "\n".join(rows))]


def test_a_table_of_one_cell_is_layout(blocks):
    page = "<table><tr><td><p>One<p>Two</table>"
    assert blocks(page, "html") == [("paragraph", "One"), ("paragraph", "Two")]
