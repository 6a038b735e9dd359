"""What files and folders hold: tables, or texts and mails that have no columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from textseam._core.observer import argument, current_observer
from textseam._core.values import counted
from textseam.io.reports.folder import read_folder
from textseam.io.sources import (
    STANDARD_INPUT,
    Source,
    byte_blocks,
    encoding_of,
    ending_of,
    is_folder,
    path_of,
    source_name,
    within_limit,
)
from textseam.io.tables.delimited import looks_delimited
from textseam.io.tables.formats import TEXT_ENDINGS, stream_blocks
from textseam.io.tables.html_cells import plain_text
from textseam.io.tables.parquet import (
    PARQUET_ENDING,
    parquet_parts,
    parquet_tables,
    partitioned_tables,
)
from textseam.io.tables.table import Table, TableOptions, joined
from textseam.io.threads.chain import with_mails
from textseam.io.threads.conversations import mail_threads
from textseam.io.threads.mail import MAIL_ENDINGS, Mail, looks_like_mail, read_mails
from textseam.io.threads.trackers import layout_of
from textseam.text.document import Document


class Content(NamedTuple):
    name: str  # for messages
    prefix: str = ""  # goes before the row numbers that stand in for ids
    tables: Iterator[Table] | None = None  # the pieces of one table
    documents: Sequence[Document] = ()  # where there is no table
    mails: Sequence[Mail] = ()  # until they are threaded


def contents_of(sources: Sequence[Source], options: TableOptions) -> Iterator[Content]:
    """A thread may run through several files, so neighbours of one kind are read together."""
    labelled = zip(sources, _labels(sources), strict=True)
    for is_json, run in groupby(labelled, lambda pair: _is_json_file(pair[0])):
        read = (_read(source, label, len(sources) > 1, options) for source, label in run)
        contents = chain.from_iterable(read)
        for content in _pooled(list(contents)) if is_json else _threaded(contents):
            yield content._replace(tables=content.tables and _filled(content.tables))


def _read(
    source: Source, label: str, is_one_of_several: bool, options: TableOptions
) -> list[Content]:
    name, prefix = source_name(source), f"{label}:" if is_one_of_several else ""
    is_piped, ending = path_of(source) == STANDARD_INPUT, ending_of(source)
    if is_folder(source):
        return _read_folder(Path(name), label if is_one_of_several else "", options)
    if ending == PARQUET_ENDING:
        return [Content(name, prefix, parquet_tables(source))]
    blocks = byte_blocks(source)
    blocks = chain([head := next(blocks)], blocks)
    if ending in MAIL_ENDINGS or (ending in {"", *TEXT_ENDINGS} and looks_like_mail(head)):
        options = replace(options, encoding=encoding_of(source, options.encoding))
        if mails := list(read_mails(b"".join(within_limit(blocks, source)), name, options)):
            return [Content(name, prefix, mails=mails)]
        return [Content(name, prefix, iter([Table(name, [], [], [])]))]
    content = stream_blocks(blocks, source, options)
    if not isinstance(content, str):
        return [Content(name, prefix, content)]
    if not content.strip() and is_piped:
        return [Content(name, prefix, iter([Table(name, [], [], [])]))]
    if looks_delimited(content):
        current_observer().notice(
            f"{name}: read as one report; for a table, give {argument('separator')}"
        )
    report_id = "1" if is_piped and not is_one_of_several else label
    return [Content(name, documents=[_text_report(content, report_id)])]


def _read_folder(path: Path, label: str, options: TableOptions) -> list[Content]:
    name, prefix = str(path), label and f"{label}:"
    if parts := parquet_parts(path, TEXT_ENDINGS):
        return [Content(name, prefix, partitioned_tables(path, parts))]
    folder = read_folder(path, options)
    ids = label and f"{label}/"
    reports = [_text_report(text, ids + file) for file, text in folder.texts.items()]
    contents = [Content(name, documents=reports)] if reports else []
    if folder.mails:
        contents.append(Content(name, prefix, mails=folder.mails))
    return contents + [Content(name, prefix, iter([table])) for table in folder.tables]


def _text_report(text: str, id: str) -> Document:
    is_page = id.lower().endswith((".html", ".htm"))
    return with_mails(Document(plain_text(text) if is_page else text, id, made_up_id=True))


def _is_json_file(source: Source) -> bool:
    return ending_of(source) == ".json" and not is_folder(source)


def _pooled(contents: list[Content]) -> list[Content]:
    """The files of one export as one table; any others as they are."""
    tables = [joined(list(content.tables or ())) for content in contents]
    if len(tables) > 1 and len(set(map(layout_of, tables)) - {None}) == 1:
        name = f"{tables[0].name} and {counted(len(tables) - 1, 'other file')}"
        return [Content(name, contents[0].prefix, iter([replace(joined(tables), name=name)]))]
    return [one._replace(tables=iter([table])) for one, table in zip(contents, tables, strict=True)]


def _threaded(contents: Iterable[Content]) -> Iterator[Content]:
    for is_mail, run in groupby(contents, lambda content: bool(content.mails)):
        if not is_mail:
            yield from run
            continue
        first, *others = run
        mails = [mail for content in (first, *others) for mail in content.mails]
        threads = [thread.document() for thread in mail_threads(mails)]
        name = f"{first.name} and {counted(len(others), 'other file')}" if others else first.name
        current_observer().notice(
            f"{name}: {counted(len(mails), 'mail')} in {counted(len(threads), 'thread')}"
        )
        documents = [
            thread if thread.id else replace(thread, id=f"{first.prefix}{number}", made_up_id=True)
            for number, thread in enumerate(threads, 1)
        ]
        yield Content(name, documents=documents)


def _filled(pieces: Iterable[Table]) -> Iterator[Table]:
    has_rows = False
    for piece in pieces:
        if piece.rows:
            has_rows = True
            yield piece
    if not has_rows:
        current_observer().notice(f"{piece.name}: holds no reports")


def _labels(sources: Sequence[Source]) -> list[str]:
    """The name of each file, or its path as given where names clash. Streams are numbered."""
    paths = list(map(path_of, sources))
    if paths.count(STANDARD_INPUT) > 1:
        paths = [
            f"stream {n}" if path == STANDARD_INPUT else path for n, path in enumerate(paths, 1)
        ]
    names = [Path(path).name for path in paths]
    counts = Counter(names)
    return [
        (name if name and counts[name] == 1 else path).encode(errors="replace").decode()
        for name, path in zip(names, paths, strict=True)
    ]
