"""`textseam split`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textseam._core.observer import current_observer
from textseam._core.values import counted
from textseam.cli import options
from textseam.cli.workers import check_worker_usage, worker_options
from textseam.splitting.methods import METHODS
from textseam.splitting.result import Split

if TYPE_CHECKING:
    from textseam.splitting.model import Model

_LEARNING = ("method", "parts", "encoder", "language", "options")
_CCS_OPTIONS = ("solution_weight", "max_iterations", "start", "seed")


@click.command()
@click.argument("sources", metavar="REPORTS...", nargs=-1, required=True)
@options.output_option()
@options.report_options
@options.sharing_options
@click.option(
    "--parts",
    metavar="A,B,...",
    default="problem,solution",
    help="The parts of each report, in order (problem,solution).",
)
@click.option("--labels", metavar="FILE", help="Reports that a person split, to learn from.")
@options.encoder_option("none")
@options.language_option
@options.methods_option(METHODS, "auto is our best; the others are the CCS paper's.")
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
@worker_options
@options.quiet_option
def split(
    sources: tuple[str, ...],
    output: Path | None,
    labels: str | None,
    save_model: Path | None,
    model: Path | None,
    words: tuple[str, ...],
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Split reports and threads into problem and solution, and find the fix.

    REPORTS are exports of Jira, GitHub, Discourse, Zendesk or ServiceNow, mbox or .eml files, any
    CSV, TSV, XLSX, JSON, JSONL or Parquet table, text files, folders, or - for standard input.
    """
    from textseam._core.atomic import check_writable
    from textseam._core.workers import start_workers
    from textseam.io.output.destination import check_destination
    from textseam.io.reports import stream_reports
    from textseam.splitting import stored
    from textseam.splitting.passes import TwoPasses, split_anew
    from textseam.splitting.redaction import shared_splits
    from textseam.splitting.splitter import Splitter, learner_of, model_of
    from textseam.splitting.views import write_splits
    from textseam.text.redaction.sharing import Sharing

    _check_usage(settings["method"], model)
    sharing = Sharing(**options.taken(settings, ["redact", "keep_column"]))
    if sharing.redact:
        reason = "gives out words that --redact would mask; leave one out"
        options.refuse_options(["save_model", "words"], reason)
    check_worker_usage(scheduler)
    options.check_not_overwritten([*sources, model, labels], output, save_model)
    check_destination(output)
    if save_model:
        check_writable(save_model)
        stored.check_replaceable(save_model)

    learning = options.given(options.taken(settings, _LEARNING + _CCS_OPTIONS))
    method_options = learning.pop("options")
    options.check_method_options([*_LEARNING, *learning, "jobs", "scheduler"], method_options)
    reports, tally = stream_reports(sources, **settings), _Tally()
    with start_workers(jobs, scheduler) as workers:
        if model:
            learnt = model_of(Splitter.load(model))
            splits = split_anew(reports, learnt, workers)
        else:
            passes = TwoPasses(workers, keep=True)
            learnt = learner_of(Splitter(**learning, **method_options)).fit(reports, labels, passes)
            splits = passes.split(learnt)
        if not sharing.redact:
            _show_learning(learnt, words)
        write_splits(tally.count(shared_splits(splits, sharing)), output)
    if save_model:
        stored.save(learnt.to_bytes(), save_model)
    current_observer().notice(tally.summary(learnt.preparations.languages, output))
    if not model:  # a saved one has warned when it was loaded
        learnt.warn_if_in_doubt("and give its export as --labels")


def _check_usage(method: str, model: Path | None) -> None:
    if model:
        reason = "has no effect with --model, which learns nothing; leave one out"
        options.refuse_options([*_LEARNING, *_CCS_OPTIONS, "labels"], reason)
        return
    if method != "auto":
        options.refuse_options(["labels", "encoder"], "needs --method auto")
    if method != "ccs":
        others = ("solution_weight",) if method == "ccs-l" else _CCS_OPTIONS
        options.refuse_options([*others, "words"], "needs --method ccs")


def _show_learning(model: "Model", words: Sequence[str]) -> None:
    observer = current_observer()
    for iteration, value in enumerate(model.log_likelihoods, 1):
        observer.notice(f"iteration {iteration}: log-likelihood {value:,.1f}")
    if model.method == "ccs" or words:
        tell = observer.warn if words else observer.notice
        for word, tied in model.associations(list(words) or None).items():
            listed = ", ".join(f"{term} {probability:.3f}" for term, probability in tied)
            tell(f"solution words tied to {word!r}: {listed or 'none; it is in no problem'}")


class _Tally:
    """Sums up the splits as they pass by."""

    def __init__(self) -> None:
        self._reports, self._split, self._confidence = 0, 0, 0.0
        self._flags = Counter[str]()

    def count(self, splits: Iterable[Split]) -> Iterator[Split]:
        for split in splits:
            self._reports += 1
            if (split.boundaries or split.fix) and split.confidence:
                self._split += 1
                self._confidence += split.confidence
            if split.flags:
                self._flags.update(split.flags)
            yield split

    def summary(self, languages: Sequence[str], output: Path | None) -> str:
        facts = [f"language{'s' * (len(languages) > 1)} {' '.join(languages)}"]
        if self._split:
            facts.append(f"mean confidence {self._confidence / self._split:.0%}")
        facts += [f"{count:,} {flag}" for flag, count in self._flags.items()]
        place = f" into {output}" if output else ""
        done = f"split {self._split:,} of {counted(self._reports, 'report')}"
        return f"{done}{place} ({', '.join(facts)})"
