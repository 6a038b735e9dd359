"""Docling's JSON: slides, scans and whatever else Docling has converted."""

import re
from collections.abc import Iterator
from itertools import accumulate

from textseam._core.errors import InputError
from textseam.io.documents import scripts
from textseam.io.documents.assembly import (
    Piece,
    from_pieces,
    renumber_levels,
    squeeze,
    tidy_lines,
    with_formulas,
)
from textseam.io.documents.docling.tables import Node, form, table
from textseam.io.documents.source import Source
from textseam.io.documents.subtitles.cues import clock
from textseam.io.json_values import load_json
from textseam.text.document import BlockKind, Document

_LEFT_OUT = ("page_header", "page_footer", "document_index", "comment_section")
_LISTS = ("list", "ordered_list")
_HEADINGS = ("title", "section_header", "field_heading")
_LEAD_INS = {"checkbox_selected": "[x] ", "checkbox_unselected": "[ ] "}
_SCRIPTS = {"super": scripts.raised, "sub": scripts.lowered}
_ELEMENTS = re.compile(r"(?:[A-Z][a-z]?)+\b")  # the rest of a chemical formula
_SLIDE = re.compile(r"slide-(\d{1,6})")


def parse(text: str, source: Source) -> Document:
    root = load_json(text, source.name)
    if not isinstance(root, dict) or root.get("schema_name") != "DoclingDocument":
        raise InputError(f"{source.name}: not Docling's JSON; write it with: docling --to json")
    tree = _Tree(root)
    try:
        pieces = list(tree.pieces(root["body"]))
        renumber_levels(pieces)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise InputError(
            f"{source.name}: Docling's JSON with missing or misplaced items; convert it again"
        ) from None
    tree.unreadable.report(source.name)
    return from_pieces(with_formulas(pieces), source.id)


class _Tree:
    def __init__(self, root: Node) -> None:
        self.unreadable = scripts.Unreadable()
        self._root = root
        self._seen: set[str] = set()

    def pieces(self, node: Node) -> Iterator[Piece]:
        label = node.get("label")
        if label in _LEFT_OUT:
            return
        if label in _LISTS:
            yield from _joined("list", self._items(node))
        elif label == "inline":
            yield Piece("paragraph", self._line(node), self._place(node))
        elif "data" in node or "graph" in node or label in ("picture", "chart"):
            yield from self._float(node)
        elif "text" in node:
            yield from self._text(node)
        else:
            yield from self._group(node)

    def _follow(self, links: list[Node]) -> Iterator[Node]:
        """Each item once: a caption is also its table's child, and links could loop."""
        for link in links:
            if (pointer := _pointer(link)) not in self._seen:
                self._seen.add(pointer)
                yield self._item(pointer)

    def _item(self, pointer: str) -> Node:
        _, kind, number = pointer.split("/")
        return dict(self._root[kind][int(number)])

    def _below(self, node: Node, relation: str = "children") -> list[Piece]:
        return [
            piece for item in self._follow(node.get(relation, [])) for piece in self.pieces(item)
        ]

    def _group(self, node: Node) -> list[Piece]:
        """A slide or a sheet starts a section, whether it has a title or not."""
        pieces, name = self._below(node), node.get("name", "")
        slide = _SLIDE.fullmatch(name)
        if not pieces or not (slide or node.get("label") == "sheet" or name.startswith("sheet: ")):
            return pieces
        title = next((piece for piece in pieces if piece.level == 1), None)
        name = f"Slide {int(slide[1]) + 1}" if slide else name.removeprefix("sheet: ")
        heading = title or Piece("heading", name, pieces[0].source, 1)
        return [heading, *(piece for piece in pieces if piece is not title)]

    def _text(self, node: Node) -> Iterator[Piece]:
        label = node["label"]
        piece = Piece("paragraph", self._own_text(node, displayed=True), self._place(node))
        if label in _HEADINGS:
            piece.kind, piece.text = "heading", piece.text or self._inline_child(node)
            piece.level = 1 if label == "title" else 1 + max(int(node.get("level", 1)), 0)
        elif label in ("code", "formula"):
            piece.kind = label
        elif label == "list_item":
            piece.kind, piece.text = "list", f"{_marker(node, 1)} {piece.text}"
        elif piece.text == node["text"] and (later := node.get("prov", [])[1:]):
            piece.turns = tuple(int(part["charspan"][0]) for part in later)
            piece.places = tuple(self._place({"prov": [part]}) for part in later)
        if piece.text.strip():
            yield piece
        yield from self._below(node, "captions") + self._below(node)

    def _own_text(self, node: Node, displayed: bool = False) -> str:
        layer, text = node.get("content_layer", "body"), str(node.get("text") or "")
        if layer not in ("body", "notes"):
            return ""
        if node["label"] == "formula":
            return scripts.formula(text, displayed=displayed) or self.unreadable.mark("formula")
        style = node.get("formatting") or {}
        text = _SCRIPTS.get(style.get("script", ""), str)(text)
        text = scripts.struck(text) if style.get("strikethrough") else text
        if voice := _track(node).get("voice"):
            return f"{voice}: {text}"
        return ("Notes: " if layer == "notes" and text else _LEAD_INS.get(node["label"], "")) + text

    def _line(self, group: Node) -> str:
        """Docling trims the runs of a line, so the spaces between them are inferred."""
        line, last_script = "", None
        for run in self._follow(group.get("children", [])):
            text = self._own_text(run) + self._flat(run)
            script = (run.get("formatting") or {}).get("script")
            is_attached = (
                script in _SCRIPTS
                or text.startswith(tuple(".,;:!?)]"))
                or line.endswith("(")
                or (last_script == "sub" and _ELEMENTS.match(text))
            )
            line, last_script = line + (text if is_attached else f" {text}"), script
        return tidy_lines(line)

    def _flat(self, node: Node) -> str:
        return "".join(f" {squeeze(piece.text)}" for piece in self._below(node))

    def _inline_child(self, node: Node) -> str:
        """A heading or an item of mixed styles has its text in a group below it."""
        first = node.get("children", [])[:1]
        is_inline = first and self._item(_pointer(first[0])).get("label") == "inline"
        return "".join(map(self._line, self._follow(first))) if is_inline else ""

    def _items(self, group: Node) -> list[Piece]:
        lines, number = [], 0
        for item in self._follow(group.get("children", [])):
            if item.get("label") == "list_item":
                number += 1
                if text := squeeze(f"{self._own_text(item)} {self._inline_child(item)}"):
                    lines.append(
                        Piece("list", f"{_marker(item, number)} {text}", self._place(item))
                    )
                nested = self._below(item)
            else:
                nested = list(self.pieces(item))
            for piece in nested:
                lines.append(Piece("list", "  " + piece.text.replace("\n", "\n  "), piece.source))
        return lines

    def _float(self, node: Node) -> list[Piece]:
        """A table, picture or form, between its caption and its notes."""
        captions, notes = self._below(node, "captions"), self._below(node, "footnotes")
        if node.get("content_layer", "body") not in ("body", "notes"):
            return captions + notes
        chart = (node.get("meta") or {}).get("tabular_chart") or {}
        if data := node.get("data") or chart.get("chart_data"):
            text = table(data["table_cells"], self._cell_text)
            body = [Piece("table", text, self._place(node)), *self._below(node)]
        elif "graph" in node:
            body = [Piece("list", form(node["graph"]), self._place(node)), *self._below(node)]
        else:
            body = _joined("paragraph", self._below(node))  # the words in a picture
        return captions + body + notes

    def _cell_text(self, cell: Node) -> str:
        rich = self._below({"children": [cell["ref"]]}) if cell.get("ref") else []
        return " ".join(piece.text for piece in rich) or str(cell["text"] or "")

    def _place(self, node: Node) -> dict[str, str | int]:
        if node.get("label") == "inline" and node.get("children"):
            node = self._item(_pointer(node["children"][0]))
        if track := _track(node):
            start, end = (clock(round(track[key] * 1000)) for key in ("start_time", "end_time"))
            return {"time": start, "end_time": end}
        return {"page": int(node["prov"][0]["page_no"])} if node.get("prov") else {}


def _pointer(link: Node) -> str:
    return str(link.get("$ref") or link["cref"])


def _track(node: Node) -> Node:
    return next((source for source in node.get("source", []) if "start_time" in source), {})


def _marker(item: Node, number: int) -> str:
    marker = str(item.get("marker", ""))
    return marker if re.search(r"\w", marker) else f"{number}." if item.get("enumerated") else "-"


def _joined(kind: BlockKind, pieces: list[Piece]) -> list[Piece]:
    """One piece, in which each of these keeps its place."""
    if not pieces:
        return []
    starts = accumulate(len(piece.text) + 1 for piece in pieces[:-1])
    text, places = "\n".join(p.text for p in pieces), tuple(p.source for p in pieces[1:])
    return [Piece(kind, text, pieces[0].source, turns=tuple(starts), places=places)]
