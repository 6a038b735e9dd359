"""`textseam split`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import click

from textseam.cli import options
from textseam.cli.console import counted
from textseam.observer import current_observer
from textseam.parts.result import Split

if TYPE_CHECKING:
    from textseam.splitter import Splitter

_LEARNING = ("method", "parts", "encoder", "language", "options")
_CCS_OPTIONS = ("solution_weight", "max_iterations", "start", "seed")


@click.command()
@click.argument("sources", metavar="REPORTS...", nargs=-1, required=True)
@options.output_option()
@options.report_options
@click.option(
    "--parts",
    metavar="A,B,...",
    default="problem,solution",
    help="The parts of each report, in order (problem,solution).",
)
@click.option("--labels", metavar="FILE", help="Reports that a person split, to learn from.")
@options.encoder_option("none")
@options.language_option
@click.option(
    "--method",
    type=click.Choice(["auto", "ccs", "ccs-l", "texttiling", "aps", "cba"]),
    default="auto",
    help="auto is our best; the others are the CCS paper's.",
)
@click.option("--save-model", metavar="FILE", type=Path, help="Keep what was learnt.")
@click.option("--model", metavar="FILE", type=Path, help="Split with a kept model; learn nothing.")
@click.option(
    "--lambda",
    "solution_weight",
    type=click.FloatRange(0, 1),
    help="ccs: the solution model's weight against translation (0.5).",
)
@click.option("--max-iterations", type=click.IntRange(1), help="ccs: the most EM iterations (20).")
@click.option(
    "--start", type=click.Choice(["aps", "texttiling", "random"]), help="ccs: the first cuts (aps)."
)
@click.option("--seed", type=click.IntRange(0), help="ccs: for the random start (0).")
@click.option(
    "--associations",
    "words",
    metavar="WORD",
    multiple=True,
    help="ccs: show the solution words most tied to this problem word.",
)
@options.method_option
@options.quiet_option
def split(
    sources: tuple[str, ...],
    output: Path | None,
    labels: str | None,
    save_model: Path | None,
    model: Path | None,
    words: tuple[str, ...],
    **settings: Any,
) -> None:
    """Split reports into problem and solution.

    REPORTS are CSV, TSV, XLSX, JSON or JSONL files, text files or folders of them, or - for
    standard input.
    """
    from textseam.readers.reports import read_reports
    from textseam.splitter import Splitter
    from textseam.writers.atomic import check_writable
    from textseam.writers.destination import check_destination
    from textseam.writers.splits import write_splits

    _check_usage(settings["method"], model)
    options.check_not_overwritten([*sources, model, labels], output, save_model)
    check_destination(output)
    if save_model:
        check_writable(save_model)

    learning = options.given({name: settings.pop(name) for name in _LEARNING + _CCS_OPTIONS})
    method_options = learning.pop("options")
    if clash := learning.keys() & method_options.keys():
        raise click.UsageError(f"--option {clash.pop()} has a flag of its own; give only that")
    splitter = Splitter.load(model) if model else Splitter(**learning, **method_options)
    reports = read_reports(sources, notify=current_observer().notice, **settings)
    splits = splitter.predict(reports) if model else splitter.fit_predict(reports, labels)
    _show_learning(splitter, words)
    write_splits(splits, output)
    if save_model:
        splitter.save(save_model)
    current_observer().notice(_summary(splits, splitter.language_, output))


def _check_usage(method: str, model: Path | None) -> None:
    if model:
        options.refuse_options([*_LEARNING, *_CCS_OPTIONS, "labels"], "is settled by --model")
        return
    if method != "auto":
        options.refuse_options(["labels", "encoder"], "needs --method auto")
    if method != "ccs":
        others = ("solution_weight",) if method == "ccs-l" else _CCS_OPTIONS
        options.refuse_options([*others, "words"], "needs --method ccs")


def _show_learning(splitter: "Splitter", words: Sequence[str]) -> None:
    observer = current_observer()
    for iteration, value in enumerate(splitter.log_likelihoods_, 1):
        observer.notice(f"iteration {iteration}: log-likelihood {value:,.1f}")
    if splitter.method == "ccs" or words:
        tell = observer.warn if words else observer.notice
        for word, tied in splitter.associations(words or None).items():
            listed = ", ".join(f"{term} {probability:.3f}" for term, probability in tied)
            tell(f"solution words tied to {word!r}: {listed or 'none; it is in no problem'}")


def _summary(splits: Sequence[Split], language: str, output: Path | None) -> str:
    confidences = [split.confidence for split in splits if split.boundaries and split.confidence]
    facts = [f"language {language}"]
    if confidences:
        facts.append(f"mean confidence {fmean(confidences):.0%}")
    flags = Counter(flag for split in splits for flag in split.flags)
    facts += [f"{count:,} {flag}" for flag, count in flags.items()]
    place = f" into {output}" if output else ""
    done = f"split {len(confidences):,} of {counted(len(splits), 'report')}"
    return f"{done}{place} ({', '.join(facts)})"
