"""A batch of reports on its way through a method: outlined, then decided, then split."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from textseam._core.arrays import Floats
from textseam._core.observer import current_observer
from textseam.splitting import assemble
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Form, Hints
from textseam.splitting.labelling import fit_label
from textseam.splitting.labels import Label
from textseam.splitting.markers import Marks, find_marks
from textseam.splitting.method import Method
from textseam.splitting.outline import Outline, corpus_of, outline, report_sentences
from textseam.splitting.plain_fix import fixes_in, solution_span
from textseam.splitting.result import Split
from textseam.splitting.sample import Sample
from textseam.splitting.threads.assemble import prepare, split_threads
from textseam.splitting.threads.corpus import Threads
from textseam.splitting.threads.labels import Verdict
from textseam.splitting.threads.model import FixModel
from textseam.splitting.threads.sample import candidate
from textseam.text.batches import batches
from textseam.text.document import Document, Span
from textseam.text.encoder import Encoder, choose_encoder

_DECIDED_AT_ONCE = 2000  # reports; more outgrow the processor's cache
_THREAD_CHARACTERS_AT_ONCE = 2_000_000
_SURELY_NO_FIX = 0.2  # a report that loses a real solution is the worse mistake

_CUT_AS_PLAIN = (
    "only `auto` with two parts looks for a thread's fix; these are cut as plain reports"
)

_Row = tuple[list[int], int, float, float]  # of `Decisions`


@dataclass(frozen=True)
class Reports:
    preparation: "Preparation"
    outlines: list[Outline]  # of plain reports, without their bodies, for which `corpus` stands
    marks: list[Marks | None]  # None where a report can't be cut
    corpus: Corpus  # this and `hints` are about the reports that can be cut
    hints: Hints
    threads: dict[int, Document]  # by their places among all of the batch

    def split_by(self, method: Method, fix_model: FixModel) -> list[Split]:
        plain, threads = iter(self._split_plain(method)), self._split_threads(fix_model)
        places = range(len(self.outlines) + len(self.threads))
        return [next(threads if place in self.threads else plain) for place in places]

    def _split_threads(self, model: FixModel) -> Iterator[Split]:
        for batch in batches(self.threads.values(), _THREAD_CHARACTERS_AT_ONCE):
            yield from split_threads(
                *self.preparation.threads(batch), model, self.preparation.roles
            )

    def _split_plain(self, method: Method) -> list[Split]:
        decisions = self._decisions(method)
        cut = [
            self._cut(report, marks, next(decisions) if marks else None)
            for report, marks in zip(self.outlines, self.marks, strict=True)
        ]
        solutions = [
            (report, solution_span(split))
            for report, (split, _) in zip(self.outlines, cut, strict=True)
        ]
        fixes = fixes_in(solutions, self.preparation.language)
        return [
            self._with_fix(report, *split, *fix)
            for report, split, fix in zip(self.outlines, cut, fixes, strict=True)
        ]

    def _cut(self, report: Outline, marks: Marks | None, row: _Row | None) -> tuple[Split, float]:
        """With the chance that it has a solution."""
        document, sentences, roles = report.document, report.sentences, self.preparation.roles
        if report.given:
            split = assemble.labelled(document, sentences, roles, report.given)
            return split, float(bool(split.solution))
        if marks is None or row is None:
            return assemble.unsplit(document, sentences, roles), 0.0
        if marks.form != Form.ORDINARY:
            split = assemble.decided(report, roles, marks, marks.cuts, marks.form, 1)
            return split, float(bool(split.solution))
        return assemble.decided(report, roles, marks, *row[:-1]), row[-1]

    def _with_fix(
        self, report: Outline, split: Split, solved: float, spans: list[Span], tells_fix: float
    ) -> Split:
        if not split.solution:
            return assemble.with_fix(split, [], solved if "no_solution" in split.flags else 0.0)
        if report.given or "marked" in split.flags:
            whole = [solution_span(split)]
            return assemble.with_fix(split, spans or whole, 1.0, is_certain=bool(report.given))
        if tells_fix < _SURELY_NO_FIX and self.preparation.takes_hints and len(split.roles) == 2:
            # If the cut is wrong, a fix may lie before it.
            hidden_fix = (1 - (split.confidence or 0)) * solved
            chance = (1 - tells_fix) * (1 - hidden_fix)
            split = assemble.decided(report, split.roles, Marks(()), (), Form.NO_SOLUTION, chance)
            spans = []
        return assemble.with_fix(split, spans, solved * tells_fix)

    def _decisions(self, method: Method) -> Iterator[_Row]:
        for start in range(0, len(self.corpus), _DECIDED_AT_ONCE):
            chosen = np.arange(start, min(start + _DECIDED_AT_ONCE, len(self.corpus)))
            corpus = self.corpus.take(chosen).compact()
            made = method.decide(corpus, self.hints.take(self.corpus, chosen))
            columns = made.cuts, made.forms, made.confidence, made.solved
            yield from zip(*(column.tolist() for column in columns), strict=True)


@dataclass(frozen=True)
class Preparation:
    """How documents become `Reports`. It is small, and goes wherever a batch is worked on."""

    language: str
    roles: tuple[str, ...]
    encoder: str | Encoder
    takes_hints: bool  # as the method does
    labels: Mapping[str, Label] = field(default_factory=dict)
    is_plain: bool = True  # as the encoder is

    def reports(self, documents: Sequence[Document]) -> Reports:
        knows_threads = self.takes_hints and len(self.roles) == 2
        if not knows_threads and any(document.messages for document in documents):
            current_observer().warn(_CUT_AS_PLAIN)
        threads = {i: one for i, one in enumerate(documents) if one.messages and knows_threads}
        outlines = [self._outline(one) for i, one in enumerate(documents) if i not in threads]
        marks = [self._marks(report) if report.can_be_cut else None for report in outlines]
        cuttable, marked = (
            [report for report in outlines if report.can_be_cut],
            list(filter(None, marks)),
        )
        corpus = corpus_of(cuttable, self.language, [own.earliest for own in marked])
        bare = [replace(report, body=[], breaks=[]) for report in outlines]
        labels = {one.id: self.labels[one.id] for one in threads.values() if one.id in self.labels}
        own = replace(self, labels=labels)
        return Reports(own, bare, marks, corpus, self._hints(cuttable, marked), threads)

    def threads(self, documents: Sequence[Document]) -> tuple[Threads, list[Verdict | None]]:
        return prepare(documents, self.labels, self.language, self.roles)

    def sample(self, reports: Reports) -> Sample:
        threads = [candidate(one, one.id in self.labels) for one in reports.threads.values()]
        return Sample(reports.corpus, reports.hints, self.takes_hints, threads).trimmed()

    def _outline(self, document: Document) -> Outline:
        sentences = report_sentences(document, self.language)
        label = self.labels.get(document.id)
        given = fit_label(label, document.text, sentences, self.roles) if label else None
        return outline(document, sentences, given)

    def _marks(self, report: Outline) -> Marks:
        marks = find_marks(report.body if self.takes_hints else (), report.breaks, self.roles)
        return marks._replace(earliest=1) if report.given else marks

    def _hints(self, cuttable: Sequence[Outline], marks: Sequence[Marks]) -> Hints:
        given = [self._labelled_cuts(report) for report in cuttable]
        pinned = [cuts or marked.cuts for cuts, marked in zip(given, marks, strict=True)]
        is_labelled = np.array(list(map(bool, given)), dtype=bool)
        is_odd = [
            not cuts if report.given else marked.form != Form.ORDINARY
            for report, cuts, marked in zip(cuttable, given, marks, strict=True)
        ]
        pins = np.array(pinned, dtype=int).reshape(len(pinned), len(self.roles) - 1)
        return Hints(
            self.roles, pins, is_labelled, np.array(is_odd, dtype=bool), self._vectors(cuttable)
        )

    def _vectors(self, cuttable: Sequence[Outline]) -> Floats | None:
        if (encoder := choose_encoder(self.encoder, self.language, self.is_plain)) is None:
            return None
        sentences = [sentence for report in cuttable for sentence in report.body]
        with current_observer().task("Encoding", len(sentences)) as advance:
            return encoder.encode(sentences, advance)

    def _labelled_cuts(self, report: Outline) -> tuple[int, ...]:
        """The body sentence after each seam, if a label gives all parts in order."""
        if not report.given or report.given.roles != self.roles:
            return ()
        places = [report.sentences[index].start for index in report.indices]
        cuts = tuple(bisect_left(places, offset) for offset in report.given.offsets)
        return cuts if cuts[0] > 0 and cuts[-1] < len(report.body) else ()
