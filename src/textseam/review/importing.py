"""Bring texts and settings into a project, all of them or none."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.cases.casebase import CaseBase
from textseam.linking.topic_maps import read_topics
from textseam.review.project import Project, Shelf, Tables
from textseam.review.reports import Reports
from textseam.splitting.result import ROLES, roles_of
from textseam.text.document import Document
from textseam.text.encoder import choose_encoder
from textseam.text.languages import detect_language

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
        _shelve(tables, "reports", reports)
        _shelve(tables, "documents", documents)
        if topics:
            _store_topics(tables, topics)
        guessed = tables.count("reports JOIN guesses USING (id, text_hash)")
        needs_training = guessed < tables.count("reports") or (guessed and language)
    if needs_training:
        Reports(project).retrain()


def _keyed(texts: Sequence[Document], noun: str) -> list[Document]:
    """With ids that are distinct, and that SQLite can store."""
    keyed = [replace(text, id=text.id.encode(errors="replace").decode()) for text in texts]
    for id, count in Counter(text.id for text in keyed).most_common(1):
        if count > 1:
            remedy = "see --id-column and --group-by" if noun == "report" else "give each once"
            raise InputError(f"{count} {noun}s have the id {id!r:.80}; {remedy}")
    return keyed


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


def _shelve(tables: Tables, shelf: Shelf, texts: Sequence[Document]) -> None:
    before = tables.hashes(shelf)
    tables.put(shelf, texts)
    gone = set(before.values()) - set(tables.hashes(shelf).values())
    if gone:
        decided = sum(hash in gone for (hash,) in tables.execute(_DECIDED[shelf]))
        current_observer().warn(
            f"{shelf} replaced by a new text under the same id: {len(gone):,}; the corrections "
            f"of {decided:,} are set aside until their old text is imported again"
        )


def _store_topics(tables: Tables, path: str) -> None:
    if not (documents := tables.texts("documents")):
        raise InputError(f"{path}: there is no text to link its topics to; add --documents")
    language = tables.setting("language") or detect_language([d.text for d in documents])
    topics = read_topics(path, language)
    tables.set("topics", list(map(asdict, topics)))
