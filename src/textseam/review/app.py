"""The routes. A function's parameters are its route's fields, so their names are promises."""

from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from textseam.review.api import Functions, guarded_app, router_of
from textseam.review.cases import Cases
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.exports import export
from textseam.review.labels import Scheme
from textseam.review.links import Links
from textseam.review.pages import page_router
from textseam.review.project import Project
from textseam.review.reports import Reports
from textseam.review.seams import seams


def make_app(project: Project) -> FastAPI:
    return guarded_app(router_of(_api(project)), page_router("index.html"))


def _api(project: Project) -> Functions:
    reports, documents = Reports(project), Documents(project)
    links, decisions = Links(project), Decisions(project)
    cases = Cases(reports.corrections.case_base)
    return {
        "project": {"GET": partial(_summary, project)},
        "reports": {"GET": reports.listing},
        "report": {"GET": reports.report},
        "fix": {"GET": reports.fix},
        "label": {"PUT": reports.label, "DELETE": reports.unlabel},
        "outcomes": {"GET": reports.corrections.outcomes},
        "origins": {"GET": reports.corrections.origins},
        "seams": {"GET": partial(seams, project)},
        "retrain": {"POST": reports.retrain},
        "documents": {"GET": documents.listing},
        "document": {"GET": documents.document},
        "coding": {"GET": documents.coding, "PUT": documents.code},
        "comparison": {"GET": documents.comparison},
        "gold": {"PUT": documents.settle, "DELETE": documents.unsettle},
        "links": {"GET": links.listing},
        "passages": {"GET": links.passages},
        "decision": {"PUT": decisions.decide, "DELETE": decisions.undecide},
        "topic-decision": {"PUT": decisions.decide_topic, "DELETE": decisions.undecide_topic},
        "cases": {"GET": cases.search},
        "case": {"GET": cases.case, "PATCH": cases.revise},
        "export": {"GET": partial(export, project)},
    }


def _summary(project: Project) -> dict[str, Any]:
    with project.reading() as tables:
        return {
            "name": Path(project.name).name,
            "parts": Scheme.of(tables).parts,
            "reports": tables.count("reports"),
            "documents": tables.count("documents"),
            "topics": len(tables.setting("topics", [])),
            "cases": tables.setting("cases"),
        }
