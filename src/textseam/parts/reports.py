"""A batch of reports on its way through a method: outlined, then decided, then split."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textseam.arrays import Floats
from textseam.errors import InputError
from textseam.observer import current_observer
from textseam.parts import assemble
from textseam.parts.corpus import Corpus
from textseam.parts.decisions import Decisions, Form, Hints
from textseam.parts.labelling import fit_label
from textseam.parts.markers import Marks, find_marks
from textseam.parts.outline import Outline, corpus_of, outline, report_sentences
from textseam.parts.result import Split
from textseam.readers.labels import Label
from textseam.text.document import Document


@dataclass(frozen=True)
class Reports:
    roles: tuple[str, ...]
    outlines: list[Outline]
    cuttable: list[Outline]  # those that `corpus` and `marks` are about
    corpus: Corpus
    marks: list[Marks]

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        language: str,
        roles: tuple[str, ...],
        labels: Mapping[str, Label],
        use_markers: bool,
    ) -> "Reports":
        outlines = []
        with current_observer().task("Reading sentences", len(documents)) as advance:
            for document in documents:
                sentences = report_sentences(document, language)
                label = labels.get(document.id)
                given = fit_label(label, document.text, sentences, roles) if label else None
                outlines.append(outline(document, sentences, given))
                advance(1)
            cuttable = [report for report in outlines if report.can_be_cut]
            marks = [find_marks(report.body if use_markers else (), roles) for report in cuttable]
            return cls(roles, outlines, cuttable, corpus_of(cuttable, language), marks)

    def hints(self, vectors: Floats | None) -> Hints:
        taught = [self._labelled_cuts(report) for report in self.cuttable]
        pinned = [cuts or marks.cuts for cuts, marks in zip(taught, self.marks, strict=True)]
        shape = len(pinned), len(self.roles) - 1
        is_labelled = np.array(list(map(bool, taught)), dtype=bool)
        is_odd = [
            not cuts if report.given else bool(marks.turned_at)
            for report, cuts, marks in zip(self.cuttable, taught, self.marks, strict=True)
        ]
        pins = np.array(pinned, dtype=int).reshape(shape)
        return Hints(pins, is_labelled, np.array(is_odd, dtype=bool), vectors)

    def splits(self, batches: Sequence[Decisions]) -> Iterator[Split]:
        """One for each report, from the decisions about the cuttable ones."""
        rows = (
            row
            for batch in batches
            for row in zip(
                batch.cuts.tolist(), batch.forms.tolist(), batch.confidence.tolist(), strict=True
            )
        )
        decisions = zip(rows, self.marks, strict=True)
        for report in self.outlines:
            row, marks = next(decisions) if report.can_be_cut else (None, Marks(()))
            if report.given:
                yield assemble.labelled(report, self.roles, report.given)
            elif row is None:
                yield assemble.unsplit(report, self.roles)
            elif marks.turned_at:
                cuts = [marks.turned_at]
                yield assemble.decided(report, self.roles, cuts, Form.SOLUTION_FIRST, 1, "marked")
            else:
                yield assemble.decided(
                    report, self.roles, *row, "marked" if any(marks.cuts) else ""
                )

    def _labelled_cuts(self, report: Outline) -> tuple[int, ...]:
        """The body sentence after each seam, if a label gives all parts in order."""
        if not report.given or report.given.roles != self.roles:
            return ()
        places = [report.sentences[index].start for index in report.indices]
        cuts = tuple(bisect_left(places, offset) for offset in report.given.offsets)
        return cuts if cuts[0] > 0 and cuts[-1] < len(report.body) else ()


def check_labelled_ids(labels: Mapping[str, Label], documents: Sequence[Document]) -> None:
    counts = Counter(document.id for document in documents) if labels else Counter()
    for id_, label in labels.items():
        if counts[id_] != 1:
            found = f"{counts[id_]} reports have" if counts[id_] else "no report has"
            raise InputError(f"{label.place}: {found} this id; correct it, or see --id-column")
