"""`textseam evaluate`."""

from pathlib import Path
from typing import Any

import click

from textseam.cli import options

characters_option = click.option(
    "--characters",
    is_flag=True,
    help="Compare character offsets, for files whose sentences were cut differently.",
)


def _distances(context: click.Context, parameter: click.Parameter, value: str) -> Any:
    if value in ("exponential", "uniform"):
        return value
    distances = [distance.strip() for distance in value.split(",")]
    if not all(distance.isdecimal() for distance in distances):
        raise click.BadParameter("give exponential, uniform, or distances such as 1,2,3")
    return dict.fromkeys(map(int, distances), 1.0)


@click.command()
@click.argument("gold")
@click.argument("found", nargs=-1, required=True)
@options.output_option()
@click.option(
    "--window",
    metavar="N",
    type=click.IntRange(1),
    help="For Pk and WindowDiff (half of each document's mean gold segment).",
)
@click.option(
    "--tolerance",
    metavar="N",
    type=click.IntRange(0),
    default=0,
    help="How far off a boundary may be, for precision, recall and F1 (0).",
)
@click.option(
    "--distances",
    metavar="KIND",
    default="exponential",
    callback=_distances,
    help="How P_D weighs pairs: exponential (the default), uniform, or only at 1,2,3.",
)
@click.option("--subset", is_flag=True, help="Pass over found documents that the gold lacks.")
@characters_option
@click.option(
    "--compare",
    "wants_comparison",
    is_flag=True,
    help="Add intervals, tests and baselines for a single FOUND too.",
)
@click.option(
    "--resamples", metavar="N", type=click.IntRange(1), help="For intervals and tests (5000)."
)
@click.option("--seed", metavar="N", type=click.IntRange(0), help="For resampling (0).")
@options.quiet_option
def evaluate(
    gold: str,
    found: tuple[str, ...],
    output: Path | None,
    wants_comparison: bool,
    resamples: int | None,
    seed: int | None,
    **settings: Any,
) -> None:
    """Score segmentations against the right ones.

    GOLD and FOUND hold rows like {"id": "1", "boundaries": [4], "unit_count": 8}, the JSONL output
    of split or segment, segment lengths, or text cut by lines of ==========. Several FOUND files
    are compared with the first of them, and with trivial baselines.
    """
    from textseam.evaluation import scoring
    from textseam.evaluation.views import write_scores
    from textseam.io.output.destination import check_destination
    from textseam.io.sources import source_name

    options.check_not_overwritten([gold, *found], output)
    check_destination(output)
    if wants_comparison or len(found) > 1:
        resampling = options.given({"resamples": resamples, "seed": seed})
        rows = scoring.compare(gold, found, **settings, **resampling)
    else:
        options.refuse_options(["resamples", "seed"], "needs --compare, or several FOUND files")
        rows = [{"name": source_name(found[0]), **scoring.evaluate(gold, found[0], **settings)}]
    write_scores(rows, output)
