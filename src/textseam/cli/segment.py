"""`textseam segment`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from textseam._core.observer import current_observer
from textseam._core.values import counted
from textseam.cli import options
from textseam.cli.workers import check_worker_usage, worker_options
from textseam.segmenting.methods import METHODS
from textseam.segmenting.result import Segmented


@click.command()
@click.argument("sources", metavar="DOCS...", nargs=-1, required=True)
@options.output_option(".jsonl, .json, .csv, .tsv, .xlsx, .parquet, .html, or .vtt for chapters")
@options.methods_option(METHODS, "auto is our best; the others are the papers'.")
@options.method_option
@click.option("--segments", type=click.IntRange(1), help="Make so many in each document.")
@click.option(
    "--granularity",
    type=click.FloatRange(0, 1),
    help="From 0, which cuts only at sections, to 1, which cuts wherever it may (0.5).",
)
@click.option(
    "--labels", metavar="FILE", help="Documents that a person marked, to learn how finely to cut."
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
@worker_options
@options.quiet_option
def segment(
    sources: tuple[str, ...], output: Path | None, labels: str | None, **settings: Any
) -> None:
    """Cut long documents into passages that each cover one topic.

    DOCS are text, Markdown, HTML, LaTeX, PDF, DOCX, EPUB, reStructuredText, VTT, SRT, Docling
    JSON, JSONL or Parquet files, folders of them, or - for standard input.
    """
    from textseam._core.workers import start_workers
    from textseam.io.inputs import DOCUMENT_OPTIONS, documents_from
    from textseam.segmenting.segmenter import Segmenter, learn, pipeline_of
    from textseam.segmenting.views import check_segments_destination, write_segments

    _check_usage(settings, labels)
    check_worker_usage(settings["scheduler"])
    options.check_not_overwritten([*sources, labels], output)
    check_segments_destination(output)
    documents = documents_from(options.files(sources), **options.taken(settings, DOCUMENT_OPTIONS))
    options.check_method_options(settings, method_options := settings.pop("options"))
    segmenter = Segmenter(**settings, **method_options)
    with options.as_usage_error():
        pipeline_of(segmenter)
    documents = learn(segmenter, documents, labels)
    if segmenter.granularity_ is not None:
        current_observer().notice(f"the labels ask for --granularity {segmenter.granularity_}")
    counts = Counter[str]()
    with start_workers(segmenter.jobs, segmenter.scheduler) as workers:
        write_segments(_counting(pipeline_of(segmenter).run(documents, workers), counts), output)
    read, made = (counted(counts[noun], noun) for noun in ("document", "segment"))
    place = f" in {output}" if output else ""
    current_observer().notice(f"cut {read} into {made}{place}")


def _counting(results: Iterable[Segmented], counts: Counter[str]) -> Iterator[Segmented]:
    for result in results:
        counts.update(document=1, segment=len(result.segments))
        yield result


def _check_usage(settings: dict[str, Any], labels: str | None) -> None:
    if settings["method"] != "auto":
        options.refuse_options(["granularity", "labels"], "needs --method auto")
    if settings["segments"]:
        options.refuse_options(["granularity"], "and --segments both set the number; give one")
    if labels:
        reason = "and --labels both set the number; give one"
        options.refuse_options(["granularity", "segments"], reason)
    if not settings["max_tokens"]:
        options.refuse_options(["tokenizer"], "needs --max-tokens")
    if (cap := settings["max_tokens"] or settings["max_chars"]) and settings["overlap"] >= cap:
        raise click.UsageError(f"--overlap must be less than the cap of {cap}")
