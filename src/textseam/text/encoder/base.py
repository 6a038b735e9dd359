"""What every encoder does, wherever its vectors come from."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from textseam._core.arrays import Floats
from textseam.text.encoder.calibration import Calibration, calibrate
from textseam.text.encoder.hub import DEFAULT_MODEL

FLOAT = np.dtype("<f4")
TRIAL_TEXT = "trial"


class Encoder(ABC):
    name: str
    is_loadable: bool  # whether `load_encoder(name)` gives it again
    is_plain = False  # to be stored with its name, for `load_encoder`

    def encode(self, texts: Sequence[str], advance: Callable[[int], None] | None = None) -> Floats:
        """Unit vectors, shape (texts, dimensions). `advance` hears how many more are done."""
        if not texts:
            return self.encode([TRIAL_TEXT])[:0]
        repeats = Counter(texts)
        vectors: dict[str, bytes] = {}
        for batch in self._batches(list(repeats)):
            vectors |= batch
            if advance:
                advance(sum(repeats[text] for text in batch))
        joined = bytearray().join(vectors[text] for text in texts)
        return np.frombuffer(joined, FLOAT).reshape(len(texts), -1)

    @cached_property
    def calibration(self) -> Calibration:
        """For wherever a cosine meets a constant or a word score. Store only what `encode` gave."""
        return Calibration() if self.name == DEFAULT_MODEL else calibrate(self.encode)

    @abstractmethod
    def _batches(self, texts: list[str]) -> Iterator[dict[str, bytes]]:
        """The unit vectors of distinct texts, in any order, each as the bytes of `FLOAT`s."""
