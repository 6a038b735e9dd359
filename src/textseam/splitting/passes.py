"""Splitting batch by batch, so that memory does not grow with the number of reports."""

from collections.abc import Iterable, Iterator
from functools import partial

from textseam._core.observer import current_observer
from textseam._core.spool import Parcel, Spool
from textseam._core.workers import Workers
from textseam.splitting.languages import Batch, Preparations
from textseam.splitting.model import Model
from textseam.splitting.result import Split
from textseam.splitting.sample import Samples, merge
from textseam.text.batches import batches
from textseam.text.document import Document

BATCH_CHARACTERS = 8_000_000  # each batch analyses its words anew, so small ones are slow


class TwoPasses:
    """The first pass prepares each batch and samples it; the second splits what was prepared."""

    def __init__(self, workers: Workers, *, keep: bool) -> None:
        """Without `keep` there is no second pass."""
        self._workers = workers
        self._keep = keep
        self._prepared: Spool[Parcel[Batch]] = Spool()
        self._count = 0

    def sample(self, documents: Iterable[Document], preparations: Preparations) -> Samples:
        with current_observer().task("Reading sentences", None):
            return merge(self._samples(documents, preparations))

    def split(self, model: Model) -> Iterator[Split]:
        return _splits(
            self._workers.map(partial(_open_and_split, model), self._prepared), self._count
        )

    def _samples(
        self, documents: Iterable[Document], preparations: Preparations
    ) -> Iterator[Samples]:
        work = partial(_prepare, preparations)
        for count, sample, parcel in self._workers.map(work, batches(documents, BATCH_CHARACTERS)):
            self._count += count
            if self._keep:
                self._prepared.append(parcel)
            yield sample
        if not self._count:
            yield preparations.samples(preparations.batch([]))


def split_anew(documents: Iterable[Document], model: Model, workers: Workers) -> Iterator[Split]:
    """With a model at hand, one pass is enough."""
    work = partial(_prepare_and_split, model)
    return _splits(workers.map(work, batches(documents, BATCH_CHARACTERS)), None)


def _prepare(
    preparations: Preparations, documents: list[Document]
) -> tuple[int, Samples, Parcel[Batch]]:
    batch = preparations.batch(documents)
    return len(documents), preparations.samples(batch), Parcel(batch)


def _open_and_split(model: Model, parcel: Parcel[Batch]) -> list[Split]:
    return model.split(parcel.open())


def _prepare_and_split(model: Model, documents: list[Document]) -> list[Split]:
    return model.split(model.preparations.batch(documents))


def _splits(results: Iterable[list[Split]], total: int | None) -> Iterator[Split]:
    with current_observer().task("Splitting", total) as advance:
        for splits in results:
            yield from splits
            advance(len(splits))
