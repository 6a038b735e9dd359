"""What a label or a guess says of a report, and the split that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from textseam._core.errors import InputError
from textseam.review.project import Tables
from textseam.splitting import assemble
from textseam.splitting.labelling import Given, fit_label
from textseam.splitting.labels import read_labels
from textseam.splitting.outline import outline, report_sentences
from textseam.splitting.plain_fix import fixes_in, solution_span
from textseam.splitting.result import ROLES, Split
from textseam.splitting.splitter import Splitter
from textseam.text.digest import text_hash
from textseam.text.document import Document, Span
from textseam.text.languages import language_among

Row = dict[str, Any]
# `roles` in the order of the text, the `offsets` of all but the first, and the spans of a `fix`.
Cut = dict[str, Any]

LABELS = "SELECT id, label FROM reports JOIN labels USING (text_hash)"
_LABEL_FIELDS = "id", "boundaries", "unit_count", "flags", "parts", "made_up_id"
_THREAD_FIELDS = "fix", "messages"


@dataclass(frozen=True)
class Scheme:
    """A project's parts and languages, by which its labels are read."""

    parts: tuple[str, ...]
    languages: tuple[str, ...]  # the commonest first

    @classmethod
    def of(cls, tables: Tables) -> Self:
        languages = tables.setting("report_language", "en"), *tables.setting("other_languages", ())
        return cls(tuple(tables.setting("parts", ROLES)), languages)

    def language_of(self, report: Document) -> str:
        return language_among(report.text, self.languages)

    def is_thread(self, report: Document) -> bool:
        """With more parts, a thread is cut as a plain report."""
        return bool(report.messages) and len(self.parts) == 2

    def checked(self, report: Document, cut: Cut) -> Cut:
        """Only what the splitter will take is stored, so that training can't fail later."""
        if "fix" in cut:
            self._check_fix(report, cut["fix"])
        if len(cut["roles"]) == len(cut["offsets"]) + 1:
            (label,) = read_labels([self._cut_row(report, cut)], self.parts).values()
            label = replace(label, place=f"report {report.id!r}")
            given = fit_label(label, report.text, (), self.parts)
            if list(given.roles) == cut["roles"]:
                return self.fitted(report, cut | {"offsets": list(given.offsets)})
        raise InputError(
            f"report {report.id!r}: give 'roles' from {', '.join(self.parts)}, in that order, "
            "and an offset for each but the first"
        )

    def fitted(self, report: Document, label: Cut) -> Cut:
        """With a fix for a thread and for no other, though the text may have been either."""
        if not self.is_thread(report):
            return {"roles": label["roles"], "offsets": label["offsets"]}
        return label if "fix" in label else self._completed(report, self._cut_row(report, label))

    def picking(self, report: Document, message: int) -> Cut:
        """The label for a thread whose fix is in this message."""
        if not self.is_thread(report):
            raise InputError(f"report {report.id!r} is no thread; move its cut")
        if not (0 <= message < len(report.messages) and report.messages[message].text.strip()):
            raise InputError(f"report {report.id!r} has no text in message {message}; pick another")
        return self._completed(report, {"id": report.id, "fix": message})

    def split(self, report: Document, cut: Cut) -> Split:
        """From a label, or from a guess, which has a `confidence`."""
        is_label = "confidence" not in cut
        cut = self.fitted(report, cut) if is_label else cut
        given = Given(tuple(cut["roles"]), tuple(cut["offsets"]))
        language = self.language_of(report)
        outlined = outline(report, report_sentences(report, language), given)
        split = assemble.labelled(report, outlined.sentences, self.parts, given)
        if "fix" in cut:
            spans, solved = [Span(*span) for span in cut["fix"]], float(bool(cut["fix"]))
            split = assemble.with_fix(split, spans, cut.get("solved", solved), is_label)
        elif split.solution:
            ((spans, _),) = fixes_in([(outlined, solution_span(split))], language)
            split = assemble.with_fix(split, spans or [solution_span(split)], 1.0, is_certain=True)
        if is_label:
            return split
        return replace(split, confidence=cut["confidence"], flags=tuple(cut["flags"]))

    def row(self, report: Document, label: Cut) -> Row:
        """As `split --labels` reads it. Of a plain report, the person gave the cut and no more."""
        split = self.split(report, label)
        fields = _LABEL_FIELDS + _THREAD_FIELDS * self.is_thread(report)
        row = {name: value for name, value in split.to_dict().items() if name in fields}
        return row | {"offsets": cut_of(split)["offsets"], "text_hash": text_hash(report.text)}

    def _completed(self, thread: Document, row: Row) -> Cut:
        """The splitter finds the sentences that tell the fix, where the row leaves that open."""
        splitter = Splitter(parts=self.parts, language=self.language_of(thread))
        (split,) = splitter.fit_predict([thread], [row])
        return cut_of(split)

    def _check_fix(self, report: Document, spans: Sequence[list[int]]) -> None:
        def is_told(span: list[int]) -> bool:
            holders = (m for m in report.messages if m.start <= span[0] < span[1] <= m.end)
            return len(span) == 2 and any(holders) and not report.text[slice(*span)].isspace()

        if not (self.is_thread(report) and all(map(is_told, spans))):
            raise InputError(
                f"report {report.id!r}: 'fix' is for a thread, and lists a start and an end "
                "within a message for each of its spans"
            )

    def _cut_row(self, report: Document, cut: Cut) -> Row:
        starts = [0, *cut["offsets"]]
        return {
            "id": report.id,
            "offsets": cut["offsets"],
            "parts": [{"role": r, "start": s} for r, s in zip(cut["roles"], starts, strict=True)],
            "flags": ["solution_first"] if cut["roles"][0] == self.parts[-1] else [],
        }


def cut_of(split: Split) -> Cut:
    return {
        "roles": [part.role for part in split.parts] or [split.roles[0]],
        "offsets": [part.start for part in split.parts[1:]],
        "fix": [[span.start, span.end] for span in split.fix],
    }


def label_of(tables: Tables, report: Document) -> Cut | None:
    label = tables.values(f"{LABELS} WHERE id = ?", report.id).get(report.id)
    return label and Scheme.of(tables).fitted(report, label)


def labelled_reports(tables: Tables) -> list[tuple[Document, Cut]]:
    labels = tables.values(f"{LABELS} ORDER BY reports.rowid")
    return [(tables.text("reports", id), label) for id, label in labels.items()]
