"""Reports: the model's guesses, people's labels, and training on those."""

import json
import threading
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam.review.order import review_order
from textseam.review.project import Project, Tables
from textseam.splitting import assemble
from textseam.splitting.labelling import Given, fit_label
from textseam.splitting.labels import read_labels
from textseam.splitting.outline import outline, report_sentences
from textseam.splitting.plain_fix import fixes_in, solution_span
from textseam.splitting.result import ROLES, Split
from textseam.splitting.splitter import Splitter
from textseam.text import digest
from textseam.text.document import Document, Span

Row = dict[str, Any]
Cut = dict[str, Any]  # `roles` in the order of the text, and the `offsets` of all but the first

_LABEL_FIELDS = "id", "boundaries", "unit_count", "flags", "parts", "made_up_id"
_OPENING = 120  # characters
_GUESSES = "SELECT id, guess FROM reports JOIN guesses USING (id, text_hash)"
_LABELS = "SELECT id, label FROM reports JOIN labels USING (text_hash)"


class Reports:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._training = threading.Lock()

    def listing(self) -> list[Row]:
        """The most useful to check come first."""
        with self._project.reading() as tables:
            texts = {report.id: report.text for report in tables.texts("reports")}
            guesses, labels = tables.values(f"{_GUESSES} ORDER BY rank"), tables.values(_LABELS)
        return [
            {
                "id": id,
                "opening": texts[id].lstrip()[:_OPENING],
                "confidence": guess["confidence"],
                "labelled": id in labels,
                "changed": guess["before"] is not None,
            }
            for id, guess in guesses.items()
        ]

    def report(self, id: str) -> Row:
        with self._project.reading() as tables:
            report, language = tables.text("reports", id), _language(tables)
            guess = tables.values(f"{_GUESSES} WHERE id = ?", id).get(id)
            label = tables.values(f"{_LABELS} WHERE id = ?", id).get(id)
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
            "guess": guess,
            "label": label,
        }

    def label(self, id: str, offsets: list[int], roles: list[str], text_hash: str = "") -> Cut:
        with self._project.writing() as tables:
            report = tables.text("reports", id, text_hash)
            label = _checked({"roles": roles, "offsets": offsets}, report, parts_of(tables))
            values = digest.text_hash(report.text), json.dumps(label)
            tables.execute("REPLACE INTO labels VALUES (?, ?)", values)
        return label

    def unlabel(self, id: str) -> None:
        with self._project.writing() as tables:
            key = digest.text_hash(tables.text("reports", id).text)
            tables.execute("DELETE FROM labels WHERE text_hash = ?", [key])

    def retrain(self) -> Row:
        """Labelling can go on meanwhile. Labelled reports get a guess too, in case of an undo."""
        with self._training:
            with self._project.reading() as tables:
                reports, parts = tables.texts("reports"), parts_of(tables)
                labels, former = tables.values(_LABELS), tables.values(_GUESSES)
                splitter = Splitter(parts=parts, language=tables.setting("language"))
            splitter.fit(reports, [_as_row(id, label, parts) for id, label in labels.items()])
            splits = splitter.predict(reports)
            guesses = [_guess(s, None if s.id in labels else former.get(s.id)) for s in splits]
            order = review_order(splits, splitter.language_)
            with self._project.writing() as tables:
                tables.set("report_language", splitter.language_)
                _store_guesses(tables, [(splits[index], guesses[index]) for index in order])
        return {"labels": len(labels), "changed": sum(bool(g["before"]) for g in guesses)}

    def label_rows(self) -> list[Row]:
        """For `split --labels`, and as a gold for `evaluate`."""
        with self._project.reading() as tables:
            labels = tables.values(_LABELS)
            reports = [report for report in tables.texts("reports") if report.id in labels]
            parts, language = parts_of(tables), _language(tables)
        return [_exported(_split(report, labels[report.id], parts, language)) for report in reports]

    def split_rows(self) -> list[Row]:
        """As `split` writes them: a report's label, or else the latest guess."""
        with self._project.reading() as tables:
            cuts = tables.values(_GUESSES) | tables.values(_LABELS)
            reports = [report for report in tables.texts("reports") if report.id in cuts]
            parts, language = parts_of(tables), _language(tables)
        return [_split(report, cuts[report.id], parts, language).to_dict() for report in reports]


def parts_of(tables: Tables) -> tuple[str, ...]:
    return tuple(tables.setting("parts", ROLES))


def _language(tables: Tables) -> str:
    return str(tables.setting("report_language", "en"))


def _as_row(id: str, cut: Cut, parts: tuple[str, ...]) -> Row:
    """A label in the form that the splitter reads."""
    starts = [0, *cut["offsets"]]
    return {
        "id": id,
        "offsets": cut["offsets"],
        "parts": [{"role": r, "start": s} for r, s in zip(cut["roles"], starts, strict=True)],
        "flags": ["solution_first"] if cut["roles"][0] == parts[-1] else [],
    }


def _checked(cut: Cut, report: Document, parts: tuple[str, ...]) -> Cut:
    """Only what the splitter will take is stored, so that training can't fail later."""
    if len(cut["roles"]) == len(cut["offsets"]) + 1:
        (label,) = read_labels([_as_row(report.id, cut, parts)], parts).values()
        given = fit_label(replace(label, place=f"report {report.id!r}"), report.text, (), parts)
        if list(given.roles) == cut["roles"]:
            return {"roles": cut["roles"], "offsets": list(given.offsets)}
    raise InputError(
        f"report {report.id!r}: give 'roles' from {', '.join(parts)}, in that order, "
        "and an offset for each but the first"
    )


def _guess(split: Split, former: Cut | None) -> Cut:
    """`before` is the former cut, where training has moved it."""
    roles = [part.role for part in split.parts] or [split.roles[0]]
    cut = {"roles": roles, "offsets": _offsets(split)}
    before = former and {name: former[name] for name in cut}
    details: Cut = {"confidence": split.confidence, "flags": split.flags}
    details |= {"fix": [(span.start, span.end) for span in split.fix], "solved": split.solved}
    return cut | details | {"before": None if before == cut else before}


def _store_guesses(tables: Tables, ranked: list[tuple[Split, Cut]]) -> None:
    for rank, (split, guess) in enumerate(ranked):
        values = split.id, digest.text_hash(split.text), rank, json.dumps(guess)
        tables.execute("REPLACE INTO guesses VALUES (?, ?, ?, ?)", values)


def _split(report: Document, cut: Cut, parts: tuple[str, ...], language: str) -> Split:
    given = Given(tuple(cut["roles"]), tuple(cut["offsets"]))
    outlined = outline(report, report_sentences(report, language), given)
    split = assemble.labelled(report, outlined.sentences, parts, given)
    if "fix" in cut:
        split = assemble.with_fix(split, [Span(*span) for span in cut["fix"]], cut["solved"])
    elif split.solution:
        ((spans, _),) = fixes_in([(outlined, solution_span(split))], language)
        split = assemble.with_fix(split, spans or [solution_span(split)], 1.0, is_certain=True)
    if "confidence" in cut:
        return replace(split, confidence=cut["confidence"], flags=tuple(cut["flags"]))
    return split


def _offsets(split: Split) -> list[int]:
    return [part.start for part in split.parts[1:]]


def _exported(split: Split) -> Row:
    """Without `fix`: the person gave the cut, and no more."""
    row = {k: v for k, v in split.to_dict().items() if k in _LABEL_FIELDS}
    return row | {"offsets": _offsets(split), "text_hash": digest.text_hash(split.text)}
