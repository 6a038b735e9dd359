"""Checks on the names and values of arguments."""

import inspect
import os
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import wraps
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

from textseam._core.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class UnknownArgumentError(InputError, TypeError):
    """Python's own error for one is a TypeError, which callers may catch."""


def suggestion(name: object, known: Iterable[str]) -> str:
    """To follow a mistyped name in a message; empty if no known one is near."""
    nearest = get_close_matches(str(name), list(known), n=1)
    return f" (did you mean {nearest[0]!r}?)" if nearest else ""


def check_choice(noun: str, value: object, choices: Iterable[str]) -> None:
    choices = list(choices)
    if not (isinstance(value, str) and value in choices):
        raise InputError(
            f"unknown {noun} {value!r:.80}{suggestion(value, choices)}: "
            f"use one of {', '.join(choices)}"
        )


def keywords_of(function: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if "VAR" not in p.kind.name and p.name != "self"]


def check_keywords(given: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in given:
        if name not in known:
            raise UnknownArgumentError(
                f"unknown argument {name!r}{suggestion(name, known)}: there are {', '.join(known)}"
            )


def suggesting(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Gives a mistyped keyword the nearest name."""
    known = keywords_of(function)

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        check_keywords(keywords, known)
        return function(*arguments, **keywords)

    return checked


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {wanted}, not {value!r:.80}")


def check_texts(**values: object) -> None:
    """Each is a string, or was left out."""
    for name, value in values.items():
        check_type(name, value, str | None, "a string")


def check_switches(**values: object) -> None:
    """The string "false" would count as true."""
    for name, value in values.items():
        if isinstance(value, str) or str(value) not in ("True", "False", "None", "0", "1"):
            raise InputError(f"{name} must be True or False, not {value!r:.80}")


def check_path(name: str, value: object) -> None:
    check_type(name, value, str | os.PathLike, "a file's name or Path")


def check_whole(name: str, value: object, least: int, most: float = inf) -> None:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        span = f"of {least} or more" if most == inf else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")


def check_counts(least: int, **numbers: int | None) -> None:
    """Each is a whole number, or was left out."""
    for name, number in numbers.items():
        if number is not None:
            check_whole(name, number, least)


def check_odd(name: str, value: int, least: int, most: int) -> None:
    check_whole(name, value, least, most)
    if value % 2 == 0:
        raise InputError(f"{name} must be odd, not {value}")


def check_number(name: str, value: object, least: float = -inf, below: float = inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not isfinite(value):
        raise InputError(f"{name} must be a number, not {value!r}")
    if not least <= float(value) < below:
        raise InputError(f"{name} must be at least {least:g} and below {below:g}, not {value}")
