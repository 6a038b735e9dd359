"""Bring texts and settings into a project, all of them or none."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.cases.casebase import CaseBase
from textseam.linking.topic_maps import read_topics
from textseam.review.corrections import Corrections
from textseam.review.project import Project, Shelf, Tables
from textseam.review.reports import Reports
from textseam.splitting.result import ROLES, roles_of
from textseam.text.digest import text_hash
from textseam.text.document import Document
from textseam.text.encoder import choose_encoder
from textseam.text.languages import detect_language

_HASH_DIGITS = 8
_DECIDED = {
    "reports": "SELECT text_hash FROM labels",
    "documents": "SELECT text_hash FROM codings UNION SELECT text_hash FROM golds",
}


def update_project(
    project: Project,
    *,
    reports: Sequence[Document] = (),
    documents: Sequence[Document] = (),
    topics: str | None = None,
    cases: str | None = None,
    parts: str | None = None,
    encoder: str | None = None,
    language: str | None = None,
) -> None:
    """What is left out stays as it is. Afterwards every report has a guess."""
    reports, documents = _keyed(reports, "report"), _keyed(documents, "document")
    settings = {
        "parts": parts and list(roles_of(parts)),
        "cases": cases and _case_base_from(project, cases),
        "encoder": encoder and _checked_encoder(encoder),
        "language": language,
    }
    with project.writing(may_create=bool(reports or documents or cases)) as tables:
        if settings["parts"]:
            _prepare_for_parts(tables, project.name, settings["parts"])
        for name, value in settings.items():
            if value:
                tables.set(name, value)
        has_news = _shelve(tables, "reports", _placed(tables, reports))
        _shelve(tables, "documents", documents)
        if topics:
            _store_topics(tables, topics)
        guessed = tables.count("reports JOIN guesses USING (id, text_hash)")
        needs_training = has_news or guessed < tables.count("reports") or (guessed and language)
    if needs_training:
        Reports(project).retrain()
    with project.writing() as tables:
        Corrections(project).catch_up(tables)


def _keyed(texts: Sequence[Document], noun: str) -> list[Document]:
    """With ids that are distinct, and that SQLite can store."""
    keyed = [replace(text, id=text.id.encode(errors="replace").decode()) for text in texts]
    for id, count in Counter(text.id for text in keyed).most_common(1):
        if count > 1:
            remedy = "see --id-column and --group-by" if noun == "report" else "give each once"
            raise InputError(f"{count} {noun}s have the id {id!r:.80}; {remedy}")
    return keyed


def _placed(tables: Tables, reports: Sequence[Document]) -> list[Document]:
    """A made-up id, such as a row's number, is no reason for one report to replace another."""
    _make_way(tables, {report.id: report for report in reports if not report.made_up_id})
    if not any(report.made_up_id for report in reports):
        return list(reports)
    own_ids = {report.id for report in reports if not report.made_up_id}
    stored, earlier = tables.texts("reports"), defaultdict(list)
    for report in stored:
        if report.made_up_id and report.id not in own_ids:
            earlier[report.text].append(report.id)
    taken = own_ids | {report.id for report in stored}

    def id_for(report: Document) -> str:
        if same := earlier[report.text]:
            return str(same.pop(same.index(report.id) if report.id in same else 0))
        taken.add(id := _with_hash(report) if report.id in taken else report.id)
        return id

    return [replace(one, id=id_for(one)) if one.made_up_id else one for one in reports]


def _make_way(tables: Tables, named: dict[str, Document]) -> None:
    """A report gives up its made-up id to another that really has it."""
    query = "SELECT id FROM reports WHERE json_extract(content, '$.made_up_id')"
    for id in named.keys() & {id for (id,) in tables.execute(query)}:
        if (stored := tables.text("reports", id)).text != named[id].text:
            tables.execute(
                "UPDATE OR IGNORE reports SET id = ? WHERE id = ?", [_with_hash(stored), id]
            )


def _with_hash(report: Document) -> str:
    return f"{report.id}-{text_hash(report.text)[:_HASH_DIGITS]}"


def _case_base_from(project: Project, path: str) -> str:
    """The path from the project's folder, so that the two can move together."""
    len(CaseBase(path))  # raises for what is not a case base
    target = Path(path).resolve()
    try:
        return Path(os.path.relpath(target, Path(project.name).resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return str(target)


def _checked_encoder(encoder: str) -> str:
    if encoder in ("auto", "none"):
        return encoder
    choose_encoder(encoder, "en")
    return str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder


def _prepare_for_parts(tables: Tables, name: str, parts: Sequence[str]) -> None:
    if list(parts) != (former := tables.setting("parts", list(ROLES))):
        if tables.count("labels"):
            raise InputError(
                f"{name}: its labels are for the parts {','.join(former)}; "
                "leave out --parts, or start a new project"
            )
        tables.execute("DELETE FROM guesses")


def _shelve(tables: Tables, shelf: Shelf, texts: Sequence[Document]) -> bool:
    """Whether any of them is new or changed."""
    before = tables.hashes(shelf)
    changed = tables.put(shelf, texts)
    gone = set(before.values()) - set(tables.hashes(shelf).values())
    if gone:
        decided = sum(hash in gone for (hash,) in tables.execute(_DECIDED[shelf]))
        current_observer().warn(
            f"{shelf} replaced by a new text under the same id: {len(gone):,}; the corrections "
            f"of {decided:,} are set aside until their old text is imported again"
        )
    return changed > 0


def _store_topics(tables: Tables, path: str) -> None:
    if not (documents := tables.texts("documents")):
        raise InputError(f"{path}: there is no text to link its topics to; add --documents")
    language = tables.setting("language") or detect_language([d.text for d in documents])
    topics = read_topics(path, language)
    tables.set("topics", list(map(asdict, topics)))
