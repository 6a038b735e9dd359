"""What every encoder does, wherever its vectors come from."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from textseam._core.arrays import Floats

FLOAT = np.dtype("<f4")
TRIAL_TEXT = "trial"


class Encoder(ABC):
    name: str
    is_loadable: bool  # whether `load_encoder(name)` gives it again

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

    @abstractmethod
    def _batches(self, texts: list[str]) -> Iterator[dict[str, bytes]]:
        """The unit vectors of distinct texts, in any order, each as the bytes of `FLOAT`s."""
