import io
import zipfile

import pytest

from textseam._core.errors import InputError
from textseam.io.documents import read_documents

RTF = r"{\rtf1\ansi The shop opens at nine.\par}"


def zipped(name, content=""):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("my note.rtf", RTF, "RTF.* --convert-to docx 'my note.rtf'"),
        ("a.txt", RTF, "RTF"),
        ("a.doc", RTF, "RTF"),
        ("a.docx", zipped("mimetype", "application/vnd.oasis.opendocument.text"), "OpenDocument"),
        ("a", zipped("ppt/presentation.xml"), "PowerPoint.*docling --to json a"),
        ("a", zipped("xl/workbook.xml"), "Excel"),
        ("a", zipped("b.txt"), "archive"),
        ("a", '{"cells": [{"cell_type": "code"}]}', "notebook"),
        ("a.pdf", "%!PS-Adobe-3.0", "PostScript"),
        ("a", b"\x89PNG\r\n", "image.*tesseract"),
        ("a", b"ID3\x03\0", "recording.*whisper"),
        ("a", bytes(60) + b"BOOKMOBI", "Kindle"),
        ("a.xml", '<?xml version="1.0"?><article><front><article-meta>', "JATS"),
        ("a.csv", "a,b", "a table, not a document"),
    ],
)
def test_the_format_is_named(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.doc", "<html><p>Text."),
        ("a.html", "<svg></svg><p>Text."),
        ("a.xml", '<?xml version="1.0"?>\n<html><p>Text.</p></html>'),
        ("a.jsonl", '{"metadata": {"cell_type": "T"}, "text": "Text."}'),
    ],
)
def test_lookalikes_are_read(read, notices, name, content):
    assert (read(name, content).text, notices) == ("Text.", [])


def test_a_named_format_overrides(read):
    assert read("a.rtf", RTF, format="text").text == RTF


def test_legible_markup_is_read_with_a_notice(read, notices):
    assert read("a.org", "* Tides").text == "* Tides"
    assert "pandoc -f org a.org -o a.docx" in notices[0]
    assert read("a.json", "[1]").text == "[1]"
    assert "neither Docling's JSON nor JSON Lines" in notices[1]


@pytest.mark.parametrize("format", [None, "text"])
def test_a_folder_reports_each_kind(write, notices, format):
    for name in ("a.txt", "b.rtf", "c.rtf", "d.mp3"):
        write(f"docs/{name}", "Text.")
    assert len(list(read_documents(["docs"], format=format))) == 1
    assert "skipped b.rtf, c.rtf. docs/b.rtf: an RTF file; convert" in notices[0]
    assert "whisper docs/d.mp3" in notices[1]
