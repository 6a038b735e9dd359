"""Who may call: this machine, or whoever has a token; and never another web site.

Any page in the user's browser can send requests to 127.0.0.1, with the browser's saved password.
"""

import base64
import re
from contextlib import suppress
from hmac import compare_digest
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")  # any port, for an SSH tunnel
_PAGES = "/", "/themes"
_READING_POSTS = ("/api/search",)
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="textseam", charset="UTF-8"'}


class Tokens(NamedTuple):
    write: str | None
    read: str | None


class Guard:
    def __init__(self, app: ASGIApp, tokens: Tokens | None) -> None:
        self._app, self._tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope), scope) if "headers" in scope else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, headers: Headers, scope: Scope) -> JSONResponse | None:
        if not (self._tokens or _LOCAL_HOST.fullmatch(headers.get("host", ""))):
            # As when a foreign name is pointed at this machine.
            return _refused("foreign Host header; use 127.0.0.1 or localhost")
        if _is_foreign(headers, scope["path"], may_be_secure=bool(self._tokens)):
            return _refused("foreign Origin; call this from the page itself, or from a program")
        if may_write(headers, self._tokens):
            return None
        if not (self._tokens and _has_token(headers, self._tokens.read)):
            remedy = "send it as 'Authorization: Bearer TOKEN', or as the password of any user name"
            return JSONResponse({"error": f"no valid token; {remedy}"}, 401, _CHALLENGE)
        is_reading = scope["method"] in ("GET", "HEAD") or scope["path"] in _READING_POSTS
        return None if is_reading else _refused("this token can only read")


def may_write(headers: Headers, tokens: Tokens | None) -> bool:
    return tokens is None or _has_token(headers, tokens.write)


def _has_token(headers: Headers, token: str | None) -> bool:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    given = credentials.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
    if scheme.lower() == "basic":
        with suppress(ValueError):
            given = base64.b64decode(credentials).partition(b":")[2]
    return bool(token) and compare_digest(given, (token or "").encode(errors="surrogateescape"))


def _is_foreign(headers: Headers, path: str, may_be_secure: bool) -> bool:
    """A proxy may put https before a server that has tokens."""
    host = headers.get("host", "")
    own = [f"http://{host}", *[f"https://{host}"] * may_be_secure]
    # An image or a script tag sends no Origin. A link to a page does no harm.
    is_embedded = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    return headers.get("origin", own[0]) not in own or (is_embedded and path not in _PAGES)


def _refused(reason: str) -> JSONResponse:
    return JSONResponse({"error": reason}, 403)
