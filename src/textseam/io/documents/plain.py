"""Plain text: paragraphs, lists, and the headings that leave no doubt."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from textseam.io.documents.assembly import from_source, squeeze
from textseam.io.documents.source import Source
from textseam.text.document import Block, Document, Span
from textseam.text.lines import LIST_MARKER, paragraph_lines, unwrapped_lines

_MAX_TITLE = 100
_MAX_ITEM = 300  # a longer numbered item is a clause that can stand alone
_RULE = re.compile(r"([=\-~^*#+_])\1{2,}")
_DIVISIONS = {"volume": 0, "book": 1, "part": 2, "chapter": 3, "appendix": 3, "section": 4}
_DIVISION = re.compile(
    rf"""(?=[A-Z])(?i:({"|".join(_DIVISIONS)}))\s+
    (?:\d+(?:\.\d+)*|[IVXLC]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten))
    (?:[.:]?|[.:]?\s+(?:[-–—]\s+)?[^\sa-z].*)""",
    re.VERBOSE,
)
_HASHED = re.compile(r"(#{1,6}) +(\S.*)")
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)(?:\.|(?<=\.\d)|(?<=\.\d\d))\s+[A-Z].*[^.,;:!]")
_ITEM = re.compile(rf"{LIST_MARKER}\s")
_SENTENCE_END = re.compile(r"[.?!…。？！।؟][\"'”’)\]]{0,3}$")
_INNER_STOP = re.compile(r"[^\W\d]{3}[.?!।؟][\"'”’)]?\s+[^\sa-z]|[。？！]\w")


def parse(text: str, source: Source) -> Document:
    groups = list(paragraph_lines(text, 0, len(text)))
    ranks: dict[str, int] = {}
    blocks: list[Block] = []
    for index, lines in enumerate(groups):
        if _is_numbered_heading(text, groups, index):
            blocks.append(_numbered_heading(text, lines[0], ranks))
        else:
            blocks.extend(_blocks(text, lines, ranks))
    return from_source(text, _with_lists(text, _with_levels(blocks)), source)


def _blocks(text: str, lines: list[Span], ranks: dict[str, int]) -> Iterator[Block]:
    """The headings and paragraphs in a run of lines with no blank one."""
    body = index = 0
    while index < len(lines):
        # Amid a paragraph, "Chapter 5" is only where a line happened to wrap.
        may_start = index == body or _ends_sentence(text, lines[index - 1])
        found = _heading(text, lines, index, ranks) if may_start else None
        if found is None:
            index += 1
            continue
        yield from _paragraphs(text, lines[body:index])
        yield found[0]
        body = index = index + found[1]
    yield from _paragraphs(text, lines[body:])


def _heading(
    text: str, lines: list[Span], index: int, ranks: dict[str, int]
) -> tuple[Block, int] | None:
    """The heading that starts on this line, and how many lines it takes."""
    start, end = lines[index]
    if end - start > _MAX_TITLE:
        return None
    first, second, third = [*(text[a:b] for a, b in lines[index : index + 3]), "", ""][:3]
    if _RULE.fullmatch(first) and third == first and _is_underlined(second, third):
        style, title, count = first[0] * 2, second, 3
    elif _is_underlined(first, second):
        style, title, count = second[0], first, 2
    elif (division := _DIVISION.fullmatch(first)) and _stands_apart(first, second):
        rank = _DIVISIONS[division[1].lower()]
        return Block("heading", start, end, rank, squeeze(first)), 1
    elif len(lines) == 1 and (hashed := _HASHED.fullmatch(first)):
        style, title, count = hashed[1] + " ", hashed[2], 1
    else:
        return None
    end = lines[index + count - 1].end
    return Block("heading", start, end, _rank(style, ranks), squeeze(title)), count


def _is_underlined(title: str, rule: str) -> bool:
    return (
        bool(_RULE.fullmatch(rule))
        and len(title) <= min(_MAX_TITLE, len(rule) + 3)
        and any(map(str.isalnum, title))
        and not title.endswith((".", ","))
    )


def _stands_apart(title: str, following: str) -> bool:
    """Whether a line is neither the start of a sentence nor an entry in a table of contents."""
    if following[:1].islower() or _DIVISION.fullmatch(following):
        return False
    return title.isupper() or len(title.split()) == 2 or not title.endswith((".", ",", ";"))


def _is_numbered_heading(text: str, groups: list[list[Span]], index: int) -> bool:
    """Whether this is a lone line such as "2.1 Scope", and no item in a loose list."""
    depth = _numbering_depth(text, groups[index])
    if not depth or index + 1 == len(groups):
        return False
    after = groups[index + 1]
    if _numbering_depth(text, after) > depth:
        return True
    before = groups[index - 1] if index else after
    neighbours = (lines[0].start for lines in (before, after))
    return depth > 1 or not any(_ITEM.match(text, start) for start in neighbours)


def _numbering_depth(text: str, lines: list[Span]) -> int:
    start, end = lines[0]
    if len(lines) > 1 or end - start > _MAX_TITLE:
        return 0
    match = _NUMBERED.fullmatch(text, start, end)
    return match[1].count(".") + 1 if match else 0


def _numbered_heading(text: str, line: Span, ranks: dict[str, int]) -> Block:
    rank = _rank(str(_numbering_depth(text, [line])), ranks)
    return Block("heading", *line, rank, squeeze(text[line.start : line.end]))


def _rank(style: str, ranks: dict[str, int]) -> int:
    """Styles rank in the order of their first use, below the named divisions."""
    return ranks.setdefault(style, len(_DIVISIONS) + len(ranks))


def _with_levels(blocks: list[Block]) -> Iterator[Block]:
    ranks = sorted({block.level for block in blocks if block.kind == "heading"})
    for block in blocks:
        is_heading = block.kind == "heading"
        yield replace(block, level=ranks.index(block.level) + 1) if is_heading else block


def _paragraphs(text: str, lines: list[Span]) -> Iterator[Block]:
    """One paragraph, unless the lines are paragraphs themselves or indents mark them."""
    if not lines:
        return
    start, end = lines[0].start, lines[-1].end
    for cut in sorted({*_indented_starts(text, lines), *_line_paragraph_starts(text, lines)}):
        yield Block("paragraph", start, cut)
        start = cut
    yield Block("paragraph", start, end)


def _indented_starts(text: str, lines: list[Span]) -> Iterator[int]:
    """Lines that follow a full stop and are indented more than both their neighbours."""
    gaps = (text[above.end : line.start] for above, line in pairwise(lines))
    indents = [0, *(len(gap) - len(gap.rstrip(" \t\u3000")) for gap in gaps)]
    for index in range(2, len(lines) - 1):
        is_indented = indents[index] > max(indents[index - 1], indents[index + 1])
        if is_indented and _ends_sentence(text, lines[index - 1]):
            yield lines[index].start


def _line_paragraph_starts(text: str, lines: list[Span]) -> list[int]:
    """Lines are paragraphs if most hold several sentences. A transcript's lines do not."""
    if len(lines) == 1:
        return []
    runs = list(unwrapped_lines(text, lines[0].start, lines[-1].end))
    closed = [run for run in runs if _ends_sentence(text, run)]
    if 2 * sum(bool(_INNER_STOP.search(text, *run)) for run in closed) <= len(closed):
        return []
    return [run.start for above, run in pairwise(runs) if _ends_sentence(text, above)]


def _ends_sentence(text: str, line: Span) -> bool:
    return bool(_SENTENCE_END.search(text, max(line.start, line.end - 4), line.end))


def _with_lists(text: str, blocks: Iterator[Block]) -> list[Block]:
    """Join neighbouring items into one list."""
    joined: list[Block] = []
    for block in blocks:
        if block.kind != "paragraph" or not _is_list(text, block):
            joined.append(block)
        elif joined and joined[-1].kind == "list":
            joined[-1] = replace(joined[-1], end=block.end)
        else:
            joined.append(replace(block, kind="list"))
    return joined


def _is_list(text: str, block: Block) -> bool:
    if not _ITEM.match(text, block.start):
        return False
    lines = text[block.start : block.end].splitlines()
    items = sum(bool(_ITEM.match(line.lstrip())) for line in lines)
    return block.end - block.start <= _MAX_ITEM * items
