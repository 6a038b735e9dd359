import io
import random
import subprocess
import sys

import pytest

from textseam import Document
from textseam._core.errors import InputError
from textseam.io.documents import TEXT_FORMATS, parse_text, read_documents
from textseam.io.inputs import documents_from

SCRAPS = [
    *" \t\n\r\x00\x0c\x85\u2028\ud800{}[]$%`<>#-=|\\",
    *["\n\n", "Word", "Cats purr. ", "\n===\n", "# ", "$$", ".. a::", "<h1>", "<li>", "<pre>"],
    *[r"\section", r"\begin{proof}", r"\end{proof}", r"\def\a", r"\input", r"\item", r"\'"],
]


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_any_string_is_covered(outline, format):
    generator = random.Random(0)
    for _ in range(300):
        text = "".join(generator.choices(SCRAPS, k=generator.randrange(15)))
        document = parse_text(text, format)
        outline(document)
        assert format in ("html", "latex", "vtt", "srt") or document.text == text


def test_plain_text_imports_no_parser():
    code = """import sys, textseam.io.documents as documents
documents.parse_text("Text.")
assert not {"lxml", "pypdfium2", "pylatexenc", "markdown_it"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_unknown_format():
    with pytest.raises(InputError, match="choose from text, markdown"):
        parse_text("", "pdf")


def test_json_rows(write):
    write("a.jsonl", '{"id": 7, "text": "A.\\n\\nB.", "segments": 2}\n{"sentences": ["C", "D"]}\n')
    first, second = read_documents(["a.jsonl"])
    assert (first.id, len(first.blocks), first.metadata) == ("7", 2, {"segments": 2})
    assert (second.id, second.text, second.blocks) == ("a.jsonl:2", "C D", ())
    assert second.sentences == ((0, 1), (2, 3))


@pytest.mark.parametrize("row", ['{"body": "x"}', '{"sentences": [1]}', '{"text": '])
def test_a_bad_row_is_named(write, row):
    write("a.jsonl", f'{{"text": "Fine."}}\n{row}')
    with pytest.raises(InputError, match=r"a\.jsonl, line 2"):
        list(read_documents(["a.jsonl"]))


def test_a_folder(write, notices):
    for name in ("b.txt", "a/z.md", ".git/c.txt", ".d.txt", "e.png", "f.pdf", "part.tex"):
        write(f"docs/{name}", "Text.")
    write("docs/whole.tex", r"\input{part}")
    ids = [document.id for document in read_documents(["docs"])]
    assert ids == ["docs/a/z.md", "docs/b.txt", "docs/whole.tex"]
    assert len(notices) == 2
    assert "skipped e.png" in notices[0]
    assert "f.pdf: damaged" in notices[1]


def test_files_that_import_each_other_are_read_once(write):
    write("docs/a.tex", r"A \input{b}")
    write("docs/b.tex", r"B \input{a}")
    assert [document.text for document in read_documents(["docs"])] == ["A B"]


def test_a_folder_without_documents(write):
    write("docs/a.png", "")
    with pytest.raises(InputError, match="no readable document"):
        list(read_documents(["docs"]))


@pytest.mark.parametrize(
    "content",
    ["<html><h1>Pumps</h1>", "# Pumps", r"\section{Pumps}", '{"text": "Pumps\\n====="}'],
)
def test_standard_input_is_sniffed(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    (document,) = read_documents(["-"])
    assert document.blocks[0].title == "Pumps"


def test_format_and_encoding_can_be_named(read):
    assert read("a.txt", "<p>Мир".encode("cp866"), format="html", encoding="cp866").text == "Мир"


def test_an_empty_file_is_reported(read, notices):
    assert read("a.md", "").blocks == ()
    assert "a.md: no text" in notices[0]


def test_a_null_text_is_reported(read, notices):
    assert read("a.jsonl", '{"text": null}').text == ""
    assert notices[0].startswith("a.jsonl, line 1: empty text")


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("latex", "So\n\n\\[a\\]\n\nholds.\n\nNext."),
        ("html", '<p>So<div class="math">\\[a\\]</div><p>holds.<p>Next.'),
    ],
)
def test_a_formula_stays_in_its_paragraph(blocks, format, source):
    assert blocks(source, format) == [("paragraph", "So\n\\[a\\]\nholds."), ("paragraph", "Next.")]


def test_a_document_knows_its_format(tmp_path):
    (tmp_path / "a.rst").write_text("Title\n=====\n\nText.")
    (tmp_path / "b.jsonl").write_text('{"text": "One."}\n{"sentences": ["One."]}')
    given = [*sorted(tmp_path.iterdir()), "# Title", {"text": "# Title"}, Document("Plain.")]
    formats = [document.format for document in documents_from(given)]
    assert formats == ["rst", "text", "", "markdown", "markdown", "text"]
