"""`textseam agree`."""

from pathlib import Path

import click

from textseam._core.observer import current_observer
from textseam._core.values import counted
from textseam.cli import options
from textseam.cli.evaluate import characters_option


def _jsonl_path(
    context: click.Context, parameter: click.Parameter, path: Path | None
) -> Path | None:
    if path and path.suffix.lower() != ".jsonl":
        raise click.BadParameter("end the name in .jsonl")
    return path


@click.command()
@click.argument("codings", nargs=-1, required=True)
@options.output_option()
@click.option(
    "--consensus",
    metavar="FILE",
    type=Path,
    callback=_jsonl_path,
    help="Write the boundaries that win the vote, as a gold file (.jsonl).",
)
@click.option(
    "--votes",
    metavar="N",
    type=click.IntRange(1),
    help="The votes that a boundary needs (more than half of the document's coders).",
)
@characters_option
@options.quiet_option
def agree(
    codings: tuple[str, ...],
    output: Path | None,
    consensus: Path | None,
    votes: int | None,
    characters: bool,
) -> None:
    """Measure how far coders agree on boundaries.

    CODINGS are a file for each coder, in any form that evaluate reads, or segeval's JSON:
    {"items": {DOCUMENT: {CODER: [LENGTH, ...]}}}.
    """
    from textseam._core.atomic import replacing
    from textseam.evaluation import agreement
    from textseam.evaluation.views import write_agreement
    from textseam.io.output.destination import check_destination
    from textseam.io.output.json_rows import write_jsonl

    if not consensus:
        options.refuse_options(["votes"], "needs --consensus")
    options.check_not_overwritten(codings, output, consensus)
    check_destination(output)
    check_destination(consensus)

    result = agreement.agree(codings, votes=votes, characters=characters)
    if consensus:
        with replacing(consensus) as stream:
            write_jsonl(result["consensus"], stream)
        documents = counted(result["documents"], "document")
        current_observer().notice(f"wrote the consensus on {documents} into {consensus}")
    write_agreement(result, output)
