"""A model that we run ourselves. Each vector is computed once, and then read from disk."""

import hashlib
from collections.abc import Iterator
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.text.encoder.base import FLOAT, TRIAL_TEXT, Encoder
from textseam.text.encoder.hub import (
    DEFAULT_MODEL,
    UnreachableError,
    cached_file,
    canonical_name,
    file_beside,
    model_file,
)
from textseam.text.encoder.network import Network, external_files, offered_gpu
from textseam.text.encoder.recipe import PLAIN, Recipe, own_recipe
from textseam.text.encoder.tokens import Tokenizer
from textseam.text.encoder.vector_cache import VectorCache

_WEIGHTS = "onnx/model.onnx", "model.onnx"
_QUANTIZED_WEIGHTS = "onnx/model_quantized.onnx"
_SAVE_EVERY = 1000  # vectors, so that an interrupted run keeps most of its work


class OnnxEncoder(Encoder):
    """A sentence-transformers model in ONNX form, from the hub or a folder."""

    is_loadable = True

    def __init__(self, model: str, plain: bool = False) -> None:
        if not find_spec("onnxruntime"):
            raise InputError(f"{model} needs ONNX Runtime: pip install onnxruntime")
        self.name = canonical_name(model)
        self._weights = _weights_of(self.name).absolute()
        self._vocabulary = model_file(model, "tokenizer.json").absolute()
        try:
            self._recipe = PLAIN if plain else self._own_recipe()
            namespace = f"{self._recipe} as {FLOAT.str}".encode() + self._fingerprint()
        except OSError as error:
            raise InputError(f"{error.filename}: can't be read ({error.strerror})") from error
        self._cache = VectorCache(namespace)
        self.is_plain = self._recipe == PLAIN

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads the model for itself."""
        from textseam.text.encoder import load_encoder

        return load_encoder, (self.name, self.is_plain)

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
        for rows, vectors in self._network.vectors(ids):
            pairs = zip(rows, vectors.astype(FLOAT), strict=True)
            yield {texts[row]: vector.tobytes() for row, vector in pairs}

    def _token_ids(self, text: str) -> list[int]:
        ids = self._tokenizer.ids(text[: self._recipe.max_characters])
        most = self._recipe.max_tokens
        return ids if len(ids) <= most else [*ids[: most - 1], ids[-1]]

    @cached_property
    def _network(self) -> Network:
        return Network(self._weights, self._recipe)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(str(self._vocabulary))

    def _own_recipe(self) -> Recipe:
        try:
            return own_recipe(partial(file_beside, self.name, self._weights))
        except UnreachableError:
            current_observer().warn(
                f"the settings of {self.name} can't be had: using the mean of "
                f"{PLAIN.max_tokens} tokens"
            )
            return PLAIN

    def _weight_files(self) -> set[Path]:
        """A large model has several, which are downloaded here."""
        folder = self._weights.parent
        prefix = "onnx/" if self._weights.match("onnx/*") else ""
        names = [] if self.name == DEFAULT_MODEL else external_files(self._weights)  # saves time
        files = {folder / name for name in names}
        for path in files:
            if not (path.is_file() or file_beside(self.name, self._weights, prefix + path.name)):
                raise InputError(f"{self.name}: lacks {path.name}, which holds its weights")
        return files | set(folder.glob(f"{self._weights.name}*"))

    def _fingerprint(self) -> bytes:
        """A hash of the model's files. Only new or changed ones are read, and tried out."""
        files = [self._vocabulary, *sorted(self._weight_files())]
        seen, stamp = VectorCache(b"models"), " ".join(map(_stamp, files))
        if not (fingerprint := seen.get([stamp]).get(stamp)):
            fingerprint = b"".join(map(_digest, files))
            next(self._computed([TRIAL_TEXT]))  # fail now, while the caller can still fall back
            seen.put({stamp: fingerprint})
        return fingerprint


def _weights_of(model: str) -> Path:
    """The default model is run in eight bits, which is faster on a CPU but not on a GPU."""
    if model != DEFAULT_MODEL or offered_gpu():
        return model_file(model, *_WEIGHTS, _QUANTIZED_WEIGHTS)
    try:
        return model_file(model, _QUANTIZED_WEIGHTS)
    except InputError:
        if full := cached_file(model, _WEIGHTS[0]):  # as on a machine that went offline with it
            return full
        raise


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
