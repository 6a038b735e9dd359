"""What the adapters for LangChain and LlamaIndex share."""

from collections.abc import Sequence
from typing import Any

from textseam._core.errors import InputError
from textseam._core.values import as_text
from textseam._core.workers import start_workers
from textseam.io.inputs import documents_from
from textseam.segmenting.result import Segment
from textseam.segmenting.segmenter import Segmenter, pipeline_of
from textseam.segmenting.views import heading_path

KEYWORDS = "segment_keywords"  # PDF loaders fill "keywords" already
HASH = "content_hash"


class Chunker:
    """Refuses bad settings at once, and formats whose offsets don't count in the given text."""

    def __init__(self, format: str | None = None, **settings: Any) -> None:
        if format not in (None, "text", "markdown"):
            raise InputError("format must be text or markdown here: let a loader extract the text")
        self._format, self._settings = format, Segmenter(**settings)
        self._pipeline = pipeline_of(self._settings)

    def segments_of_each(self, texts: Sequence[str]) -> list[list[Segment]]:
        """In one run, so that short texts are encoded together."""
        documents = documents_from([{"text": text} for text in texts], format=self._format)
        with start_workers(self._settings.jobs, self._settings.scheduler) as workers:
            return [result.segments for result in self._pipeline.run(documents, workers)]


def chunk_metadata(piece: Segment) -> dict[str, str]:
    """Strings, because many vector stores take no lists."""
    keywords = ", ".join(piece.keywords)
    return {"headings": heading_path(piece), KEYWORDS: keywords, "cut_reason": piece.cut_reason}


def chunk_lines(piece: Segment) -> dict[str, str | int]:
    """Not under `source`, which loaders fill."""
    return {"start_line": piece.source["line"], "end_line": piece.source["end_line"]}


def front_matter_of(piece: Segment) -> dict[str, str | float]:
    """Lists and mappings as JSON."""
    fields = piece.metadata.items()
    return {
        key: value if isinstance(value, int | float) else as_text(value) for key, value in fields
    }
