"""HTML to the text that a reader sees: parsing here, and the walk in `extractor`."""

import re
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from lxml import etree

Element: TypeAlias = "etree._Element"


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6")
PARAGRAPHS = HEADINGS | names("p blockquote pre table ul ol dl hr section article")
COMMON_BLOCKS = PARAGRAPHS | names(
    "div li tr dt dd caption header footer address center figure figcaption"
)
BLOCKS = COMMON_BLOCKS | names("aside body details fieldset form legend main menu summary")
KEPT_SPACE = "\ud801"  # a stand-in that outlasts the tidying of spaces; no parsed text has it

_EMBED = re.compile(r"(?i)<embed\b[^<>]*+>")
_UNPARSABLE = re.compile("[\x00\ud800-\udfff]")


class NestingError(Exception):
    """Elements nest deeper than the parser goes. Its argument is the line."""


def parse_html(markup: str) -> Element:
    from lxml import etree

    # Browsers show what follows these closing tags; the parser would drop it.
    markup = re.sub(r"(?i)</(?:body|html)>", "", _UNPARSABLE.sub("\ufffd", markup))
    markup = _EMBED.sub(r"\g<0></embed>", markup)  # or the parser puts what follows inside it
    markup = markup.replace("\r\n", "\n").replace("\r", "\n")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(markup.encode() or b" ", parser)
    for error in parser.error_log:
        if error.level_name == "FATAL":
            raise NestingError(error.line)
    return etree.Element("html") if root is None else root


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def integer(element: Element, name: str, default: int) -> int:
    match = re.match(r"\s*(-?\d{1,9})", element.get(name, ""))
    return int(match[1]) if match else default
