"""`segment` as a LangChain text splitter. This module is public."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from textseam._core.extras import require
from textseam.segmenting.chunks import check_settings, chunk_metadata, segments_of_each

require("langchain_text_splitters", "langchain")

from langchain_core.documents import Document  # noqa: E402
from langchain_text_splitters import TextSplitter  # noqa: E402

__all__ = ["TopicSplitter"]


class TopicSplitter(TextSplitter):
    """Cuts where the topic changes, and never past `chunk_size`.

    Sizes are in the units of `length_function`. `settings` are those of `textseam.segment`.
    Each chunk is its document's `page_content[start_index:end_index]`.
    """

    def __init__(
        self,
        chunk_size: int = 4000,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        add_start_index: bool = True,
        **settings: Any,
    ) -> None:
        super().__init__(
            chunk_size, chunk_overlap, length_function, add_start_index=add_start_index
        )
        cap: dict[str, Any] = (
            {"max_chars": chunk_size}
            if length_function is len
            else {"max_tokens": chunk_size, "tokenizer": length_function}
        )
        self._settings = cap | {"overlap": chunk_overlap} | settings
        check_settings(self._settings)

    def split_text(self, text: str) -> list[str]:
        return [chunk.page_content for chunk in self.create_documents([text])]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        # The inherited method searches for each chunk, and is misled by repeated text.
        chunks = []
        groups = segments_of_each(texts, self._settings)
        for pieces, inherited in zip(groups, metadatas or [{}] * len(texts), strict=True):
            for piece in pieces:
                metadata = deepcopy(inherited) | chunk_metadata(piece)
                if self._add_start_index:
                    metadata |= {"start_index": piece.start, "end_index": piece.end}
                chunks.append(Document(page_content=piece.text, metadata=metadata))
        return chunks
