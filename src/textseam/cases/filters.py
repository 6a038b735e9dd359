"""Conditions on the cases' metadata, as callers write them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from textseam._core.checks import check_type
from textseam._core.errors import InputError

Where = Mapping[str, Any] | str | Iterable[str] | None

_COMPARISON = re.compile(r"(.*?)(!=|<=|>=|==|<|>|=)(.*)", re.DOTALL)


class Condition(NamedTuple):
    name: str
    operator: str
    value: str
    date_order: str | None = None


def comparisons_in(where: Where) -> list[str]:
    """Those that are written as text. Raises InputError for one that compares nothing."""
    check_type("where", where, Iterable | None, "a mapping of names to values, or 'NAME=VALUE'")
    if where is None or isinstance(where, Mapping):
        return []
    comparisons = list(filter(None, [where]) if isinstance(where, str) else map(str, where))
    for comparison in comparisons:
        if not _COMPARISON.match(comparison):
            raise InputError(
                f"the filter {comparison!r:.80} is not NAME=VALUE; or use !=, <, <=, > or >="
            )
    return comparisons


def condition_of(comparison: str, is_field: Callable[[str], bool]) -> Condition:
    """A field's own name may hold a sign, as "Time > SLA" does."""
    name, operator, value = comparison.partition("=")
    if not (operator and is_field(name.strip())) and (match := _COMPARISON.match(comparison)):
        name, operator, value = match.groups()
    return Condition(name.strip(), "=" if operator == "==" else operator, value)
