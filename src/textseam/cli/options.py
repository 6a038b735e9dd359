"""Options that several commands share."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.cases.filters import comparisons_in
from textseam.cli.console import ConsoleObserver
from textseam.io.documents import FORMATS

_READ_IN_FOLDERS = ".html", ".jsonl"  # the kinds of output that a folder of input may hold too

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _be_quiet(context: click.Context, parameter: click.Parameter, is_quiet: bool) -> None:
    if isinstance(observer := current_observer(), ConsoleObserver):
        observer.is_quiet = is_quiet


def _known_language(context: click.Context, parameter: click.Parameter, name: str | None) -> Any:
    if name is None:
        return None
    from textseam.text.languages import language_code

    try:
        return language_code(name)
    except InputError as error:
        raise click.BadParameter(str(error)) from error


def output_option(
    endings: str = ".jsonl, .json, .csv, .tsv, .xlsx, .parquet or .html",
) -> Decorator:
    return click.option(
        "-o",
        "--output",
        metavar="FILE",
        callback=lambda context, parameter, name: None if name in (None, "-") else Path(name),
        help=f"Write here: {endings}. Without it, a terminal gets a view and a pipe gets JSONL.",
    )


quiet_option = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=_be_quiet,
    help="Show only warnings and errors.",
)
language_option = click.option(
    "--language",
    metavar="CODE",
    callback=_known_language,
    help="Picks the stemmer: en, de, ..., or none. Detected if not given.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The text encoding, where the guess is wrong."
)
_date_order_option = click.option(
    "--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 01/02/2026."
)

date_options = together(
    click.option(
        "--date-column", metavar="NAME", help="Show each theme over time, by this metadata."
    ),
    _date_order_option,
)

_column_options = together(
    click.option(
        "--text-column",
        metavar="NAME",
        multiple=True,
        help="The column with the text. Several are joined in order, as paragraphs.",
    ),
    click.option("--id-column", metavar="NAME", help="The column that names each row."),
)

report_options = together(
    _column_options,
    click.option("--group-by", metavar="NAME", help="Join rows that agree here into one thread."),
    click.option("--order-by", metavar="NAME", help="The date or number that orders those rows."),
    click.option("--author-column", metavar="NAME", help="Who wrote each of those rows."),
    click.option("--public-only", is_flag=True, help="Leave out private notes."),
    _date_order_option,
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option(
        "--separator", metavar="CHAR", help="The CSV separator, where the guess is wrong."
    ),
    encoding_option,
)
sharing_options = together(
    click.option(
        "--redact",
        is_flag=True,
        help="Mask mail addresses, telephone and card numbers, passwords, keys and authors' names.",
    ),
    click.option(
        "--keep-column",
        metavar="NAME",
        multiple=True,
        callback=lambda context, parameter, names: names or None,
        help="Keep only this column of the metadata. Repeat it for more.",
    ),
)


def _comparisons(context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> Any:
    with as_usage_error():
        return comparisons_in(texts)


where_option = click.option(
    "--where",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_comparisons,
    help="Only cases with this metadata. Also !=, <, <=, > and >=. Repeat = for alternatives.",
)


def encoder_option(default: str = "auto") -> Decorator:
    return click.option(
        "--encoder",
        metavar="NAME",
        default=default,
        help=f"Sentence embeddings: auto, none, a hub model or a folder ({default}).",
    )


def _method_options(
    context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, Any]:
    parsed = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE")
        try:
            parsed[name.replace("-", "_")] = json.loads(value.lower().replace("none", "null"))
        except ValueError:
            parsed[name.replace("-", "_")] = value
    return parsed


method_option = click.option(
    "--option",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_method_options,
    help="A parameter of a paper's method, as the manual lists them.",
)


def methods_option(names: Iterable[str], help: str) -> Decorator:
    return click.option("--method", type=click.Choice(list(names)), default="auto", help=help)


document_options = together(
    click.option(
        "--format",
        type=click.Choice(FORMATS),
        help="How to read the documents, where their endings don't tell.",
    ),
    encoding_option,
    _column_options,
)


class _TypedPath(os.PathLike[str]):
    """A `Path` would tidy the name, which ids and messages keep as it was typed."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __fspath__(self) -> str:
        return self._name

    __str__ = __fspath__


def files(names: Iterable[str]) -> list[os.PathLike[str]]:
    """For the library, to which a string is text."""
    return list(map(_TypedPath, names))


def taken(values: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Removes these options, and returns them."""
    return {name: values.pop(name) for name in names}


def check_method_options(settings: Iterable[str], method_options: Iterable[str]) -> None:
    if clash := set(settings).intersection(method_options):
        raise click.UsageError(f"--option {clash.pop()} has a flag of its own; give only that")


@contextmanager
def as_usage_error() -> Iterator[None]:
    """For checks of settings that the library makes."""
    try:
        yield
    except InputError as error:
        raise click.UsageError(str(error)) from error


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were not left out."""
    return {name: value for name, value in values.items() if value not in (None, ())}


def refuse_options(names: Iterable[str], reason: str) -> None:
    """Stop with a usage error if any of these parameters was given."""
    context, names = click.get_current_context(), set(names)
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{parameter.opts[-1]} {reason}")


def check_not_overwritten(sources: Iterable[str | Path | None], *outputs: Path | None) -> None:
    """Refuse to write a result over an input, or over another result."""
    taken = {os.path.realpath(source) for source in sources if source}
    for output in filter(None, outputs):
        if os.path.realpath(output) in taken:
            raise InputError(f"{output}: this command uses that file already; give another name")
        folders = map(str, Path(os.path.realpath(output)).parents)
        if output.suffix.lower() in _READ_IN_FOLDERS and output.exists() and taken & set(folders):
            raise InputError(f"{output}: would be read as input too; delete it, or write elsewhere")
        taken.add(os.path.realpath(output))
