"""One case base for a team: its search page, its themes, and the routes to search and change it.

A function's parameters are its route's fields, so their names are promises.
"""

import io
import os
import threading
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response

from textseam import __version__
from textseam._core.database import Database
from textseam.cases.database import CASE_BASE
from textseam.cases.store import Store
from textseam.cases.themes.result import Theme
from textseam.cases.themes.views import ThemeViews
from textseam.review.api import HEADERS, guarded_app, router_of
from textseam.review.cases import Cases, Row, row_of
from textseam.review.guard import Tokens, may_write
from textseam.review.pages import page_router
from textseam.review.recutting import OpenCaseBase

_BEARER = {"token": {"type": "http", "scheme": "bearer"}}
# The themes page has a policy of its own, which names its script.
_THEMES_HEADERS = HEADERS | {"Content-Security-Policy": "frame-ancestors 'none'"}


def make_app(team: "Team", tokens: Tokens | None) -> FastAPI:
    cases = Cases(lambda: team.base)
    routes = router_of(
        {
            "cases": {"GET": team.search, "POST": team.add},
            "search": {"POST": team.search},
            "case": {"GET": cases.case, "PATCH": cases.revise},
            "themes": {"GET": team.themes},
        }
    )
    app = guarded_app(
        routes,
        _page_routes(team, tokens),
        page_router("team.html"),
        tokens=tokens,
        openapi_url="/openapi.json",
        title=f"textseam: {team.name}",
        version=__version__,
    )
    if tokens:
        description = app.openapi()  # which the app keeps
        description["components"]["securitySchemes"] = _BEARER
        description["security"] = [{name: []} for name in _BEARER]
    return app


class Team:
    def __init__(
        self, path: str, encoder: str, date_column: str | None, date_order: str | None
    ) -> None:
        """Loads the index, so that the first search is as quick as the others."""
        self.name, self.base = Path(path).name, OpenCaseBase(path, encoder=encoder)
        self.base.search("a", where=[f"{date_column}!="] if date_column else None)
        self._database = Database(path, CASE_BASE)
        self._dates: dict[str, Any] = {"date_column": date_column, "date_order": date_order}
        # More searches at once would only make each of them slower.
        self._searching = threading.Semaphore(os.cpu_count() or 1)
        self._grouping = threading.Lock()
        self._themes: tuple[object, list[Theme]] = None, []  # with what they were made from

    def search(
        self,
        query: str,
        top: int = 5,
        where: list[str] | None = None,
        method: str = "auto",
        group: bool = True,
    ) -> list[Row]:
        """The nearest cases that have a solution, best first, as `cases search` writes them.

        Each of `where` is like `team=ops` or `created>=2026-01`. A long query should be a POST.
        """
        settings: dict[str, Any] = {"top": top, "where": where, "method": method, "group": group}
        with self._searching:
            matches = self.base.search(query, date_order=self._dates["date_order"], **settings)
        return list(map(row_of, matches))

    def add(self, cases: list[dict[str, Any] | str], redact: bool = False) -> dict[str, int]:
        """Store all of the cases or none, updating by id, and count what became of them.

        Each is a text, or a row with `text`, with `messages`, or with `problem` and `solution`.
        The answer comes once they are on disk.
        """
        rows = [{"text": case} if isinstance(case, str) else case for case in cases]
        return self.base.add(rows, redact=redact)

    def themes(self, where: list[str] | None = None) -> list[Row]:
        """The recurring problems, largest first, as `cases themes` writes them."""
        return [theme.to_dict() for theme in self.grouped(where)]

    def grouped(self, where: list[str] | None = None) -> list[Theme]:
        """Kept until the case base changes."""
        with self._grouping:
            with self._database.reading() as connection:
                source = Store(connection, self.name).setting("edition"), where
            if self._themes[0] != source:
                self._themes = source, self.base.themes(where=where, **self._dates)
            return self._themes[1]


def _page_routes(team: Team, tokens: Tokens | None) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/themes")
    def themes() -> Response:
        ThemeViews(team.grouped()).page().write(page := io.BytesIO())
        return Response(page.getvalue(), 200, _THEMES_HEADERS, "text/html")

    @router.get("/api/base")
    def base(request: Request) -> Row:
        can_write = may_write(request.headers, tokens)
        return {"name": team.name, "cases": len(team.base), "read_only": not can_write}

    return router
