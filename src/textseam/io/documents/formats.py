"""Which reader reads what. Each is imported when it is first needed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io import sources
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from textseam.io.documents import plain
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
    "jsonl": r'\A\s*\{\s*"',
    "html": r"(?i)\A\s*(?:<\?xml[^<>]*>\s*)?<(?:!doctype html|html|head|body|h1|p|article)\b",
    "latex": r"^\\(?:documentclass|begin\{document\}|(?:chapter|section)\*?\{)",
    "markdown": r"^(?:#{1,6} \S|```)",
    "rst": r"^\.\. (?:[\w-]+::|_[^:\n]+:)",
}


def format_by_ending(source: sources.Source) -> str | None:
    return BY_ENDING.get(sources.ending_of(source))


def format_by_name(name: str, choices: tuple[str, ...] = FORMATS) -> str:
    """The format with this name, or with this ending, as in "md"."""
    format = BY_ENDING.get(f".{name.lower()}", name.lower())
    if format not in choices:
        raise InputError(f"unknown format {name!r}; choose from {', '.join(choices)}")
    return format


def read_as(format: str | None, data: bytes, source: Source) -> Iterator[Document]:
    """The documents in a file. Without a format, its content decides."""
    format = format or _binary_format(data)
    if format in ("pdf", "docx"):
        yield replace(import_module(f"{__package__}.{format}").read(data, source), format=format)
        return
    text = source.decode(data)
    format = format or _text_format(text)
    if format == "jsonl":
        yield from import_module(f"{__package__}.jsonl").parse_rows(text, source)
    else:
        yield parse_as(format, text, source)


def parse_as(format: str, text: str, source: Source) -> Document:
    if format == "text":
        return replace(plain.parse(text, source), format=format)
    try:
        document: Document = import_module(f"{__package__}.{_READERS.get(format, format)}").parse(
            text, source
        )
    except TooComplexError as error:
        current_observer().warn(f"{error} (read as plain text)")
        return parse_as("text", text, source)
    return replace(document, format=format)


def looks_like_markdown(text: str) -> bool:
    return bool(re.search(_SIGNS["markdown"], text[:_SAMPLE], re.MULTILINE))


def _binary_format(data: bytes) -> str | None:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    return "docx" if data.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)) else None


def _text_format(text: str) -> str:
    sample = text[:_SAMPLE]
    found = (format for format, sign in _SIGNS.items() if re.search(sign, sample, re.MULTILINE))
    return next(found, "text")
