"""Reports: the model's guesses, people's labels, and training on those."""

import json
import threading
import unicodedata
from typing import Any

from textseam._core.workers import ALONE
from textseam.cases.store import fields_of
from textseam.review import seams
from textseam.review.corrections import Corrections
from textseam.review.labels import LABELS, Cut, Scheme, cut_of, label_of, labelled_reports
from textseam.review.order import review_order
from textseam.review.project import Project, Seen, Tables, check_seen
from textseam.splitting.labelling import Given
from textseam.splitting.learner import Learner
from textseam.splitting.outline import outline, report_sentences
from textseam.splitting.passes import TwoPasses, split_anew
from textseam.splitting.result import Split
from textseam.text import digest
from textseam.text.document import Document

Row = dict[str, Any]

_OPENING = 120  # characters
_AROUND_WORDS = "\"'“”„«»()[],;:.!?"
_GUESSES = "SELECT id, guess FROM reports JOIN guesses USING (id, text_hash)"
_UNCHECKED = f"{_GUESSES} WHERE text_hash NOT IN (SELECT text_hash FROM labels)"


class Reports:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.corrections = Corrections(project)
        self._training = threading.Lock()

    def listing(self, query: str = "") -> list[Row]:
        """Those with all of the query's words: one that it names, then the most useful to check."""
        with self._project.reading() as tables:
            reports = {report.id: report for report in tables.texts("reports")}
            guesses, labels = tables.values(f"{_GUESSES} ORDER BY rank"), tables.values(LABELS)
        words = _words(query)
        ids = [id for id in guesses if not words or _has_words(reports[id], words)]
        return [
            {
                "id": id,
                "opening": reports[id].text.lstrip()[:_OPENING],
                "confidence": guesses[id]["confidence"],
                "labelled": id in labels,
                "changed": guesses[id]["before"] is not None,
            }
            for id in sorted(ids, key=lambda id: _words(id) != words)
        ]

    def report(self, id: str) -> Row:
        with self._project.reading() as tables:
            report = tables.text("reports", id)
            language = Scheme.of(tables).language_of(report)
            guess = tables.values(f"{_GUESSES} WHERE id = ?", id).get(id)
            label = label_of(tables, report)
        # A cut that an older sentence splitter made is shown where it was made.
        cuts = filter(None, [label, guess, guess and guess["before"]])
        offsets = sorted({offset for cut in cuts for offset in cut["offsets"]})
        sentences = report_sentences(report, language)
        sentences = outline(report, sentences, Given((), tuple(offsets))).sentences
        return {
            "id": id,
            "text_hash": digest.text_hash(report.text),
            "metadata": report.metadata,
            "sentences": [{"start": s, "text": report.text[s:e]} for s, e in sentences if s < e],
            "messages": [message.to_dict() for message in report.messages],
            "status": report.status,
            "guess": guess,
            "label": label,
        }

    def fix(self, id: str, message: int) -> Cut:
        """The label that puts a thread's fix in this message. Nothing is stored."""
        with self._project.reading() as tables:
            return Scheme.of(tables).picking(tables.text("reports", id), message)

    def label(
        self,
        id: str,
        offsets: list[int],
        roles: list[str],
        text_hash: str = "",
        fix: list[list[int]] | None = None,
        seen: Seen | None = None,
    ) -> Cut:
        cut: Cut = {"roles": roles, "offsets": offsets}
        with self._project.writing() as tables:
            report = tables.text("reports", id, text_hash)
            label = Scheme.of(tables).checked(report, cut if fix is None else cut | {"fix": fix})
            check_seen(seen, label_of(tables, report), f"the label of {id!r}")
            values = digest.text_hash(report.text), json.dumps(label)
            tables.execute("REPLACE INTO labels VALUES (?, ?)", values)
            self.corrections.pass_on(tables, report, label)
        return label

    def unlabel(self, id: str, seen: Seen | None = None) -> None:
        with self._project.writing() as tables:
            report = tables.text("reports", id)
            check_seen(seen, label_of(tables, report), f"the label of {id!r}")
            key = digest.text_hash(report.text)
            tables.execute("DELETE FROM labels WHERE text_hash = ?", [key])
            self.corrections.take_back(tables, report)

    def retrain(self) -> Row:
        """Labelling can go on meanwhile. Labelled reports get a guess too, in case of an undo."""
        with self._training:
            with self._project.reading() as tables:
                reports, labels = tables.texts("reports"), _label_rows(tables)
                former = tables.values(_UNCHECKED)
                parts, language = Scheme.of(tables).parts, tables.setting("language")
            learner = Learner(parts=parts, language=language)
            model = learner.fit(reports, labels, TwoPasses(ALONE, keep=False))
            splits = list(split_anew(reports, model, ALONE))
            guesses = [_guess(split, former.get(split.id)) for split in splits]
            order = review_order(splits, model.preparation.language)
            found = seams.seams_of(model, reports, len(labels))
            with self._project.writing() as tables:
                tables.set("report_language", model.preparation.language)
                tables.set("other_languages", model.preparations.other_languages)
                tables.set(seams.SETTING, found)
                _store_guesses(tables, [(splits[index], guesses[index]) for index in order])
        changed = sum(_has_moved(split, former[split.id]) for split in splits if split.id in former)
        return {"labels": len(labels), "changed": changed}

    def label_rows(self) -> list[Row]:
        """For `split --labels`, and as a gold for `evaluate`."""
        with self._project.reading() as tables:
            return _label_rows(tables)

    def split_rows(self) -> list[Row]:
        """As `split` writes them: a report's label, or else the latest guess."""
        with self._project.reading() as tables:
            cuts, scheme = tables.values(_GUESSES) | tables.values(LABELS), Scheme.of(tables)
            reports = [report for report in tables.texts("reports") if report.id in cuts]
        return [scheme.split(report, cuts[report.id]).to_dict() for report in reports]


def _label_rows(tables: Tables) -> list[Row]:
    scheme = Scheme.of(tables)
    return [scheme.row(report, label) for report, label in labelled_reports(tables)]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _words(query: str) -> list[str]:
    return [word.strip(_AROUND_WORDS) or word for word in _folded(query).split()]


def _has_words(report: Document, words: list[str]) -> bool:
    values = [value for _, value in fields_of(report.metadata)]
    authors = [message.author for message in report.messages]
    text = _folded(" ".join([report.id, report.text, *values, *authors]))
    return all(word in text for word in words)


def _guess(split: Split, former: Cut | None) -> Cut:
    """`before` is the cut that training first moved away from. It stays until someone checks."""
    first = former and (former["before"] or {name: former.get(name, []) for name in cut_of(split)})
    details = {"confidence": split.confidence, "flags": split.flags, "solved": split.solved}
    before = first if first and _has_moved(split, first) else None
    return cut_of(split) | details | {"before": before}


def _has_moved(split: Split, former: Cut) -> bool:
    """A thread's fix has moved if it begins in another message."""

    def place(cut: Cut) -> object:
        starts = [start for start, _ in cut.get("fix", [])[:1]]
        holders = [m.start <= start < m.end for start in starts for m in split.messages]
        return cut["roles"], cut["offsets"], holders

    return place(cut_of(split)) != place(former)


def _store_guesses(tables: Tables, ranked: list[tuple[Split, Cut]]) -> None:
    for rank, (split, guess) in enumerate(ranked):
        values = split.id, digest.text_hash(split.text), rank, json.dumps(guess)
        tables.execute("REPLACE INTO guesses VALUES (?, ?, ?, ?)", values)
