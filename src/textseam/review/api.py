"""Plain functions as JSON routes: their parameters are the fields, and an error is one line."""

import inspect
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from types import UnionType
from typing import Annotated, Any, get_args, get_type_hints

from fastapi import APIRouter, Body, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictInt, create_model
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from textseam._core.errors import ConflictError, InputError
from textseam.io.json_values import load_json
from textseam.review.guard import Guard, Tokens
from textseam.review.project import ChangedError, NotFoundError

Functions = Mapping[str, Mapping[str, Callable[..., Any]]]  # by a route's name, then by method

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LARGEST_BODY = 8 << 20
_STATUSES: dict[type, int] = {NotFoundError: 404, ChangedError: 409, ConflictError: 409}
_DIGITS = re.compile(r"\d{1,9}")
_Count = Annotated[StrictInt, BeforeValidator(lambda v: int(v) if _DIGITS.fullmatch(str(v)) else v)]


class _Refusal(BaseModel):
    error: str


def guarded_app(*routers: APIRouter, tokens: Tokens | None = None, **description: Any) -> FastAPI:
    """It has no documentation pages, since those load their scripts from the network."""
    description.setdefault("openapi_url", None)
    app = FastAPI(**description, docs_url=None, redoc_url=None)
    for router in routers:
        app.include_router(router)
    app.add_middleware(_head_as_get)
    app.add_middleware(Guard, tokens=tokens)
    for kind in (InputError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


def router_of(functions: Functions) -> APIRouter:
    router = APIRouter(prefix="/api", route_class=_JsonRoute)
    for name, methods in functions.items():
        for method, function in methods.items():
            router.add_api_route(
                f"/{name}",
                _endpoint(function, method),
                methods=[method],
                name=name,
                description=inspect.getdoc(getattr(function, "func", function)),
                responses={"4XX": {"model": _Refusal, "description": "What is wrong, in one line"}},
            )
    return router


def _endpoint(function: Callable[..., Any], method: str) -> Callable[..., Response]:
    def endpoint(fields: BaseModel) -> Response:
        result = function(**dict(fields))
        if isinstance(result, bytes):
            return Response(result, 200, HEADERS, "application/x-ndjson")
        return _json({} if result is None else result)

    in_query = method == "GET"
    model = _model_of(function, in_query)
    endpoint.__annotations__["fields"] = Annotated[model, Query() if in_query else Body()]
    return endpoint


def _model_of(function: Callable[..., Any], in_query: bool) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        kind, default = parameter.annotation, parameter.default
        if isinstance(kind, UnionType):  # a field with `| None` may be left out, but not be null
            kind = get_args(kind)[0]
        kind = _Count if in_query and kind is int else kind
        fields[name] = kind, ... if default is parameter.empty else default
    config = ConfigDict(extra="forbid", strict=not in_query)
    return create_model(getattr(function, "func", function).__name__, __config__=config, **fields)


class _JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Any]:
        answer = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                return await answer(await _as_json(request) if self.body_field else request)
            except RequestValidationError as error:
                names = ", ".join(get_type_hints(self.endpoint)["fields"].model_fields)
                raise InputError(_one_line(error.errors()[0], names or "none")) from error

        return handle


async def _as_json(request: Request) -> Request:
    """Whatever type the body claims: `curl -d` calls it a form. It is read as JSON files are."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_BODY:
            raise HTTPException(413, f"the body is over {_LARGEST_BODY >> 20} MB")
    try:
        fields = load_json(body.decode() or "{}", "the body")
    except UnicodeDecodeError as error:
        raise InputError("the body is not UTF-8; send JSON") from error

    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": json.dumps(fields).encode()}

    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    return Request(request.scope, receive)


def _one_line(error: Mapping[str, Any], names: str) -> str:
    """For one of pydantic's errors. `names` lists the route's fields."""
    if len(error["loc"]) == 1:
        return "the body is not a JSON object; send one, with the route's fields"
    _, name, *index = error["loc"]
    if error["type"] == "extra_forbidden":
        return f"unknown field {name!r:.40}; use {names}"
    if error["type"] == "missing":
        return f"no {name!r}; the route takes {names}"
    remedy = error["msg"].replace("Input should be", "give")
    return f"{name!r} {'holds' if index else 'is'} {error['input']!r:.40}; {remedy}"


def _head_as_get(app: ASGIApp) -> ASGIApp:
    """FastAPI has no HEAD of its own accord. The server leaves out the body."""

    def forward(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        is_head = scope.get("method") == "HEAD"
        return app({**scope, "method": "GET"} if is_head else scope, receive, send)

    return forward


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message = f"{request.method} {request.url.path}: {error.detail}; see the manual"
        return _json({"error": message}, error.status_code)
    return _json({"error": str(error)}, _STATUSES.get(type(error), 400))


def _json(value: Any, status: int = 200) -> Response:
    """As ASCII, since a user's text may hold lone surrogates."""
    return Response(json.dumps(value), status, HEADERS, "application/json")
