"""Make a method by its name, with a clear error for a wrong name or option."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from textseam._core.errors import InputError

Method = TypeVar("Method")


def make_method(
    methods: Mapping[str, Callable[..., Method]], name: str, options: Mapping[str, Any]
) -> Method:
    if name not in methods:
        raise InputError(f"unknown method {name!r}: use one of {', '.join(methods)}")
    known = inspect.signature(methods[name]).parameters
    for option in options:
        if option not in known:
            offer = f"it takes {', '.join(known)}" if known else "it takes none"
            raise InputError(f"method {name!r} has no option {option!r}: {offer}")
    return methods[name](**options)
