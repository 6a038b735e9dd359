"""How much of a text a model reads, and how its token vectors become one."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from textseam._core.arrays import Floats
from textseam._core.errors import InputError

_USUAL_TOKENS = 256  # what MiniLM was made for
_MOST_TOKENS = 512  # time grows with the square of this; a text's opening stands for the rest
_CHARACTERS_PER_TOKEN = 16  # generous: only spares tokenizing what would be cut off anyway

# From the shape (texts, tokens, dimensions), under sentence-transformers' names.
_POOLINGS: dict[str, Callable[[Floats], Any]] = {
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.max(axis=1),
    "mean": lambda states: states.mean(axis=1),
    "mean_sqrt_len_tokens": lambda states: states.sum(axis=1) / states.shape[1] ** 0.5,
    "weightedmean": lambda states: np.average(states, 1, np.arange(1, states.shape[1] + 1)),
    "lasttoken": lambda states: states[:, -1],
}
_POOLING_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}

FindFile = Callable[[str], Path | None]


@dataclass(frozen=True)
class Recipe:
    poolings: tuple[str, ...]
    max_tokens: int
    output: str | None  # of the graph: if it has this one, it does its own pooling

    @property
    def max_characters(self) -> int:
        return _CHARACTERS_PER_TOKEN * self.max_tokens

    def pool(self, states: Floats) -> Floats:
        if states.ndim == 2:
            return states
        return np.hstack([_POOLINGS[name](states) for name in self.poolings])

    def __str__(self) -> str:
        """Part of every cache key: it must change whenever a model would give other vectors."""
        pooling = " ".join(filter(None, [self.output, *self.poolings]))
        return f"{pooling} of {self.max_tokens} tokens in {self.max_characters} characters"


# The default model's, and that of every stored file which does not say otherwise.
PLAIN = Recipe(("mean",), _USUAL_TOKENS, None)


def own_recipe(find: FindFile) -> Recipe:
    """What a model's files say, as sentence-transformers reads them."""
    return Recipe(_poolings(find), _max_tokens(find), "sentence_embedding")


def _poolings(find: FindFile) -> tuple[str, ...]:
    settings = _settings(path := find("1_Pooling/config.json"))
    flagged = [name for flag, name in _POOLING_FLAGS.items() if settings.get(flag)]
    chosen = settings.get("pooling_mode") or flagged or "mean"
    names = tuple(map(str, chosen if isinstance(chosen, list) else [chosen]))
    if not set(names) <= set(_POOLINGS):
        raise InputError(f"{path}: unknown pooling {chosen!r}: use one of {', '.join(_POOLINGS)}")
    return names


def _max_tokens(find: FindFile) -> int:
    lengths = _length(find("sentence_bert_config.json"), "max_seq_length") or [
        *_length(find("tokenizer_config.json"), "model_max_length"),
        *_length(find("config.json"), "max_position_embeddings"),
    ]
    return min(*lengths, _MOST_TOKENS) if lengths else _USUAL_TOKENS


def _length(path: Path | None, key: str) -> list[int]:
    length = _settings(path).get(key)
    return [length] if isinstance(length, int) and length > 1 else []


def _settings(path: Path | None) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path else {}
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: not a JSON object; copy the model's file again") from error
