"""What a splitting method has to offer."""

from collections.abc import Mapping
from typing import Any, Protocol, Self

from numpy.typing import NDArray

from textseam._core.arrays import Floats
from textseam.splitting.corpus import Corpus

# What a method has learnt: arrays, and values that JSON can hold.
State = Mapping[str, NDArray[Any] | list[str] | list[float] | str | float]


class Method(Protocol):
    """Learns from a corpus without labels, and weighs the cuts of any corpus."""

    def fit(self, corpus: Corpus) -> Self: ...

    def predict(self, corpus: Corpus) -> Floats:
        """Per sentence: the probability that the solution opens here."""

    def state(self) -> State: ...

    def restore(self, state: Mapping[str, Any]) -> Self:
        """Take over what `state` gave; raise ValueError or KeyError where it doesn't add up."""
