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
        ("list", "I. x\n  a) x\nII. x\n  a) x"),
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


def styled(text, properties):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


UP, DOWN = '<vertAlign w:val="superscript"/>', '<vertAlign w:val="subscript"/>'
SYMBOL = '<rFonts w:ascii="Symbol"/>'
RUN_STYLES = f"""<style w:styleId="Up"><rPr>{UP}</rPr></style>
<style w:styleId="Power"><basedOn w:val="Up"/></style>
<style w:styleId="Old"><rPr><strike/></rPr></style>"""


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("Seed 10") + styled("6", UP) + run(" cells"), "Seed 10⁶ cells"),
        (run("10") + styled("-", UP) + "<proofErr/>" + styled("0.5", UP), "10^(-0.5)"),
        (run("H") + styled("2", DOWN) + run("O"), "H₂O"),
        (run("m") + styled("3", '<rStyle w:val="Power"/>'), "m³"),
        (run("m") + styled("3", '<rStyle w:val="Up"/><vertAlign w:val="baseline"/>'), "m3"),
        (run("m") + styled("3", '<position w:val="6"/>'), "m³"),
        (run("m") + styled("3", f"<rPrChange><rPr>{UP}</rPr></rPrChange>"), "m3"),
        (styled("10", "<strike/>") + styled("2", f"<dstrike/>{UP}") + run(" 5"), "~~10²~~ 5"),
        (
            '<pPr><pStyle w:val="Old"/></pPr>' + run("a ") + styled("b", '<strike w:val="0"/>'),
            "~~a~~ b",
        ),
        (run("50 ") + '<r><sym w:font="Symbol" w:char="F06D"/></r>' + run("g"), "50 μg"),
        (styled("D\uf0b3", SYMBOL) + styled("≠", SYMBOL), "Δ≥≠"),
        ('<r><sym w:font="Wingdings" w:char="F0FC"/></r>', "✓"),
        ('<r><instrText>SYMBOL 177 \\f "Symbol"</instrText></r>', "±"),
        ("<r><fldChar><ffData><checkBox><checked/></checkBox></ffData></fldChar></r>", "☒"),
        (run("10") + f'<r><rPr>{UP}</rPr><footnoteReference w:id="1"/></r>', "10 (In m²)"),
        ('<r><drawing><docPr descr="A pump"/><blip/></drawing></r>', "[image: A pump]"),
    ],
)
def test_runs_keep_their_meaning(read, notices, runs, text):
    notes = f'<footnote w:id="1"><p>{run("In m")}{styled("2", UP)}</p></footnote>'
    data = docx(f"<p>{runs}</p>", styles=RUN_STYLES, footnotes=notes)
    assert read("a.docx", data).text == text
    assert not notices


def test_what_is_unreadable_is_marked(read, notices):
    things = {
        '<object><imagedata/><OLEObject ProgID="Equation.DSMT4"/></object>': "formula",
        '<object><OLEObject ProgID="Excel.Sheet.12"/></object>': "embedded object",
        "<instrText>EQ \\f(1,2)</instrText>": "formula",
        "<drawing><chart/></drawing>": "chart",
        "<drawing><blip/></drawing>": "image",
        '<sym w:font="Webdings" w:char="F021"/>': "glyph",
    }
    body = "".join(f"<p><r>{thing}</r></p>" for thing in things) + "<altChunk/>"
    marks = [f"[unreadable: {what}]" for what in [*things.values(), "embedded document"]]
    assert read("a.docx", docx(body)).text.split("\n\n") == marks
    assert len(notices) == 1
    assert "formula (2)" in notices[0]


def layout(name, settings="", **parts):
    inside = (f"<{key}>{run(v) if v[:1] != '<' else v}</{key}>" for key, v in parts.items())
    return f"<{name}><{name}Pr>{settings}</{name}Pr>{''.join(inside)}</{name}>"


HALF = layout("f", num="a+b", den="2")
ROW = f"<mr><e>{run('1')}</e><e>{run('α')}</e></mr>"


@pytest.mark.parametrize(
    ("omml", "latex"),
    [
        (HALF, r"\frac{a+b}{2}"),
        (layout("f", num="1", den=HALF), r"\frac{1}{\frac{a+b}{2}}"),
        (layout("f", '<type w:val="lin"/>', num="a+b", den="2"), r"\frac{a+b}{2}"),
        (layout("rad", "<degHide/>", deg="2", e="a+b"), r"\sqrt{a+b}"),
        (layout("rad", deg="3", e="πx"), r"\sqrt[3]{\pi x}"),
        (layout("sSup", e=layout("d", e=HALF), sup="2"), r"\left(\frac{a+b}{2}\right)^{2}"),
        (layout("sSup", e=layout("sSup", e="x", sup="2"), sup="3"), "{x^{2}}^{3}"),
        (layout("nary", '<chr w:val="∑"/>', sub="i=1", sup="n", e="x"), r"\sum_{i=1}^{n} x"),
        (layout("nary", e="f"), r"\int f"),
        (layout("d", '<begChr w:val="{"/><endChr w:val=""/>', e="x"), r"\{x"),
        (f"<m>{ROW}{ROW}</m>", r"\begin{matrix} 1 & \alpha \\ 1 & \alpha \end{matrix}"),
        (layout("acc", e="x") + layout("acc", '<chr w:val="\u20d7"/>', e="v"), r"\hat{x}\vec{v}"),
        (layout("bar", '<pos w:val="top"/>', e="x"), r"\overline{x}"),
        (layout("sPre", sub="6", sup="14", e="C"), "{}_{6}^{14}C"),
        (layout("func", fName="sin", e="x"), r"\sin x"),
        (layout("eqArr", e="E=5%#(1)"), r"E=5\%\qquad (1)"),
        (
            styled("R", '<scr w:val="double-struck"/>') + styled("if ", "<nor/>"),
            r"\mathbb{R}\text{if }",
        ),
        ("<r><del><t>a</t></del></r><r><ins><t>b</t></ins></r>", "b"),
    ],
)
def test_equations(read, omml, latex):
    body = f"<p>{run('So ')}<oMath>{omml}</oMath></p>"
    assert read("a.docx", docx(body)).text == rf"So \({latex}\)"


def test_a_displayed_equation_stays_in_its_sentence(read, outline):
    display = f"<p><oMathPara><oMath>{HALF}</oMath></oMathPara></p>"
    document = read("a.docx", docx(paragraph("It is") + display + paragraph("at most.")))
    assert outline(document) == [("paragraph", "It is\n\\[\\frac{a+b}{2}\\]\nat most.")]


def test_merged_and_nested_cells(read):
    def cell(text, properties="", more=""):
        return f"<tc><tcPr>{properties}</tcPr>{paragraph(text)}{more}</tc>"

    inner = f"<tbl><tr>{cell('1')}{cell('2')}</tr><tr>{cell('3')}{cell('4')}</tr></tbl>"
    rows = [
        cell("Drug", '<vMerge w:val="restart"/>') + cell("Dose", '<gridSpan w:val="2"/>'),
        cell("", "<vMerge/>") + cell("adult") + cell("child"),
        cell("A") + cell("5", '<hMerge w:val="restart"/>') + cell("", "<hMerge/>"),
        "<trPr><del/></trPr>" + cell("gone"),
        '<trPr><gridBefore w:val="1"/></trPr>' + cell("6") + cell("by age", more=inner),
    ]
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    assert read("a.docx", docx(f"<tbl>{table}</tbl>")).text.splitlines() == [
        "Drug | Dose / adult | Dose / child",
        "A | 5 | 5",
        "| 6 | by age [1|2; 3|4]",
    ]


def test_emphasis_stands_beside_the_text(read):
    looks = {"Never ": "<b/>", "run": '<i w:val="0"/>', " dr": "<i/>", "y ": "<i/>"}
    looks["stop()"] = '<rFonts w:ascii="Courier New"/>'
    runs = "".join(f"<r><rPr>{look}</rPr><t>{text}</t></r>" for text, look in looks.items())
    document = read("a.docx", docx(f"<p>{runs}</p>"))
    assert document.text == "Never run dry stop()"
    assert document.blocks[0].emphases == ((0, 5, "strong"), (10, 13, "em"), (14, 20, "code"))
