"""Keep what is private out of a case base's file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from textseam._core.database import ERASE
from textseam._core.observer import argument, current_observer
from textseam._core.values import counted
from textseam.cases.features import forget_terms
from textseam.cases.intake.draft import Draft, wording
from textseam.cases.redaction import redacted_case, redactor_of
from textseam.cases.store import Store, with_texts
from textseam.text.digest import text_hash
from textseam.text.redaction.redactor import Redactor
from textseam.text.redaction.sharing import Sharing

_PARTLY, _WHOLLY = "partly", "wholly"  # as the setting `redacted`


def must_redact(store: Store, sharing: Sharing) -> bool:
    """One forgotten flag would undo a case base that people take to be safe."""
    if store.setting("redacted") and not sharing.redact:
        current_observer().warn(f"{store.name}: is redacted, so these cases are redacted too")
        return True
    return sharing.redact


def shared_drafts(drafts: Iterable[Draft], sharing: Sharing, redact: bool) -> list[Draft]:
    """They keep their fingerprints, so those that differ only in what is masked stay apart."""
    shared = []
    for draft in drafts:
        kept = replace(draft, metadata=sharing.columns(draft.metadata)) if sharing else draft
        shared.append(_redacted(kept, _redactor_of(draft)) if redact else kept)
    if shared:
        sharing.check_columns()
    return shared


def redact_stored(store: Store, drafts: Sequence[Draft], redacted: Sequence[Draft]) -> None:
    """Those cases that an earlier `add` stored as they were, and that these drafts update."""
    if store.setting("redacted") == _WHOLLY:
        return
    for draft, new in zip(drafts, redacted, strict=True):
        if number := store.find(store.id_for(draft)):
            _redact_in_place(store, number, draft, new)
    if exposed := sum(case != redacted_case(case, redactor_of(case)) for case in store.cases()):
        store.set(redacted=_PARTLY)
        current_observer().warn(
            f"{store.name}: is not safe to share, for {counted(exposed, 'case')} added without "
            f"{argument('redact')}; add those again, or add a redacted export to a new case base"
        )
        return
    store.set(redacted=_WHOLLY, model=None, model_reports=0)  # it knows the words that went
    store.set(**{ERASE: store.size() > 0})
    forget_terms(store)


def _redactor_of(draft: Draft) -> Redactor:
    if draft.report:
        return Redactor([draft.report.text], draft.report.messages, draft.metadata)
    texts = [*(message.text for message in draft.messages), draft.problem, draft.solution]
    return Redactor(texts, draft.messages, draft.metadata)


def _redacted(draft: Draft, redactor: Redactor) -> Draft:
    return replace(
        draft,
        id=redactor.id(draft.id),
        problem=redactor.text(draft.problem),
        solution=redactor.text(draft.solution),
        metadata=redactor.metadata(draft.metadata),
        report=draft.report and redactor.document(replace(draft.report, metadata={})),
        whole=redactor.text(draft.whole),
        messages=list(map(redactor.message, draft.messages)),
    )


def _redact_in_place(store: Store, number: int, draft: Draft, new: Draft) -> None:
    """A revision, or a cut that someone supplied, outlives the update."""
    stored = store.case(number)
    redactor = redactor_of(stored, draft.text)
    case = redacted_case(stored, redactor)
    store.change(number, case)
    store.keep_thread(number, case)
    _redact_erasures(store, number, draft)
    store.set(**{ERASE: True})
    store.sql.execute("DELETE FROM reports WHERE number = ?", [number])
    id = new.id if stored.id == draft.id else case.id
    store.sql.execute("UPDATE OR REPLACE cases SET id = ? WHERE number = ?", [id, number])
    for table, column in ("cases", "report_wording"), ("origins", "wording"):
        query = f"UPDATE {table} SET {column} = ? WHERE number = ? AND {column} = ?"
        store.sql.execute(query, [wording(new.text), number, wording(draft.text)])


def _redact_erasures(store: Store, number: int, draft: Draft) -> None:
    """What a revision took out of a text must stay out when that text comes back redacted."""
    if not (erasures := store.erasures(number)):
        return
    redactor = _redactor_of(draft)
    store.sql.execute("DELETE FROM erasures WHERE number = ?", [number])

    def keep(text: str) -> str:
        key = text_hash(redactor.text(text))
        if (erased := erasures.get(text_hash(text), erasures.get(key))) is not None:
            row = number, key, redactor.text(erased)
            store.sql.execute("REPLACE INTO erasures VALUES (?, ?, ?)", row)
        return text

    messages = tuple(draft.report.messages if draft.report else draft.messages)
    with_texts(replace(store.case(number), messages=messages, metadata=draft.metadata), keep)
