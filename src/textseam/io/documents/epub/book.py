"""The archive of an EPUB book: its parts, their order, and its table of contents."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from textseam._core.errors import InputError
from textseam.io.archives import check_archive
from textseam.io.documents.assembly import squeeze
from textseam.io.html import Element


class Entry(NamedTuple):
    """A line of the table of contents."""

    title: str
    depth: int


class Book:
    def __init__(self, data: bytes, name: str) -> None:
        check_archive(data, name)
        self._archive, self._name = zipfile.ZipFile(io.BytesIO(data)), name
        self._members = {member.casefold(): member for member in self._archive.namelist()}
        roots = self._xml("META-INF/container.xml").iter("{*}rootfile")
        self._path = next((root.get("full-path", "") for root in roots), "")
        self._package = self._xml(self._path)
        self._items = {item.get("id"): item for item in self._package.iter("{*}item")}

    def has(self, part: str) -> bool:
        return part.casefold() in self._members

    def part(self, part: str) -> bytes:
        member = part if part in self._archive.NameToInfo else self._members[part.casefold()]
        try:
            return self._archive.read(member)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
            raise InputError(f"{self._name}, part {part}: damaged; get the book again") from None

    def css(self, page: str, links: list[str]) -> str:
        """The style sheets that a page links to. What is read of them is in ASCII."""
        sheets = dict.fromkeys(_resolved(link, page) for link in links)
        return "\n".join(
            self.part(sheet).decode(errors="ignore") for sheet in sheets if self.has(sheet)
        )

    def spine(self) -> dict[str, bool]:
        """The parts in reading order, and whether each is a page of text."""
        parts = {}
        for reference in self._package.iter("{*}itemref"):
            item = self._items.get(name := reference.get("idref", ""), reference)
            part = _resolved(item.get("href", name), self._path)
            parts[part] = not item.get("media-type", "").startswith("image/")
        if not parts:
            raise InputError(f"{self._name}: not an EPUB book, as it lists no pages; get it again")
        # Fonts are often scrambled in books that are free to read.
        locked = self._xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if any(_resolved(cipher.get("URI", ""), "") in parts for cipher in locked):
            raise InputError(f"{self._name}: locked by DRM; ask its publisher for a copy without")
        return parts

    def contents(self) -> dict[str, list[Entry]]:
        """By part. EPUB 3 has a navigation page, and EPUB 2 an NCX file."""
        entries: dict[str, list[Entry]] = {}
        for item in self._items.values():
            is_navigation = "nav" in item.get("properties", "").split()
            if not entries and (is_navigation or "dtbncx" in item.get("media-type", "")):
                path = _resolved(item.get("href", ""), self._path)
                for target, entry in _entries(self._xml(path)):
                    entries.setdefault(_resolved(target, path), []).append(entry)
        return entries

    def metadata(self) -> dict[str, str]:
        titles, authors = (
            [_text(field) for field in self._package.iterfind(f"{{*}}metadata//{{*}}{name}")]
            for name in ("title", "creator")
        )
        fields = {"title": "".join(titles[:1]), "author": "; ".join(authors)}
        return {name: value for name, value in fields.items() if value}

    def _xml(self, part: str) -> Element:
        """An empty element, if the part is missing or beyond repair."""
        data = self.part(part).strip() if self.has(part) else b""
        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
        root = etree.fromstring(data or b"<missing/>", parser)
        return etree.Element("missing") if root is None else root


def _entries(root: Element) -> Iterator[tuple[str, Entry]]:
    for link in root.iterfind(".//{*}navPoint/{*}content"):
        if (label := link.find("../{*}navLabel")) is not None:
            depth = len(list(link.iterancestors("{*}navPoint")))
            yield link.get("src", ""), Entry(_text(label), depth)
    if (navigation := root.find(".//{*}nav")) is not None:
        for link in navigation.iterfind(".//{*}li//{*}a"):
            yield link.get("href", ""), Entry(_text(link), len(list(link.iterancestors("{*}li"))))


def _text(element: Element) -> str:
    return squeeze("".join(element.itertext()))


def _resolved(link: str, base: str) -> str:
    path = posixpath.join(posixpath.dirname(base), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")
