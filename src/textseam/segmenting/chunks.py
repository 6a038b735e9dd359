"""What the adapters for LangChain and LlamaIndex share."""

from collections.abc import Sequence
from typing import Any

from textseam._core.errors import InputError
from textseam._core.workers import start_workers
from textseam.io.inputs import documents_from
from textseam.segmenting.result import Segment
from textseam.segmenting.segmenter import Segmenter, pipeline_of
from textseam.segmenting.views import heading_path

KEYWORDS = "segment_keywords"  # PDF loaders fill "keywords" already


class Chunker:
    """Refuses bad settings at once, and those under which a chunk is no slice of its text."""

    def __init__(self, format: str | None = None, **settings: Any) -> None:
        if format not in (None, "text", "markdown"):
            raise InputError("format must be text or markdown here: let a loader extract the text")
        if settings.get("with_headings"):
            raise InputError("with_headings does not apply here: the headings are in the metadata")
        self._format, self._settings = format, Segmenter(**settings)
        self._pipeline = pipeline_of(self._settings)

    def segments_of_each(self, texts: Sequence[str]) -> list[list[Segment]]:
        """In one run, so that short texts are encoded together."""
        documents = documents_from([{"text": text} for text in texts], format=self._format)
        with start_workers(self._settings.jobs, self._settings.scheduler) as workers:
            return [result.segments for result in self._pipeline.run(documents, workers)]


def chunk_metadata(piece: Segment) -> dict[str, str]:
    """Strings, because many vector stores take no lists."""
    return {"headings": heading_path(piece), KEYWORDS: ", ".join(piece.keywords)}
