"""A caller's own object or function as an encoder."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

import numpy as np

from textseam._core.arrays import Floats, unit_rows
from textseam._core.errors import InputError
from textseam._core.values import without_surrogates
from textseam.text.encoder.base import FLOAT, Encoder

_METHODS = "embed_documents", "get_text_embedding_batch", "encode", "__call__"
_BATCH_TEXTS = 256


class _SentenceModel(Protocol):
    def encode(self, texts: list[str], /) -> Any: ...


class _LangChainEmbeddings(Protocol):
    def embed_documents(self, texts: list[str], /) -> Any: ...


class _LlamaIndexEmbedding(Protocol):
    def get_text_embedding_batch(self, texts: list[str], /) -> Any: ...


Embedder = _SentenceModel | _LangChainEmbeddings | _LlamaIndexEmbedding | Callable[[list[str]], Any]


class ObjectEncoder(Encoder):
    """Its vectors are not kept on disk, because nothing tells which model the object holds."""

    is_loadable = False

    def __init__(self, embedder: object) -> None:
        methods = [name for name in _METHODS if callable(getattr(embedder, name, None))]
        if not methods or isinstance(embedder, type):
            given = "a class" if isinstance(embedder, type) else type(embedder).__name__
            raise InputError(
                "encoder must be a name, a folder, or an object or function that turns a list of "
                f"texts into vectors, not {given}"
            )
        self.name = f"<{getattr(embedder, '__name__', type(embedder).__name__).strip('<>')}>"
        self._embedder, self._method = embedder, methods[0]
        self._dimensions = 0

    def _batches(self, texts: list[str]) -> Iterator[dict[str, bytes]]:
        for start in range(0, len(texts), _BATCH_TEXTS):
            batch = texts[start : start + _BATCH_TEXTS]
            result = getattr(self._embedder, self._method)(list(map(without_surrogates, batch)))
            vectors = unit_rows(self._checked(result, len(batch))).astype(FLOAT)
            yield {text: vector.tobytes() for text, vector in zip(batch, vectors, strict=True)}

    def _checked(self, result: Any, count: int) -> Floats:
        try:
            vectors = np.asarray(result, dtype=float)
        except (TypeError, ValueError) as error:
            raise self._refusal(f"a {type(result).__name__} that is no table of numbers") from error
        if vectors.ndim != 2 or len(vectors) != count or not vectors.size:
            raise self._refusal(f"the shape {vectors.shape} for {count} texts")
        if not np.isfinite(vectors).all():
            raise self._refusal("NaN or infinity")
        self._dimensions = self._dimensions or vectors.shape[1]
        if vectors.shape[1] != self._dimensions:
            raise self._refusal(f"vectors of {self._dimensions} and of {vectors.shape[1]} numbers")
        return vectors

    def _refusal(self, result: str) -> InputError:
        return InputError(
            f"the encoder {self.name} gave {result}: for a list of texts it must give one vector "
            "each, all of the same length"
        )


def names_an_object(name: str) -> bool:
    """No model on the hub has such a name, so one that was stored is never looked for there."""
    return name.startswith("<") and name.endswith(">")
