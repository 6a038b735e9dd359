"""Formats that we know and don't read, each with the way to turn it into one that we do."""

import io
import re
import shlex
import zipfile
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from textseam.io import sources
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE


class Foreign(NamedTuple):
    name: str
    endings: str
    way_in: str  # {file} is the file, and {stem} its path without the ending
    sign: bytes = b""  # a pattern for its first bytes, or for what `_label` finds in a container
    is_legible: bool = False  # light markup, which is still of use as plain text

    def message(self, source: sources.Source) -> str:
        path = sources.path_of(source)
        file = f"FILE.{self.endings.split()[0]}" if path == sources.STANDARD_INPUT else path
        file = f"./{file}" if file.startswith("-") else file
        stem = file.removesuffix(PurePath(file).suffix)
        way_in = self.way_in.format(file=shlex.quote(file), stem=shlex.quote(stem))
        return f"{sources.source_name(source)}: {self.name}; {way_in}"


def _run(command: str) -> str:
    return f"convert it with: {command}"


def _pandoc(format: str, to: str = "docx") -> str:
    return _run(f"pandoc -f {format} {{file}} -o {{stem}}.{to}")


_WRITER = _run("soffice --headless --convert-to docx {file}")
_PRINT = _run("soffice --headless --convert-to pdf {file}")
_DOCLING = _run("docling --to json {file}")
_ROWS = "save its rows as JSONL with a 'text' field"
_OPEN_DOCUMENT = rb"\0zip application/vnd\.(?:oasis\.opendocument|sun\.xml)\."
_XML = rb"\s*(?:<[?!][^>]*>\s*)*<"

_KNOWN = (
    Foreign("an RTF file", "rtf", _WRITER, rb"\s*\{\\rtf"),
    Foreign("an OpenDocument text", "odt", _pandoc("odt"), _OPEN_DOCUMENT + b"text "),
    Foreign("an OpenDocument text", "ott fodt sxw", _WRITER, _OPEN_DOCUMENT + b"(text|writer)"),
    Foreign("in Word's old .doc format", "doc dot", _WRITER, b"\0ole WordDocument"),
    Foreign("a WordPerfect file", "wpd", _WRITER, b"\xffWPC"),
    Foreign("an Apple Pages or Keynote file", "pages", "export it as PDF", rb"\0zip .*\.iwa\b"),
    Foreign("a PowerPoint file", "pptx pptm ppsx potx", _DOCLING, rb"\0zip .* ppt/presentation"),
    Foreign("an old PowerPoint file", "ppt pps", _PRINT, b"\0ole PowerPoint Document"),
    Foreign("OpenDocument slides", "odp fodp", _PRINT, _OPEN_DOCUMENT + b"(presentation|impress)"),
    Foreign(
        "a table, not a document (an Excel workbook)",
        "xlsx xlsm",
        f"{_ROWS}, or {_DOCLING}",
        rb"\0zip .* xl/workbook",
    ),
    Foreign(
        "a table, not a document",
        "csv tsv xls xlsb ods",
        _ROWS,
        _OPEN_DOCUMENT + b"spreadsheet|\0ole Workbook",
    ),
    Foreign(
        "a Jupyter notebook",
        "ipynb",
        _pandoc("ipynb", "html --mathml"),
        rb'(?s)\s*\{\s*"(?:cells|metadata|nbformat)".*"cell_type"\s*:',
    ),
    Foreign(
        "a Kindle book",
        "mobi azw azw3",
        _run("ebook-convert {file} {stem}.epub"),
        rb"(?s).{60}BOOKMOBI",
    ),
    Foreign("a FictionBook", "fb2", _pandoc("fb2"), _XML + b"FictionBook"),
    Foreign("a PostScript file", "ps eps", _run("ps2pdf {file} {stem}.pdf"), b"%!PS"),
    Foreign("a DVI file", "dvi", "name its LaTeX source, or a PDF of it", b"\xf7\x02\x01\x83"),
    Foreign("a DjVu file", "djvu djv", _run("djvutxt {file} {stem}.txt"), b"AT&TFORM"),
    Foreign(
        "an XPS file", "xps oxps", _run("mutool convert -o {stem}.pdf {file}"), rb"\0zip .*\.fdseq"
    ),
    Foreign(
        "an image",
        "png jpg jpeg tif tiff bmp gif webp",
        "recognize its text with: tesseract {file} {stem}",
        rb"(?s)\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0",
    ),
    Foreign(
        "an image", "heic avif svg", "export it as PDF or PNG", _XML + b"svg|\0...ftyp(hei|avif)"
    ),
    Foreign(
        "a recording",
        "mp3 wav m4a flac ogg opus aac wma mp4 m4v mov mkv webm avi wmv",
        "transcribe it with: whisper {file} --output_format vtt",
        rb"(?s)ID3[\2-\4]|OggS\0|fLaC[\0\x80]|RIFF....(WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3",
    ),
    Foreign(
        "SubStation subtitles", "ass ssa", _run("ffmpeg -i {file} {stem}.srt"), rb"\[Script Info]"
    ),
    Foreign("SubViewer subtitles", "sbv", _run("ffmpeg -i {file} {stem}.srt")),
    Foreign(
        "TTML subtitles", "ttml dfxp", _run("tt convert -i {file} -o {stem}.srt"), _XML + rb"tt\s"
    ),
    Foreign("a JATS article", "nxml jats", _pandoc("jats"), rb"(?s)\s*<.*(//NLM//|<article-meta)"),
    Foreign(
        "a DocBook file",
        "dbk docbook",
        _pandoc("docbook"),
        rb"(?s)\s*<.*(DTD DocBook|docbook\.org/ns)",
    ),
    Foreign("a saved web page (MHTML)", "mht mhtml", "open it in a browser and save it as HTML"),
    Foreign("mail", "eml mbox msg", "read it with textseam split, or save it as text"),
    Foreign("an Org file", "org", _pandoc("org"), is_legible=True),
    Foreign("a Typst file", "typ", _pandoc("typst"), is_legible=True),
    Foreign("a Textile file", "textile", _pandoc("textile"), is_legible=True),
    Foreign("MediaWiki markup", "wiki mediawiki", _pandoc("mediawiki"), is_legible=True),
    Foreign("a manual page", "man", _pandoc("man"), rb'(?:[.\']\\".*\n)*\.TH ', is_legible=True),
    Foreign("an AsciiDoc file", "adoc asciidoc", _run("asciidoctor {file}"), is_legible=True),
    Foreign(
        "a Texinfo file", "texi texinfo", _run("makeinfo --html --no-split {file}"), is_legible=True
    ),
    Foreign(
        "XML",
        "xml",
        "convert it to HTML",
        rb"(?is)\s*<\?xml(?!.*<(html|body|p)\b)",
        is_legible=True,
    ),
    Foreign(
        "an archive",
        "zip gz tgz bz2 xz zst 7z rar tar",
        "unpack it, and name what it holds",
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|"
        rb"\0zip (?!.* (\[Content_Types]|word/|META-INF/container))",
    ),
)
_OLE_STREAMS = ("WordDocument", "PowerPoint Document", "Workbook")
_SAMPLE = 1 << 12


def foreign_kind(ending: str, data: bytes = b"") -> Foreign | None:
    """The first kind that has this ending or this content. The general kinds stand last."""
    label = container_label(data) or data[:_SAMPLE].removeprefix(b"\xef\xbb\xbf")
    for kind in _KNOWN:
        if ending[1:] in kind.endings.split() or (kind.sign and re.match(kind.sign, label)):
            return kind
    return None


def container_label(data: bytes) -> bytes:
    """What a zip or OLE file holds: its media type and the names in it, or its main stream."""
    if data.startswith(OLE_SIGNATURE):
        found = (name for name in _OLE_STREAMS if name.encode("utf-16-le") in data)
        return f"\0ole {next(found, '')}".encode()
    if data.startswith(ZIP_SIGNATURE):
        # A damaged one is reported by the reader that its ending names.
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            media_type = archive.open("mimetype").read(_SAMPLE) if "mimetype" in names else b""
            return b" ".join([b"\0zip", media_type.strip(), *map(str.encode, names)])
    return b""
