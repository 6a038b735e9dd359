"""Tell the line breaks that a writer meant from those that only wrap a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise

from textseam.text.document import Span, trim

LIST_MARKER = r"(?:[-*+•◦▪‣–]|\(?(?:\d{1,3}|[a-zA-Z])[.)])"

_LINE = re.compile(r"[^\r\n\u2028\u2029\x85\x0b\x0c]+")
_ONE_BREAK = re.compile(r"[^\S\r\n]*(?:\r\n|\r|\n)[^\S\r\n]*")
_OWN_LINE = re.compile(
    rf"""{LIST_MARKER}\s
    | [>|\#$] | [-=_*]{{3}}                       # quote, table, heading, prompt or rule
    | \[?\d{{1,4}}[-/:]\d\d[-/:]\d\d              # log line
    | \[?(?:ERROR|WARN|INFO|DEBUG|FATAL)\b
    | at\ [\w$<>]+\.[\w$.<>]+\( | File\ "         # stack frame
    | [A-Z][\w-]*(?:\ [\w-]+)?:(?:\s|$)           # field or label
    """,
    re.VERBOSE,
)
_CLOSED = re.compile(r"[.?!:;…。？！।؟][\"'”’)\]_*]*$")
_RUNS_ON = re.compile(r"(?:,|\b(?:an?|and|the|of|to|with|for|from|or|by|that))$")
_WRAP_WIDTHS = range(30, 133)
_RAGGED_EDGE = 0.85  # a line this full, with the next word added, may have been wrapped
_TAIL = 12  # characters that are enough to see how a line ends


def paragraph_lines(text: str, start: int, end: int) -> Iterator[list[Span]]:
    """The lines of each paragraph. Blank lines part paragraphs."""
    lines: list[Span] = []
    for match in _LINE.finditer(text, start, end):
        line = trim(text, *match.span())
        if line.start == line.end:
            continue
        if lines and not _ONE_BREAK.fullmatch(text, lines[-1].end, line.start):
            yield lines
            lines = []
        lines.append(line)
    if lines:
        yield lines


def unwrapped_lines(text: str, start: int, end: int) -> Iterator[Span]:
    """The lines as their writer meant them, with hard-wrapped ones joined."""
    for lines in paragraph_lines(text, start, end):
        run_start = lines[0].start
        wraps = _wraps([text[line.start : line.end] for line in lines])
        for (line, following), is_wrap in zip(pairwise(lines), wraps, strict=True):
            if not is_wrap:
                yield Span(run_start, line.end)
                run_start = following.start
        yield Span(run_start, lines[-1].end)


def _wraps(lines: list[str]) -> list[bool]:
    """For each break between the lines of a paragraph, whether it only wraps."""
    # One long address must not hide the width that the other lines were wrapped at.
    width = max((len(line) for line in lines if " " in line), default=0)
    pairs = list(pairwise(lines))
    possible = [_is_full(line, following, width) for line, following in pairs]
    # Terse notes fill their lines too, but never close a sentence.
    is_prose = any(_CLOSED.search(line[-_TAIL:]) or ". " in line for line in lines)
    certain = [
        full and bool(_RUNS_ON.search(line[-_TAIL:]) or (is_prose and following[0].islower()))
        for full, (line, following) in zip(possible, pairs, strict=True)
    ]
    return possible if is_prose and any(certain) else certain


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word would have overrun this line."""
    if width not in _WRAP_WIDTHS or _OWN_LINE.match(following):
        return False
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > _RAGGED_EDGE * width
