"""From settings and reports to a model."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import islice, tee
from typing import Any

from textseam._core.checks import check_texts
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.labels import Labels
from textseam.splitting.labels import read_labels, with_checked_ids
from textseam.splitting.languages import Preparations
from textseam.splitting.methods import METHODS
from textseam.splitting.model import Learnt, Model
from textseam.splitting.passes import TwoPasses
from textseam.splitting.reports import Preparation
from textseam.splitting.result import ROLES, roles_of
from textseam.splitting.sample import Sample, Samples
from textseam.splitting.threads.model import FixModel
from textseam.splitting.threads.sample import bounded
from textseam.text.document import Document
from textseam.text.encoder import EncoderChoice, check_encoder, choose_encoder
from textseam.text.languages import detect_languages, language_code

LANGUAGE_REPORTS = 10_000  # the first so many tell the languages


class Learner:
    """Checks its settings at once, and learns one model."""

    def __init__(
        self,
        method: str = "auto",
        parts: str | Sequence[str] = ROLES,
        encoder: EncoderChoice = "none",
        language: str | None = None,
        options: Mapping[str, Any] | None = None,
        other_names: Iterable[str] = (),
    ) -> None:
        """`other_names` are those that a mistyped option may stand for."""
        check_texts(language=language)
        self._name, self._method = method, METHODS.make(method, options or {}, other_names)
        self._roles = roles_of(parts)
        self._language = language and language_code(language)
        encoder = check_encoder(encoder)
        self._encoder = "none" if encoder == "auto" else encoder
        if len(self._roles) > 2 or self._encoder != "none":
            self._check_takes_hints()

    def fit(self, documents: Iterable[Document], labels: Labels | None, passes: TwoPasses) -> Model:
        documents, ahead = tee(documents)
        texts = (first.text for first in islice(ahead, LANGUAGE_REPORTS))
        preparations = self.preparations(labels, texts)
        del ahead, texts  # or they would hold on to every report
        documents = with_checked_ids(preparations.main.labels, documents)
        return self.learn(passes.sample(documents, preparations), preparations)

    def preparations(self, labels: Labels | None, texts: Iterable[str]) -> Preparations:
        """All that must be known before the first batch. `texts` tell the languages."""
        if by_id := {} if labels is None else read_labels(labels, self._roles):
            self._check_takes_hints()
        language, *others = [self._language] if self._language else detect_languages(list(texts))
        encoder = choose_encoder(self._encoder, language)
        # A worker loads a model by its name, if it has one.
        portable = encoder.name if encoder and encoder.is_loadable else encoder or "none"
        takes_hints, is_plain = self._method.takes_hints, not encoder or encoder.is_plain
        main = Preparation(language, self._roles, portable, takes_hints, by_id, is_plain)
        return Preparations(main, tuple(others) if takes_hints else ())

    def learn(self, samples: Samples, preparations: Preparations) -> Model:
        with current_observer().task("Learning", None):
            learnt = {code: self._learn(samples[code], preparations.of(code)) for code in samples}
        unlabelled = replace(preparations, main=replace(preparations.main, labels={}))
        return Model(self._name, unlabelled, learnt)

    def _learn(self, sample: Sample, preparation: Preparation) -> Learnt:
        cuts = copy(self._method).learn(sample.corpus, sample.hints)
        threads = [thread.document for thread in bounded(sample.threads)]
        return Learnt(cuts, FixModel.learn(*preparation.threads(threads)))

    def _check_takes_hints(self) -> None:
        if not self._method.takes_hints:
            raise InputError(
                f"method {self._name!r} takes no labels, no encoder and only two parts: use 'auto'"
            )
