"""The text of a paragraph, as its runs show it."""

import re
from collections.abc import Iterable, Iterator

from textseam.io.documents.assembly import squeeze
from textseam.io.documents.docx import objects
from textseam.io.documents.docx.equations import Equation
from textseam.io.documents.docx.package import Element, attribute, is_on, is_unseen, local_name
from textseam.io.documents.docx.styles import Styles
from textseam.io.documents.emphasis import EMPHASES
from textseam.io.documents.scripts import (
    Marks,
    Unreadable,
    formula,
    lowered,
    marked,
    raised,
    struck,
)
from textseam.io.documents.symbols import as_shown

_SPACES = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n"}
_NOTES = ("footnoteReference", "endnoteReference")
_DRAWINGS = ("drawing", "pict", "object")
_SCRIPTS = {"superscript": raised, "subscript": lowered}
_FIXED_WIDTH = re.compile(r"courier|consol|menlo|monaco|mono(?!type)", re.IGNORECASE)
_MIN_SHIFT = 4  # half points; less only evens out a line

Shown = Iterator[tuple[str, Marks]]


class Runs:
    def __init__(self, styles: Styles, note_parts: Iterable[Element]) -> None:
        self.unreadable = Unreadable()
        self._styles = styles
        self._equation = Equation(self._plain_text)
        self._notes = {
            (f"{local_name(note)}Reference", attribute(note, "id")): note
            for part in note_parts
            for note in part.iter("{*}footnote", "{*}endnote")
        }

    def text_of(self, paragraph: Element, *, inline: bool = False) -> str:
        """Notes stand in brackets where they are first called, and text boxes on their own lines.

        `inline` is for a cell or a note, where no formula is displayed.
        """
        if local_name(paragraph) == "altChunk":
            return self.unreadable.mark("embedded document")
        return self.unreadable.glyphs(marked(self._shown(paragraph, inline))).strip("\n")

    def _shown(self, element: Element, inline: bool) -> Shown:
        name = local_name(element)
        if is_unseen(element):
            return
        if name == "r":
            yield from self._run(element, inline)
        elif name == "oMath":
            yield self._formula(element, inline), ()
        elif name == "fldSimple" and element.find(".//{*}t") is None:
            yield objects.field_text(attribute(element, "instr"), self.unreadable), ()
        else:
            yield "\n" * (name == "p"), ()
            for part in element:
                yield from self._shown(part, inline)

    def _run(self, run: Element, inline: bool) -> Shown:
        properties = self._styles.of_run(run)
        values = {name: attribute(found, "val") for name, found in properties.items()}
        if is_on(values.get("vanish")):
            return
        font = attribute(properties["rFonts"], "ascii") if "rFonts" in properties else ""
        marks = _marks(values) or (() if inline else _emphasis(values, font))
        for part in run:
            yield from self._part_of_run(part, font, marks, inline)

    def _part_of_run(self, part: Element, font: str, marks: Marks, inline: bool) -> Shown:
        name = local_name(part)
        if (text := self._characters(part, font)) is not None:
            yield text, marks
        elif name in _SPACES:
            yield _SPACES[name], ()
        elif name in _NOTES:
            yield self._note(name, attribute(part, "id")), ()
        elif name in _DRAWINGS and part.find(".//{*}txbxContent") is None:
            yield objects.drawing_text(part, self.unreadable), ()
        elif name in ("txbxContent", "r"):
            yield from self._shown(part, inline)
            yield "\n" * (name != "r"), ()
        elif not is_unseen(part):
            for inner in part:
                yield from self._part_of_run(inner, font, marks, inline)

    def _characters(self, part: Element, font: str) -> str | None:
        match local_name(part):
            case "t":
                return as_shown(part.text or "", font)
            case "noBreakHyphen":
                return "-"
            case "sym" | "symEx":
                return objects.symbol_text(part)
            case "instrText":
                return objects.field_text(part.text or "", self.unreadable)
            case "checkBox":
                return objects.check_box_text(part)
        return None

    def _note(self, kind: str, id: str) -> str:
        notes, self._notes = self._notes, {}  # a note calls no other
        note = notes.pop((kind, id), None)
        text = "" if note is None else squeeze(marked(self._shown(note, inline=True)))
        self._notes = notes
        return f" ({text})" if text else ""

    def _formula(self, math: Element, inline: bool) -> str:
        parent = math.getparent()
        assert parent is not None
        in_display = local_name(parent) == "oMathPara"
        is_alone = all(part is math or local_name(part) == "pPr" for part in parent)
        if inline or not (in_display or (is_alone and local_name(parent) == "p")):
            return formula(self._equation.latex(math)) + " " * in_display
        return formula(self._equation.latex(math), displayed=True) + "\n"

    def _plain_text(self, run: Element) -> str:
        return self.unreadable.glyphs("".join(text for text, _ in self._run(run, inline=True)))


def _emphasis(values: dict[str, str], font: str) -> Marks:
    kinds = {
        "code": _FIXED_WIDTH.search(font),
        "em": is_on(values.get("i")),
        "strong": is_on(values.get("b")),
    }
    return tuple(EMPHASES[kind] for kind, is_set in kinds.items() if is_set)[:1]


def _marks(values: dict[str, str]) -> Marks:
    is_struck = is_on(values.get("strike")) or is_on(values.get("dstrike"))
    script = _SCRIPTS.get(values.get("vertAlign", ""))
    shift = re.fullmatch(r"(-?)(\d{1,4})", values.get("position", ""))
    if not script and shift and int(shift[2]) >= _MIN_SHIFT:
        script = lowered if shift[1] else raised
    return (struck,) * is_struck + ((script,) if script else ())
