"""The XML parts of a Word file."""

import io
import zipfile
import zlib

from lxml import etree

from textseam._core.errors import InputError
from textseam.io.archives import OLE_SIGNATURE, check_archive

Element = etree._Element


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


def number(value: str | None, default: int = 0) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default
