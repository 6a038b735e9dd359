"""The XML parts of a Word file."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from textseam._core.errors import InputError
from textseam.io.archives import OLE_SIGNATURE, check_archive

Element = etree._Element

# Fallback repeats a text box for older programs.
_UNSEEN = frozenset(["del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"])
_DELETIONS = {"tr": "trPr/del", "tc": "tcPr/cellDel"}


class Package:
    def __init__(self, data: bytes, name: str) -> None:
        if data.startswith(OLE_SIGNATURE) and "WordDocument".encode("utf-16-le") in data:
            raise InputError(f"{name}: in Word's old .doc format; save it as .docx")
        check_archive(data, name)
        self._archive, self._name = zipfile.ZipFile(io.BytesIO(data)), name

    def body(self) -> Element:
        """Some editors call the main part document2.xml, so its name is looked up."""
        links = self.part("_rels/.rels")
        names = (
            link.get("Target", "").lstrip("/")
            for link in links
            if link.get("Type", "").endswith("/officeDocument")
        )
        body = self.part(next(names, "word/document.xml")).find("{*}body")
        if body is None:
            raise InputError(f"{self._name}: not a Word document; unpack it, or save it as .docx")
        return body

    def part(self, name: str) -> Element:
        """The root of a part, or an empty element if there is none."""
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            return etree.fromstring(self._archive.read(name), parser)
        except KeyError:
            return etree.Element("missing")
        except (etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error, *_READ_ERRORS):
            raise InputError(
                f"{self._name}, part {name}: damaged or nested too deeply; save it again in Word"
            ) from None


_READ_ERRORS = (EOFError, OSError, ValueError, NotImplementedError)


def local_name(element: Element) -> str:
    """Strict and transitional files differ in their namespaces alone."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    return element.get(str(element.tag).removesuffix(local_name(element)) + name, "")


def child(element: Element, path: str) -> Element | None:
    return element.find("/".join("{*}" + step for step in path.split("/")))


def setting(element: Element, path: str) -> str | None:
    """The value of a property such as "pPr/pStyle", if it is set."""
    found = child(element, path)
    return None if found is None else attribute(found, "val")


def is_on(value: str | None) -> bool:
    """A switch that is there with no value is on."""
    return value not in (None, "0", "false", "off")


def number(value: str | None, default: int = 0) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default


def is_unseen(element: Element) -> bool:
    name = local_name(element)
    return name in _UNSEEN or (name in _DELETIONS and child(element, _DELETIONS[name]) is not None)


def find_visible(root: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names, through content controls and the like."""
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if element is not root and (is_unseen(element) or local_name(element) in names):
            walk.skip_subtree()
            if not is_unseen(element):
                yield element
