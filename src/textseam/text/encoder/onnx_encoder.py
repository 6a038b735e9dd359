"""Sentence embeddings, each computed once and then read from disk."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from textseam._core.errors import InputError
from textseam.text.encoder.base import FLOAT, TRIAL_TEXT, Encoder
from textseam.text.encoder.hub import canonical_name, model_file
from textseam.text.encoder.network import Network
from textseam.text.encoder.tokens import Tokenizer
from textseam.text.encoder.vector_cache import VectorCache

_MAX_TOKENS = 256  # what MiniLM was made for; a text's opening stands for the rest
_MAX_CHARACTERS = 16 * _MAX_TOKENS  # spares tokenizing what would be cut off anyway
# Part of every cache key: change it whenever the same model and text would give another vector.
_RECIPE = f"mean of {_MAX_TOKENS} tokens in {_MAX_CHARACTERS} characters as {FLOAT.str}".encode()
_SAVE_EVERY = 1000  # vectors, so that an interrupted run keeps most of its work


class OnnxEncoder(Encoder):
    """A sentence-transformers model in ONNX form, from the hub or a folder, with mean pooling."""

    is_loadable = True

    def __init__(self, model: str) -> None:
        if not find_spec("onnxruntime"):
            raise InputError(f"{model} needs ONNX Runtime: pip install onnxruntime")
        self.name = canonical_name(model)
        self._weights = model_file(model, "onnx/model.onnx", "model.onnx").absolute()
        self._vocabulary = model_file(model, "tokenizer.json").absolute()
        try:
            self._cache = VectorCache(_RECIPE + self._fingerprint())
        except OSError as error:
            raise InputError(f"{error.filename}: can't be read ({error.strerror})") from error

    def _batches(self, texts: list[str]) -> Iterator[dict[str, bytes]]:
        yield (known := self._cache.get(texts))
        if new := [text for text in texts if text not in known]:
            unsaved: dict[str, bytes] = {}
            for batch in self._computed(new):
                yield batch
                unsaved |= batch
                if len(unsaved) >= _SAVE_EVERY:
                    self._cache.put(unsaved)
                    unsaved = {}
            self._cache.put(unsaved)

    def _computed(self, texts: list[str]) -> Iterator[dict[str, bytes]]:
        ids = [self._token_ids(text) for text in texts]
        for rows in self._network.batches(ids):
            vectors = self._network.run([ids[row] for row in rows]).astype(FLOAT)
            yield {texts[row]: vector.tobytes() for row, vector in zip(rows, vectors, strict=True)}

    def _token_ids(self, text: str) -> list[int]:
        ids = self._tokenizer.ids(text[:_MAX_CHARACTERS])
        return ids if len(ids) <= _MAX_TOKENS else [*ids[: _MAX_TOKENS - 1], ids[-1]]

    @cached_property
    def _network(self) -> Network:
        return Network(self._weights)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(str(self._vocabulary))

    def _fingerprint(self) -> bytes:
        """A hash of the model's files. Only new or changed ones are read, and tried out."""
        # A large model keeps its weights beside it, as in model.onnx_data.
        files = [self._vocabulary, *sorted(self._weights.parent.glob(f"{self._weights.name}*"))]
        seen, stamp = VectorCache(b"models"), " ".join(map(_stamp, files))
        if not (fingerprint := seen.get([stamp]).get(stamp)):
            fingerprint = b"".join(map(_digest, files))
            next(self._computed([TRIAL_TEXT]))  # fail now, while the caller can still fall back
            seen.put({stamp: fingerprint})
        return fingerprint


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
