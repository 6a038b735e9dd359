"""A model's own tokenizer, for encoding text and for counting tokens."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from textseam._core.errors import InputError
from textseam._core.values import without_surrogates
from textseam.text.encoder.hub import model_file


class Tokenizer:
    """The tokenizer of a hub model, a folder or a tokenizer.json, with no padding or truncation."""

    def __init__(self, model: str) -> None:
        import tokenizers

        path = Path(model) if Path(model).is_file() else model_file(model, "tokenizer.json")
        try:
            settings = json.loads(path.read_bytes()) | {"padding": None, "truncation": None}
            loaded: Any = tokenizers.Tokenizer.from_str(json.dumps(settings))
            # tokenizers 1.0 needs a step that earlier versions don't have.
            self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
        except Exception as error:  # earlier versions raise a bare Exception
            raise InputError(f"{path}: not a tokenizer.json that can be read ({error})") from error

    def ids(self, text: str) -> list[int]:
        """What the model reads, special tokens included."""
        return list(self._tokenizer.encode(without_surrogates(text)).ids)

    def count(self, text: str) -> int:
        return len(self.ids(text))


@lru_cache(maxsize=4)
def load_tokenizer(model: str) -> Tokenizer:
    return Tokenizer(model)
