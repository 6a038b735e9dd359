"""Find the cases that were made from a report, and cut them as a person has cut that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

from textseam._core.values import storable, without_surrogates
from textseam.cases.casebase import CaseBase
from textseam.cases.intake.draft import Draft, fingerprinted
from textseam.cases.intake.split_rows import from_split
from textseam.cases.redaction import revision_for
from textseam.cases.result import Case
from textseam.cases.store import Store, with_texts
from textseam.io.threads.thread import Thread
from textseam.splitting.redaction import shared_splits
from textseam.splitting.result import Split
from textseam.text.document import Document
from textseam.text.redaction.sharing import Sharing

# Only a case that "differs" from a split can be brought to agree with it.
State = Literal["agrees", "differs", "revised", "other_text", "private"]


class CaseCut(NamedTuple):
    problem: str
    solution: str
    fix_message: int | None
    is_supplied: bool  # by a person, so that adding the report again leaves it alone


class OpenCaseBase(CaseBase):
    """Unlike `add`, a new cut must leave a case's metadata and thread as they were shared."""

    @contextmanager
    def store(self, *, to_write: bool = False) -> Iterator[Store]:
        with self._writing() if to_write else self._reading() as store:
            yield store
            if to_write:
                self._index(store)


def fingerprints_of(report: Document) -> list[str]:
    """What a case base knows it by: whole, or without its private notes."""
    versions = [report]
    if not all(message.public for message in report.messages):
        thread = Thread(messages=report.messages, metadata=report.metadata)
        versions.append(thread.document(public_only=True))
    drafts = [Draft("", whole=storable(v.text), metadata=storable(v.metadata)) for v in versions]
    return [fingerprinted([draft])[0].fingerprint for draft in drafts]


def fingerprint_of_case(store: Store, number: int) -> str:
    query = "SELECT fingerprint FROM cases WHERE number = ?"
    return str(store.value(query, number)).partition("-")[0]


def cases_from(store: Store, report: Document) -> list[int]:
    """Their numbers. Copies of one row have the same fingerprint but for an ending."""
    named = store.find(report.id)
    query = "SELECT number FROM cases WHERE fingerprint BETWEEN ?1 AND ?1 || '.'"
    alike = [n for key in fingerprints_of(report) for (n,) in store.sql.execute(query, [key])]
    if named is None or (alike and named not in alike):
        return alike
    if report.made_up_id and not alike:  # the id may be another file's as well
        return [named] if _is_from(store.case(named), report.text) else []
    return sorted(alike, key=lambda number: number != named) if report.made_up_id else [named]


def stored_cut(store: Store, number: int) -> CaseCut:
    case = store.case(number)
    is_supplied = store.value("SELECT cut_supplied FROM cases WHERE number = ?", number)
    return CaseCut(case.problem, case.solution, case.fix_message, bool(is_supplied))


def compared(store: Store, number: int, split: Split) -> tuple[State, CaseCut]:
    """How the case stands to the split, and the cut that would make it agree."""
    (split,) = shared_splits([split], Sharing(redact=bool(store.setting("redacted"))))
    case, draft = store.case(number), from_split(split)
    problem, solution = storable([draft.problem.strip(), draft.solution])
    cut = CaseCut(problem, solution, draft.fix_message if case.messages else None, True)
    if (case.problem, case.solution) == (problem, solution):
        return "agrees", cut
    if case.revised:
        return "revised", cut
    if not _is_from(case, split.text):
        return "other_text", cut
    shared = case.messages or [message for message in split.messages if message.public]
    if split.messages and not _holds(" ".join(m.text for m in shared), problem, solution):
        return "other_text" if all(m.public for m in split.messages) else "private", cut
    return "differs", cut


def recut(store: Store, number: int, cut: CaseCut) -> None:
    case = store.case(number)
    case = replace(case, problem=cut.problem, solution=cut.solution, fix_message=cut.fix_message)
    store.change(number, case)
    query = "UPDATE cases SET cut_supplied = ? WHERE number = ?"
    store.sql.execute(query, [cut.is_supplied, number])
    store.keep_thread(number, case)


def restore(store: Store, number: int, cut: CaseCut) -> None:
    """The case base may have been redacted since it had this cut."""
    texts = revision_for(store, number, {"problem": cut.problem, "solution": cut.solution})
    recut(store, number, cut._replace(problem=texts["problem"], solution=texts["solution"]))


def restore_erased(store: Store, seen: Case, former: Case) -> Case:
    """Its former thread and metadata, unless it has changed since it was `seen`."""
    number = store.require(seen.id)
    if store.case(number) == seen:
        former = with_texts(former, lambda text: revision_for(store, number, {"": text})[""])
        case = replace(seen, messages=former.messages, metadata=former.metadata)
        store.change(number, case)
        store.keep_thread(number, case)
    return store.case(number)


def _is_from(case: Case, text: str) -> bool:
    return _holds(text, case.problem, case.solution)


def _holds(text: str, *pieces: str) -> bool:
    """Line by line, since a fix leaves out what stands between its spans."""
    squeezed = "".join(without_surrogates(text).split())
    return all("".join(line.split()) in squeezed for p in pieces for line in p.splitlines())
