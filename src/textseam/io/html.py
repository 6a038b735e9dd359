"""HTML to the text that a reader sees. Pages and cells differ in what they make of its blocks."""

import re
from abc import ABC, abstractmethod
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
_BLOCKS = COMMON_BLOCKS | names("aside body details fieldset form legend main menu summary")
KEPT_SPACE = "\ud801"  # a stand-in that outlasts the tidying of spaces; no parsed text has it

_UNPARSABLE = re.compile("[\x00\ud800-\udfff]")
_SPACE = re.compile(r"\s+")


class NestingError(Exception):
    """Elements nest deeper than the parser goes. Its argument is the line."""


def parse_html(markup: str) -> Element:
    from lxml import etree

    # Browsers show what follows these closing tags; the parser would drop it.
    markup = re.sub(r"(?i)</(?:body|html)>", "", _UNPARSABLE.sub("\ufffd", markup))
    markup = markup.replace("\r\n", "\n").replace("\r", "\n")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(markup.encode() or b" ", parser)
    for error in parser.error_log:
        if error.level_name == "FATAL":
            raise NestingError(error.line)
    return etree.Element("html") if root is None else root


class Extractor(ABC):
    """Walks a tree without recursion, gathering text until a block begins or ends."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.preformatted = 0  # how many <pre> are open

    @abstractmethod
    def is_unseen(self, element: Element) -> bool: ...

    @abstractmethod
    def at_edge(self, tag: str) -> None:
        """A block begins or ends."""

    def walk(self, root: Element) -> None:
        from lxml import etree

        walk, skipped = etree.iterwalk(root, events=("start", "end")), None
        for event, element in walk:
            if event == "end":
                if element is not skipped:
                    self.close(element)
                self.write(element.tail or "")
            elif self.is_unseen(element):
                skipped = element
                walk.skip_subtree()
            else:
                self.open(element)
                self.write(element.text or "")
        self.at_edge("body")

    def open(self, element: Element) -> None:
        if element.tag in _BLOCKS:
            self.at_edge(str(element.tag))
        self.preformatted += element.tag == "pre"

    def close(self, element: Element) -> None:
        if element.tag in _BLOCKS:
            self.at_edge(str(element.tag))
        self.preformatted -= element.tag == "pre"

    def write(self, text: str) -> None:
        self.texts.append(
            text.replace(" ", KEPT_SPACE) if self.preformatted else _SPACE.sub(" ", text)
        )

    def take(self) -> str:
        """What has gathered since the last call."""
        text, self.texts = "".join(self.texts), []
        return text


def paragraphs_in(text: str) -> list[str]:
    """Two <br> part paragraphs."""
    return re.split(r"\n ?\n", text)
