import pytest

from textseam.io.tables.html_cells import plain_text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>No <b>power</b>.</p>\n<p>New\nfuse &amp; lead.</p>", "No power.\n\nNew fuse & lead."),
        ("one<br>two<BR/>\nthree", "one\ntwo\nthree"),
        ("<div>a</div><div><br></div><div>b&nbsp;c</div>", "a\n\nb c"),
        ("<ul><li>a</li><li>b</li></ul>", "- a\n- b"),
        ("<p>Log:</p><pre>a\n  b</pre>", "Log:\n\na\n  b"),
        ("<html><head><style>p {}</style></head><body><!-- x -->Hi<o:p></o:p></body></html>", "Hi"),
        (
            "<p>Ask <ann@example.com> about <host> if a < b</p>",
            "Ask <ann@example.com> about <host> if a < b",
        ),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"),
        ("It is <b>off</b>\nagain", "It is off\nagain"),
        ("<ol><li><p>a</p></li></ol>", "- a"),
        ("<div>a<br><br></div><div>b</div>", "a\n\nb"),
        ("<p>See /a?b&copy=1</p>", "See /a?b&copy=1"),
        ("It is <b>off</b>\r\n  again", "It is off\r\n  again"),
        ("<p>10<sup>6</sup> H<sub>2</sub>O, <s>4</s> 3</p>", "10⁶ H₂O, ~~4~~ 3"),
        ('<p>m<span style="vertical-align:super">3</span> <font face=Symbol>W</font>', "m³ Ω"),
        ("<p>Use <s> to stop</p>", "Use to stop"),
        ("<p><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> full</p>", r"\(\frac{1}{2}\) full"),
        ('<p>Done <img alt="👍"><img alt="logo"></p>', "Done 👍"),
        (
            "<p>See</p><table><tr><th>a<th>b<tr><td rowspan=2>1<td>2<tr><td>3</table>",
            "See\n\na | b\n1 | 2\n1 | 3",
        ),
        ("<p>Add a <script> to it</p>", "Add a to it"),
    ],
)
def test_html_becomes_text(cell, text):
    assert plain_text(cell) == text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<blockquote><p>a</p><blockquote>b</blockquote></blockquote>c", "> a\n>\n> > b\n\nc"),
        ('<p><a href="http://a.org">Go </a>now</p>', "Go (http://a.org) now"),
        ('<a href="http://a.org"><div>Go</div></a>', "Go (http://a.org)"),
        ("<pre>  a\n b</pre>", "```\n  a\n b\n```"),
    ],
)
def test_a_message_keeps_its_marks(cell, text):
    assert plain_text(cell, marked=True) == text


@pytest.mark.parametrize(
    "cell",
    [
        "if a < b and c > d",
        "From: Ann <ann@example.com>",
        "Got <error><code>5</code><p>bad</p></error> back",
        "The proxy says <html><body><h1>502</h1></body></html>",
        "List<String> and <b> R&amp;D",
        "Open the editor.\nFind <br> in it.\nReplace it.\nSave.",
        "<" * 50_000,
        "<a " * 50_000,
        "<!--" * 50_000,
    ],
    ids=lambda cell: cell[:20],
)
def test_other_text_is_untouched(cell):
    assert plain_text(cell) == cell
