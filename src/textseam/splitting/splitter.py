"""Split reports into problem and solution."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, tee
from pathlib import Path
from typing import Any, Self

from textseam._core.atomic import replacing
from textseam._core.collector import collector_paused
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam._core.registry import make_method
from textseam._core.workers import Workers, start_workers
from textseam.io.inputs import Texts, reports_from
from textseam.io.limits import read_bytes
from textseam.io.output.notebook import Results
from textseam.io.reports import stream_reports
from textseam.splitting import stored
from textseam.splitting.auto import Auto
from textseam.splitting.ccs import CCS
from textseam.splitting.labels import Labels, read_labels
from textseam.splitting.method import Method
from textseam.splitting.methods import METHODS
from textseam.splitting.passes import TwoPasses, split_anew
from textseam.splitting.reports import Model, Preparation, with_checked_ids
from textseam.splitting.result import ROLES, Split
from textseam.splitting.sample import Sample
from textseam.splitting.threads.model import FixModel
from textseam.splitting.threads.sample import bounded
from textseam.text.document import Document
from textseam.text.encoder import choose_encoder
from textseam.text.languages import detect_language, language_code

LANGUAGE_REPORTS = 10_000  # the first so many tell the language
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
    jobs: int = 1,
    public_only: bool = False,
    **options: Any,
) -> list[Split]:
    """Split each report, learning from all of them together. See `Splitter`."""
    splitter = Splitter(
        method,
        parts=parts,
        encoder=encoder,
        language=language,
        jobs=jobs,
        public_only=public_only,
        **options,
    )
    return splitter.fit_predict(reports, labels)


class Splitter:
    """Learns from reports, with few labels or none, and splits those or later ones.

    Reports are strings, lists of sentences or of messages, rows with `text`, `sentences` or
    `messages`, a pandas column, or the `Path` of an export; `public_only` leaves out private notes.
    Labels are a file, rows with `id` and `boundaries` or `fix`, or a mapping of ids to boundaries.
    `language` is detected if it is not given; `options` go to a paper's method.
    `jobs` is the number of processes, which has no bearing on the result.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        parts: str | Sequence[str] = ROLES,
        encoder: str = "none",
        language: str | None = None,
        jobs: int = 1,
        public_only: bool = False,
        **options: Any,
    ) -> None:
        self.method = method
        self.parts = parts
        self.encoder = encoder
        self.language = language
        self.jobs = jobs
        self.public_only = public_only
        self.options = options

    @collector_paused()
    def fit(self, reports: Texts, labels: Labels | None = None) -> Self:
        with start_workers(self.jobs) as workers:
            self._fit(self._documents(reports), labels, TwoPasses(workers, keep=False))
        return self

    @collector_paused()
    def predict(self, reports: Texts) -> list[Split]:
        """One `Split` for each report, in order."""
        with start_workers(self.jobs) as workers:
            return Results(self._predict(self._documents(reports), workers))

    @collector_paused()
    def fit_predict(self, reports: Texts, labels: Labels | None = None) -> list[Split]:
        """`fit`, then `predict`; but labelled reports come back as they were labelled."""
        with start_workers(self.jobs) as workers:
            return Results(self._fit_predict(self._documents(reports), labels, workers))

    @property
    def log_likelihoods_(self) -> list[float]:
        """The objective in each EM iteration of `ccs` and `ccs-l`; empty for other methods."""
        return self._model.cuts.log_likelihoods_ if isinstance(self._model.cuts, CCS) else []

    def associations(
        self, words: str | Iterable[str] | None = None, *, top: int = 8
    ) -> dict[str, list[tuple[str, float]]]:
        """For `ccs`: the solution terms most tied to these problem words, or to the commonest."""
        self._check_fitted()
        if not isinstance(model := self._model.cuts, CCS):
            raise InputError(f"method {self.method!r} learns no word associations: use 'ccs'")
        if words is None:
            words = model.common_problem_terms(_SHOWN_WORDS)
        words = [words] if isinstance(words, str) else words
        return {word: model.associations(word, top) for word in words}

    def save(self, path: str | os.PathLike[str]) -> None:
        content = self._to_bytes()
        stored.check_replaceable(Path(path))
        with replacing(Path(path)) as stream:
            stream.write(content)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return cls._from_bytes(read_bytes(path), os.fspath(path))

    def _to_bytes(self) -> bytes:
        self._check_fitted()
        settings = {"method": self.method, "parts": list(self.parts_), "encoder": self.encoder_}
        learnt = {**self._model.cuts.state(), **self._model.fixes.state()}
        return stored.pack({**learnt, **settings, "language": self.language_})

    @classmethod
    def _from_bytes(cls, content: bytes, name: str) -> Self:
        fields = stored.unpack(content, name)
        try:
            loaded = cls(**{key: fields[key] for key in ("method", "parts", "encoder", "language")})
            loaded.parts_, loaded.encoder_ = _roles(fields["parts"]), str(fields["encoder"])
            loaded.language_ = language_code(fields["language"])
            cuts = (
                Auto.restore(fields, len(loaded.parts_) - 1)
                if loaded.method == "auto"
                else make_method(METHODS, loaded.method, {}).restore(fields)
            )
            loaded._model = Model(cuts, FixModel.restore(fields, loaded.language_))
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise stored.damaged(name) from error
        return loaded

    def _check_fitted(self) -> None:
        if not hasattr(self, "_model"):
            raise InputError("this Splitter has learnt nothing yet: call fit, or Splitter.load")

    def _predict(self, documents: Iterable[Document], workers: Workers) -> Iterator[Split]:
        self._check_fitted()
        return split_anew(documents, self._preparation(), self._model, workers)

    def _fit_predict(
        self, documents: Iterator[Document], labels: Labels | None, workers: Workers
    ) -> Iterator[Split]:
        """Learns at once, and splits as the results are asked for."""
        self._fit(documents, labels, passes := TwoPasses(workers, keep=True))
        return passes.split(self._model)

    def _fit(self, documents: Iterator[Document], labels: Labels | None, passes: TwoPasses) -> None:
        documents, ahead = tee(documents)
        preparation = self._settle(
            labels, (first.text for first in islice(ahead, LANGUAGE_REPORTS))
        )
        del ahead  # or it would hold on to every report
        documents = with_checked_ids(preparation.labels, documents)
        self._learn(passes.sample(documents, preparation), preparation)

    def _settle(self, labels: Labels | None, texts: Iterable[str]) -> Preparation:
        """Check the settings, and fix all that must be known before the first batch."""
        self.parts_: tuple[str, ...] = _roles(self.parts)
        self._paper_method(labels)
        self.language_: str = (
            language_code(self.language) if self.language else detect_language(list(texts))
        )
        encoder = choose_encoder("none" if self.encoder == "auto" else self.encoder, self.language_)
        self.encoder_: str = encoder.name if encoder else "none"
        by_id = {} if labels is None else read_labels(labels, self.parts_)
        return replace(self._preparation(), labels=by_id)

    def _preparation(self) -> Preparation:
        return Preparation(self.language_, self.parts_, self.encoder_, self.method == "auto")

    def _learn(self, sample: Sample, preparation: Preparation) -> None:
        paper_method = self._paper_method(None)
        with current_observer().task("Learning", None):
            cuts = (
                paper_method.fit(sample.corpus)
                if paper_method
                else Auto.learn(sample.corpus, sample.hints, self.parts_)
            )
            threads = [thread.document for thread in bounded(sample.threads)]
            self._model: Model = Model(cuts, FixModel.learn(*preparation.threads(threads)))

    def _paper_method(self, labels: Labels | None) -> Method | None:
        methods: dict[str, Callable[..., Method | None]] = {"auto": lambda: None, **METHODS}
        method = make_method(methods, self.method, self.options)
        if method and (len(self.parts_) > 2 or labels or self.encoder not in ("none", "auto")):
            raise InputError(
                f"method {self.method!r} takes no labels, no encoder and only two parts: use 'auto'"
            )
        return method

    def _documents(self, reports: Texts) -> Iterator[Document]:
        return reports_from(
            reports,
            lambda path: stream_reports([path], public_only=self.public_only),
            self.public_only,
        )


def _roles(parts: str | Sequence[str]) -> tuple[str, ...]:
    roles = tuple(role.strip() for role in (parts.split(",") if isinstance(parts, str) else parts))
    if not (2 <= len(set(roles)) == len(roles) <= _MOST_PARTS and all(roles)):
        raise InputError(
            f"the parts must be 2 to {_MOST_PARTS} different names, as in symptoms,cause,resolution"
        )
    return roles
