"""`textseam segment`."""

from pathlib import Path
from typing import Any

import click

from textseam.cli import options
from textseam.cli.console import counted
from textseam.observer import current_observer


@click.command()
@click.argument("sources", metavar="DOCS...", nargs=-1, required=True)
@options.output_option()
@options.segmenter_options
@click.option("--segments", "count", type=click.IntRange(1), help="Make so many in each document.")
@click.option(
    "--granularity",
    type=click.FloatRange(0, 1),
    help="From 0, which cuts only at sections, to 1, which cuts wherever it may (0.5).",
)
@click.option("--min-chars", type=click.IntRange(0), default=0, help="Avoid shorter segments.")
@click.option("--max-chars", type=click.IntRange(1), help="Never make a longer segment.")
@click.option("--max-tokens", type=click.IntRange(1), help="The same, in tokens.")
@click.option(
    "--tokenizer",
    metavar="NAME",
    help="Counts the tokens: a hub model, a folder or a tokenizer.json (all-MiniLM-L6-v2).",
)
@click.option(
    "--overlap",
    type=click.IntRange(0),
    default=0,
    help="Repeat up to so many characters of the segment before; tokens with --max-tokens.",
)
@click.option("--with-headings", is_flag=True, help="Add text_with_headings, for embedding.")
@click.option(
    "--unit",
    type=click.Choice(["auto", "paragraph", "sentence"]),
    default="auto",
    help="What stays whole. auto takes paragraphs, where the text has them.",
)
@options.document_options
@options.encoder_option()
@options.language_option
@options.quiet_option
def segment(
    sources: tuple[str, ...],
    output: Path | None,
    format: str | None,
    encoding: str | None,
    **settings: Any,
) -> None:
    """Cut long documents into passages that each cover one topic.

    DOCS are text, Markdown, HTML, LaTeX, PDF, DOCX, reStructuredText or JSONL files, folders of
    them, or - for standard input.
    """
    from textseam.readers.documents import read_documents
    from textseam.segmenter import Segmenter, sizes_for
    from textseam.writers.destination import check_destination
    from textseam.writers.segments import write_segments

    _check_usage(settings)
    options.check_not_overwritten(sources, output)
    check_destination(output)
    names = "max_chars", "max_tokens", "tokenizer", "overlap", "with_headings"
    sizes = sizes_for(*map(settings.pop, names))
    with options.as_usage_error():
        segmenter = Segmenter(sizes=sizes, **settings)

    observer = current_observer()
    documents = read_documents(sources, format=format, encoding=encoding, notify=observer.warn)
    results = list(segmenter.run(documents))
    write_segments(results, output)
    made = counted(sum(len(result.segments) for result in results), "segment")
    place = f" in {output}" if output else ""
    observer.notice(f"cut {counted(len(results), 'document')} into {made}{place}")


def _check_usage(settings: dict[str, Any]) -> None:
    if settings["method"] != "auto":
        options.refuse_options(["granularity"], "needs --method auto")
    if settings["count"]:
        options.refuse_options(["granularity"], "and --segments both set the number; give one")
    if not settings["max_tokens"]:
        options.refuse_options(["tokenizer"], "needs --max-tokens")
    if (cap := settings["max_tokens"] or settings["max_chars"]) and settings["overlap"] >= cap:
        raise click.UsageError(f"--overlap must be less than the cap of {cap}")
