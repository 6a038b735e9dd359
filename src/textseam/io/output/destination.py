"""Send results where the user asked, in the format that suits the place."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol, TextIO

from textseam._core.atomic import check_writable, replacing
from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam.io.output.delimited import write_delimited
from textseam.io.output.json_rows import Row, write_json, write_jsonl
from textseam.io.output.page import Page
from textseam.io.output.parquet import write_parquet
from textseam.io.output.table import Table
from textseam.io.output.xlsx import write_xlsx


class Views(Protocol):
    """The shapes that one kind of result can take. Only the one that is needed gets built."""

    def rows(self) -> Iterable[Row]: ...

    def table(self) -> Table: ...

    def page(self) -> Page: ...

    def show(self, terminal: TextIO) -> None: ...


_FORMATS: dict[str, Callable[[Views, BinaryIO], None]] = {
    ".jsonl": lambda views, stream: write_jsonl(views.rows(), stream),
    ".json": lambda views, stream: write_json(views.rows(), stream),
    ".csv": lambda views, stream: write_delimited(views.table(), stream),
    ".tsv": lambda views, stream: write_delimited(views.table(), stream, "\t"),
    ".xlsx": lambda views, stream: write_xlsx(views.table(), stream),
    ".parquet": lambda views, stream: write_parquet(views.table(), stream),
    ".html": lambda views, stream: views.page().write(stream),
}


def check_destination(path: Path | None, also: Iterable[str] = ()) -> None:
    """Raise InputError now for a path that would fail later. The caller writes `also` itself."""
    if path is None:
        return
    check_writable(path)
    if path.suffix.lower() not in (endings := [*_FORMATS, *also]):
        raise InputError(f"{path}: unknown format: end the name in one of {', '.join(endings)}")
    if path.suffix.lower() == ".parquet":
        require("pyarrow.parquet", "parquet")


def write(views: Views, path: Path | None) -> None:
    """Write in the format that the path's ending names; without a path, to standard output."""
    if path is not None:
        check_destination(path)
        with replacing(path) as stream:
            _FORMATS[path.suffix.lower()](views, stream)
        return
    with standard_output() as stdout:
        if stdout.isatty():
            views.show(stdout)
        else:
            # As bytes, so that a pipe gets UTF-8 whatever the locale.
            stdout.flush()
            write_jsonl(views.rows(), stdout.buffer)


@contextmanager
def standard_output() -> Iterator[TextIO]:
    """A failed write raises InputError. But a closed pipe is no fault: click ends in silence."""
    if sys.stdout is None:
        raise InputError("standard output is closed: send it to a file or a pipe")
    try:
        try:
            yield sys.stdout
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries the unwritten rest again as it exits
        raise InputError(
            f"standard output: can't be written ({error.strerror}): "
            "free some space, or send it elsewhere"
        ) from error
