"""Sentence embeddings through ONNX Runtime."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from textseam.arrays import Floats, unit_rows
from textseam.errors import InputError
from textseam.observer import current_observer
from textseam.text.hub import DEFAULT_MODEL, canonical_name, model_file
from textseam.text.tokens import load_tokenizer

_MAX_TOKENS = 256  # what MiniLM was made for; a text's opening stands for the rest
_MAX_CHARACTERS = 16 * _MAX_TOKENS  # spares tokenizing what would be cut off anyway
_BATCH_TOKENS = 1024  # small enough for the processor's cache


class Encoder:
    """A sentence-transformers model in ONNX form, from the hub or a folder, with mean pooling."""

    def __init__(self, model: str) -> None:
        try:
            import onnxruntime
        except ImportError as error:
            raise InputError(f"{model} needs ONNX Runtime: pip install onnxruntime") from error

        self.name = canonical_name(model)
        weights = model_file(model, "onnx/model.onnx", "model.onnx")
        self._tokenizer = load_tokenizer(model)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(
                str(weights), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise InputError(f"{weights}: not an ONNX model that can be run") from error

    def encode(self, texts: Sequence[str], advance: Callable[[int], None] | None = None) -> Floats:
        """Unit vectors, shape (texts, dimensions). `advance` hears how many more are done."""
        row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        rows = np.array([row_of[text] for text in texts], dtype=int)
        repeats = np.bincount(rows)
        ids = [self._token_ids(text) for text in row_of] or [self._token_ids("")]
        order: list[int] = []
        vectors = []
        for batch in _batches_by_length(ids):
            order += batch
            vectors.append(self._encode_batch([ids[row] for row in batch]))
            if advance and texts:
                advance(int(repeats[batch].sum()))
        return np.asarray(np.concatenate(vectors)[np.argsort(order)[rows]])

    def _token_ids(self, text: str) -> list[int]:
        ids = self._tokenizer.ids(text[:_MAX_CHARACTERS])
        return ids if len(ids) <= _MAX_TOKENS else [*ids[: _MAX_TOKENS - 1], ids[-1]]

    def _encode_batch(self, batch: list[list[int]]) -> Floats:
        ids = np.array(batch, dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        wanted = {entry.name: inputs[entry.name] for entry in self._session.get_inputs()}
        states = self._session.run(None, wanted)[0]
        return unit_rows(states.mean(axis=1) if states.ndim == 3 else states)


def _batches_by_length(ids: list[list[int]]) -> Iterator[list[int]]:
    """Rows of equal length: no work goes into padding, and no vector depends on its batch."""
    by_length: dict[int, list[int]] = {}
    for row, tokens in enumerate(ids):
        by_length.setdefault(len(tokens), []).append(row)
    for length, rows in by_length.items():
        size = max(1, _BATCH_TOKENS // max(1, length))
        for start in range(0, len(rows), size):
            yield rows[start : start + size]


@lru_cache(maxsize=2)
def load_encoder(model: str) -> Encoder:
    return Encoder(model)


def choose_encoder(choice: str, language: str) -> Encoder | None:
    """What `--encoder` asks for. Only "auto" may fall back to no encoder, and it says so."""
    if choice == "none":
        return None
    if choice != "auto":
        return load_encoder(choice)
    if language != "en":
        current_observer().warn(
            "the default encoder reads only English: using words alone (see --encoder)"
        )
        return None
    try:
        return load_encoder(DEFAULT_MODEL)
    except InputError:
        current_observer().warn(f"the encoder {DEFAULT_MODEL} can't be had: using words alone")
        return None
