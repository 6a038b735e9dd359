"""A batch of reports on its way through a method: outlined, then decided, then split."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from textseam._core.arrays import Floats
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.splitting import assemble
from textseam.splitting.auto import Auto
from textseam.splitting.corpus import Corpus
from textseam.splitting.decisions import Decisions, Form, Hints
from textseam.splitting.labelling import fit_label
from textseam.splitting.labels import Label
from textseam.splitting.markers import Marks, find_marks
from textseam.splitting.method import Method
from textseam.splitting.outline import Outline, corpus_of, outline, report_sentences
from textseam.splitting.result import Split
from textseam.splitting.sample import Sample
from textseam.text.document import Document
from textseam.text.encoder import choose_encoder

_DECIDED_AT_ONCE = 2000  # reports; more outgrow the processor's cache


@dataclass(frozen=True)
class Reports:
    roles: tuple[str, ...]
    outlines: list[Outline]  # without their bodies, for which `corpus` stands
    marks: list[Marks | None]  # None where a report can't be cut
    corpus: Corpus  # this and `hints` are about the reports that can be cut
    hints: Hints

    def split_by(self, model: Auto | Method) -> list[Split]:
        decisions = self._decisions(model)
        splits = []
        for report, marks in zip(self.outlines, self.marks, strict=True):
            row = next(decisions) if marks else None
            if report.given:
                split = assemble.labelled(report, self.roles, report.given)
            elif marks is None or row is None:
                split = assemble.unsplit(report, self.roles)
            elif marks.form != Form.ORDINARY:
                split = assemble.decided(report, self.roles, marks, marks.cuts, marks.form, 1)
            else:
                split = assemble.decided(report, self.roles, marks, *row)
            splits.append(split)
        return splits

    def _decisions(self, model: Auto | Method) -> Iterator[tuple[list[int], int, float]]:
        """Per report that can be cut: its cuts, its form and their confidence."""
        for start in range(0, len(self.corpus), _DECIDED_AT_ONCE):
            chosen = np.arange(start, min(start + _DECIDED_AT_ONCE, len(self.corpus)))
            corpus = self.corpus.take(chosen).compact()
            if isinstance(model, Auto):
                made = model.decide(corpus, self.hints.take(self.corpus, chosen))
            else:
                made = Decisions.from_posterior(corpus, model.predict(corpus))
            columns = made.cuts.tolist(), made.forms.tolist(), made.confidence.tolist()
            yield from zip(*columns, strict=True)


@dataclass(frozen=True)
class Preparation:
    """How documents become `Reports`. It is small, and goes wherever a batch is worked on."""

    language: str
    roles: tuple[str, ...]
    encoder: str
    is_auto: bool  # the papers' methods know no markers, and learn from every report
    labels: Mapping[str, Label] = field(default_factory=dict)

    def reports(self, documents: Iterable[Document]) -> Reports:
        outlines = list(map(self._outline, documents))
        marks = [self._marks(report) if report.can_be_cut else None for report in outlines]
        cuttable = [report for report in outlines if report.can_be_cut]
        hints = self._hints(cuttable, list(filter(None, marks)))
        bare = [replace(report, body=[], breaks=[]) for report in outlines]
        return Reports(self.roles, bare, marks, corpus_of(cuttable, self.language), hints)

    def sample(self, reports: Reports) -> Sample:
        return Sample(reports.corpus, reports.hints, self.is_auto).trimmed()

    def _outline(self, document: Document) -> Outline:
        sentences = report_sentences(document, self.language)
        label = self.labels.get(document.id)
        given = fit_label(label, document.text, sentences, self.roles) if label else None
        return outline(document, sentences, given)

    def _marks(self, report: Outline) -> Marks:
        return find_marks(report.body if self.is_auto else (), self.roles)

    def _hints(self, cuttable: Sequence[Outline], marks: Sequence[Marks]) -> Hints:
        taught = [self._labelled_cuts(report) for report in cuttable]
        pinned = [cuts or marked.cuts for cuts, marked in zip(taught, marks, strict=True)]
        is_labelled = np.array(list(map(bool, taught)), dtype=bool)
        is_odd = [
            not cuts if report.given else marked.form != Form.ORDINARY
            for report, cuts, marked in zip(cuttable, taught, marks, strict=True)
        ]
        pins = np.array(pinned, dtype=int).reshape(len(pinned), len(self.roles) - 1)
        return Hints(pins, is_labelled, np.array(is_odd, dtype=bool), self._vectors(cuttable))

    def _vectors(self, cuttable: Sequence[Outline]) -> Floats | None:
        if (encoder := choose_encoder(self.encoder, self.language)) is None:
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


def check_labelled_ids(labels: Mapping[str, Label], ids: Iterable[str]) -> None:
    counts = Counter(ids)
    for id_, label in labels.items():
        if counts[id_] != 1:
            found = f"{counts[id_]} reports have" if counts[id_] else "no report has"
            raise InputError(
                f"{label.place}: {found} this id; correct it or --id-column, or carry what labels "
                "taught to other files with --save-model and --model"
            )


def with_checked_ids(
    labels: Mapping[str, Label], documents: Iterable[Document]
) -> Iterator[Document]:
    """The documents as they come. A label's id must be that of just one."""
    found: set[str] = set()
    for document in documents:
        if document.id in found:
            check_labelled_ids({document.id: labels[document.id]}, [document.id] * 2)
        if document.id in labels:
            found.add(document.id)
        yield document
    check_labelled_ids(labels, found)
