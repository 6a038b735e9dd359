"""Split reports into problem and solution."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from textseam.arrays import Ints
from textseam.collector import collector_paused
from textseam.errors import InputError
from textseam.inputs import Texts, documents_from
from textseam.observer import current_observer
from textseam.parts import stored
from textseam.parts.auto import Auto
from textseam.parts.ccs import CCS
from textseam.parts.corpus import Corpus
from textseam.parts.decisions import Decisions, Hints
from textseam.parts.method import Method
from textseam.parts.methods import METHODS
from textseam.parts.reports import Reports, check_labelled_ids
from textseam.parts.result import ROLES, Split
from textseam.readers.labels import Labels, read_labels
from textseam.readers.limits import read_bytes
from textseam.readers.reports import read_reports
from textseam.registry import make_method
from textseam.text.document import Document
from textseam.text.encoder import choose_encoder
from textseam.text.languages import detect_language, language_code
from textseam.writers.atomic import replacing

_BATCH = 2000  # reports scored at a time, which bounds the memory
_SHOWN_WORDS = 5
_MOST_PARTS = 20


def split(
    reports: Texts,
    *,
    method: str = "auto",
    parts: str | Sequence[str] = ROLES,
    labels: Labels | None = None,
    encoder: str = "none",
    language: str | None = None,
    **options: Any,
) -> list[Split]:
    """Split each report, learning from all of them together. See `Splitter`."""
    splitter = Splitter(method, parts=parts, encoder=encoder, language=language, **options)
    return splitter.fit_predict(reports, labels)


class Splitter:
    """Learns from reports, with few labels or none, and splits those or later ones.

    Reports are strings, lists of sentences, rows with `text` or `sentences`, a pandas column, or
    the `Path` of an export. Labels are a file, rows with `id` and `boundaries`, or a mapping of ids
    to boundaries. `language` is detected if it is not given; `options` go to a paper's method.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        parts: str | Sequence[str] = ROLES,
        encoder: str = "none",
        language: str | None = None,
        **options: Any,
    ) -> None:
        self.method = method
        self.parts = parts
        self.encoder = encoder
        self.language = language
        self.options = options

    def fit(self, reports: Texts, labels: Labels | None = None) -> Self:
        self._fit(reports, labels)
        return self

    @collector_paused()
    def predict(self, reports: Texts) -> list[Split]:
        """One `Split` for each report, in order."""
        self._check_fitted()
        return self._split(*self._prepare(_documents(reports), None))

    @collector_paused()
    def fit_predict(self, reports: Texts, labels: Labels | None = None) -> list[Split]:
        """`fit`, then `predict`; but labelled reports come back as they were labelled."""
        return self._split(*self._fit(reports, labels))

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
        settings = {"method": self.method, "parts": list(self.parts_), "encoder": self.encoder_}
        return stored.pack({**self._model.state(), **settings, "language": self.language_})

    @classmethod
    def _from_bytes(cls, content: bytes, name: str) -> Self:
        fields = stored.unpack(content, name)
        try:
            loaded = cls(**{key: fields[key] for key in ("method", "parts", "encoder", "language")})
            loaded.parts_, loaded.encoder_ = _roles(fields["parts"]), str(fields["encoder"])
            loaded.language_ = language_code(fields["language"])
            if loaded.method == "auto":
                loaded._model = Auto.restore(fields, len(loaded.parts_) - 1)
            else:
                loaded._model = make_method(METHODS, loaded.method, {}).restore(fields)
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise stored.damaged(name) from error
        return loaded

    def _check_fitted(self) -> None:
        if not hasattr(self, "_model"):
            raise InputError("this Splitter has learnt nothing yet: call fit, or Splitter.load")

    @collector_paused()
    def _fit(self, reports: Texts, labels: Labels | None) -> tuple[Reports, Hints]:
        self.parts_: tuple[str, ...] = _roles(self.parts)
        paper_method = self._paper_method(labels)
        documents = _documents(reports)
        self.language_: str = (
            language_code(self.language)
            if self.language
            else detect_language([document.text for document in documents])
        )
        encoder = choose_encoder("none" if self.encoder == "auto" else self.encoder, self.language_)
        self.encoder_: str = encoder.name if encoder else "none"
        prepared, hints = self._prepare(documents, labels)
        with current_observer().task("Learning", None):
            self._model: Auto | Method = (
                paper_method.fit(prepared.corpus)
                if paper_method
                else Auto.learn(prepared.corpus, hints, self.parts_)
            )
        return prepared, hints

    def _paper_method(self, labels: Labels | None) -> Method | None:
        methods: dict[str, Callable[..., Method | None]] = {"auto": lambda: None, **METHODS}
        method = make_method(methods, self.method, self.options)
        if method and (len(self.parts_) > 2 or labels or self.encoder not in ("none", "auto")):
            raise InputError(
                f"method {self.method!r} takes no labels, no encoder and only two parts: use 'auto'"
            )
        return method

    def _prepare(self, documents: list[Document], labels: Labels | None) -> tuple[Reports, Hints]:
        by_id = {} if labels is None else read_labels(labels, self.parts_)
        check_labelled_ids(by_id, documents)
        # The papers' methods know no markers.
        reports = Reports.of(documents, self.language_, self.parts_, by_id, self.method == "auto")
        if (encoder := choose_encoder(self.encoder_, self.language_)) is None:
            return reports, reports.hints(None)
        sentences = [sentence for report in reports.cuttable for sentence in report.body]
        with current_observer().task("Encoding", len(sentences)) as advance:
            return reports, reports.hints(encoder.encode(sentences, advance))

    def _split(self, reports: Reports, hints: Hints) -> list[Split]:
        corpus, batches = reports.corpus, []
        with current_observer().task("Splitting", len(corpus)) as advance:
            for start in range(0, len(corpus), _BATCH):
                chosen = np.arange(start, min(start + _BATCH, len(corpus)))
                batches.append(self._decide(corpus, hints, chosen))
                advance(len(chosen))
        return list(reports.splits(batches))

    def _decide(self, corpus: Corpus, hints: Hints, chosen: Ints) -> Decisions:
        batch = corpus.take(chosen).compact()
        if isinstance(self._model, Auto):
            return self._model.decide(batch, hints.take(corpus, chosen))
        return Decisions.from_posterior(batch, self._model.predict(batch))


def _documents(reports: Texts) -> list[Document]:
    notice = current_observer().notice
    return list(documents_from(reports, lambda path: read_reports([path], notify=notice)))


def _roles(parts: str | Sequence[str]) -> tuple[str, ...]:
    roles = tuple(role.strip() for role in (parts.split(",") if isinstance(parts, str) else parts))
    if not (2 <= len(set(roles)) == len(roles) <= _MOST_PARTS and all(roles)):
        raise InputError(
            f"the parts must be 2 to {_MOST_PARTS} different names, as in symptoms,cause,resolution"
        )
    return roles
