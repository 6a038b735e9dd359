"""Split reports for a case base, with a model that it keeps and that grows with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from textseam._core.observer import current_observer
from textseam._core.workers import ALONE
from textseam.cases.features import forget_terms
from textseam.cases.intake.cells import is_placeholder
from textseam.cases.intake.draft import Draft, wording
from textseam.cases.intake.redacting import must_redact, redact_stored, shared_drafts
from textseam.cases.intake.split_rows import from_split
from textseam.cases.store import Store
from textseam.io.tables.table import listing
from textseam.splitting.learner import Learner
from textseam.splitting.model import Model
from textseam.splitting.passes import TwoPasses, split_anew
from textseam.splitting.plain_fix import fixes_of_texts
from textseam.splitting.redaction import shared_splits
from textseam.splitting.result import Split
from textseam.text.document import Document
from textseam.text.languages import detect_language
from textseam.text.redaction.sharing import Sharing

_ENOUGH_REPORTS = 5000  # a model that learnt from so many is kept for good
_MODEL_NOT_KEPT = "a redacted case base does not keep a given model, whose words are not redacted"


def add_drafts(
    store: Store, drafts: list[Draft], model: Model | None, language: str | None, sharing: Sharing
) -> Counter[str]:
    """Split and store the drafts, and count what became of them."""
    _settle_language(store, drafts, language)
    redact = must_redact(store, sharing)
    if model and redact:
        current_observer().warn(_MODEL_NOT_KEPT)
    elif model:
        store.set(model=model.to_bytes(), model_reports=_ENOUGH_REPORTS)
    drafts = list(map(_without_placeholder, _trimmed(drafts, store.setting("language"))))
    empty = sum(not draft.text.strip() for draft in drafts)
    originals = _without_repeats([draft for draft in drafts if draft.text.strip()])
    drafts = shared_drafts(originals, sharing, redact)
    if redact:
        redact_stored(store, originals, drafts)
    if any(draft.report for draft in drafts):
        if not model:  # a given one has warned when it was loaded or fitted
            model = _kept_model(store, drafts)
            model.warn_if_in_doubt("retrain there, and add its export of the splits")
        # Names help to tell greetings and signatures, but an encoder's cache must not see them.
        read = originals if model.encoder_name == "none" else drafts
        splits = split_anew([draft.report for draft in read if draft.report], model, ALONE)
        drafts = _with_cuts(drafts, shared_splits(splits, Sharing(redact)))
    outcomes = store.put(drafts)
    outcomes.update(empty=empty, unsolved=sum(not draft.solution for draft in drafts))
    _keep_reports(store, drafts)
    return outcomes


def _settle_language(store: Store, drafts: list[Draft], language: str | None) -> None:
    """The user's word holds for good. Until then, the largest batch so far decides."""
    if language:
        store.set(chosen_language=language)
    elif not store.setting("chosen_language") and len(drafts) >= (store.setting("batch") or 0):
        language = detect_language([draft.text for draft in drafts])
        store.set(batch=len(drafts))
    if language and language != store.setting("language"):
        store.set(language=language)
        forget_terms(store)


def _kept_model(store: Store, drafts: list[Draft]) -> Model:
    """Learns anew each time the reports have doubled, so that learning takes linear time."""
    learnt_from = store.setting("model_reports") or 0
    if learnt_from < _ENOUGH_REPORTS:
        kept = store.sql.execute("SELECT id, text FROM reports JOIN cases USING (number)")
        new = {store.id_for(draft) for draft in drafts if draft.report}
        reports = [Document(text) for id, text in kept if id not in new]
        reports += [thread for thread in store.threads() if thread.id not in new]
        reports += [draft.report for draft in drafts if draft.report]
        if len(reports) >= min(2 * learnt_from, _ENOUGH_REPORTS):
            learner = Learner(language=store.setting("chosen_language"))
            model = learner.fit(reports, None, TwoPasses(ALONE, keep=False))
            store.set(model=model.to_bytes(), model_reports=len(reports))
            return model
    return Model.from_bytes(store.setting("model"), store.name)


def _keep_reports(store: Store, drafts: list[Draft]) -> None:
    """Their texts are needed only while the model has more to learn."""
    if (store.setting("model_reports") or 0) >= _ENOUGH_REPORTS:
        store.sql.execute("DELETE FROM reports")
        return
    query = "REPLACE INTO reports SELECT number, ? FROM cases WHERE id = ? AND NOT revised"
    plain = [draft for draft in drafts if draft.report and not draft.report.messages]
    store.sql.executemany(query, [(draft.text, store.id_for(draft)) for draft in plain])


def _with_cuts(drafts: list[Draft], of_reports: Iterable[Split]) -> list[Draft]:
    splits = iter(list(of_reports))

    def split(draft: Draft) -> Draft:
        made = from_split(next(splits))
        if made.solution and is_placeholder(made.solution):
            made = replace(
                made, solution="", problem=made.problem if made.messages else draft.text.strip()
            )
        return replace(
            draft,
            problem=made.problem,
            solution=made.solution,
            messages=made.messages,
            fix_message=made.fix_message,
        )

    return [split(draft) if draft.report else draft for draft in drafts]


def _trimmed(drafts: list[Draft], language: str) -> list[Draft]:
    """A case's solution is the fix, also where the row has only the solution side."""
    solutions = [draft.solution for draft in drafts if draft.is_untrimmed]
    fixes = iter(fixes_of_texts(solutions, language or "en"))
    return [
        replace(draft, solution=next(fixes)[0] or draft.solution) if draft.is_untrimmed else draft
        for draft in drafts
    ]


def _without_placeholder(draft: Draft) -> Draft:
    is_open = is_placeholder(draft.solution) and not draft.revised
    return replace(draft, solution="") if is_open else draft


def _without_repeats(drafts: list[Draft]) -> list[Draft]:
    """Of the drafts that have one id, the last, with any cut that was supplied for its text."""
    latest: dict[str, Draft] = {}
    replaced = []
    for draft in drafts:
        key = draft.id if draft.has_own_id else draft.fingerprint
        if earlier := latest.get(key):
            if wording(earlier.text) != wording(draft.text):
                replaced.append(key)
            elif draft.report and not earlier.report:
                latest[key] = replace(earlier, metadata=draft.metadata)
                continue
        latest[key] = draft
    if replaced:
        ids = listing(list(dict.fromkeys(replaced)), 3)
        current_observer().warn(f"ids with another text in a later file, which is kept: {ids}")
    return list(latest.values())
