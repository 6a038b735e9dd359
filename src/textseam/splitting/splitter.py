"""Split reports into problem and solution."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from textseam._core.checks import check_path, check_type, check_whole, suggesting
from textseam._core.errors import InputError
from textseam._core.estimator import Estimator, neighbouring_names
from textseam._core.workers import start_workers
from textseam.io.inputs import REPORT_OPTIONS, Texts, reports_from
from textseam.io.labels import Labels
from textseam.io.output.notebook import Results
from textseam.io.sources import read_bytes
from textseam.splitting import stored
from textseam.splitting.learner import Learner
from textseam.splitting.model import Model
from textseam.splitting.passes import TwoPasses, split_anew
from textseam.splitting.redaction import shared_splits
from textseam.splitting.result import ROLES, Split
from textseam.text.encoder import EncoderChoice, check_encoder
from textseam.text.redaction.sharing import KeptColumns, Sharing


def split(
    reports: Texts,
    *,
    method: str = "auto",
    parts: str | Sequence[str] = ROLES,
    labels: Labels | None = None,
    encoder: EncoderChoice = "none",
    language: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    redact: bool = False,
    keep_column: KeptColumns = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    group_by: str | None = None,
    order_by: str | None = None,
    author_column: str | None = None,
    public_only: bool = False,
    date_order: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> list[Split]:
    """Split each report, learning from all of them together. See `Splitter`.

    `redact` masks what is private, and `keep_column` chooses the metadata.
    The keywords from `text_column` on tell how to read a table, as the command's flags do.
    """
    sharing = Sharing(redact, keep_column)
    splitter = Splitter(
        method,
        parts=parts,
        encoder=encoder,
        language=language,
        jobs=jobs,
        scheduler=scheduler,
        **options,
    )
    splits = splitter.fit_predict(
        reports,
        labels,
        text_column=text_column,
        id_column=id_column,
        group_by=group_by,
        order_by=order_by,
        author_column=author_column,
        public_only=public_only,
        date_order=date_order,
        sheet=sheet,
        separator=separator,
        encoding=encoding,
    )
    return Results(shared_splits(splits, sharing))


class Splitter(Estimator):
    """Learns from reports, with few labels or none, and splits those or later ones.

    Reports are strings, lists of sentences or of messages, rows with `text`, `sentences` or
    `messages`, a dataframe or a column of one, an open file, or the `Path` of an export. Each
    method's `reading` keywords are those of `split`, such as `text_column`.
    Labels are a file, rows with `id` and `boundaries` or `fix`, or a mapping of ids to boundaries.
    `language` is detected if it is not given; `options` go to a paper's method.
    `jobs` processes, or the Dask cluster at `scheduler`, do the work, with the same result.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        parts: str | Sequence[str] = ROLES,
        encoder: EncoderChoice = "none",
        language: str | None = None,
        jobs: int = 1,
        scheduler: str | None = None,
        **options: Any,
    ) -> None:
        self.method = method
        self.parts = parts
        self.encoder = encoder
        self.language = language
        self.jobs = jobs
        self.scheduler = scheduler
        self.options = options

    def fit(self, reports: Texts, labels: Labels | None = None, **reading: Any) -> Self:
        with start_workers(self.jobs, self.scheduler) as workers:
            self._fit(reports, labels, reading, TwoPasses(workers, keep=False))
        return self

    def predict(self, reports: Texts, **reading: Any) -> list[Split]:
        """One `Split` for each report, in order."""
        model = model_of(self)
        with start_workers(self.jobs, self.scheduler) as workers:
            return Results(split_anew(reports_from(reports, **reading), model, workers))

    def fit_predict(
        self, reports: Texts, labels: Labels | None = None, **reading: Any
    ) -> list[Split]:
        """`fit`, then `predict`; but labelled reports come back as they were labelled."""
        with start_workers(self.jobs, self.scheduler) as workers:
            self._fit(reports, labels, reading, passes := TwoPasses(workers, keep=True))
            return Results(passes.split(self.model_))

    @property
    def log_likelihoods_(self) -> list[float]:
        """The objective in each EM iteration of `ccs` and `ccs-l`; empty for other methods."""
        return self.model_.log_likelihoods

    @suggesting
    def associations(
        self, words: str | Iterable[str] | None = None, *, top: int = 8
    ) -> dict[str, list[tuple[str, float]]]:
        """For `ccs`: the solution terms most tied to these problem words, or to the commonest."""
        check_type("words", words, Iterable | None, "a word or a list of them")
        check_whole("top", top, 0)
        words = [words] if isinstance(words, str) else words
        return model_of(self).associations(None if words is None else list(map(str, words)), top)

    def save(self, path: str | os.PathLike[str]) -> None:
        check_path("path", path)
        stored.save(model_of(self).to_bytes(), Path(path))

    @classmethod
    @suggesting
    def load(cls, path: str | os.PathLike[str], *, encoder: EncoderChoice = "auto") -> Self:
        """`encoder` is for a model that learnt with an object, which a file can't hold."""
        check_path("path", path)
        model = Model.from_bytes(read_bytes(path), os.fspath(path))
        if (checked := check_encoder(encoder)) == "auto" or model.encoder_name == "none":
            encoder = model.encoder_name
        else:
            model = model.with_encoder(checked)
        model.warn_if_in_doubt("and learn the model again with its export as labels")
        roles, language = list(model.preparation.roles), model.preparation.language
        loaded = cls(model.method, parts=roles, encoder=encoder, language=language)
        return loaded._keep(model)

    def _fit(
        self, reports: Texts, labels: Labels | None, reading: dict[str, Any], passes: TwoPasses
    ) -> None:
        self._keep(learner_of(self).fit(reports_from(reports, **reading), labels, passes))
        self.model_.warn_if_in_doubt("and give its export as labels")

    def _keep(self, model: Model) -> Self:
        self.model_ = model
        self.parts_, self.language_ = model.preparation.roles, model.preparation.language
        self.encoder_ = model.encoder_name
        return self


def learner_of(splitter: Splitter) -> Learner:
    names = [*neighbouring_names(splitter, REPORT_OPTIONS), "labels"]
    settings = splitter.method, splitter.parts, splitter.encoder, splitter.language
    return Learner(*settings, splitter.options, names)


def model_of(splitter: Splitter) -> Model:
    check_type("splitter", splitter, Splitter, "a Splitter, as Splitter.load gives")
    if not hasattr(splitter, "model_"):
        raise InputError("this Splitter has learnt nothing yet: call fit, or Splitter.load")
    return splitter.model_
