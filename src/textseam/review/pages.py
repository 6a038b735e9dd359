"""The files of the pages."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, Response

from textseam.review.api import HEADERS

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def page_router(home: str) -> APIRouter:
    """A route for each of our files, so that no request ever names a path on disk."""
    router = APIRouter(include_in_schema=False)
    prose = files("textseam.io.rendering").joinpath("prose.css")
    for file in (*files("textseam.review").joinpath("static").iterdir(), prose):
        ending = Path(file.name).suffix
        if (media_type := _MEDIA_TYPES.get(ending)) and (ending != ".html" or file.name == home):
            path = f"/{file.name}".removesuffix(home)
            router.add_api_route(path, _sender(file.read_bytes(), media_type))
    return router


def _sender(content: bytes, media_type: str) -> Callable[[], Response]:
    return lambda: Response(content, 200, HEADERS, media_type)
