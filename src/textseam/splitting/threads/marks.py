"""Evidence whose weight is not learnt, such as a label, a status or an accepted answer."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from textseam._core.arrays import Bools, Floats
from textseam.splitting.threads.acts import Act
from textseam.splitting.threads.corpus import NO_FIX, OPENING, Threads
from textseam.splitting.threads.features import telling_scores
from textseam.splitting.threads.labels import Verdict
from textseam.text.document import Document, Status

# Log-odds. A status is the staff's bookkeeping: a fixed ticket need not tell its fix.
_STATUS_EVIDENCE: dict[Status, float] = {
    "": 0.0,
    "fixed": 0.5,
    "closed": -0.25,
    "open": -1.5,
    "dismissed": -2.5,
}
_REPAIR_EVIDENCE = 2.0  # what closed a ticket is likelier something done than something advised
_ACCEPTED_EVIDENCE = 10.0
_LEAST_CHANCE = 0.001  # that an opening message tells the fix
_SOLVED_TITLE = re.compile(r"[\[(]\s*(?:(?:re)?solved|fixed|gelöst|résolu|resuelto)\s*[\])]", re.I)


def mark_scores(threads: Threads, verdicts: Sequence[Verdict | None]) -> Floats:
    """Per row: the log-odds that these add. What a label rules out gets minus infinity."""
    rows, documents = threads.rows, [outline.document for outline in threads.outlines]
    scores = np.where(threads.is_accepted, _ACCEPTED_EVIDENCE, telling_scores(threads))
    is_done = np.array([one.status in ("fixed", "closed") for one in documents], dtype=bool)
    scores += (
        _REPAIR_EVIDENCE
        * is_done[rows.report_of]
        * threads.maxima(threads.acts[:, Act.REPAIR]) ** 2
    )
    starts = rows.offsets[:-1]
    scores[starts + NO_FIX] = [-_STATUS_EVIDENCE[_status(document)] for document in documents]
    scores[starts + OPENING] = logit(
        [max(chance, _LEAST_CHANCE) for chance, _ in threads.told_fixes]
    )
    for start, document, verdict in zip(starts, documents, verdicts, strict=True):
        if verdict is not None:
            is_possible = _possible_rows(verdict, document)
            own = slice(start, start + len(is_possible))
            if (is_possible & rows.allowed[own]).any():
                scores[own][~is_possible] = -np.inf
    return scores


def _status(document: Document) -> Status:
    title = document.messages[0].text[:200].partition("\n")[0]
    return document.status or ("fixed" if _SOLVED_TITLE.search(title) else "")


def _possible_rows(verdict: Verdict, document: Document) -> Bools:
    is_possible = np.zeros(1 + len(document.messages), dtype=bool)
    if not verdict.has_fix:
        is_possible[NO_FIX] = True
    elif verdict.message is not None:
        is_possible[OPENING + verdict.message] = True
    else:
        side = solution_side(verdict, document)
        is_possible[OPENING:] = [
            m.start < side.stop and m.end > side.start for m in document.messages
        ]
    return is_possible


def solution_side(verdict: Verdict | None, document: Document) -> range:
    """The characters in which a label's cut leaves room for the fix."""
    if verdict is None or verdict.given is None or not verdict.given.offsets:
        return range(len(document.text))
    (cut,) = verdict.given.offsets
    return range(cut) if verdict.is_solution_first else range(cut, len(document.text))
