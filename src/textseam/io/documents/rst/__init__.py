"""reStructuredText, kept as it is written. Its blocks show in its indentation alone."""

import re
from collections.abc import Iterator
from dataclasses import replace

from textseam._core.observer import current_observer
from textseam.io.documents.assembly import LINE_END, from_source, line_starts
from textseam.io.documents.rst.names import Anchors, title_of
from textseam.io.documents.source import Source
from textseam.text.document import Block, BlockKind, Document

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_ITEM = re.compile(r"(?:[-*+•]|\(?(?:\d+|#|[a-zA-Z]|[ivx]+)[.)])(?:\s|$)")
GRID_BORDER = re.compile(r"\+[-=+]+\+")
COLUMN_BORDER = re.compile(r"=+(?: +=+)+")
DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::")
_TARGET = re.compile(r"\s*\.\. _(?!_:)(?:`([^`]+)`|([^`:]+)):(\s.*)?")
DIRECTIVE_KINDS: dict[str, BlockKind] = {
    "code": "code",
    "code-block": "code",
    "sourcecode": "code",
    "doctest": "code",
    "parsed-literal": "code",
    "math": "formula",
    "table": "table",
    "csv-table": "table",
    "list-table": "table",
    "toctree": "list",
}


def parse(text: str, source: Source) -> Document:
    lines = [line.rstrip() for line in LINE_END.split(text)]
    starts = [*line_starts(text), len(text)]
    blocks = (
        replace(block, start=starts[block.start], end=starts[block.end])
        for block in _joined(lines, _blocks(lines, source))
    )
    return from_source(text, blocks, source)


def _blocks(lines: list[str], source: Source) -> Iterator[Block]:
    """Blocks whose start and end count lines."""
    levels: dict[str, int] = {}
    anchors, index = Anchors(), 0
    while index < len(lines):
        if not lines[index]:
            index += 1
            continue
        if lines[index].startswith((".. include::", ".. literalinclude::")):
            current_observer().warn(
                f"{source.name}, line {index + 1}: includes are not followed; "
                "name the included file too"
            )
        block = _heading(lines, index, levels, anchors) or _body(lines, index)
        yield block if block.kind in ("heading", "code") else _labelled(lines, block, anchors)
        index = block.end


def _heading(
    lines: list[str], index: int, levels: dict[str, int], anchors: Anchors
) -> Block | None:
    first, second, third = [*lines[index : index + 3], "", ""][:3]
    if first == third and _is_underlined(second.strip(), third):
        style, title, count = first[:2], second, 3
    elif not first[0].isspace() and _is_underlined(first, second):
        style, title, count = second[0], first, 2
    else:
        return None
    level = levels.setdefault(style, len(levels) + 1)
    return Block("heading", index, index + count, level, title_of(title), anchors.of_title(title))


def _labelled(lines: list[str], block: Block, anchors: Anchors) -> Block:
    """Every target takes an anchor from later titles, even one that leads to another page."""
    anchors.reserve("\n".join(lines[block.start : block.end]))
    for line in lines[block.start : block.end]:
        if target := _TARGET.fullmatch(line):
            anchor = anchors.of_name(target[1] or target[2])
            if block.end - block.start == 1 and not target[3]:
                return replace(block, anchor=anchor)
    return block


def _is_underlined(title: str, rule: str) -> bool:
    is_title = any(map(str.isalnum, title))
    return is_title and bool(_ADORNMENT.fullmatch(rule)) and len(rule) >= min(4, len(title))


def _body(lines: list[str], index: int) -> Block:
    line = lines[index]
    if line.startswith(".. "):
        name = directive[1] if (directive := DIRECTIVE.match(line)) else ""
        return Block(DIRECTIVE_KINDS.get(name, "paragraph"), index, _indent_end(lines, index))
    if _ITEM.match(line):
        return Block("list", index, _indent_end(lines, index))
    if line[0].isspace():
        kind: BlockKind = "list" if _ITEM.match(line.lstrip()) else "quote"
        return Block(kind, index, _indent_end(lines, index))
    if COLUMN_BORDER.fullmatch(line):
        return Block("table", index, _table_end(lines, index))
    end = _paragraph_end(lines, index)
    if GRID_BORDER.fullmatch(line):
        return Block("table", index, end)
    return Block("code" if line.startswith(">>>") else "paragraph", index, end)


def _indent_end(lines: list[str], first: int) -> int:
    """One past the last of the indented lines that follow."""
    end = first + 1
    for index in range(first + 1, len(lines)):
        if lines[index][:1].strip():
            break
        end = index + 1 if lines[index] else end
    return end


def _paragraph_end(lines: list[str], first: int) -> int:
    return next((index for index in range(first, len(lines)) if not lines[index]), len(lines))


def _table_end(lines: list[str], first: int) -> int:
    """A simple table may hold blank lines. It ends at a border that a blank line follows."""
    end = _paragraph_end(lines, first)
    for index in range(first + 1, len(lines)):
        if COLUMN_BORDER.fullmatch(lines[index]):
            return _paragraph_end(lines, index)
    return end


def _joined(lines: list[str], blocks: Iterator[Block]) -> list[Block]:
    """Join items into lists, and labels to what they name."""
    joined: list[Block] = []
    for block in blocks:
        if not joined:
            joined.append(block)
            continue
        last = joined[-1]
        if block.kind in ("quote", "list") and _is_literal(lines, last, block):
            joined.append(replace(block, kind="code"))
        elif last.anchor and _TARGET.fullmatch(lines[last.end - 1]):
            joined[-1] = replace(block, start=last.start, anchor=last.anchor)
        elif last.kind == block.kind == "list":
            joined[-1] = replace(last, end=block.end)
        else:
            joined.append(block)
    return joined


def _is_literal(lines: list[str], last: Block, block: Block) -> bool:
    return lines[last.end - 1].endswith("::") and lines[block.start][0].isspace()
