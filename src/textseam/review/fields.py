"""Check a request's fields against the signature of the function that answers it."""

import inspect
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, get_args, get_origin

from textseam._core.errors import InputError

_KINDS: dict[Any, str] = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list[int]: "a list of whole numbers",
    list[str]: "a list of strings",
}


def from_body(function: Callable[..., Any], fields: Any) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise InputError("the body is not a JSON object; send one, with the route's fields")
    parameters = inspect.signature(function).parameters
    for name, value in fields.items():
        if name not in parameters:
            raise InputError(f"unknown field {name!r:.40}; use {', '.join(parameters) or 'none'}")
        if not _fits(value, kind := _kind(parameters[name])):
            raise InputError(f"{name!r} is {value!r:.40}; give {_KINDS[kind]}")
    for name, parameter in parameters.items():
        if name not in fields and parameter.default is parameter.empty:
            raise InputError(f"no {name!r}; give {_KINDS[_kind(parameter)]}")
    return fields


def from_query(function: Callable[..., Any], query: Mapping[str, list[str]]) -> dict[str, Any]:
    kinds = {name: _kind(p) for name, p in inspect.signature(function).parameters.items()}
    return from_body(function, {n: _parsed(texts, kinds.get(n)) for n, texts in query.items()})


def _kind(parameter: inspect.Parameter) -> Any:
    """Without the `| None` of a field that may be left out."""
    kind = parameter.annotation
    return get_args(kind)[0] if isinstance(kind, UnionType) else kind


def _fits(value: Any, kind: Any) -> bool:
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_fits(item, *get_args(kind)) for item in value)
    return type(value) is kind  # to `isinstance`, True is a number


def _parsed(texts: list[str], kind: Any) -> Any:
    if get_origin(kind) is list:
        return texts
    text = texts[-1]
    return int(text) if kind is int and text.isdecimal() and len(text) < 10 else text
