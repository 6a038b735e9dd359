"""Give each topic of a map the passages that explain it best."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Self

from textseam._core.checks import (
    check_choice,
    check_keywords,
    check_texts,
    check_whole,
    suggesting,
)
from textseam._core.errors import InputError
from textseam._core.estimator import Estimator, neighbouring_names
from textseam._core.observer import argument, current_observer
from textseam.io.inputs import DOCUMENT_OPTIONS, Texts, documents_from
from textseam.io.projects import stored_encoder
from textseam.linking.addresses import check_base_url
from textseam.linking.index import Index
from textseam.linking.methods import METHODS
from textseam.linking.result import Linked, Target, Targets
from textseam.linking.topic_maps import Topics, topics_from
from textseam.linking.topic_maps.decisions import Decisions, decisions_from, project_named_by
from textseam.segmenting.segmenter import Segmenter, pipeline_of
from textseam.text.document import Document
from textseam.text.encoder import EncoderChoice, check_encoder
from textseam.text.languages import language_code


def link(
    documents: Texts,
    topics: Topics,
    *,
    top: int = 3,
    method: str = "auto",
    decisions: Decisions = (),
    base_url: str | None = None,
    encoder: EncoderChoice = "auto",
    language: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    **options: Any,
) -> list[Target]:
    """Up to `top` targets for each topic, topic by topic and best first. See `Linker`."""
    linker = Linker(
        method, top=top, base_url=base_url, encoder=encoder, language=language, **options
    )
    index_of = indexer_of(linker)
    read = documents_from(
        documents, format=format, encoding=encoding, text_column=text_column, id_column=id_column
    )
    return _listed(linked_by(linker, index_of(read), topics, decisions))


class Linker(Estimator):
    """Indexes documents once, and then finds the passages that explain any topics.

    Documents are as for `segment`. Each topic gets up to `top` targets, and none if it is not
    covered. `base_url` is where the documents are published. `options` go to the method.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        top: int = 3,
        base_url: str | None = None,
        encoder: EncoderChoice = "auto",
        language: str | None = None,
        **options: Any,
    ) -> None:
        self.method = method
        self.top = top
        self.base_url = base_url
        self.encoder = encoder
        self.language = language
        self.options = options

    def fit(self, documents: Texts, **reading: Any) -> Self:
        """Read and index the documents. `reading` is as for `segment`."""
        index = indexer_of(self)(documents_from(documents, **reading))
        index.build()
        self.index_, self.language_ = index, index.language
        return self

    @suggesting
    def predict(self, topics: Topics, *, decisions: Decisions = ()) -> list[Target]:
        """The targets, topic by topic and best first.

        `topics` is the `Path` of a map, a label, a dataframe, or a list of labels or of rows with
        `label` and any of `id`, `synonyms`, `definition` and `parent`. `decisions` are records
        with `topic`, `document`, `text`, `start` and a `verdict`: "accepted", "rejected" or
        "pinned"; or with just `topic` and "only these" or "not covered". The path of a file of
        them, or of a review project, will do too.
        """
        if not hasattr(self, "index_"):
            raise InputError("this Linker has no documents yet: call fit")
        _check_choosing(self)
        return _listed(linked_by(self, self.index_, topics, decisions))


def indexer_of(linker: Linker) -> Callable[[Iterable[Document]], Index]:
    """Raises InputError for a wrong setting, before any document is read."""
    _check_choosing(linker)
    check_choice("method", linker.method, METHODS)
    check_texts(language=linker.language)
    language = language_code(linker.language) if linker.language else None
    encoder, segmenter = check_encoder(linker.encoder), None
    names = [*neighbouring_names(linker, DOCUMENT_OPTIONS), "decisions"]
    if method := METHODS[linker.method]:
        settings = Segmenter(method, encoder=encoder, language=language, **linker.options)
        segmenter = pipeline_of(settings)
    else:
        check_keywords(linker.options, names)
    return partial(Index, language=language, encoder=encoder, segmenter=segmenter)


def linked_by(linker: Linker, index: Index, topics: Topics, decisions: Decisions) -> Linked:
    read = topics_from(topics, index.language), decisions_from(decisions)
    if project := project_named_by(decisions):
        _compare_encoders(linker, project)
    linked = index.link(*read, linker.top, linker.base_url)
    for topic in linked.uncovered:
        current_observer().warn(f"not covered: {topic.label}")
    return linked


def _compare_encoders(linker: Linker, project: str) -> None:
    """A model may be named in several ways, so two that are named are taken for one."""
    encoders = given, stored = check_encoder(linker.encoder), stored_encoder(project)
    if given != stored and any(encoder in ("auto", "none") for encoder in encoders):
        current_observer().warn(
            f"{project} shows the links of another encoder; "
            f"to publish those, set {argument('encoder')} to {stored}"
        )


def _check_choosing(linker: Linker) -> None:
    check_whole("top", linker.top, 1)
    check_texts(base_url=linker.base_url)
    if linker.base_url:
        check_base_url(linker.base_url)


def _listed(linked: Linked) -> Targets:
    targets = Targets(linked.targets)
    targets.linked = linked
    return targets
