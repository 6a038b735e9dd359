"""Labels on their way to the project's case base, and the links between reports and cases."""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.cases.store import Store
from textseam.review.labels import Cut, Scheme, label_of, labelled_reports
from textseam.review.project import NotFoundError, Project, Tables
from textseam.review.recutting import (
    CaseCut,
    OpenCaseBase,
    cases_from,
    compared,
    fingerprint_of_case,
    fingerprints_of,
    recut,
    restore,
    stored_cut,
)
from textseam.text.digest import text_hash
from textseam.text.document import Document

Change = Callable[[Tables, Document, Store, int], None]  # to the case with that number


class Corrections:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._bases: dict[str, OpenCaseBase] = {}  # kept for the index that each holds in memory
        self._known: tuple[object, dict[str, str]] = None, {}  # hashes, and ids by fingerprint

    def case_base(self) -> OpenCaseBase:
        with self._project.reading() as tables:
            return self._base(tables)

    def outcomes(self, report: str) -> list[dict[str, Any]]:
        """The report's cases, each with how it stands to the label, if there is one."""
        with self._project.reading() as tables, self._base(tables).store() as store:
            own = tables.text("reports", report)
            label = label_of(tables, own)
            split = Scheme.of(tables).split(own, label) if label else None
            return [
                {"id": store.id_of(number), "state": split and compared(store, number, split)[0]}
                for number in cases_from(store, own)
            ]

    def origins(self, case: list[str]) -> dict[str, str]:
        """For those of the cases that were made from a report of the project: its id."""
        with self._project.reading() as tables, self._base(tables).store() as store:
            found = {id: self._origin(tables, store, id) for id in case}
        return {id: report for id, report in found.items() if report is not None}

    def pass_on(self, tables: Tables, report: Document, label: Cut) -> None:
        self._change(tables, _twins(tables, report), partial(_correct, label))

    def take_back(self, tables: Tables, report: Document) -> None:
        """The cases get the cut that they had before any label."""
        self._change(tables, _twins(tables, report), _take_back)

    def catch_up(self, tables: Tables) -> None:
        """For labels that were given before their cases were there."""
        if reports := [report for report, _ in labelled_reports(tables)]:
            self._change(tables, reports, _correct_if_new)

    def _change(self, tables: Tables, reports: list[Document], change: Change) -> None:
        """A case base that can't be written costs no label. `outcomes` then tells of it."""
        if tables.setting("cases") is None:
            return
        try:
            with self._base(tables).store(to_write=True) as store:
                for report in reports:
                    for number in cases_from(store, report):
                        change(tables, report, store, number)
        except InputError as error:
            current_observer().warn(f"the case base was not corrected: {error}")

    def _base(self, tables: Tables) -> OpenCaseBase:
        if (stored := tables.setting("cases")) is None:
            raise NotFoundError("the project has no case base; start it with --cases FILE")
        path = os.path.normpath(Path(self._project.name).resolve().parent / stored)
        return self._bases.setdefault(path, OpenCaseBase(path))

    def _origin(self, tables: Tables, store: Store, case: str) -> str | None:
        if (number := store.find(case)) is None:
            return None
        is_named = tables.execute("SELECT 1 FROM reports WHERE id = ?", [case]).fetchone()
        if is_named and number in cases_from(store, tables.text("reports", case)):
            return case
        if self._known[0] != (hashes := tables.hashes("reports")):
            reports = tables.texts("reports")
            self._known = hashes, {key: r.id for r in reports for key in fingerprints_of(r)}
        return self._known[1].get(fingerprint_of_case(store, number))


def _twins(tables: Tables, report: Document) -> list[Document]:
    """The reports that share its label."""
    ids = tables.execute("SELECT id FROM reports WHERE text_hash = ?", [text_hash(report.text)])
    return [tables.text("reports", id) for (id,) in ids.fetchall()]


def _correct(label: Cut, tables: Tables, report: Document, store: Store, number: int) -> None:
    state, cut = compared(store, number, Scheme.of(tables).split(report, label))
    if state in ("agrees", "differs") and not store.case(number).revised:
        former = stored_cut(store, number)
        verb = "INSERT OR IGNORE" if former.is_supplied else "REPLACE"
        values = store.id_of(number), json.dumps(former)
        tables.execute(f"{verb} INTO former_cuts VALUES (?, ?)", values)
        recut(store, number, cut)


def _correct_if_new(tables: Tables, report: Document, store: Store, number: int) -> None:
    """A cut that a person has supplied stays, since it may be later than the label."""
    if not stored_cut(store, number).is_supplied and (label := label_of(tables, report)):
        _correct(label, tables, report, store, number)


def _take_back(tables: Tables, report: Document, store: Store, number: int) -> None:
    case = store.case(number)
    former = tables.values("SELECT id, cut FROM former_cuts WHERE id = ?", case.id).get(case.id)
    if former and not case.revised:
        tables.execute("DELETE FROM former_cuts WHERE id = ?", [case.id])
        if stored_cut(store, number).is_supplied:  # or else a newer text has replaced ours
            restore(store, number, CaseCut(*former))
