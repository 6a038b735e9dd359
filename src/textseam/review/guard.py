"""Keep other web sites away: any page in the user's browser can send requests to 127.0.0.1."""

import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any port, for an SSH tunnel


class LocalOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = _objection(Headers(scope=scope), scope["path"]) if "headers" in scope else None
        answer = JSONResponse({"error": objection}, 403) if objection else self._app
        await answer(scope, receive, send)


def _objection(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "")
    if not _LOCAL_HOST.fullmatch(host):  # as when a foreign name is pointed at this machine
        return "foreign Host header; use 127.0.0.1 or localhost"
    is_own = headers.get("origin", f"http://{host}") == f"http://{host}"
    # An image or a script tag sends no Origin. A link to the page itself does no harm.
    is_embedded = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if not is_own or (is_embedded and path != "/"):
        return "foreign Origin; call this from the page itself, or from a program"
    return None
