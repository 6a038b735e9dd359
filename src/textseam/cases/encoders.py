"""Which encoder a case base uses. It has one for good, so that vectors are never mixed."""

from pathlib import Path

import numpy as np

from textseam._core.database import decoding
from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.cases.store import Store
from textseam.text.encoder import (
    Encoder,
    EncoderChoice,
    check_encoder,
    choose_encoder,
    load_encoder,
)
from textseam.text.encoder.object_encoder import names_an_object

# An encoder is known by its vector for this text: a name may come to stand for another model.
_PROBE = "The quick brown fox can't reach the printer on floor 2."
# The distance of unit vectors with a cosine of 0.98. A model and its quantized form have 0.99.
_SAME_MODEL = 0.2


class Encoders:
    """Follows `encoder=`, and tries each model only once."""

    def __init__(self, choice: EncoderChoice) -> None:
        self._choice = check_encoder(choice)
        self._tried: dict[tuple[str | None, bytes | None], Encoder | None] = {}

    def check(self) -> None:
        """Raise InputError now if a named encoder can't be had."""
        if isinstance(self._choice, str) and self._choice not in ("auto", "none"):
            load_encoder(self._choice, plain=True)  # its own settings may not be needed

    def for_search(self, store: Store) -> Encoder | None:
        if store.setting("encoder_probe"):
            return self._encoder(store)
        if self._choice not in ("auto", "none"):
            raise InputError(f"{store.name}: has no embeddings; add cases with this encoder first")
        return None

    def for_writing(self, store: Store) -> Encoder | None:
        """The first encoder to be used becomes the case base's own; so does "none", until then."""
        if store.setting("encoder_probe"):
            return self._encoder(store)
        if self._choice == "none":
            store.set(encoder="none")
        if encoder := self._encoder(store):
            folder = Path(encoder.name)
            name = str(folder.absolute()) if folder.is_dir() else encoder.name
            store.set(encoder=name, encoder_probe=_probe(encoder))
            store.set(encoder_has_own_recipe=not encoder.is_plain)
        return encoder

    def _encoder(self, store: Store) -> Encoder | None:
        own, probe = store.setting("encoder"), store.setting("encoder_probe")
        key = own or store.setting("language"), probe
        if key not in self._tried:
            plain = bool(probe) and not store.setting("encoder_has_own_recipe")
            encoder = self._load(own, plain, store.setting("language"))
            if encoder and probe and not _are_alike(probe, _probe(encoder)):
                raise InputError(
                    f"{store.name}: its embeddings are from {own}, and {encoder.name} gives "
                    f"others; use that model or {argument('encoder', 'none')}, or export to a "
                    "new case base"
                )
            self._tried[key] = encoder
        return self._tried[key]

    def _load(self, own: str | None, plain: bool, language: str) -> Encoder | None:
        if self._choice != "auto" or own is None:
            return choose_encoder(self._choice, language, plain)
        if names_an_object(own):
            current_observer().warn(
                f"the encoder {own} was a Python object, and is not given again: using words alone"
            )
            return None
        try:
            return None if own == "none" else load_encoder(own, plain)
        except InputError:
            current_observer().warn(f"the encoder {own} can't be had: using words alone")
            return None


def _probe(encoder: Encoder) -> bytes:
    return encoder.encode([_PROBE]).astype("<f4").tobytes()


def _are_alike(stored: bytes, probe: bytes) -> bool:
    with decoding():
        one, other = np.frombuffer(stored, "<f4"), np.frombuffer(probe, "<f4")
    return len(one) == len(other) and bool(np.linalg.norm(one - other) < _SAME_MODEL)
