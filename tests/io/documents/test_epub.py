import io
import zipfile

import pytest

from textseam._core.errors import InputError
from textseam.io import limits


def epub(pages, spine=None, items="", **others):
    manifest = "".join(f'<item id="{n}" href="text/{n.replace(" ", "%20")}"/>' for n in pages)
    order = "".join(f'<itemref idref="{name}"/>' for name in spine or pages)
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="in/p.opf"/></container>',
        "in/p.opf": '<package xmlns="urn:p" xmlns:dc="urn:d"><metadata><dc:title>Sea</dc:title>'
        f"</metadata><manifest>{manifest}{items}</manifest><spine>{order}</spine></package>",
        **{
            f"in/text/{name}": f"<html><head><title/><script/></head>\n<body>{body}</body></html>"
            for name, body in pages.items()
        },
        **others,
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.epub", "unnamed"])
def test_pages_follow_the_spine(read, outline, name):
    pages = {"a b": "<header><h2>Winds</h2></header><p>They blow.</p>", "z": "<h1>Tides</h1>"}
    document = read(name, epub(pages, ["z", "a b"]))
    assert document.text == "Tides\n\nWinds\n\nThey blow."
    assert document.blocks[1].source == {"file": name, "part": "in/text/a b", "line": 2}
    assert (document.format, document.metadata) == ("epub", {"title": "Sea"})


def test_marks_of_books(read):
    body = '<p>At 4<a epub:type="noteref" href="#n">1</a> the <span epub:type="pagebreak">7</span>'
    assert read("a.epub", epub({"a": body + "ti\u00adde <![CDATA[<turns>]]></p>"})).text == (
        "At 4[1] the tide <turns>"
    )


@pytest.mark.parametrize(
    ("item", "contents"),
    [
        (
            'properties="nav"',
            '<nav><li><a href="text/a">Tides</a></li><li><a href="text/b#x">Winds</a></li></nav>',
        ),
        (
            'media-type="application/x-dtbncx+xml"',
            "".join(
                f'<navPoint><navLabel>{title}</navLabel><content src="text/{page}"/></navPoint>'
                for page, title in (("a", "Tides"), ("b", "Winds"))
            ),
        ),
    ],
)
def test_the_contents_give_missing_headings(read, headings, item, contents):
    pages = {"a": "<p>TIDES</p><p>They turn.</p>", "b": "<p>They blow.</p>"}
    book = epub(pages, items=f'<item id="c" href="c" {item}/>', **{"in/c": f"<a>{contents}</a>"})
    assert headings(read("a.epub", book)) == [(1, "TIDES", ""), (1, "Winds", "")]


def test_a_missing_page_is_marked(read, notices):
    assert read("a.epub", epub({"a": "One."}, "ab")).text == "One.\n\n[unreadable: missing page]"
    assert "missing page (1)" in notices[0]


def test_drm_is_refused_but_scrambled_fonts_are_not(read):
    def locking(part):
        listed = f'<encryption><CipherReference URI="{part}"/></encryption>'
        return epub({"a": "One."}, **{"META-INF/encryption.xml": listed})

    assert read("a.epub", locking("in/font.otf")).text == "One."
    with pytest.raises(InputError, match="DRM"):
        read("a.epub", locking("in/text/a"))


def test_bad_archives(read, monkeypatch):
    with pytest.raises(InputError, match="damaged"):
        read("a.epub", epub({"a": "One."})[:200])
    with pytest.raises(InputError, match="lists no pages"):
        read("a.epub", epub({}))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more"):
        read("a.epub", epub({"a": "One."}))


def test_style_sheets_count_and_images_get_one_notice(read, notices):
    body = '<link href="../a.css"/><p>10<span class="c3">6</span> <img src="a.png"/></p>'
    book = epub({"a": body, "b": body}, **{"in/a.css": ".c3 {vertical-align: super}"})
    assert read("a.epub", book).text == "10⁶ [unreadable: image]\n\n10⁶ [unreadable: image]"
    assert len(notices) == 1
