"""`segment` as a LangChain text splitter. This module is public."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Literal

from textseam._core.extras import require
from textseam.segmenting.chunks import HASH, Chunker, chunk_lines, chunk_metadata, front_matter_of
from textseam.segmenting.result import Segment
from textseam.text.digest import text_hash

require("langchain_text_splitters", "langchain")

from langchain_core.documents import Document  # noqa: E402
from langchain_text_splitters import TextSplitter  # noqa: E402

__all__ = ["TopicSplitter"]


class TopicSplitter(TextSplitter):
    """Cuts where the topic changes, and never past `chunk_size`.

    Sizes are in the units of `length_function`. `settings` are those of `textseam.segment`.
    Each chunk is its document's `page_content[start_index:end_index]`; `with_headings`
    puts its headings, and a table's header or a fence, around that.
    """

    def __init__(
        self,
        chunk_size: int = 4000,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        add_start_index: bool = True,
        *,
        keep_separator: bool | Literal["start", "end"] = False,
        strip_whitespace: bool = True,
        **settings: Any,
    ) -> None:
        super().__init__(
            chunk_size,
            chunk_overlap,
            length_function,
            keep_separator,
            add_start_index,
            strip_whitespace,
        )
        cap: dict[str, Any] = (
            {"max_chars": chunk_size}
            if length_function is len
            else {"max_tokens": chunk_size, "tokenizer": length_function}
        )
        cap["overlap"] = chunk_overlap
        self._chunker = Chunker(**cap | settings)

    def split_text(self, text: str) -> list[str]:
        return [chunk.page_content for chunk in self.create_documents([text])]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        # The inherited method searches for each chunk, and is misled by repeated text.
        chunks = []
        groups = self._chunker.segments_of_each(texts)
        for text, pieces, inherited in zip(
            texts, groups, metadatas or [{}] * len(texts), strict=True
        ):
            for place, piece in enumerate(pieces):
                start, end = self._span(text, pieces, place)
                content = piece.text_with_headings or text[start:end]
                metadata = front_matter_of(piece) | deepcopy(inherited) | chunk_metadata(piece)
                metadata[HASH] = text_hash(content)
                if self._add_start_index:
                    metadata |= {"start_index": start, "end_index": end, **chunk_lines(piece)}
                chunks.append(Document(page_content=content, metadata=metadata))
        return chunks

    def _span(self, text: str, pieces: list[Segment], place: int) -> tuple[int, int]:
        """The separator between two chunks is white space, which is kept only if it fits."""
        start, end = bare = pieces[place].start, pieces[place].end
        if self._strip_whitespace or pieces[place].text_with_headings:
            return bare
        if place == 0 and not text[:start].strip():  # front matter may have been left out
            start = 0
        elif place and self._keep_separator in (True, "start"):
            start = min(start, pieces[place - 1].end)
        if place == len(pieces) - 1:
            end = len(text)
        elif self._keep_separator == "end":
            end = max(end, pieces[place + 1].start)
        return (start, end) if self._length_function(text[start:end]) <= self._chunk_size else bare
