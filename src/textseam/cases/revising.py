"""Revise or remove a case, and leave nothing of the old text in the file."""

from collections.abc import Mapping
from dataclasses import replace

from textseam._core.database import ERASE
from textseam.cases.erasing import Eraser
from textseam.cases.result import Case
from textseam.cases.store import Store, with_texts
from textseam.text.digest import text_hash


def revise(store: Store, number: int, texts: Mapping[str, str], revised: bool) -> Case:
    """`texts` has a new problem, a new solution or both."""
    old = store.case(number)
    case = replace(
        old,
        problem=texts.get("problem", old.problem),
        solution=texts.get("solution", old.solution),
        revised=revised,
    )
    eraser = Eraser(f"{old.problem}\n{old.solution}", f"{case.problem}\n{case.solution}")
    if eraser.is_needed:
        case = _erased(store, number, case, eraser)
    store.change(number, case)
    if not revised:  # the next `add` may bring the whole thread back
        store.sql.execute("DELETE FROM erasures WHERE number = ?", [number])
    if "solution" in texts or not revised:
        query = "UPDATE cases SET solution_revised = ? WHERE number = ?"
        store.sql.execute(query, [revised, number])
    return case


def remove(store: Store, number: int) -> None:
    store.sql.execute("DELETE FROM cases WHERE number = ?", [number])
    store.changed.add(number)
    store.set(**{ERASE: True})


def _erased(store: Store, number: int, case: Case, eraser: Eraser) -> Case:
    erasures = {key: eraser(text) for key, text in store.erasures(number).items()}

    def erase(text: str) -> str:
        if (erased := eraser(text)) != text:
            erasures[text_hash(text)] = erased
        return erased

    case = with_texts(case, erase)
    rows = [(number, *erasure) for erasure in erasures.items()]
    store.sql.executemany("REPLACE INTO erasures VALUES (?, ?, ?)", rows)
    store.sql.execute("DELETE FROM reports WHERE number = ?", [number])
    store.keep_thread(number, case)
    store.set(**{ERASE: True})
    return case
