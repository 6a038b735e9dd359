"""What a message's own marks set apart: code, and all that its writer did not write."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from textseam.text.mail import ATTRIBUTION, HEADER_BLOCK, unquoted


class Marked(Enum):
    CODE = auto()
    FOREIGN = auto()  # a quotation, a mail's header, a signature, a template's comment or a picture


_LONGEST_SIGNATURE = 25  # lines
_TO_CLOSE = r"(?s:.*?)(?:{}|\Z)"
_CODE = "|".join(
    [
        r"^[ \t]*```[^`\n]*$" + _TO_CLOSE.format(r"```"),
        r"^[ \t]*~~~" + _TO_CLOSE.format(r"^[ \t]*~~~"),
        r"\{code(?::[^}\n]*)?\}" + _TO_CLOSE.format(r"\{code\}"),
        r"\{noformat\}" + _TO_CLOSE.format(r"\{noformat\}"),
        r"\[code\]" + _TO_CLOSE.format(r"\[/code\]"),
    ]
)
_PICTURE = r"![^!\n]{1,200}\.\w{3,4}(?:\|[^!\n]*)?!|!\[[^]\n]*\]\([^)\n]*\)|<img [^>\n]*>"
_FOREIGN = "|".join(
    [
        r"^[ \t]*(?:>|bq\. ).*",
        r"\{quote\}" + _TO_CLOSE.format(r"\{quote\}"),
        r"\[quote[]=]" + _TO_CLOSE.format(r"\[/quote\]"),
        r"^[ \t]*<!--" + _TO_CLOSE.format("-->"),
        rf"^[ \t]*(?:{_PICTURE})[ \t\r]*$",
        rf"^-- ?\r?$(?:\n+(?!>).*){{0,{_LONGEST_SIGNATURE}}}+(?=\n>|\Z)",
    ]
)
_MARKED = re.compile(f"(?P<code>{_CODE})|{_FOREIGN}", re.MULTILINE)
_HEAD = re.compile(f"{HEADER_BLOCK.pattern}|{ATTRIBUTION.pattern}", re.MULTILINE)
_MAY_HAVE_MARKS = re.compile(r"[>{!]|``|~~|--|bq\.|\[[cq]")
_MAY_HAVE_HEAD = re.compile(r":[ \t\r]*$|^[ \t*]*+(?:From|Von|De|Van|Da)\W{0,3}:|--", re.MULTILINE)
_QUOTATION = re.compile(r"\s*>")
_OWN_LINE = re.compile(r"^[ \t]*[^>\s]", re.MULTILINE)


def own_text(text: str) -> str:
    """A mail that is known only as another's quotation, without the marks. Offsets hold."""
    if ">" in text and (head := _HEAD.match(bare := unquoted(text))):
        return text if _OWN_LINE.search(text, head.end()) else bare
    return text


def marked_spans(text: str) -> Iterator[tuple[int, int, Marked]]:
    """In no order, and they may overlap."""
    if _MAY_HAVE_MARKS.search(text):
        for match in _MARKED.finditer(text):
            yield *match.span(), Marked.CODE if match["code"] else Marked.FOREIGN
    if _MAY_HAVE_HEAD.search(text):
        for head in _HEAD.finditer(text):
            # An earlier mail whose lines have no marks runs to the end.
            is_carried = head.start() > 0 and not _QUOTATION.match(text, head.end())
            yield head.start(), len(text) if is_carried else head.end(), Marked.FOREIGN
            if is_carried:
                return
