"""What the adapters for LangChain and LlamaIndex share."""

from collections.abc import Mapping, Sequence
from typing import Any

from textseam._core.errors import InputError
from textseam.segmenting.result import Segment
from textseam.segmenting.segmenter import segment
from textseam.segmenting.views import heading_path

KEYWORDS = "segment_keywords"  # PDF loaders fill "keywords" already


def check_settings(settings: Mapping[str, Any]) -> None:
    """Refuse bad settings now, and those under which a chunk is no slice of the caller's text."""
    if settings.get("format") not in (None, "text", "markdown"):
        raise InputError("format must be text or markdown here: let a loader extract the text")
    if settings.get("with_headings"):
        raise InputError("with_headings does not apply here: the headings are in the metadata")
    segment([], **settings)


def segments_of_each(texts: Sequence[str], settings: Mapping[str, Any]) -> list[list[Segment]]:
    """In one call, so that short texts are encoded together."""
    groups: list[list[Segment]] = [[] for _ in texts]
    for piece in segment(texts, **settings):
        groups[int(piece.document) - 1].append(piece)
    return groups


def chunk_metadata(piece: Segment) -> dict[str, str]:
    """Strings, because many vector stores take no lists."""
    return {"headings": heading_path(piece), KEYWORDS: ", ".join(piece.keywords)}
