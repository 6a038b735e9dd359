"""Cut long documents into topic segments."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import Any, Self, get_args

from textseam._core.checks import check_choice, check_counts, check_texts
from textseam._core.errors import InputError
from textseam._core.estimator import Estimator, neighbouring_names
from textseam._core.workers import start_workers
from textseam.io.inputs import DOCUMENT_OPTIONS, Texts, documents_from
from textseam.io.labels import Labels
from textseam.segmenting.auto.model import granularity_for
from textseam.segmenting.labels import marked_documents
from textseam.segmenting.layout import UnitKind
from textseam.segmenting.methods import METHODS
from textseam.segmenting.pipeline import Pipeline
from textseam.segmenting.result import Segment, Segments
from textseam.segmenting.sizes import Measure, sizes_for
from textseam.text.document import Document
from textseam.text.encoder import EncoderChoice, check_encoder
from textseam.text.languages import language_code


def segment(
    documents: Texts,
    *,
    method: str = "auto",
    segments: int | None = None,
    granularity: float | None = None,
    labels: Labels | None = None,
    min_chars: int = 0,
    max_chars: int | None = None,
    max_tokens: int | None = None,
    tokenizer: str | Measure | None = None,
    overlap: int = 0,
    with_headings: bool = False,
    unit: UnitKind = "auto",
    encoder: EncoderChoice = "auto",
    language: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    **options: Any,
) -> list[Segment]:
    """The topic segments of one document or of many, in order. See `Segmenter`.

    The keywords from `format` on tell how to read the documents.
    """
    segmenter = Segmenter(
        method,
        segments=segments,
        granularity=granularity,
        min_chars=min_chars,
        max_chars=max_chars,
        max_tokens=max_tokens,
        tokenizer=tokenizer,
        overlap=overlap,
        with_headings=with_headings,
        unit=unit,
        encoder=encoder,
        language=language,
        jobs=jobs,
        scheduler=scheduler,
        **options,
    )
    return segmenter.fit_predict(
        documents,
        labels,
        format=format,
        encoding=encoding,
        text_column=text_column,
        id_column=id_column,
    )


class Segmenter(Estimator):
    """Cuts documents into passages that each cover one topic.

    A document is a string, a `Document`, a `Path` (of a folder too), an open file, or a row with
    `text` or `sentences`. `segments` asks for that many in each; `granularity` runs from 0 (few)
    to 1 (many). `max_chars` and `max_tokens` always hold. `tokenizer` is a model's name, a file,
    or a function that counts a text's tokens. `jobs` processes, or the Dask cluster at
    `scheduler`, do the work. `options` go to the method.
    """

    granularity_: float | None = None

    def __init__(
        self,
        method: str = "auto",
        *,
        segments: int | None = None,
        granularity: float | None = None,
        min_chars: int = 0,
        max_chars: int | None = None,
        max_tokens: int | None = None,
        tokenizer: str | Measure | None = None,
        overlap: int = 0,
        with_headings: bool = False,
        unit: UnitKind = "auto",
        encoder: EncoderChoice = "auto",
        language: str | None = None,
        jobs: int = 1,
        scheduler: str | None = None,
        **options: Any,
    ) -> None:
        self.method = method
        self.segments = segments
        self.granularity = granularity
        self.min_chars = min_chars
        self.max_chars = max_chars
        self.max_tokens = max_tokens
        self.tokenizer = tokenizer
        self.overlap = overlap
        self.with_headings = with_headings
        self.unit = unit
        self.encoder = encoder
        self.language = language
        self.jobs = jobs
        self.scheduler = scheduler
        self.options = options

    def fit(
        self, documents: Texts | None = None, labels: Labels | None = None, **reading: Any
    ) -> Self:
        """Learns `granularity_` from marked documents. Without labels, only checks the settings.

        Labels are a file, rows with `id` and `boundaries` or `offsets`, or a mapping of ids to
        boundaries. A row that has its own `text` or `sentences` needs no document.
        """
        learn(self, documents_from([] if documents is None else documents, **reading), labels)
        return self

    def predict(self, documents: Texts, **reading: Any) -> list[Segment]:
        """The segments of all documents, in order. `reading` is as for `segment`."""
        return self._segments(documents_from(documents, **reading))

    def fit_predict(
        self, documents: Texts, labels: Labels | None = None, **reading: Any
    ) -> list[Segment]:
        """`fit`, then `predict`, reading the documents once."""
        return self._segments(learn(self, documents_from(documents, **reading), labels))

    def _segments(self, documents: Iterable[Document]) -> list[Segment]:
        pipeline = pipeline_of(self)
        with start_workers(self.jobs, self.scheduler) as workers:
            results = list(pipeline.run(documents, workers))
        segments = Segments(segment for result in results for segment in result.segments)
        segments.documents = results
        return segments


def learn(
    segmenter: Segmenter, documents: Iterator[Document], labels: Labels | None
) -> Iterator[Document]:
    """Sets `granularity_`, and gives back all the documents."""
    segmenter.granularity_ = None
    pipeline = pipeline_of(segmenter)
    if labels is None:
        return documents
    if segmenter.method != "auto":
        raise InputError(f"method {segmenter.method!r} takes no labels: use 'auto'")
    if segmenter.segments or segmenter.granularity is not None:
        raise InputError("labels tell how finely to cut: leave out segments and granularity")
    documents, ahead = tee(documents)
    if marked := marked_documents(labels, ahead, pipeline):
        segmenter.granularity_ = granularity_for(marked)
    return documents


def pipeline_of(settings: Segmenter) -> Pipeline:
    """Raises InputError for a wrong setting."""
    check_choice("method", settings.method, METHODS)
    check_counts(1, segments=settings.segments)
    check_counts(0, min_chars=settings.min_chars)
    check_choice("unit", settings.unit, get_args(UnitKind))
    check_texts(language=settings.language)
    options, min_chars = dict(settings.options), settings.min_chars or 0
    encoder = check_encoder(settings.encoder)
    for granularity in settings.granularity_, settings.granularity:
        if granularity is not None:
            options["granularity"] = granularity
    if is_auto := settings.method == "auto":
        options["min_chars"] = min_chars
    caps = settings.max_chars, settings.max_tokens, settings.tokenizer
    return Pipeline(
        METHODS.make(settings.method, options, neighbouring_names(settings, DOCUMENT_OPTIONS)),
        sizes_for(*caps, settings.overlap, settings.with_headings),
        settings.segments,
        min_chars,
        settings.unit,
        encoder if is_auto else "none",
        language_code(settings.language) if settings.language else None,
    )
