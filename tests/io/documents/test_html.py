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
        ("list", "3. x\n4. y\n- z"),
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
