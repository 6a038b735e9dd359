"""The routes. A function's parameters are its route's fields, so their names are promises."""

import json
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from textseam._core.errors import InputError
from textseam.io.limits import load_json
from textseam.review import fields
from textseam.review.cases import Cases
from textseam.review.decisions import Decisions
from textseam.review.documents import Documents
from textseam.review.exports import export
from textseam.review.guard import LocalOnly
from textseam.review.links import Links
from textseam.review.project import ChangedError, NotFoundError, Project
from textseam.review.reports import Reports, parts_of

Methods = dict[str, Callable[..., Any]]

_LARGEST_BODY = 8 << 20
_STATUSES: dict[type, int] = {NotFoundError: 404, ChangedError: 409}
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_app(project: Project) -> Starlette:
    routes = [
        Route(f"/api/{name}", partial(_answer, methods), methods=list(methods))
        for name, methods in _api(project).items()
    ]
    return Starlette(
        routes=[*routes, *_page_routes()],
        middleware=[Middleware(LocalOnly)],
        exception_handlers={InputError: _refuse, HTTPException: _refuse},
    )


def _api(project: Project) -> dict[str, Methods]:
    reports, documents = Reports(project), Documents(project)
    links, decisions, cases = Links(project), Decisions(project), Cases(project)
    return {
        "project": {"GET": partial(_summary, project)},
        "reports": {"GET": reports.listing},
        "report": {"GET": reports.report},
        "label": {"PUT": reports.label, "DELETE": reports.unlabel},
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
            "parts": parts_of(tables),
            "reports": tables.count("reports"),
            "documents": tables.count("documents"),
            "topics": len(tables.setting("topics", [])),
            "cases": tables.setting("cases"),
        }


def _page_routes() -> list[Route]:
    """A route for each of our files, so that no request ever names a path on disk."""
    return [
        Route(f"/{file.name}".removesuffix("index.html"), partial(_send, file.read_bytes(), media))
        for file in files("textseam.review").joinpath("static").iterdir()
        if (media := _MEDIA_TYPES.get(Path(file.name).suffix))
    ]


async def _send(content: bytes, media_type: str, request: Request) -> Response:
    return Response(content, headers=_HEADERS, media_type=media_type)


async def _answer(methods: Methods, request: Request) -> Response:
    function = methods[request.method.replace("HEAD", "GET")]
    if request.method in ("GET", "HEAD"):
        query = request.scope["query_string"].decode(errors="replace")
        arguments = fields.from_query(function, parse_qs(query, keep_blank_values=True))
    else:
        arguments = fields.from_body(function, await _body(request))
    result = await run_in_threadpool(function, **arguments)
    if isinstance(result, bytes):
        return await _send(result, "application/x-ndjson", request)
    return _json({} if result is None else result)


async def _body(request: Request) -> Any:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_BODY:
            raise HTTPException(413, f"the body is over {_LARGEST_BODY >> 20} MB")
    try:
        return load_json(body.decode() or "{}", "the body")
    except UnicodeDecodeError as error:
        raise InputError("the body is not UTF-8; send JSON") from error


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message = f"{request.method} {request.url.path}: {error.detail}; see docs/review.md"
        return _json({"error": message}, error.status_code)
    return _json({"error": str(error)}, _STATUSES.get(type(error), 400))


def _json(value: Any, status: int = 200) -> Response:
    """As ASCII, since a user's text may hold lone surrogates."""
    return Response(json.dumps(value), status, _HEADERS, "application/json")
