"""Documents as HTML for reading. None of a document's own markup gets through, only its text."""

from collections.abc import Iterator, Mapping

from textseam.io.rendering.opening import opening_of
from textseam.io.rendering.tree import Builder
from textseam.io.rendering.writer import Writer
from textseam.text.document import Block, Document, Span


def title_html(title: str) -> str:
    from textseam.io.rendering.formulas import with_formulas

    return with_formulas(title)


class Rendering:
    """A document, parsed once. Its HTML belongs in an element of class `prose`; see prose.css."""

    def __init__(self, document: Document) -> None:
        from textseam.io.rendering.extracted import Extracted
        from textseam.io.rendering.markdown import Markdown
        from textseam.io.rendering.rst import Rst

        self._text = document.text
        tree = Builder(document.text)
        dialects: dict[str, type[Markdown | Rst | Extracted]] = {"markdown": Markdown, "rst": Rst}
        dialect = dialects.get(document.format, Extracted)(tree, document)
        for block in document.blocks or [Block("paragraph", 0, len(document.text))]:
            tree.at = block.start
            dialect.block(block)
        self._root = tree.root

    def html(self, start: int, end: int) -> str:
        """A span alone. Where it cuts a list, a table or code, its share is still one."""
        return "".join(Writer(self._text, Span(start, end), {}, "").write(self._root))

    def opening(self, start: int, end: int, length: int) -> str:
        """About `length` characters of a span, without its headings, as HTML for one line."""
        return opening_of(self._text, self._root, Span(start, end), length)

    def with_passages(self, passages: Mapping[str, Span], prefix: str) -> Iterator[str]:
        """All of it, block by block, with passages that a page can jump to and highlight."""
        return Writer(self._text, Span(0, len(self._text)), passages, prefix).write(self._root)
