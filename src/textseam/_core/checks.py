"""Checks on the values of settings and options."""

from math import inf, isfinite
from numbers import Integral, Real

from textseam._core.errors import InputError


def check_whole(name: str, value: object, least: int, most: float = inf) -> None:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        span = f"of {least} or more" if most == inf else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")


def check_odd(name: str, value: int, least: int, most: int) -> None:
    check_whole(name, value, least, most)
    if value % 2 == 0:
        raise InputError(f"{name} must be odd, not {value}")


def check_number(name: str, value: object, least: float = -inf, below: float = inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not isfinite(value):
        raise InputError(f"{name} must be a number, not {value!r}")
    if not least <= float(value) < below:
        raise InputError(f"{name} must be at least {least:g} and below {below:g}, not {value}")
