import io
import zipfile

import pytest

from textseam._core.errors import InputError

NAMESPACE = 'xmlns="urn:word" xmlns:w="urn:word"'
STYLES = """<style w:styleId="U1"><name w:val="heading 1"/></style>
<style w:styleId="Mine"><name w:val="Mine"/><basedOn w:val="Deep"/></style>
<style w:styleId="Deep"><basedOn w:val="Mine"/><pPr><outlineLvl w:val="1"/></pPr></style>"""
NUMBERING = """<abstractNum w:abstractNumId="0">
<lvl w:ilvl="0"><numFmt w:val="upperRoman"/><lvlText w:val="%1."/></lvl>
<lvl w:ilvl="1"><numFmt w:val="lowerLetter"/><lvlText w:val="%2)"/></lvl></abstractNum>
<num w:numId="1"><abstractNumId w:val="0"/></num>"""


def docx(body, prolog="", **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, xml in {"document": f"<body>{body}</body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"{prolog}<{name} {NAMESPACE}>{xml}</{name}>")
    return data.getvalue()


def run(text):
    return f"<r><t>{text}</t></r>"


def paragraph(text, style="Normal", more=""):
    return f'<p><pPr><pStyle w:val="{style}"/>{more}</pPr>{run(text)}</p>'


def test_tracked_changes_are_accepted(read):
    body = f"""<p><pPr><rPr><del/></rPr></pPr>{run("A ")}<del><r><delText>old</delText></r></del>
    <ins>{run("new ")}</ins><moveFrom>{run("moved")}</moveFrom></p>
    <p><r><rPr><vanish/></rPr><t>hidden</t></r><r><instrText>PAGE</instrText></r>
    <hyperlink>{run("pump")}</hyperlink><r><footnoteReference w:id="2"/></r></p>"""
    notes = f'<footnote w:id="2">{paragraph("Red.")}</footnote>'
    assert read("a.docx", docx(body, footnotes=notes)).text == "A new pump (Red.)"


def test_blocks(read, outline, headings):
    items = (f'<numPr><ilvl w:val="{depth}"/><numId w:val="1"/></numPr>' for depth in (0, 1, 0, 1))
    body = [
        paragraph("Pumps 1", "TOC1"),
        paragraph("Pumps", "U1"),
        f"<sdt><sdtContent>{paragraph('Use', 'Mine')}</sdtContent></sdt>",
        *(paragraph("x", more=item) for item in items),
        *(paragraph(line, "Code") for line in ("a", "", "  b")),
        f"<tbl><tr><tc>{paragraph('1')}{paragraph('2')}</tc><tc>{paragraph('3')}</tc></tr></tbl>",
    ]
    document = read("a.docx", docx("".join(body), styles=STYLES, numbering=NUMBERING))
    assert headings(document) == [(1, "Pumps", ""), (2, "Use", "")]
    assert outline(document)[2:] == [
        ("list", "I. x\na) x\nII. x\na) x"),
        ("code", "a\n\n  b"),
        ("table", "1 2 | 3"),
    ]
    assert [block.source["paragraph"] for block in document.blocks] == [2, 3, 4, 8, 11]


def test_a_text_box_is_read_once(read):
    box = f"<txbxContent>{paragraph('Box')}</txbxContent>"
    body = f"<p>{run('Text')}<r><Choice>{box}</Choice><Fallback>{box}</Fallback></r></p>"
    assert read("a.docx", docx(body)).text == "Text\nBox"


def test_entities_are_not_fetched(read, write):
    write("other.txt", "outside")
    prolog = '<!DOCTYPE d [<!ENTITY e SYSTEM "other.txt">]>'
    assert read("a.docx", docx(paragraph("Text&e;"), prolog)).text == "Text"


@pytest.mark.parametrize(
    "data", [b"", docx("")[:60], docx("<p>"), docx("<p>" * 500 + "</p>" * 500)]
)
def test_damage_is_reported(read, data):
    with pytest.raises(InputError, match=r"a\.docx.*damaged"):
        read("a.docx", data)
