"""Sentence embeddings, from a model that we run or from the caller's own."""

import os
from functools import lru_cache
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.text.encoder.base import Encoder
from textseam.text.encoder.hub import DEFAULT_MODEL, canonical_name
from textseam.text.encoder.object_encoder import Embedder, ObjectEncoder, names_an_object
from textseam.text.encoder.onnx_encoder import OnnxEncoder

__all__ = ["Encoder", "EncoderChoice", "check_encoder", "choose_encoder", "load_encoder"]

EncoderChoice = str | os.PathLike[str] | Embedder | None


def check_encoder(choice: EncoderChoice) -> str | Encoder:
    """The choice as "auto", "none", a model's name or folder, or an encoder. Loads nothing."""
    if choice is None:
        return "none"
    if isinstance(choice, str | Encoder):
        return choice
    if not isinstance(choice, os.PathLike):
        return ObjectEncoder(choice)
    if not Path(choice).is_dir():
        raise InputError(f"{os.fspath(choice)}: no such folder; give the one that holds the model")
    return str(Path(choice).absolute())


def choose_encoder(choice: EncoderChoice, language: str, plain: bool = False) -> Encoder | None:
    """What `encoder=` asks for. Only "auto" may fall back to no encoder, and it says so."""
    choice = check_encoder(choice)
    if isinstance(choice, Encoder):
        return choice
    if choice == "none":
        return None
    if choice != "auto":
        return load_encoder(choice, plain)
    if language != "en":
        current_observer().warn(
            f"the default encoder reads only English: using words alone (see {argument('encoder')})"
        )
        return None
    try:
        return load_encoder(DEFAULT_MODEL)
    except InputError:
        current_observer().warn(f"the encoder {DEFAULT_MODEL} can't be had: using words alone")
        return None


def load_encoder(model: str, plain: bool = False) -> Encoder:
    """With `plain`, the mean of 256 tokens stands in for the model's own pooling and length.

    Stored vectors and weights need what they were made with, which is `plain` unless they say so.
    """
    if names_an_object(model):
        raise InputError(f"the encoder {model} was a Python object: give it again as encoder=")
    model = canonical_name(model)
    return _loaded(model, plain or model == DEFAULT_MODEL)


_loaded = lru_cache(maxsize=2)(OnnxEncoder)
