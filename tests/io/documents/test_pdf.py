import io
from concurrent.futures import ThreadPoolExecutor

import pypdfium2 as pdfium
import pytest

from textseam._core.errors import InputError
from textseam.io.documents import read_documents

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier", "S": "Symbol"}
GLYPHS = {  # of a font that is drawn in the file: lam-alef, a bar, a square and khah
    1: "600 0 50 0 550 700 d1 50 0 500 700 re f",
    3: "800 0 100 230 700 270 d1 100 230 600 40 re f",
    4: "800 0 100 0 700 600 d1 100 0 600 600 re f",
    5: "600 0 50 0 550 500 d1 50 0 500 500 re f",
}
UNICODES = "2 beginbfchar <01> <06440627> <05> <062E> endbfchar"
FULL = "the pump moves water from the well to"


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    first = 3 + 2 * len(pages)  # of the streams that the drawn font needs
    names = " ".join(f"{code}/g{code}" for code in GLYPHS)
    drawings = "".join(f"/g{code} {first + at} 0 R" for at, code in enumerate(GLYPHS, 1))
    fonts += (
        "/D<</Type/Font/Subtype/Type3/FontBBox[0 0 800 700]/FontMatrix[.001 0 0 .001 0 0]"
        f"/FirstChar 1/LastChar 5/Widths[600 0 800 800 600]/Encoding<</Differences[{names}]>>"
        f"/CharProcs<<{drawings}>>/ToUnicode {first} 0 R>>"
    )
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    objects += [f"<</Length {len(s)}>>stream\n{s}\nendstream" for s in (UNICODES, *GLYPHS.values())]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def lines(top, *texts, x=50, font="R", size=10):
    return "".join(
        f"BT /{font} {size} Tf {x} {800 - top - 12 * row} Td ({text}) Tj ET\n"
        for row, text in enumerate(texts)
    )


def test_the_left_column_comes_first_however_it_is_drawn(read, outline):
    left = ["Cats purr when they are calm and", "warm and when they are hurt or", "afraid."]
    right = ["Disks keep bytes on platters that", "spin under heads that read them", "back."]
    page = lines(100, "A title that is wide enough to span both columns", size=18)
    for row, (first, second) in enumerate(zip(left, right, strict=True)):
        page += lines(150 + 12 * row, second, x=220) + lines(150 + 12 * row, first)
    assert outline(read("a.pdf", pdf(page))) == [
        ("heading", "A title that is wide enough to span both columns"),
        ("paragraph", " ".join(left)),
        ("paragraph", " ".join(right)),
    ]


def test_a_paragraph_runs_over_margins_and_footnotes(read, outline):
    def page(number, body):
        return lines(40, "Pump manual") + body + lines(770, f"Page {number}")

    first = lines(650, FULL, FULL) + lines(700, "1 A footnote.", size=8)
    document = read("a.pdf", pdf(page(1, first), page(2, lines(130, "a tank."))))
    assert outline(document) == [
        ("paragraph", f"{FULL} {FULL} a tank."),
        ("paragraph", "1 A footnote."),
    ]
    block, turn = document.blocks[0], document.text.index("a tank")
    assert [block.source_at(offset)["page"] for offset in (0, turn - 1, turn)] == [1, 1, 2]


def test_hyphens(read):
    page = lines(
        100, "A self-made pump needs mainte-", "nance, as does any other self-", "made one."
    )
    text = "A self-made pump needs maintenance, as does any other self-made one."
    assert read("a.pdf", pdf(page)).text == text


def test_blocks(read, outline, headings):
    page = (
        lines(100, "1 Pumps", font="B")
        + lines(130, "1.1 Use", font="B")
        + lines(160, FULL, FULL, "a tank.")
        + lines(196, "Then it stops.", x=65)
        + lines(230, "1. Open it.", "2. Close it.")
        + lines(280, "run pump", "stop pump", font="C")
        + lines(330, "Size", "Small")
        + lines(330, "Flow", "3", x=150)
    )
    document = read("a.pdf", pdf(page))
    assert headings(document) == [(1, "1 Pumps", ""), (2, "1.1 Use", "")]
    assert outline(document)[2:] == [
        ("paragraph", f"{FULL} {FULL} a tank."),
        ("paragraph", "Then it stops."),
        ("list", "1. Open it.\n2. Close it."),
        ("code", "run pump\nstop pump"),
        ("table", "Size | Flow\nSmall | 3"),
    ]


def test_a_turned_page(read):
    page = "0 1 -1 0 800 0 cm\n" + lines(400, FULL, "a tank.")
    assert read("a.pdf", pdf(page)).text == f"{FULL} a tank."


PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
LOCK = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"


def test_a_scanned_page_is_reported(read, notices):
    assert read("a.pdf", pdf(lines(100, "Text."), PICTURE, "")).text == "Text."
    assert len(notices) == 1
    assert notices[0].startswith("a.pdf, page 2: no text")


@pytest.mark.parametrize(
    ("data", "reason"),
    [(pdf(PICTURE), "scanned"), (pdf("", trailer=LOCK), "encrypted"), (b"%PDF-1.4", "damaged")],
)
def test_unreadable_files(read, data, reason):
    with pytest.raises(InputError, match=rf"a\.pdf: .*{reason}"):
        read("a.pdf", data)


def test_only_one_thread_is_ever_inside_pdfium(monkeypatch):
    opened, inside = pdfium.PdfDocument, []

    def open_document(data):
        assert not any(document.raw for document in inside)
        inside.append(document := opened(data))
        return document

    def text_of(number):
        data = pdf(lines(100, *[f"{FULL} tank {number}"] * 40))
        return next(read_documents([io.BytesIO(data)])).text

    monkeypatch.setattr(pdfium, "PdfDocument", open_document)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(text_of, range(12))) == list(map(text_of, range(12)))


def line(operators):
    return f"BT /R 10 Tf 50 700 Td {operators} ET\n"


def shifted(text, rise):
    return f"/R 7 Tf {rise} Ts ({text}) Tj /R 10 Tf 0 Ts"


def rule(left, right, y):
    return f"{left} {y} {right - left} 0.4 re f\n"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (line(f"(Seed 10) Tj {shifted('6', 4)} ( cells) Tj"), "Seed 10⁶ cells"),
        (line(f"(in H) Tj {shifted('2', -2)} (O.) Tj"), "in H₂O."),
        (line(f"(with ) Tj {shifted('14', 4)} (C) Tj"), "with ¹⁴C"),
        (line(f"(a ) Tj {shifted('SMALL', 0)} ( word) Tj"), "a SMALL word"),
        (line("(50 ) Tj /S 10 Tf (m) Tj /R 10 Tf (g ) Tj /S 10 Tf (\\263 W) Tj"), "50 µg ≥ Ω"),
        (line("(at ) Tj /D 10 Tf (\\003) Tj /R 10 Tf (0.93 V) Tj"), "at −0.93 V"),
        (line("[(Go) 445 (\\310) -112 (del)] TJ"), "Gödel"),
        (line("/D 10 Tf (\\001\\005) Tj"), "\u062e\u0644\u0627"),
        (line("(40 30 mg) Tj") + rule(50, 61, 703), "~~40~~ 30 mg"),
        (line("(40 30 mg) Tj") + rule(50, 61, 698) + rule(0, 600, 703), "40 30 mg"),
        (
            line("(y =) Tj 18 7 Td (a+b) Tj 5.7 -14 Td (2) Tj") + rule(68, 85, 702.3),
            r"y = \(\frac{a+b}{2}\)",
        ),
        (
            line(
                f"(s = ) Tj /S 10 Tf (\\345) Tj 17 -11 Td {shifted('i', 0)} "
                f"0 22 Td {shifted('n', 0)} 9 -11 Td (x) Tj"
            ),
            "s = ∑ᵢⁿ x",
        ),
    ],
)
def test_signs_keep_their_meaning(read, notices, page, text):
    found = read("a.pdf", pdf(page)).text
    assert found.replace("\u03bc", "µ").replace("\u2126", "\u03a9") == text
    assert not notices


def test_what_is_unreadable_is_marked(read, notices):
    glyph = line("(a ) Tj /D 10 Tf (\\004\\004) Tj /R 10 Tf ( b) Tj")
    matrix = lines(200, "A =") + lines(194, "1 2", "3 4", x=70)
    assert read("a.pdf", pdf(glyph + matrix)).text == (
        "a [unreadable: glyph] b\n\n[unreadable: layout of formula] 1 2 A = 3 4"
    )
    assert len(notices) == 1


def test_each_value_stands_under_its_column(read):
    page = (
        lines(100, "Drug", font="B")
        + lines(100, "Age", "group", x=120, font="B")
        + lines(100, "Least", "dose", x=190, font="B")
        + lines(100, "Most", "dose", x=260, font="B")
        + lines(139, "Alphex")
        + "".join(lines(130, text, x=x) for text, x in (("adult", 120), ("10", 190), ("40", 260)))
        + "".join(lines(148, text, x=x) for text, x in (("child", 120), ("8", 260)))
    )
    assert read("a.pdf", pdf(page)).text.splitlines() == [
        "Drug | Age group | Least dose | Most dose",
        "Alphex | adult | 10 | 40",
        "Alphex | child |  | 8",
    ]


@pytest.mark.parametrize("font", ["B", "R"])
def test_body_lines_near_the_top_are_no_running_heads(read, font):
    texts = [
        (f"ARTICLE {number}", f"The tenant keeps the {place} tidy in the", "summer. It is free.")
        for number, place in enumerate(["garden", "orchard", "meadow", "hedge"], 1)
    ]
    pages = [lines(60, title, font=font) + lines(90, *body) for title, *body in texts]
    assert read("a.pdf", pdf(*pages)).text.split() == " ".join(map(" ".join, texts)).split()


def test_a_picture_in_a_line_is_marked(read):
    page = (
        lines(100, "Area is") + lines(100, "in all.", x=120) + f"q 30 0 0 10 86 698 cm {PICTURE} Q"
    )
    assert read("a.pdf", pdf(page)).text == "Area is [unreadable: image] in all."


def test_code_keeps_its_indents(read):
    code = lines(140, "if dry:", font="C") + lines(152, "stop()", x=74, font="C")
    assert read("a.pdf", pdf(lines(100, "Run this.") + code)).text.endswith("if dry:\n    stop()")
