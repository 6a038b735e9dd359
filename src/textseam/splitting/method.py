"""What a splitting method has to offer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from textseam._core.arrays import Floats
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Decisions, Hints
from textseam.splitting.training_set import fingerprints_of

# What a method has learnt: arrays, and values that JSON can hold.
State = Mapping[str, NDArray[Any] | list[str] | list[float] | str | float]


class Method(Protocol):
    # Whether it knows markers, labels, embeddings and more than two parts. If so, it learns from
    # a bounded sample, and threads are left to the fix model.
    takes_hints: ClassVar[bool]
    doubt_: str  # why its cuts should be checked, to follow "the reports"; or nothing

    def learn(self, corpus: Corpus, hints: Hints) -> Self: ...

    def decide(self, corpus: Corpus, hints: Hints) -> Decisions: ...

    def state(self) -> State: ...

    def restore(self, state: Mapping[str, Any]) -> Self:
        """Take over what `state` gave; raise ValueError or KeyError where it doesn't add up."""


class UnsupervisedMethod(ABC):
    """A method that weighs one cut a report by the words alone, as those of the CCS paper do."""

    takes_hints: ClassVar[bool] = False
    doubt_ = ""

    @abstractmethod
    def fit(self, corpus: Corpus) -> Self: ...

    @abstractmethod
    def predict(self, corpus: Corpus) -> Floats:
        """Per sentence: the probability that the solution opens here."""

    def learn(self, corpus: Corpus, hints: Hints) -> Self:
        """In the order of the reports' hashes, so that theirs has no bearing on a random start."""
        return self.fit(corpus.take(np.argsort(fingerprints_of(corpus), kind="stable")))

    def decide(self, corpus: Corpus, hints: Hints) -> Decisions:
        return Decisions.from_posterior(corpus, self.predict(corpus))


def check_shapes(expected: Iterable[tuple[NDArray[Any], tuple[int, ...]]]) -> None:
    """For `restore`."""
    if not all(array.shape == shape and np.isfinite(array).all() for array, shape in expected):
        raise ValueError("the model's arrays don't fit each other")
