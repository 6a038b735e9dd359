"""`split` and `segment` for a column of a Dask dataframe. Its text stays on the workers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam._core.observer import current_observer
from textseam._core.values import as_text
from textseam.io.inputs import documents_from, reports_from
from textseam.io.labels import Labels
from textseam.io.output.table import Table
from textseam.io.sources import is_source
from textseam.results.frames import to_frame
from textseam.segmenting import views as segments
from textseam.segmenting.pipeline import Pipeline
from textseam.segmenting.segmenter import Segmenter, pipeline_of
from textseam.splitting import views as splits
from textseam.splitting.labels import check_labelled_ids
from textseam.splitting.languages import Batch, Preparations
from textseam.splitting.learner import LANGUAGE_REPORTS
from textseam.splitting.model import Model
from textseam.splitting.passes import BATCH_CHARACTERS
from textseam.splitting.sample import merge
from textseam.splitting.splitter import Splitter, learner_of
from textseam.text.batches import batches
from textseam.text.document import Document

__all__ = ["segment", "split"]

Types = dict[str, str]  # of the columns; an output table's first column is the index here

_MERGED_AT_ONCE = 16


def split(
    reports: Any, *, labels: Labels | None = None, public_only: bool = False, **settings: Any
) -> Any:
    """A lazy dataframe with a row for each report, indexed like the column.

    It learns from all partitions at once, when it is called. `settings` are `textseam.split`'s.
    """
    _check_call(reports, settings)
    dask, partitions = require("dask", "dask"), reports.to_delayed()
    learner = learner_of(Splitter(**settings))
    preparations = learner.preparations(labels, _first_texts(partitions))
    prepare, shared = dask.delayed(_Partition), _once(preparations)
    prepared = dask.persist(*(prepare(partition, shared, public_only) for partition in partitions))
    check_labelled_ids(preparations.main.labels, _labelled_ids(prepared))
    samples = _merged([partition.samples for partition in prepared]).compute()
    has_threads = any(dask.compute(*(partition.has_threads for partition in prepared)))
    learnt = learner.learn(samples, preparations)
    learnt.warn_if_in_doubt("and give its export as labels")
    model, types = _once(learnt), _split_types(preparations.main.roles, has_threads)
    return _dataframe(
        [partition.split(model, types, has_threads) for partition in prepared], types, reports
    )


def segment(documents: Any, *, format: str | None = None, **settings: Any) -> Any:
    """A lazy dataframe with a row for each segment, under its document's label in the index.

    `settings` are `textseam.segment`'s.
    """
    _check_call(documents, settings)
    pipeline = _once(pipeline_of(Segmenter(**settings)))
    types = _segment_types(bool(settings.get("with_headings")))
    cut = require("dask", "dask").delayed(_segment)
    return _dataframe(
        [cut(part, pipeline, format, types) for part in documents.to_delayed()], types, documents
    )


class _Partition:
    """Its reports, prepared once for both learning and splitting."""

    def __init__(self, column: Any, preparations: Preparations, public_only: bool) -> None:
        self._index = column.index
        chunks = list(batches(_reports(column, public_only), BATCH_CHARACTERS)) or [[]]
        self.has_threads = any(report.messages for chunk in chunks for report in chunk)
        self._batches: list[Batch] = list(map(preparations.batch, chunks))
        self.samples = merge(map(preparations.samples, self._batches))
        self.labelled_ids = [
            str(label) for label in self._index if str(label) in preparations.main.labels
        ]

    def split(self, model: Model, types: Types, has_threads: bool) -> Any:
        found = (split for batch in self._batches for split in model.split(batch))
        return _typed(
            [splits.cells_of(split, has_threads)[1:] for split in found], self._index, types
        )


def _check_call(column: Any, settings: Mapping[str, Any]) -> None:
    if not isinstance(column, require("dask.dataframe", "dask").Series):
        raise InputError("expected one column of a Dask dataframe, as in frame['text']")
    if given := settings.keys() & {"jobs", "scheduler"}:
        raise InputError(f"Dask chooses the workers here: leave out {given.pop()}")
    if _restarts_index(column):
        current_observer().warn(
            "the index repeats from one partition to the next, as after read_csv, and so do the "
            "ids; for distinct ones, call set_index on the dataframe first"
        )


def _restarts_index(column: Any) -> bool:
    """Judged by the first two partitions, so that little is read."""
    if column.known_divisions or column.npartitions < 2:
        return False
    first, second = (column.partitions[number].index.compute() for number in (0, 1))
    return bool(first.isin(second).any())


def _reports(column: Any, public_only: bool = False) -> Iterator[Document]:
    if column.dtype == object and (path := next(filter(is_source, column), None)):
        raise InputError(f"{path}: a cell holds a path; read the files into the column first")
    return reports_from(column, public_only=public_only)


def _first_texts(partitions: Sequence[Any]) -> Iterator[str]:
    """Those that tell the language, fetched only if they are asked for."""
    wanted = LANGUAGE_REPORTS
    for partition in partitions:
        head = partition.head(wanted).compute()
        yield from (document.text for document in _reports(head))
        if not (wanted := wanted - len(head)):
            return


def _once(value: Any) -> Any:
    """As one node of the graph, which Dask does not take apart."""
    return require("dask", "dask").delayed(value, traverse=False)


def _labelled_ids(prepared: Sequence[Any]) -> list[str]:
    found = require("dask", "dask").compute(*(partition.labelled_ids for partition in prepared))
    return [id_ for ids in found for id_ in ids]


def _merged(samples: list[Any]) -> Any:
    """Merged in a tree, so that no process holds more than a few bounded samples."""
    join = require("dask", "dask").delayed(merge)
    while len(samples) > 1:
        starts = range(0, len(samples), _MERGED_AT_ONCE)
        samples = [join(samples[start : start + _MERGED_AT_ONCE]) for start in starts]
    return samples[0]


def _segment(column: Any, pipeline: Pipeline, format: str | None, types: Types) -> Any:
    results = pipeline.run(documents_from(column, format=format))
    found = list(chain.from_iterable(result.segments for result in results))
    own = attrgetter(*segments.chunk_columns(pipeline.sizes.with_headings))
    rows = [[*segments.cells_of(one)[1:], *own(one), as_text(one.metadata)] for one in found]
    return _typed(rows, to_frame(found, index=column.index).index, types)


def _split_types(roles: Sequence[str], has_threads: bool) -> Types:
    names = Table(splits.columns_for(roles, has_threads), []).names()[1:]
    numbers = (names[2], names[-3]) if has_threads else (names[-2],)
    return dict.fromkeys(names, "string") | dict.fromkeys(numbers, "float64")


def _segment_types(with_headings: bool) -> Types:
    names = [*segments.COLUMNS[1:], *segments.chunk_columns(with_headings), "metadata"]
    return {name: "int64" if name in ("index", "start", "end") else "string" for name in names}


def _typed(rows: Sequence[Sequence[Any]], index: Any, types: Types) -> Any:
    """Every partition needs the same columns and types, an empty one too."""
    return require("pandas", "dask").DataFrame(rows, index, list(types)).astype(types)


def _dataframe(partitions: list[Any], types: Types, source: Any) -> Any:
    meta = _typed([], require("dask.dataframe.utils", "dask").make_meta(source).index, types)
    if meta.index.name in types:  # renaming it here would break those who use it by name
        current_observer().warn(
            f"the index is named {meta.index.name!r}, as is a column of the result, so Dask can't "
            "store or reset it; call rename_axis('document') on the result first"
        )
    divisions = source.divisions if source.known_divisions else None
    return require("dask.dataframe", "dask").from_delayed(partitions, meta, divisions)
