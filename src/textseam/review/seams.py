"""What the model doubts about the reports as a whole, and the seams that it offers instead."""

import heapq
from collections.abc import Sequence
from typing import Any

from textseam.review.labels import LABELS
from textseam.review.project import Project
from textseam.splitting.model import Model
from textseam.splitting.rivals import rival_seams
from textseam.text.digest import text_hash
from textseam.text.document import Document
from textseam.text.languages import language_among

Row = dict[str, Any]

SETTING = "seams"
_MOST_REPORTS = 2000  # that are searched for seams
_NONE: Row = {"doubt": "", "reports": [], "seams": []}


def seams_of(model: Model, reports: Sequence[Document], labels: int) -> Row:
    """For the setting. Of several languages, those in doubt come first."""
    doubt, languages = model.doubt, model.preparations.languages
    if labels and not doubt:
        return _NONE
    plain = (report for report in reports if not report.messages)
    chosen = heapq.nsmallest(_MOST_REPORTS, plain, key=lambda report: text_hash(report.text))
    found = [(language_among(report.text, languages), report) for report in chosen]
    for code in sorted(languages, key=lambda code: not model.learnt[code].cuts.doubt_):
        own = [report for language, report in found if language == code]
        if rivals := rival_seams(own, model.preparations.of(code)):
            shown = [{"id": one.id, "text_hash": text_hash(one.text)} for one in rivals.reports]
            return {"doubt": doubt, "reports": shown, "seams": rivals.offsets}
    return _NONE | {"doubt": doubt}


def seams(project: Project) -> Row:
    """As of the last training. They are withdrawn once a report that they show is checked."""
    with project.reading() as tables:
        found: Row = tables.setting(SETTING, _NONE)
        labelled = tables.values(LABELS)
    is_stale = any(report["id"] in labelled for report in found["reports"])
    return _NONE | {"doubt": found["doubt"]} if is_stale else found
