"""The options that say where the work is done."""

import click

from textseam.cli import options

worker_options = options.together(
    click.option(
        "--jobs", metavar="N", type=click.IntRange(1), default=1, help="Use so many processes (1)."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Use the Dask cluster at tcp://HOST:PORT."),
)


def check_worker_usage(scheduler: str | None) -> None:
    if scheduler:
        options.refuse_options(["jobs"], "and --scheduler both choose the workers; give one")
