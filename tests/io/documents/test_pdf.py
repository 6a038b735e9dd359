import io
from concurrent.futures import ThreadPoolExecutor

import pypdfium2 as pdfium
import pytest

from textseam._core.errors import InputError
from textseam.io.documents import read_documents

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
FULL = "the pump moves water from the well to"


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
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
        ("table", "Size Flow\nSmall 3"),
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
