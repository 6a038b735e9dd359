"""Split reports into problem and solution."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from textseam.collector import collector_paused
from textseam.errors import InputError
from textseam.inputs import Texts, documents_from
from textseam.observer import current_observer
from textseam.parts import stored
from textseam.parts.assemble import split_at, unsplit
from textseam.parts.ccs import CCS
from textseam.parts.corpus import Corpus
from textseam.parts.methods import METHODS
from textseam.parts.outline import Outline, corpus_of, outline
from textseam.parts.result import Split
from textseam.readers.limits import read_bytes
from textseam.readers.reports import read_reports
from textseam.registry import make_method
from textseam.text.document import Document
from textseam.text.languages import detect_language, language_code
from textseam.writers.atomic import replacing

_BATCH = 2000  # reports scored at a time, which bounds the memory
_SHOWN_WORDS = 5


def split(
    reports: Texts, *, method: str = "auto", language: str | None = None, **options: Any
) -> list[Split]:
    """Split each report, learning from all of them together. See `Splitter`."""
    return Splitter(method, language=language, **options).fit_predict(reports)


class Splitter:
    """Learns from reports without labels, and splits those or later ones.

    Reports are strings, lists of sentences, rows with `text` or `sentences`, a pandas column, or
    the `Path` of an export. `language` is detected if it is not given; `options` go to the method.
    """

    def __init__(self, method: str = "auto", *, language: str | None = None, **options: Any):
        self.method = method
        self.language = language
        self.options = options

    def fit(self, reports: Texts) -> Self:
        self._fit(reports)
        return self

    @collector_paused()
    def predict(self, reports: Texts) -> list[Split]:
        """One `Split` for each report, in order."""
        self._check_fitted()
        return self._split(*self._prepare(_documents(reports)))

    @collector_paused()
    def fit_predict(self, reports: Texts) -> list[Split]:
        return self._split(*self._fit(reports))

    @property
    def log_likelihoods_(self) -> list[float]:
        """The objective in each EM iteration of `ccs` and `ccs-l`; empty for other methods."""
        return self._model.log_likelihoods_ if isinstance(self._model, CCS) else []

    def associations(
        self, words: str | Iterable[str] | None = None, *, top: int = 8
    ) -> dict[str, list[tuple[str, float]]]:
        """For `ccs`: the solution terms most tied to these problem words, or to the commonest."""
        self._check_fitted()
        if not isinstance(self._model, CCS):
            raise InputError(f"method {self.method!r} learns no word associations: use 'ccs'")
        if words is None:
            words = self._model.common_problem_terms(_SHOWN_WORDS)
        words = [words] if isinstance(words, str) else words
        return {word: self._model.associations(word, top) for word in words}

    def save(self, path: str | os.PathLike[str]) -> None:
        content = self._to_bytes()
        with replacing(Path(path)) as stream:
            stream.write(content)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return cls._from_bytes(read_bytes(path), os.fspath(path))

    def _to_bytes(self) -> bytes:
        self._check_fitted()
        return stored.pack(
            {**self._model.state(), "method": self.method, "language": self.language_}
        )

    @classmethod
    def _from_bytes(cls, content: bytes, name: str) -> Self:
        fields = stored.unpack(content, name)
        try:
            splitter = cls(fields["method"], language=fields["language"])
            splitter.language_ = language_code(fields["language"])
            splitter._model = make_method(METHODS, splitter.method, {}).restore(fields)
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise stored.damaged(name) from error
        return splitter

    def _check_fitted(self) -> None:
        if not hasattr(self, "_model"):
            raise InputError("this Splitter has learnt nothing yet: call fit, or Splitter.load")

    @collector_paused()
    def _fit(self, reports: Texts) -> tuple[list[Outline], Corpus]:
        model = make_method(METHODS, self.method, self.options)
        documents = _documents(reports)
        self.language_: str = (
            language_code(self.language)
            if self.language
            else detect_language([document.text for document in documents])
        )
        outlines, corpus = self._prepare(documents)
        with current_observer().task("Learning", None):
            self._model = model.fit(corpus)
        return outlines, corpus

    def _prepare(self, documents: Sequence[Document]) -> tuple[list[Outline], Corpus]:
        # The papers' methods know no markers.
        use_markers = self.method == "auto"
        outlines = []
        with current_observer().task("Reading sentences", len(documents)) as advance:
            for document in documents:
                outlines.append(outline(document, self.language_, use_markers))
                advance(1)
            corpus = corpus_of([report for report in outlines if report.can_be_cut], self.language_)
        return outlines, corpus

    def _split(self, outlines: list[Outline], corpus: Corpus) -> list[Split]:
        cuts = iter(list(self._cuts(corpus)))
        return [
            split_at(report, *next(cuts)) if report.can_be_cut else unsplit(report)
            for report in outlines
        ]

    def _cuts(self, corpus: Corpus) -> Iterator[tuple[int, float]]:
        """Per report: its likeliest cut, and that cut's probability."""
        with current_observer().task("Splitting", len(corpus)) as advance:
            for start in range(0, len(corpus), _BATCH):
                batch = corpus.take(np.arange(start, min(start + _BATCH, len(corpus)))).compact()
                posterior = self._model.predict(batch)
                best = batch.best(posterior)
                yield from zip(batch.position[best].tolist(), posterior[best].tolist(), strict=True)
                advance(len(batch))


def _documents(reports: Texts) -> list[Document]:
    notice = current_observer().notice
    return list(documents_from(reports, lambda path: read_reports([path], notify=notice)))
