"""`textseam link`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textseam._core.observer import current_observer
from textseam._core.values import counted
from textseam.cli import options
from textseam.linking.methods import METHODS

if TYPE_CHECKING:
    from textseam.linking.result import Linked


@click.command()
@click.argument("sources", metavar="DOCS...", nargs=-1, required=True)
@click.option("--topics", metavar="FILE", help="The map: SKOS, a table, JSONL or an outline.")
@click.option("--query", metavar="TEXT", multiple=True, help="A topic, in place of a map.")
@click.option("--top", type=click.IntRange(1), default=3, help="The most targets a topic gets (3).")
@options.output_option(".jsonl, .json, .csv, .tsv, .xlsx, .parquet, .ttl or .html")
@click.option("--base-url", metavar="URL", help="Where the documents are published: adds links.")
@click.option(
    "--decisions",
    metavar="FILE",
    help="Targets to accept, reject or pin: JSONL, or a review project.",
)
@options.methods_option(
    METHODS, "auto fits passages to the topic; the others rank a segmenter's segments."
)
@options.method_option
@options.document_options
@options.encoder_option()
@options.language_option
@options.quiet_option
def link(
    sources: tuple[str, ...],
    topics: str | None,
    query: tuple[str, ...],
    output: Path | None,
    decisions: str | None,
    **settings: Any,
) -> None:
    """Find the passages where documents explain each topic of a map.

    DOCS are text, Markdown, HTML, LaTeX, PDF, DOCX, EPUB, reStructuredText, VTT, SRT, Docling
    JSON or JSONL files, folders of them, or - for standard input.
    """
    from textseam.io.inputs import DOCUMENT_OPTIONS, documents_from
    from textseam.linking.linker import Linker, indexer_of, linked_by
    from textseam.linking.views import check_links_destination, write_links

    if bool(topics) == bool(query):
        raise click.UsageError("give either --topics FILE or --query TEXT")
    if [*sources, topics, decisions].count("-") > 1:
        raise click.UsageError("standard input can be read only once; give the rest as files")
    options.check_not_overwritten([*sources, topics, decisions], output)
    check_links_destination(output)
    documents = documents_from(options.files(sources), **options.taken(settings, DOCUMENT_OPTIONS))
    options.check_method_options(settings, method_options := settings.pop("options"))
    linker = Linker(**settings, **method_options)
    with options.as_usage_error():
        index_of = indexer_of(linker)
    asked = Path(topics) if topics else [{"label": label} for label in query]
    linked = linked_by(linker, index_of(documents), asked, decisions or ())
    write_links(linked, output)
    _report(linked, output)


def _report(linked: "Linked", output: Path | None) -> None:
    covered = (
        f"{len(linked.topics) - len(linked.uncovered):,} of {counted(len(linked.topics), 'topic')}"
    )
    place = f" in {output}" if output else ""
    current_observer().notice(
        f"linked {covered} to {counted(len(linked.targets), 'target')}{place}"
    )
