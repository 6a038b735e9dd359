"""Conditions on the cases' metadata."""

from collections.abc import Iterable, Mapping
from typing import Any

from textseam._core.checks import check_type
from textseam._core.errors import InputError

Where = Mapping[str, Any] | str | Iterable[str] | None


def filters_of(where: Where) -> dict[str, Any]:
    """The values that each name may have, from a mapping or from strings like "NAME=VALUE"."""
    check_type("where", where, Iterable | None, "a mapping of names to values, or 'NAME=VALUE'")
    if isinstance(where, Mapping):
        return {
            str(name): list(v) if isinstance(v, set | frozenset) else v for name, v in where.items()
        }
    filters: dict[str, list[str]] = {}
    for pair in (
        [where] if isinstance(where, str) and where else list(() if where is None else where)
    ):
        name, equals, value = str(pair).partition("=")
        if not equals:
            raise InputError(f"the filter {pair!r:.80} is not NAME=VALUE")
        filters.setdefault(name.strip().casefold(), []).append(value)
    return filters
