"""The routes. A function's parameters are its route's fields, so their names are promises."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Response

from textseam.review.api import HEADERS, Functions, local_app, router_of
from textseam.review.cases import Cases
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.exports import export
from textseam.review.labels import Scheme
from textseam.review.links import Links
from textseam.review.project import Project
from textseam.review.reports import Reports

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(project: Project) -> FastAPI:
    return local_app(router_of(_api(project)), _page_router())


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
        "retrain": {"POST": reports.retrain},
        "documents": {"GET": documents.listing},
        "document": {"GET": documents.document},
        "coding": {"GET": documents.coding, "PUT": documents.code},
        "comparison": {"GET": documents.comparison},
        "gold": {"PUT": documents.settle, "DELETE": documents.unsettle},
        "links": {"GET": links.listing},
        "passages": {"GET": links.passages},
        "decision": {"PUT": decisions.decide, "DELETE": decisions.undecide},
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


def _page_router() -> APIRouter:
    """A route for each of our files, so that no request ever names a path on disk."""
    router = APIRouter(include_in_schema=False)
    for file in files("textseam.review").joinpath("static").iterdir():
        if media_type := _MEDIA_TYPES.get(Path(file.name).suffix):
            path = f"/{file.name}".removesuffix("index.html")
            router.add_api_route(path, _sender(file.read_bytes(), media_type))
    return router


def _sender(content: bytes, media_type: str) -> Callable[[], Response]:
    return lambda: Response(content, 200, HEADERS, media_type)
