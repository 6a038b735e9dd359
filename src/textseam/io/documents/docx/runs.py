"""The text of a paragraph or table, with tracked changes accepted."""

from collections.abc import Iterator

from lxml import etree

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.docx.package import Element, attribute, child, local_name, setting

# Fallback repeats a text box for older programs.
_UNSEEN = frozenset(["del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"])
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FORMULA_SIGNS = {"sup": "^", "sub": "_", "den": "/"}
_NOTES = ("footnoteReference", "endnoteReference")

Notes = dict[tuple[str, str], str]


def find_visible(root: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names, through content controls and the like."""
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if element is not root and (_is_unseen(element) or local_name(element) in names):
            walk.skip_subtree()
            if not _is_unseen(element):
                yield element


def _is_unseen(element: Element) -> bool:
    name = local_name(element)
    if name == "r":
        return setting(element, "rPr/vanish") not in (None, "0", "false", "off")
    return name in _UNSEEN or (name == "tr" and child(element, "trPr/del") is not None)


def read_notes(root: Element) -> Notes:
    return {
        (f"{local_name(note)}Reference", attribute(note, "id")): squeeze(text_of(note, {}))
        for note in root.iter("{*}footnote", "{*}endnote")
    }


def text_of(root: Element, notes: Notes) -> str:
    """Notes stand in brackets where they are first called, and text boxes on their own lines."""
    texts = []
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        name = local_name(element)
        if _is_unseen(element):
            walk.skip_subtree()
        elif name == "t":
            texts.append(element.text or "")
        elif name in _NOTES and (note := notes.pop((name, attribute(element, "id")), "")):
            texts.append(f" ({note})")
        elif name == "p" and element is not root:
            texts.append("\n")
        elif name in _FORMULA_SIGNS and len(element):
            texts.append(_FORMULA_SIGNS[name])
        else:
            texts.append(_CHARACTERS.get(name, ""))
    return "".join(texts)


def table_text(table: Element, notes: Notes) -> str:
    rows = (
        [squeeze(text_of(cell, notes)) for cell in find_visible(row, "tc")]
        for row in find_visible(table, "tr")
    )
    return "\n".join(" | ".join(cells) for cells in rows if any(cells))
