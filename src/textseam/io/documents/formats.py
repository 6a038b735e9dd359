"""Which reader reads what. Each is imported when it is first needed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io import sources
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from textseam.io.documents import plain
from textseam.io.documents.foreign import container_label, foreign_kind
from textseam.io.documents.source import Source, TooComplexError
from textseam.text.document import Document

ENDINGS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdx", ".qmd", ".rmd"),
    "html": (".html", ".htm", ".xhtml"),
    "latex": (".tex", ".latex", ".ltx"),
    "rst": (".rst", ".rest"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm"),
    "epub": (".epub",),
    "docling": (),  # its files end in .json, like many others
    "vtt": (".vtt",),
    "srt": (".srt",),
    "jsonl": (".jsonl", ".ndjson"),
}
FORMATS = tuple(ENDINGS)
TEXT_FORMATS = ("text", "markdown", "html", "latex", "rst", "vtt", "srt")

BY_ENDING = {ending: format for format, endings in ENDINGS.items() for ending in endings}
_SAMPLE = 1 << 14
_READERS = {"vtt": "subtitles", "srt": "subtitles"}  # the others are named after their format
_SIGNS = {
    "vtt": r"\A\s*WEBVTT\b",
    "srt": r"\A\s*(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *--> *\d",
    "docling": r'(?s)\A\s*\{.*"(?:schema_name":\s*"DoclingDocument|self_ref":\s*"#/body)"',
    "jsonl": r'\A\s*\{\s*"',
    "html": r"(?i)\A\s*(?:<\?xml[^<>]*>\s*)?<(?:!doctype html|html|head|body|h1|p|article)\b",
    "latex": r"^\\(?:documentclass|begin\{document\}|(?:chapter|section)\*?\{)",
    "markdown": r"^(?:#{1,6} \S|```)|\A[\r\n]*(---|\+\+\+)\r?\n[\w-]+ ?[:=](?s:.*?)^\1\s*$",
    "rst": r"^\.\. (?:[\w-]+::|_[^:\n]+:)",
}


def format_by_ending(source: sources.Source) -> str | None:
    return BY_ENDING.get(sources.ending_of(source))


def format_in_folder(name: str) -> str | None:
    """By its ending, but that a JSON file is looked into."""
    if sources.ending_of(name) != ".json" or not sources.is_on_disk(name):
        return format_by_ending(name)
    with suppress(OSError), Path(name).open("rb") as file:
        if _text_format(_head(file.read(_SAMPLE))) == "docling":
            return "docling"
    return None


def format_by_name(name: str, choices: tuple[str, ...] = FORMATS) -> str:
    """The format with this name, or with this ending, as in "md"."""
    format = BY_ENDING.get(f".{name.lower()}", name.lower())
    if format not in choices:
        raise InputError(f"unknown format {name!r}; choose from {', '.join(choices)}")
    return format


def read_as(format: str | None, data: bytes, source: Source) -> Iterator[Document]:
    """The documents in a file. Without a format, its text decides."""
    if format in ("pdf", "docx", "epub"):
        yield replace(_reader(format).read(data, source), format=format)
        return
    text = source.decode(data)
    is_json = format is None and source.name.lower().endswith(".json")
    format = format or _text_format(text)
    if is_json and format not in ("docling", "jsonl"):
        current_observer().warn(
            f"{source.name}: neither Docling's JSON nor JSON Lines; save it as JSONL with a "
            "'text' field (read as it is, with its markup)"
        )
    if format == "jsonl":
        yield from _reader(format).parse_rows(text, source)
    else:
        yield parse_as(format, text, source)


def format_of(data: bytes, file: sources.Source) -> str | None:
    """By the ending or the first bytes. A format that we know and don't read is refused."""
    name, own, head = sources.source_name(file), format_by_ending(file), _head(data)
    seen = _text_format(head)
    if own == "text" and seen in ("vtt", "srt"):
        current_observer().warn(
            f"{name}: looks like subtitles; for the words alone, give {argument('format')} {seen}"
        )
    if own == "jsonl" or (own and head.lstrip().startswith("<")):
        return own
    foreign = foreign_kind(sources.ending_of(file), data)
    is_page = re.match(r"(?is)\s*(?:<[?!][^>]*>\s*)*<html", head)
    if foreign is None or is_page or (foreign.is_legible and own):
        return own or _binary_format(data)
    if (binary := _binary_format(data)) and foreign_kind("", data) is None:
        return binary  # such as a DOCX file named .doc
    if not foreign.is_legible:
        raise InputError(foreign.message(file))
    current_observer().warn(f"{foreign.message(file)} (read as it is, with its markup)")
    return None


def _reader(format: str) -> Any:
    return import_module(f"{__package__}.{_READERS.get(format, format)}")


def _head(data: bytes) -> str:
    return data[:_SAMPLE].decode("utf-8-sig", "replace")


def parse_as(format: str, text: str, source: Source) -> Document:
    if format == "text":
        return replace(plain.parse(text, source), format=format)
    try:
        document: Document = _reader(format).parse(text, source)
    except TooComplexError as error:
        current_observer().warn(f"{error} (read as plain text)")
        return parse_as("text", text, source)
    return replace(document, format=format)


def looks_like_markdown(text: str) -> bool:
    return bool(re.search(_SIGNS["markdown"], text[:_SAMPLE], re.MULTILINE))


def _binary_format(data: bytes) -> str | None:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if b" META-INF/container.xml" in container_label(data):
        return "epub"
    return "docx" if data.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)) else None


def _text_format(text: str) -> str:
    sample = text[:_SAMPLE]
    found = (format for format, sign in _SIGNS.items() if re.search(sign, sample, re.MULTILINE))
    return next(found, "text")
