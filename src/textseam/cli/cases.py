"""`textseam cases`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textseam._core.observer import current_observer
from textseam._core.values import counted
from textseam.cases.methods import METHODS
from textseam.cli import options
from textseam.cli.themes import themes

if TYPE_CHECKING:
    from textseam.cases.casebase import CaseBase

_OUTCOMES = {
    "updated": "updated",
    "unchanged": "unchanged",
    "kept": "kept as revised",
    "empty": "skipped as empty",
    "unsolved": "without a solution",
}

_database = click.argument("database", metavar="DB")


def _open(database: str, encoder: str = "auto") -> "CaseBase":
    from textseam.cases.casebase import CaseBase

    return CaseBase(database, encoder=encoder)


def _check_output(output: Path | None, *sources: str | None) -> None:
    from textseam.io.output.destination import check_destination

    options.check_not_overwritten(sources, output)
    check_destination(output)


@click.group()
def cases() -> None:
    """Keep solved reports, and find what fixed a problem last time."""


cases.add_command(themes)


@cases.command()
@_database
@click.argument("sources", metavar="REPORTS...", nargs=-1, required=True)
@options.report_options
@click.option(
    "--problem-column",
    metavar="NAME",
    multiple=True,
    help="For text that is split already. Several are joined.",
)
@click.option("--solution-column", metavar="NAME", multiple=True, help="Likewise.")
@options.language_option
@click.option("--model", metavar="FILE", type=Path, help="Split with this model, and keep it.")
@options.sharing_options
@options.encoder_option()
@options.quiet_option
def add(
    database: str,
    sources: tuple[str, ...],
    language: str | None,
    model: Path | None,
    encoder: str,
    **reading: Any,
) -> None:
    """Split reports and store them in the case base DB, updating by id.

    REPORTS are what `textseam split` reads or writes, tables with a problem and a solution column,
    or the export of a case base.
    """
    from textseam.splitting.splitter import Splitter

    notice = current_observer().notice
    splitter = Splitter.load(model) if model else None
    base = _open(database, encoder)
    counts = base.add(options.files(sources), splitter=splitter, language=language, **reading)
    facts = "".join(f", {counts[key]:,} {label}" for key, label in _OUTCOMES.items() if counts[key])
    notice(f"added {counted(counts['added'], 'case')}{facts}; {database} holds {len(base):,}")


@cases.command()
@_database
@click.argument("words", metavar="TEXT", nargs=-1)
@click.option("--queries", metavar="FILE", help="In place of TEXT: new reports, each a query.")
@options.output_option()
@click.option("--top", metavar="K", type=click.IntRange(1), default=5, help="How many (5).")
@options.where_option
@options.methods_option(METHODS, "auto is our best; the others use words alone.")
@click.option("--no-group", is_flag=True, help="List near-identical solutions one by one.")
@options.sharing_options
@options.report_options
@options.encoder_option()
@options.quiet_option
def search(
    database: str,
    words: tuple[str, ...],
    queries: str | None,
    output: Path | None,
    no_group: bool,
    encoder: str,
    **settings: Any,
) -> None:
    """Show the problems nearest to TEXT, with their solutions. - reads standard input."""
    from textseam.io.inputs import REPORT_OPTIONS

    if bool(words) == bool(queries):
        raise click.UsageError("give either TEXT or --queries FILE")
    _check_output(output, database, queries)
    settings["group"] = not no_group
    if queries:
        _answer_all(_open(database, encoder), queries, output, settings)
        return
    reading = options.taken(settings, set(REPORT_OPTIONS) - {"date_order"})
    options.refuse_options(reading, "needs --queries")
    _answer(_open(database, encoder), " ".join(words), output, settings)


def _answer(base: "CaseBase", query: str, output: Path | None, settings: dict[str, Any]) -> None:
    from textseam.cases.views import write_matches
    from textseam.io.decoding import decode
    from textseam.io.sources import STANDARD_INPUT, read_bytes, source_name

    if query == STANDARD_INPUT:
        query = decode(read_bytes(query), source_name(query))
    matches = base.search(query, **settings)
    write_matches(matches, "Matches" if settings["redact"] else query, output)
    if not any(match.close for match in matches):
        among = " among the cases that --where allows" if settings["where"] else ""
        nearest = "; these are the nearest" if matches else ""
        current_observer().warn(f"nothing is close{among}{nearest}")


def _answer_all(base: "CaseBase", file: str, output: Path | None, settings: dict[str, Any]) -> None:
    from textseam.cases.views import write_answers

    matches = base.search_many(options.files([file]), **settings)
    write_answers(matches, matches.queries, output)
    answered = len({match.query for match in matches if match.close})
    current_observer().notice(
        f"queries with a close case: {answered:,} of {len(matches.queries):,}"
    )


@cases.command()
@_database
@click.argument("id")
@click.option("--problem", metavar="TEXT", help="The new problem.")
@click.option("--solution", metavar="TEXT", help="The new solution.")
@options.encoder_option()
@options.quiet_option
def revise(database: str, id: str, problem: str | None, solution: str | None, encoder: str) -> None:
    """Correct a case. A later add does not undo it."""
    if problem is None and solution is None:
        raise click.UsageError("give --problem, --solution or both")
    _open(database, encoder).revise(id, problem=problem, solution=solution)
    current_observer().notice(f"revised {id}")


@cases.command()
@_database
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.quiet_option
def remove(database: str, ids: tuple[str, ...]) -> None:
    """Delete cases."""
    _open(database).remove(*ids)
    current_observer().notice(f"removed {counted(len(set(ids)), 'case')}")


@cases.command()
@_database
@options.output_option()
@options.sharing_options
@options.quiet_option
def export(database: str, output: Path | None, **sharing: Any) -> None:
    """Write every case, in a form that add reads back."""
    from textseam.cases.redaction import shared_cases
    from textseam.cases.views import write_cases
    from textseam.text.redaction.sharing import Sharing

    _check_output(output, database)
    write_cases(shared_cases(_open(database), Sharing(**sharing)), output)


@cases.command()
@_database
@options.output_option()
@click.option(
    "--method",
    "methods",
    type=click.Choice(METHODS),
    multiple=True,
    default=METHODS,
    help="The methods to measure (all).",
)
@click.option(
    "-k", "--k", metavar="K", type=click.IntRange(1), default=3, help="Cases to find (3)."
)
@click.option("--gold", metavar="DB", help="A case base with the true solutions, by the same ids.")
@options.quiet_option
def evaluate(
    database: str, output: Path | None, methods: tuple[str, ...], k: int, gold: str | None
) -> None:
    """Measure how well searches find usable solutions.

    Each case's problem finds its K nearest other cases. tot is the summed cosine between its
    solution and theirs, and max the largest.
    """
    from textseam.cases.views import write_usability

    _check_output(output, database, gold)
    base, truth = _open(database), _open(gold) if gold else None
    write_usability([base.evaluate(method, k=k, gold=truth) for method in methods], output)
